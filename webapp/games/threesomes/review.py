"""Review: what each person missed and gave away, the turns that cost most, and one of them tried again."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from flask import Blueprint, abort, redirect, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.engine import Game
from threesomes.rules.game import called
from threesomes.rules.messages import _
from threesomes.rules.threesomes.game import THREESOMES, Table, Turn
from threesomes.rules.threesomes.opponents import strength_of
from threesomes.rules.threesomes.review import ReviewedTurn, Totals, review
from threesomes.rules.threesomes.turns import records
from threesomes.webapp.games.threesomes.exercises import Exercise, Way, respond, start_afresh
from threesomes.webapp.games.threesomes.spotting import Board
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.storage import result_store
from threesomes.webapp.table.play import load, page

TURNS_SHOWN: Final = 10
TREND_GAMES: Final = 10

blueprint = Blueprint("review", __name__, url_prefix="/review")


class Person(NamedTuple):
    name: str
    totals: Totals
    trend: Mapping[str, float]
    """The points lost a turn in each of their last games, by the game's id, oldest first."""


@blueprint.get("")
def index(game_id: str) -> ResponseReturnValue:
    game = _reviewable(game_id)
    turns = [turn for turn in review(game) if not strength_of(game.options, turn.player)]
    costliest = sorted((turn for turn in turns if turn.has_lesson), key=lambda turn: -turn.cost)[:TURNS_SHOWN]
    return page(
        game, "threesomes/review.html", people=_people(game, turns), costliest=costliest, TREND_GAMES=TREND_GAMES
    )


@blueprint.post("/<int:entry_id>/begin")
def begin_again(game_id: str, entry_id: int) -> ResponseReturnValue:
    start_afresh()
    return redirect(url_for(".again", game_id=game_id, entry_id=entry_id), 303)


@blueprint.route("/<int:entry_id>", methods=["GET", "POST"])
def again(game_id: str, entry_id: int) -> ResponseReturnValue:
    """The turn's cards, with the pack and the totals as they then were. The game is not changed."""
    game, back = _reviewable(game_id), url_for(".index", game_id=game_id)
    record = next((record for record in records(game) if record.row.id == entry_id and record.turn.cards), None)
    if record is None:
        abort(404, _("That turn is not in the game, or its cards are not known."))
    seen = record.preview
    exercise = Exercise(
        _("Turn {number} again", number=record.row.number),
        Board(seen.cards, run_points=seen.position.options["suited_run_points"]),
        back,
        Way(_("Back to the review"), back),
        spots=record.points != record.available,
        scraps=lambda: seen.analysis.scraps,
        next_player=game.names[seen.next_player],
    )
    return respond(exercise)


def _reviewable(game_id: str) -> Game[Table, Turn]:
    game = load(game_id, THREESOMES)
    if not (game.finished or game.options["advice"]):
        abort(403, _("This table plays without advice, so the review waits until the game is over."))
    return game


def _people(game: Game[Table, Turn], turns: Sequence[ReviewedTurn]) -> list[Person]:
    totals = {game.names[player]: Totals.of(player, turns) for player in game.position.totals}
    return [Person(name, own, _trend(name)) for name, own in totals.items() if own.turns]


def _trend(name: str) -> dict[str, float]:
    trend = {}
    for game_id in result_store().played_by(browser_id(), THREESOMES.kind, name, TREND_GAMES):
        game = load(game_id, THREESOMES)
        player = called(name, game.names, game.position.totals)
        if player is not None and (totals := Totals.of(player, review(game))).turns:
            trend[game_id] = totals.lost_a_turn
    return trend
