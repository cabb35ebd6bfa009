"""The entries of a game of Threed, as the API describes them."""

from typing import Annotated, Any, Final, Literal

from pydantic import Field

from threesomes.rules.threed.slides import MOST_MOVES
from threesomes.rules.threed.tricks import Side
from threesomes.webapp.games.threed.api import ArtCode, GridRows, Suit
from threesomes.webapp.http.models import Body, Entry, Name, whole

_Rank = Annotated[Any, whole(1, 9)]
_Lane = Annotated[Any, whole(0, 3)]
_Place = Annotated[
    list[_Lane], Field(min_length=2, max_length=2, description="Row and column, from 0 at the top left.")
]


class ThreedGrid(Entry):
    """Threed: the grid as it lies."""

    grid: GridRows
    art_set: str | None = None
    first_side: Side | None = None
    empty_side: Side | None = None
    suit_out: Suit | None = Field(default=None, description="The suit that three players have dropped.")


class ThreedPileTop(Entry):
    """Threed: the pile's top."""

    pile_top: ArtCode


class ThreedTrick(Entry):
    """Threed: a trick, in a light game."""

    take: _Place | ArtCode
    winner: Name
    rank: _Rank


class LaidCard(Body):
    suit: Suit
    rank: _Rank


class ThreedCard(Entry):
    """Threed: a trick card, in a refereed game."""

    card: LaidCard
    lane: _Lane
    player: Name = ""
    guessed: bool = Field(default=False, description="Its place in the order of play is a guess, from a photo.")


class ThreedCrossing(Entry):
    """Threed: the crossing picked."""

    crossing: _Place | ArtCode


class ThreedSlide(Entry):
    """Threed: a slide."""

    slides: list[_Place]
    refill: str | None = Field(default=None, description='An art card, or "pile".')
    moves: Annotated[Any, whole(0, MOST_MOVES)] | None = None


class ThreedDraw(Entry):
    """Threed: nobody can play, in a light game where that is a draw."""

    draw: Literal[True]


class ThreedRedeal(Entry):
    """Threed: the last cards of a refereed deal went unrecorded, and the cards were dealt again."""

    redeal: Literal[True]


ENTRIES: Final = (
    ThreedGrid,
    ThreedPileTop,
    ThreedTrick,
    ThreedCard,
    ThreedCrossing,
    ThreedSlide,
    ThreedDraw,
    ThreedRedeal,
)
