"""The entries that the API takes for Threesomes."""

from typing import Annotated

from pydantic import Field

from threesomes.webapp.http.models import Cards, Entry, Name, Points

Reshuffled = Annotated[
    bool | None, Field(description="The pack ran out after this turn, whatever the count of turns says.")
]
Due = Annotated[bool | None, Field(description="It is for whoever is due, and moves with the turns before it.")]


class TurnWithCards(Entry):
    """Threesomes: a turn. Every threesome scores, unless `claims` or `points` say what was spotted."""

    cards: Cards
    player: Name | None = None
    claims: list[Cards] | None = None
    points: Points | None = None
    scrap: Cards | None = None
    reshuffled: Reshuffled = None
    due: Due = None


class PointsAlone(Entry):
    """Threesomes: a turn whose cards are not known."""

    points: Points
    player: Name | None = None
    reshuffled: Reshuffled = None
    due: Due = None


class MissedTurn(Entry):
    """Threesomes: a turn that was played, of which nothing is known yet."""

    missed: bool
    player: Name | None = None
    due: Due = None


ENTRIES = (TurnWithCards, PointsAlone, MissedTurn)
