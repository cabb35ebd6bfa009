"""Threed's own routes: who wins a trick, the best slide, and what lies on a photographed table."""

from collections.abc import Sequence
from typing import Annotated, Any, Final

from pydantic import Field

from threesomes.rules.errors import UnreadableError
from threesomes.rules.options import read_options
from threesomes.rules.threed.adviser import advise
from threesomes.rules.threed.art import ArtCard, Grid
from threesomes.rules.threed.options import OPTIONS, slide_rules
from threesomes.rules.threed.slides import Position, SlideRules
from threesomes.rules.threed.tricks import SUITS, Side, TrickCard, judge
from threesomes.webapp.games.threed.artsets.finished import BUILT_IN
from threesomes.webapp.games.threed.artsets.reading import reading
from threesomes.webapp.http.api import Api
from threesomes.webapp.http.models import Body, Fields, File, Reply, Share, house_rules
from threesomes.webapp.photos import jobs

blueprint = Api("threed")

ArtCode = Annotated[str, Field(description="Picture A to I, then panel 1 to 3.", examples=["B2"])]
GridRows = Annotated[list[list[ArtCode | None]] | str, Field(description="Four rows of four, null for the hole.")]
Suit = Annotated[str, Field(json_schema_extra={"enum": list(SUITS)})]

_EXAMPLE_TRICK: Final = [{"suit": "red", "rank": 2}, {"suit": "blue", "rank": 9}, {"suit": "red", "rank": 7}]
_EXAMPLE_GRID: Final = Grid.parse("A1 A2 B1 C1 / D1 E1 __ A3 / F1 G1 H1 I1 / B3 C3 D3 E3").to_rows()


class _WithOptions(Body):
    options: Annotated[Any, house_rules(OPTIONS)] = None

    @property
    def rules(self) -> SlideRules:
        return slide_rules(read_options(OPTIONS, self.options))


class PlayedCard(Body):
    suit: str
    rank: int


class Trick(_WithOptions):
    cards: list[PlayedCard] = Field(description="In the order played.")


class Verdict(Reply):
    winner: int = Field(description="An index into `cards`.")
    moves: int


class SlidePosition(_WithOptions):
    grid: GridRows
    moves: int | None = Field(default=None, description="The slides allowed. Give this or `rank`.")
    rank: int | None = Field(default=None, description="The winning card's rank.")
    pile_top: str | None = Field(description="Null when the pile is empty.")
    taken: str | None = Field(default=None, description="The card just won.")
    own: list[str] | None = Field(default=None, description="Cards won earlier.")
    opponents: list[list[str]] | None = None
    partner: list[str] | None = None


class Plan(Reply):
    slides: list[list[int]] = Field(description="Each is the row and column of the card that moves into the hole.")
    refill: ArtCode | None = Field(description="Null when the slides alone win.")
    wins: bool
    danger: Share
    chance: Share
    reason: str


class Plans(Reply):
    plans: list[Plan] = Field(description="Best first: the shortest wins, or else the safest plans.")


class HeldCards(Body):
    hand: list[PlayedCard] | None = Field(default=None, description="Threed: the trick cards of the player to play.")


class TablePhoto(Fields):
    photo: File
    art_set: str = Field(default=BUILT_IN, description="The id of a set that was learnt or printed.")


class Lane(Reply):
    side: Side
    lane: int = Field(description="A column at the top or bottom, and a row at the left or right, from 0.")


class SeenTrickCard(Lane):
    suit: Suit
    rank: int
    sure: bool


class UnreadLane(Lane):
    other_design: bool = Field(description="A card lies there that is not ours. Otherwise it is hidden.")


class SeenArtCard(Reply):
    card: ArtCode
    sure: bool


class SeenTable(Reply):
    """Places, sides and lanes are named with the art upright."""

    grid: list[list[ArtCode | None]]
    unsure: list[list[int]] = Field(description="The row and column of each place that is in doubt.")
    table: list[SeenTrickCard]
    beside: list[SeenArtCard] = Field(description="Art cards outside the grid: the pile's top, and cards won.")
    unread: list[UnreadLane] = Field(description="Lanes that are not plainly empty, in which no card was read.")


@blueprint.operation("POST /threed/read", "readThreed", "Read a photo of a Threed table", replies={200: SeenTable})
def read(form: TablePhoto) -> dict[str, Any]:
    return jobs.run(reading(jobs.uploaded(), form.art_set))[1].to_json()


@blueprint.operation("POST /threed/trick", "trick", "Who wins a trick of Threed", example={"cards": _EXAMPLE_TRICK})
def trick(body: Trick) -> Verdict:
    cards = [TrickCard(card.suit.strip().casefold(), card.rank) for card in body.cards]
    winner = judge(cards).winner
    return Verdict(winner=winner, moves=body.rules.moves_for(cards[winner].rank))


@blueprint.operation(
    "POST /threed/advise",
    "advise",
    "The best slides in a position of Threed",
    example={"grid": _EXAMPLE_GRID, "moves": 4, "pile_top": "B2"},
)
def plans(body: SlidePosition) -> Plans:
    return Plans(
        plans=[
            Plan(
                slides=[list(place) for place in plan.slides],
                refill=str(plan.refill) if plan.refill else None,
                wins=plan.wins,
                danger=plan.danger,
                chance=plan.chance,
                reason=plan.reason,
            )
            for plan in advise(_position(body))
        ]
    )


def _position(body: SlidePosition) -> Position:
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
