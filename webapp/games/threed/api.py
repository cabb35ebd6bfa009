"""Threed's two routes: who wins a trick, and the best slide."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from threesomes.rules.errors import UnreadableError
from threesomes.rules.options import read_options
from threesomes.rules.threed.adviser import advise
from threesomes.rules.threed.art import ArtCard, Grid
from threesomes.rules.threed.options import OPTIONS, slide_rules
from threesomes.rules.threed.slides import Position, SlideRules
from threesomes.rules.threed.tricks import TrickCard, judge
from threesomes.webapp.http.bodies import Body, read_body
from threesomes.webapp.http.json_routes import api_blueprint

blueprint = api_blueprint("threed")


class _WithOptions(Body):
    options: dict[str, Any] | None = None

    @property
    def rules(self) -> SlideRules:
        return slide_rules(read_options(OPTIONS, self.options))


class _TrickCard(Body):
    suit: str
    rank: int


class TrickBody(_WithOptions):
    cards: list[_TrickCard] = Field(description="In the order played.")


class PositionBody(_WithOptions):
    grid: list[list[str | None]] | str
    moves: int | None = Field(default=None, description="The slides allowed. Give this or `rank`.")
    rank: int | None = Field(default=None, description="The winning card's rank.")
    pile_top: str | None = Field(description="Null when the pile is empty.")
    taken: str | None = Field(default=None, description="The card just won.")
    own: list[str] | None = Field(default=None, description="Cards won earlier.")
    opponents: list[list[str]] | None = None
    partner: list[str] | None = None


@blueprint.post("/threed/trick")
def trick() -> dict[str, Any]:
    body = read_body(TrickBody)
    cards = [TrickCard(card.suit.strip().casefold(), card.rank) for card in body.cards]
    verdict = judge(cards)
    moves = body.rules.moves_for(cards[verdict.winner].rank)
    return {"winner": verdict.winner, "moves": moves}


@blueprint.post("/threed/advise")
def plans() -> dict[str, Any]:
    return {
        "plans": [
            {
                "slides": plan.slides,
                "refill": plan.refill and str(plan.refill),
                "wins": plan.wins,
                "danger": plan.danger,
                "chance": plan.chance,
                "reason": plan.reason,
            }
            for plan in advise(_position(read_body(PositionBody)))
        ]
    }


def _position(body: PositionBody) -> Position:
    rules = body.rules
    moves = None if body.rank is None else rules.moves_for(body.rank)
    moves = moves if body.moves is None else body.moves
    if moves is None:
        raise UnreadableError('Give the "moves" allowed, or the "rank" of the winning card.')
    return Position(
        grid=Grid.parse(body.grid) if isinstance(body.grid, str) else Grid.from_rows(body.grid),
        moves=moves,
        pile_top=None if body.pile_top is None else ArtCard.parse(body.pile_top),
        taken=None if body.taken is None else ArtCard.parse(body.taken),
        own=_cards(body.own or ()),
        opponents=tuple(map(_cards, body.opponents or [[]])),
        partner=None if body.partner is None else _cards(body.partner),
        rules=rules,
    )


def _cards(codes: Sequence[str]) -> tuple[ArtCard, ...]:
    return tuple(map(ArtCard.parse, codes))
