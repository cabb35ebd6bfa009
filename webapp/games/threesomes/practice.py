"""Practice: a path of lessons. The deal is in the address, and the stars that this phone has won are in a cookie."""

from functools import partial
from random import Random
from typing import Final

from flask import Blueprint, Response, abort, after_this_request, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.cards import Card
from threesomes.rules.errors import RuleError
from threesomes.rules.messages import _
from threesomes.rules.parsing import codes, parse_cards
from threesomes.rules.threesomes.advice import rank_scraps
from threesomes.rules.threesomes.hints import as_claims
from threesomes.rules.threesomes.practice import LESSONS, STARS
from threesomes.rules.threesomes.scoring import TABLE_SIZE, find_threesomes
from threesomes.webapp.games.threesomes.exercises import Exercise, Way, respond
from threesomes.webapp.games.threesomes.spotting import Board
from threesomes.webapp.http.identity import COOKIE_LIFE

_LESSON: Final = f"<any({', '.join(LESSONS)}):lesson>"

blueprint = Blueprint("practice", __name__, url_prefix="/practice")


@blueprint.get("")
def start() -> str:
    won = {lesson: _stars(lesson) for lesson in LESSONS}
    due = next((lesson for lesson in LESSONS if won[lesson] < STARS), [*LESSONS][-1])
    return render_template("threesomes/practice/path.html", lessons=LESSONS, won=won, due=due, STARS=STARS)


@blueprint.get(f"/{_LESSON}/new")
def deal(lesson: str) -> ResponseReturnValue:
    cards = "-".join(codes(LESSONS[lesson].deal(Random())))
    return redirect(url_for(".in_lesson", lesson=lesson, cards=cards), 303)


@blueprint.route(f"/{_LESSON}/<cards>", methods=["GET", "POST"])
def in_lesson(lesson: str, cards: str) -> ResponseReturnValue:
    taught, seven = LESSONS[lesson], _seven(cards)
    if not taught.suits_it(as_claims(find_threesomes(seven))):
        return redirect(url_for(".any_cards", cards=cards), 303)
    exercise = Exercise(
        taught.title,
        Board(seven),
        back=url_for(".start"),
        onward=_onward(lesson),
        spots=not taught.scraps,
        scraps=partial(rank_scraps, seven) if taught.scraps else None,
        task=taught.task,
        aim=taught.aim,
    )
    return respond(exercise, on_faultless=partial(_add_star, lesson), won=_stars(lesson), STARS=STARS)


@blueprint.route("/<cards>", methods=["GET", "POST"])
def any_cards(cards: str) -> ResponseReturnValue:
    """Seven cards that somebody has sent: spot them, then scrap."""
    seven, path = _seven(cards), url_for(".start")
    onward = Way(_("More practice"), path)
    return respond(Exercise(_("Practice"), Board(seven), path, onward, scraps=partial(rank_scraps, seven)))


def _onward(lesson: str) -> Way:
    """Another deal; or, once the lesson is learnt, the next that is not."""
    unlearnt = [name for name in LESSONS if _stars(name) < STARS]
    if lesson in unlearnt or not unlearnt:
        return Way(_("Deal again"), url_for(".deal", lesson=lesson))
    return Way(_("Next: {lesson}", lesson=LESSONS[unlearnt[0]].title), url_for(".deal", lesson=unlearnt[0]))


def _seven(written: str) -> tuple[Card, ...]:
    try:
        return parse_cards(written, count=TABLE_SIZE)
    except RuleError:
        abort(404, _("Those are not seven cards. Start Practice again from the home page."))


def _stars(lesson: str) -> int:
    return min(request.cookies.get(f"stars_{lesson}", 0, type=int), STARS)


def _add_star(lesson: str) -> None:
    @after_this_request
    def keep(response: Response) -> Response:
        response.set_cookie(f"stars_{lesson}", str(_stars(lesson) + 1), COOKIE_LIFE, httponly=True, samesite="Lax")
        return response
