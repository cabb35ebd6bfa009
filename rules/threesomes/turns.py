"""A turn before it is recorded, with advice; and the turns afterwards, with the scraps that they show."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest

from cachetools import LRUCache, cached

from threesomes.rules.cards import Card
from threesomes.rules.engine import Game, Row
from threesomes.rules.game import PlayerId, Position
from threesomes.rules.threesomes.analysis import Analysis, analyse
from threesomes.rules.threesomes.game import THREESOMES, Table, Turn
from threesomes.rules.threesomes.pack import Pack
from threesomes.rules.threesomes.scoring import MOST_POINTS, Threesome, find_threesomes, judge_claims

# Every phone at a table draws the same turn.
_analysed = cached(LRUCache(512), key=lambda *cards, **rest: repr((cards, rest)), lock=threading.Lock())(analyse)


@dataclass(frozen=True)
class Preview:
    """Seven cards on the table, and what recording them would mean."""

    position: Position[Table]
    cards: tuple[Card, ...]
    player: PlayerId
    scored: int | None = None
    """What the player gets for them, where that is not every point that they hold."""

    @property
    def next_player(self) -> PlayerId:
        return self.position.after(self.player)

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.position.state.pack.disagreements(self.cards)

    @cached_property
    def pack(self) -> Pack:
        return self.position.state.pack.after(self.cards)

    @property
    def last_scrap(self) -> tuple[Card, ...]:
        return self.pack.last_scrap

    @property
    def needs(self) -> int | None:
        """What the next player lacks, if one turn could bring that much: the target, or in the last round the lead."""
        options = self.position.options
        lacking = (self.lead_to_catch or options["target"] or 0) - self.position.totals[self.next_player]
        return lacking if options["target"] and 0 < lacking <= MOST_POINTS[options["suited_run_points"]] else None

    @cached_property
    def lead_to_catch(self) -> int | None:
        """The leader's total after this turn, if the last round has begun by then."""
        options = self.position.options
        held = len(find_threesomes(self.cards, options["suited_run_points"]))
        after = self._after(held if self.scored is None else self.scored)
        if options["finish_round"] and THREESOMES.target_is_reached(after):
            return max(after.totals[player] for player in after.seated)
        return None

    @cached_property
    def analysis(self) -> Analysis:
        options, pack = self.position.options, self.pack
        return _analysed(self.cards, scrapped=[*pack.scrapped], options=options, pack_left=pack.left, needs=self.needs)

    @property
    def reason(self) -> str:
        return self.analysis.reason(self.position.names[self.next_player], to_draw=bool(self.lead_to_catch))

    def ends_game(self, points: int) -> bool:
        """Whether scoring this much ends the game, the clock aside."""
        return THREESOMES.winners(self._after(points)) is not None

    def advises(self, points: int) -> bool:
        """Whether to offer a scrap: the table wants advice, and there will be a next turn."""
        return self.position.options["advice"] and not self.ends_game(points)

    def _after(self, points: int) -> Position[Table]:
        totals = {**self.position.totals, self.player: self.position.totals[self.player] + points}
        return replace(self.position, totals=totals, state=Table(self.player, self.pack))


def preview(
    position: Position[Table], cards: Sequence[Card], player: PlayerId | None = None, scored: int | None = None
) -> Preview:
    """Look at seven cards for `player`, or for whoever's turn it is."""
    return Preview(position, tuple(cards), THREESOMES.to_play(position) if player is None else player, scored)


@dataclass(frozen=True)
class Record:
    """A turn that counts. Its `scrap` is as the next turn's cards show it, or else as it was recorded."""

    row: Row[Table, Turn]
    turn: Turn
    scrap: tuple[Card, ...]

    @property
    def points(self) -> int:
        return self.row.points[self.turn.player]

    @property
    def available(self) -> int | None:
        """The points that the cards held, if they were recorded."""
        return len(find_threesomes(self.turn.cards, self._run_points)) if self.turn.cards else None

    @property
    def missed(self) -> tuple[Threesome, ...]:
        claims = self.turn.claims
        return () if claims is None else judge_claims(claims, self.turn.cards, self._run_points).missed

    @property
    def preview(self) -> Preview:
        """The turn as it stood when the scrap was to be chosen."""
        return preview(self.row.before, self.turn.cards, self.turn.player, self.points)

    @property
    def _run_points(self) -> int:
        return int(self.row.before.options["suited_run_points"])


def records(game: Game[Table, Turn]) -> list[Record]:
    moves = game.moves()
    shown = [row.after.state.pack.last_scrap for row, _ in moves[1:]]
    return [Record(row, turn, scrap or turn.scrap) for (row, turn), scrap in zip_longest(moves, shown)]
