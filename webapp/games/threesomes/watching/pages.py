"""The Watching page. It is drawn afresh whenever the game changes, around a camera that keeps running."""

from dataclasses import asdict

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError, for_players
from threesomes.rules.threesomes.game import THREESOMES, Table, Turn
from threesomes.vision.watching import words
from threesomes.vision.watching.record import missed_before
from threesomes.vision.watching.stillness import LIMITS
from threesomes.webapp.games.threesomes import steps
from threesomes.webapp.games.threesomes.spotting import Answer
from threesomes.webapp.games.threesomes.watching import keeping, sayings
from threesomes.webapp.languages import flash
from threesomes.webapp.table import play

_TURNS_TO_OFFER_MENDING = 4

blueprint = Blueprint("watching", __name__, url_prefix="/watch")


@blueprint.get("")
def page(game_id: str) -> Response:
    return _page(play.load(game_id, THREESOMES))


@blueprint.post("/step")
def step(game_id: str) -> ResponseReturnValue:
    """A claim, a hint or sorting; or the end of the turn, for when no deal is to follow it."""
    game = play.load(game_id, THREESOMES)
    pending = keeping.in_hand(game)
    try:
        if pending is None or request.args.get("cards") != pending.spread.id:
            flash("That turn has ended, so nothing was changed.", "warning")
        elif "done" in request.form:
            keeping.end_turn(pending)
        elif answer := steps.take_step(pending, request.form):
            return _page(game, answer)
    except RuleError as error:
        flash(for_players(error), "warning")
    return redirect(url_for(".page", game_id=game_id), 303)


def _page(game: Game[Table, Turn], answer: Answer | None = None) -> Response:
    pending, record, moves = keeping.in_hand(game), keeping.record_of(game), game.moves()
    advice = None if pending or game.finished else steps.last_advice(game)
    gaps = [(row, missed) for row, _ in moves[-_TURNS_TO_OFFER_MENDING:] if (missed := missed_before(row))]
    shown: dict[str, object] = {"pending": None}
    if pending:
        step_url = url_for("threesomes.watching.step", game_id=game.id, cards=pending.spread.id)
        shown = steps.turn_context(pending) | {"answer": answer, "step_url": step_url}
    shown |= {
        "here": url_for("threesomes.watching.page", game_id=game.id),
        "last": moves[-1] if moves else None,
        "gaps": [(row, words.of_jump(missed)) for row, missed in gaps],
        "advice": advice,
        "reshuffle": sayings.RESHUFFLE if record.reshuffle_due and not game.finished else None,
        "outcome": sayings.outcome(game) if game.finished else None,
        "sayings": sayings.sayings(game, record, pending, advice),
        "shows": shows(game),
        "limits": asdict(LIMITS),
    }
    return play.page(game, "watching/page.html", error=None, **shown)


def shows(game: Game[Table, Turn]) -> str:
    """What the page is a picture of. When this changes, it must be drawn again."""
    pending = keeping.in_hand(game)
    return f"{game.version} {pending.spread.id if pending else ''}"
