"""What the page says aloud. It must be enough to play by, since a leaning phone's screen faces away from the cards."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import Final, NamedTuple

from threesomes.rules.changes import Add, Undo
from threesomes.rules.engine import Game
from threesomes.rules.messages import _, joined, ngettext
from threesomes.rules.parsing import codes, named
from threesomes.rules.threesomes.game import THREESOMES, Table, Turn
from threesomes.rules.threesomes.opponents import says, strength_of
from threesomes.rules.threesomes.scoring import SCRAP_SIZE
from threesomes.rules.threesomes.turns import Preview
from threesomes.rules.words import listed
from threesomes.vision.threesomes.waiting import Waiting
from threesomes.webapp.games.threesomes import steps
from threesomes.webapp.games.threesomes import watcher_recording as recording
from threesomes.webapp.table.writing import at_version, latest_change, what_moved
from threesomes.webapp.watching import Announcement

_MOST_NEWS: Final = 4
"""Of turns that are recorded at one go, only the last few are said."""


class Doubled(NamedTuple):
    """A turn that is on record twice: its second row, and a sentence on it."""

    id: int
    text: str


def announcements(game: Game[Table, Turn]) -> list[Announcement]:
    now, waiting = f"{game.id}/{game.version}", recording.waiting(game)
    said = list(_cards(game))
    if question := whose(waiting):
        key = f"{game.id}/whose {waiting.deals[-1].seconds} {len(waiting.deals)}"
        return [*said, Announcement(key, question, asks=True)]
    said += _news(game)
    if game.changes:
        totals = (f"{game.names[player]} {game.position.totals[player]}" for player in game.position.seated)
        said.append(Announcement(f"{now}/totals", f"{', '.join(totals)}."))
    if twice := doubled(game):
        said.append(Announcement(f"{game.id}/doubled {twice.id}", twice.text))
    if result := outcome(game):
        return [*said, Announcement(f"{now}/over", result)]
    if THREESOMES.target_is_reached(game.position):
        said.append(Announcement(f"{game.id}/last round", _("This is the last round.")))
    if pending := recording.in_hand(game):
        said.append(Announcement(pending.spread.id, _("{name}, spot the threesomes.", name=game.names[pending.player])))
    if advice := scrap_advice(game):
        best = _("Best scrap: {cards}.", cards=named(advice.analysis.best.cards))
        said.append(Announcement(f"{now}/scrap", best, switch="advice"))
    if shuffle := reshuffle(game):
        said.append(Announcement(f"{game.id}/reshuffle after {recording.record_of(game).turns}", shuffle))
    return said


def whose(waiting: Waiting) -> str | None:
    """The question that the waiting deals raise, if any wait."""
    if not waiting.deals:
        return None
    if waiting.asked_about == waiting.deals:
        return _("Turns may have been missed. Whose turn is this?")
    return _("Turns may have been missed. Whose turn had these cards?")


def doubled(game: Game[Table, Turn]) -> Doubled | None:
    for (_row, first), (row, second) in pairwise(game.moves()):
        # After a reshuffle all three scraps can come back.
        if first.cards and set(first.cards) == set(second.cards) and not row.before.state.pack.reshuffle_due:
            return Doubled(row.id, _("Turn {number} has the same cards as the turn before.", number=row.number))
    return None


def scrap_advice(game: Game[Table, Turn]) -> Preview | None:
    """Advice on the last turn's scrap, while its cards still lie there."""
    if game.finished or recording.in_hand(game) or recording.waiting(game).deals:
        return None
    advice = steps.last_advice(game)
    return None if advice is None or strength_of(game.options, advice.player) else advice


def reshuffle(game: Game[Table, Turn]) -> str | None:
    if game.finished or recording.waiting(game).deals or not recording.record_of(game).reshuffle_due:
        return None
    return _("The pack is used up. Scrap three, then shuffle all the scraps.")


def outcome(game: Game[Table, Turn]) -> str | None:
    if not game.finished:
        return None
    if game.gaps:
        return _("The game is over. Enter what was missed, to see who wins.")
    if not game.winners:
        return _("The game is over, and nobody wins.")
    names = listed([game.names[player] for player in game.winners])
    return ngettext("{names} wins!", "{names} share the win!", len(game.winners), names=names)


def _cards(game: Game[Table, Turn]) -> Iterator[Announcement]:
    """The three new cards on the table, or all seven if more have changed. On request it is always all seven."""
    sevens = [turn.cards for _row, turn in recording.with_turn_in_hand(game).moves()[-2:]]
    *_earlier, before, cards = (), (), *sevens, *(deal.cards for deal in recording.waiting(game).deals)
    if cards:
        new = [card for card in cards if card not in before]
        all_seven = _("On the table: {cards}.", cards=named(cards))
        text = _("New: {cards}.", cards=named(new)) if len(new) == SCRAP_SIZE else all_seven
        yield Announcement(f"{game.id}/cards {sorted(codes(cards))}", text, switch="cards", repeated=all_seven)


def _news(game: Game[Table, Turn]) -> Iterator[Announcement]:
    """The turns that have been recorded since anything else was done, or else that thing."""
    turns = list(takewhile(_is_next_turn, reversed(game.changes[-_MOST_NEWS:])))
    for row, turn in game.moves()[-len(turns) :] if turns else ():
        name, points = game.names[turn.player], row.points[turn.player]
        text: str = ngettext("{name} scores {count} point.", "{name} scores {count} points.", points, name=name)
        if turn.missed:
            text = _("{name}’s turn was missed.", name=name)
        elif strength_of(game.options, turn.player):
            text = says(name, points, turn.scrap or ())
        yield Announcement(f"{game.id}/turn {row.id}", text, repeated=None if row.id == game.version else "")
    if game.changes and not turns:
        done = _("Undone.") if isinstance(game.changes[-1], Undo) else latest_change(game)
        moved = what_moved(at_version(game, game.version - 1), game)
        yield Announcement(f"{game.id}/{game.version}/change", joined([done, *moved]))


def _is_next_turn(change: object) -> bool:
    return isinstance(change, Add) and isinstance(change.entry, Turn) and change.before is None
