"""What the page says aloud. It must be enough to play by, since a leaning phone's screen faces away from the cards."""

from collections.abc import Iterator

from threesomes.rules.changes import Add, Undo
from threesomes.rules.engine import Game
from threesomes.rules.threesomes.game import THREESOMES, Table, Turn
from threesomes.rules.threesomes.turns import Preview
from threesomes.rules.words import listed, plural
from threesomes.vision.threesomes import words
from threesomes.vision.threesomes.record import Record, missed_before
from threesomes.webapp.games.threesomes.draft import Pending
from threesomes.webapp.table.writing import latest_change
from threesomes.webapp.watching import Announcement

RESHUFFLE = "The pack is used up. Scrap three, then shuffle all the scraps."


def announcements(
    game: Game[Table, Turn], record: Record, pending: Pending | None, advice: Preview | None
) -> list[Announcement]:
    now = f"{game.id}/{game.version}"
    said = list(_news(game))
    if game.changes:
        totals = ", ".join(f"{game.names[player]} {game.position.totals[player]}" for player in game.position.seated)
        said.append(Announcement(f"{now}/totals", f"{totals}."))
    if game.finished:
        return [*said, Announcement(f"{now}/over", outcome(game))]
    if THREESOMES.target_is_reached(game.position):
        said.append(Announcement(f"{game.id}/last round", "This is the last round."))
    if pending:
        said.append(Announcement(pending.spread.id, f"{game.names[pending.player]}, spot the threesomes."))
    if advice:
        scrap = listed([f"the {card.name}" for card in advice.analysis.best.cards])
        said.append(Announcement(f"{now}/scrap", f"Best scrap: {scrap}.", switch="advice"))
    if record.reshuffle_due:
        said.append(Announcement(f"{game.id}/reshuffle after {record.turns}", RESHUFFLE))
    return said


def outcome(game: Game[Table, Turn]) -> str:
    if not game.winners:
        return "The game is over, and nobody wins."
    names = listed([game.names[player] for player in game.winners])
    return f"{names} {'wins' if len(game.winners) == 1 else 'share the win'}!"


def _news(game: Game[Table, Turn]) -> Iterator[Announcement]:
    """The turn or two that have just been recorded, or else whatever was done last."""
    last = game.changes[-1] if game.changes else None
    if isinstance(last, Add) and isinstance(last.entry, Turn) and last.before is None:
        for row, turn in game.moves()[-2:]:
            if row.id >= game.version - 1:
                jump = f"{words.of_jump(missed)} " if (missed := missed_before(row)) else ""
                scored = f"{game.names[turn.player]} scores {plural(row.points[turn.player], 'point')}."
                yield Announcement(f"{game.id}/turn {row.id}", jump + scored)
    elif last is not None:
        yield Announcement(
            f"{game.id}/{game.version}/change", "Undone." if isinstance(last, Undo) else latest_change(game)
        )
