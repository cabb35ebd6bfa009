"""The turn whose answers this phone has shown. Undo does not reach it, so an answer that was seen cannot be claimed."""

from collections.abc import Collection
from dataclasses import dataclass

from threesomes.rules.cards import Card
from threesomes.rules.engine import Game
from threesomes.rules.threesomes.game import Table, Turn
from threesomes.rules.threesomes.scoring import SCRAP_SIZE
from threesomes.webapp.drafts import Draft
from threesomes.webapp.games.threesomes.spotting import Board


@dataclass(frozen=True)
class _Shown:
    turns_before: int
    board: Board


def show(game: Game[Table, Turn], board: Board) -> None:
    """End the spotting of the game's next turn."""
    _draft(game).discard()
    _draft(game).put(_Shown(len(game.moves()), board))


def shown(game: Game[Table, Turn], cards: Collection[Card]) -> Board | None:
    """The board as the spotting of these cards ended, if it has. A card or two may have been corrected since."""
    last = _draft(game).get()
    if last is None or last.turns_before != len(game.moves()):
        return None
    return last.board if len(set(cards).difference(last.board.cards)) < SCRAP_SIZE else None


def _draft(game: Game[Table, Turn]) -> Draft[_Shown]:
    return Draft(f"{game.id}/answers", "shown", _Shown)
