"""One entry of a game, played: the step that a replay is made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Generic

from threesomes.rules.changes import FIRST_EDITION, SECOND_EDITION, Add
from threesomes.rules.entries import Adjust, Common, End, Pause, Resume, play_common
from threesomes.rules.errors import RuleError, for_players
from threesomes.rules.game import Move, Outcome, PlayerId, Position, Rules, State
from threesomes.rules.ledger import Manner
from threesomes.rules.messages import _


@dataclass(frozen=True, slots=True, eq=False, weakref_slot=True)
class Row(Generic[State, Move]):
    """A live entry, and what it did in the replay. Later versions of a game share the rows that they leave alone."""

    id: int
    entry: Move | Common
    at: float
    before: Position[State]
    after: Position[State]
    number: int
    """How many turns there are up to and including this row."""
    points: Mapping[PlayerId, int] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    missing: tuple[PlayerId, ...] = ()
    void: str | None = None
    """Why it no longer counts, if it does not."""
    winners: tuple[PlayerId, ...] | None = None
    """Set once the game is over."""
    played: bool = False
    """Whether anything has been played or scored, up to and including this row."""
    misfit: bool = False
    """It does not count because the rules refuse it here."""
    halted: bool = False
    """The replay has stopped, at this row or before it, until a misfit is mended."""
    has_gap: bool = False
    """This row or an earlier one lacks somebody's part, so a game that ends has no winner yet."""

    @property
    def move(self) -> Move | None:
        """The entry, if it is one of the game's own moves."""
        return None if isinstance(self.entry, Common) else self.entry


def play_row(
    rules: Rules[State, Move], before: Position[State], last: Row[State, Move] | None, added: Add, manner: Manner
) -> Row[State, Move]:
    """The row that follows `last`. This never fails."""
    entry, is_move = added.entry, not isinstance(added.entry, Common)
    is_turn = is_move and rules.takes_turn(entry)
    number, played, halted = (last.number, last.played, last.halted) if last else (0, False, False)
    has_gap = last is not None and last.has_gap
    row: Row[State, Move] = Row(
        added.id, entry, added.at, before, before, number + is_turn, played=played, halted=halted, has_gap=has_gap
    )
    if last and last.winners is not None:
        return replace(row, void=_("The game was over by then."), winners=last.winners)
    if halted and shapes_play(entry):
        return replace(row, void=_("It waits for an earlier step that no longer fits."))
    if is_move:
        row = replace(row, entry=rules.placed(before, entry))
    try:
        after, outcome = _outcome(rules, before, row.entry, added)
    except RuleError as error:
        return replace(row, void=for_players(error), misfit=True, halted=halted or (manner.halts and is_move))
    played = played or (rules.is_play(entry) if is_move else isinstance(entry, Adjust))
    winners = rules.winners(after)
    if winners is None and (isinstance(entry, End) or (is_turn and _is_last_in_time(rules, after, added))):
        winners = rules.leaders(after) if played or added.edition == FIRST_EDITION else ()
    points = {player: change for player, change in outcome.points.items() if player in after.totals}
    if outcome.missing and (manner.minds_gaps or added.edition > SECOND_EDITION):
        has_gap = True
    row = replace(row, after=after, points=points, notes=outcome.notes, missing=outcome.missing, played=played)
    return replace(row, has_gap=has_gap, winners=() if has_gap and winners else winners)


def shapes_play(entry: object) -> bool:
    """Whether an entry bears on the moves after it, and so must wait wherever they do."""
    return not isinstance(entry, Adjust | End | Pause | Resume)


def _is_last_in_time(rules: Rules[State, Move], after: Position[State], added: Add) -> bool:
    """An inserted turn was played before the one that follows it, whenever it was entered."""
    if added.before is not None or not after.time_is_up(added.at):
        return False
    return added.edition == FIRST_EDITION or rules.may_stop(after)


def _outcome(
    rules: Rules[State, Move], before: Position[State], entry: Move | Common, added: Add
) -> tuple[Position[State], Outcome[State]]:
    if isinstance(entry, Common):
        at = added.at if added.edition > SECOND_EDITION else max(added.at, before.clock.paused_at or 0)
        after = play_common(rules, before, entry, at)
        changed = {player: total - before.totals.get(player, 0) for player, total in after.totals.items()}
        return after, Outcome(after.state, {player: change for player, change in changed.items() if change})
    outcome = rules.play(before, entry)
    totals = {player: total + outcome.points.get(player, 0) for player, total in before.totals.items()}
    return replace(before, totals=totals, state=outcome.state), outcome
