"""Recording the steps that a sighting shows, and saying what they were."""

from collections.abc import Sequence
from typing import Final

from threesomes.rules.engine import Game, Row
from threesomes.rules.messages import _, joined, ngettext
from threesomes.rules.threed.game import THREED
from threesomes.rules.threed.moves import Lay, Move, TurnUp
from threesomes.rules.threed.state import State
from threesomes.rules.threed.stories import Story
from threesomes.webapp.storage import game_store
from threesomes.webapp.table.clock import now
from threesomes.webapp.table.writing import Key

OTHER_DESIGN: Final = _("Only the trick cards that this app prints can be read. Tap yours in.")


def record_story(game: Game[State, Move], story: Story, key: Key | None) -> None:
    """Add all of a story's steps, or none. Raises `StaleError` if the game has changed since it was loaded."""
    if story.moves:
        game_store().change(
            game.id, lambda seen: with_story(seen, story), key=str(key) if key else None, version=game.version
        )


def with_story(game: Game[State, Move], story: Story) -> Game[State, Move]:
    moment = now(game)
    for move in story.moves:
        game = game if game.finished else game.add(THREED.write(move, game.names), moment)
    return game


def told(game: Game[State, Move], story: Story) -> str:
    """A story in a few sentences."""
    rows = with_story(game, story).rows[len(game.rows) :]
    return joined(_sentences(game, rows)) if rows else _("The photo shows nothing new.")


def trick_won(game: Game[State, Move], row: Row[State, Move]) -> str | None:
    """Who won the trick that this step ended, if it ended one."""
    state, trick = row.after.state, row.after.state.trick
    if trick is None or trick == row.before.state.trick:
        return None
    return ngettext(
        "{name} takes the {card} and has {count} move.",
        "{name} takes the {card} and has {count} moves.",
        state.rules.moves_for(trick.rank),
        name=game.names[trick.winner],
        card=trick.taken.name,
    )


def _sentences(game: Game[State, Move], rows: Sequence[Row[State, Move]]) -> list[str]:
    """The cards and the pile's top are in plain view, so they are named only if nothing else happened."""
    telling = [row for row in rows if trick_won(game, row) or not isinstance(row.move, Lay | TurnUp)] or rows
    return [trick_won(game, row) or joined([game.describe(row.entry), "."], "") for row in telling]
