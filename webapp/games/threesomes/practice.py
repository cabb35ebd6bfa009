"""Practice: one player, seven cards and the spotting screen. The deal is in the address, and the claims in a draft."""

from dataclasses import dataclass, replace
from datetime import timedelta
from random import Random
from typing import Final

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.wrappers import Response

from threesomes.rules.errors import RuleError, for_players
from threesomes.rules.game import StoredCard
from threesomes.rules.parsing import codes, parse_cards
from threesomes.rules.threesomes.practice import compare_scrap, deal
from threesomes.rules.threesomes.scoring import TABLE_SIZE
from threesomes.webapp.drafts import Draft
from threesomes.webapp.games.threesomes.spotting import Answer, Board, sort_by

_BEST_COOKIE: Final = "practice_best"
_BEST_IS_KEPT: Final = timedelta(days=400)  # The longest that browsers allow.

blueprint = Blueprint("practice", __name__, url_prefix="/practice")


@dataclass(frozen=True)
class Round:
    cards: tuple[StoredCard, ...]
    claims: tuple[tuple[StoredCard, ...], ...] = ()
    hints: int = 0
    revealed: bool = False
    new_best: bool = False

    @property
    def board(self) -> Board:
        return Board(self.cards, self.claims, self.hints)


_DRAFT: Final = Draft("practice", "round", Round)


@blueprint.get("")
def start() -> ResponseReturnValue:
    return _to(Round(deal(Random())))


@blueprint.get("/<cards>")
def play(cards: str) -> ResponseReturnValue:
    """The spotting; and afterwards what was missed, with how the `scrap` in the query compares."""
    played = _round(cards)
    if not played.revealed:
        return _spotting_page(played)
    scrap, review, error = request.args.getlist("scrap"), None, None
    try:
        review = compare_scrap(played.cards, parse_cards(scrap)) if scrap else None
    except RuleError as refusal:
        error = for_players(refusal)
    shown = {"board": played.board, "new_best": played.new_best, "scrap": scrap, "review": review, "error": error}
    return render_template("threesomes/practised.html", best=_best(), **shown), 422 if error else 200


@blueprint.post("/<cards>")
def step(cards: str) -> ResponseReturnValue:
    """A claim, a hint, another order, or the end of the spotting."""
    played = _round(cards)
    if played.revealed:
        return _to(played)
    if "reveal" in request.form:
        return _finish(played)
    if "sort" in request.form:
        sort_by(request.form["sort"])
    elif "hint" in request.form:
        _keep(replace(played, hints=played.hints + 1))
    else:
        claim, answer = played.board.judge(request.form.getlist("claim"))
        if claim:
            played = _keep(replace(played, claims=(*played.claims, claim), hints=0))
        return _spotting_page(played, answer)
    return _to(played)


def _finish(played: Round) -> Response:
    points, best = played.board.points, _best()
    response = _to(_keep(replace(played, revealed=True, new_best=points > best)))
    response.set_cookie(_BEST_COOKIE, str(max(points, best)), _BEST_IS_KEPT, httponly=True, samesite="Lax")
    return response


def _spotting_page(played: Round, answer: Answer | None = None) -> str:
    return render_template("threesomes/practice.html", board=played.board, answer=answer, best=_best())


def _best() -> int:
    """The most points that have been spotted in one deal on this phone."""
    return request.cookies.get(_BEST_COOKIE, 0, type=int)


def _round(written: str) -> Round:
    try:
        fresh = Round(parse_cards(written, count=TABLE_SIZE))
    except RuleError:
        abort(404, "Those are not seven cards. Start Practice again from the home page.")
    kept = _DRAFT.get()
    return kept if kept and kept.cards == fresh.cards else fresh


def _keep(played: Round) -> Round:
    _DRAFT.put(played)
    return played


def _to(played: Round) -> Response:
    return redirect(url_for("practice.play", cards="-".join(codes(played.cards))), 303)
