"""Threesomes in the API: analysing seven cards, advice on a turn, and the review of a game."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from threesomes.rules.engine import Game
from threesomes.rules.errors import UnreadableError
from threesomes.rules.parsing import codes, in_order, parse_cards
from threesomes.rules.threesomes.analysis import analyse
from threesomes.rules.threesomes.dealing import deal
from threesomes.rules.threesomes.game import THREESOMES, Table, Turn
from threesomes.rules.threesomes.opponents import app_play, says
from threesomes.rules.threesomes.options import OPTIONS
from threesomes.rules.threesomes.review import review
from threesomes.rules.threesomes.scoring import TABLE_SIZE
from threesomes.rules.threesomes.turns import preview
from threesomes.webapp.http.api import Api
from threesomes.webapp.http.models import Body, Card, Cards, Name, Points, Reply, Share, house_rules, whole
from threesomes.webapp.table.play import load

blueprint = Api("threesomes")


class Hand(Body):
    cards: Cards = Field(description="The seven on the table.")
    scrapped: Cards | None = Field(default=None, description="Cards known to be out of the pack.")
    options: Annotated[Any, house_rules(OPTIONS)] = None
    pack_left: Annotated[Any, whole(0, 45)] | None = Field(
        default=None, description="Cards left to draw, where some scraps are unknown."
    )
    needs: Points | None = Field(default=None, description="Points that the next player lacks. Adds `chance`.")


class Threesome(Reply):
    cards: list[Card]
    kind: Literal["suit", "rank", "run"]


class Scrap(Reply):
    cards: list[Card]
    expected: float
    chance: Share | None = None


class Analysis(Reply):
    """A threesome for each point, and all 35 scraps."""

    cards: list[Card]
    points: int
    threesomes: list[Threesome]
    scraps: list[Scrap] = Field(description="Best first.")
    reason: str


class CardsOnTheTable(Body):
    cards: Cards | None = Field(default=None, description="Threesomes: the seven, unless the app deals them.")


class ReviewedTurn(Reply):
    entry: int
    player: Name
    missed: int | None = Field(description="The points not claimed. Null where the cards are unknown.")
    scrap: list[Card] | None = Field(description="Null where it is unknown.")
    best: list[Card] | None = Field(description="The adviser's scrap. Null where the cards are unknown.")
    given_away: float | None = Field(
        description="How many more points the scrap left the next player, on average, than the one that leaves fewest."
    )


class Review(Reply):
    turns: list[ReviewedTurn] = Field(description="Those that count, in the order of play.")


@blueprint.operation(
    "POST /threesomes/analyse",
    "analyse",
    "Score seven cards and rank the scraps",
    replies={200: Analysis},
    example={"cards": ["3H", "4D", "5C", "5S", "6H", "8H", "9H"], "needs": 6},
)
def analyse_hand(body: Hand) -> dict[str, Any]:
    return analyse(**body.model_dump()).to_json()


@blueprint.operation("GET /games/<game_id>/review", "reviewGame", "Review a game of Threesomes, turn by turn")
def review_game(game_id: str) -> Review:
    game = load(game_id, THREESOMES)
    return Review(
        turns=[
            ReviewedTurn(
                entry=turn.record.row.id,
                player=game.names[turn.player],
                missed=turn.missed,
                scrap=codes(in_order(turn.record.scrap)) or None,
                best=codes(best.cards) if (best := turn.best) else None,
                given_away=None if turn.given_away is None else round(turn.given_away, 4),
            )
            for turn in review(game)
        ]
    )


def advice(game: Game[Table, Turn], body: CardsOnTheTable) -> list[tuple[Mapping[str, object], str]]:
    """The turn that is due, with its reason: as the app plays it, or for a person in full with the best scrap."""
    if game.options["deal"] == "screen":
        cards = deal(game)
    elif body.cards is None:
        raise UnreadableError('Give the seven cards on the table as "cards".')
    else:
        cards = parse_cards(body.cards, count=TABLE_SIZE)
    seen = preview(game.position, cards)
    if play := app_play(game, cards):
        return [(play.entry(), says(game.names[seen.player], play.points, play.scrap))]
    return [({"cards": codes(cards), "scrap": codes(seen.analysis.best.cards)}, seen.reason)]
