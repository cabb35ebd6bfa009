"""Seven cards for one person with no score at stake: a deal of Practice, or a turn that is tried again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Final, NamedTuple

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from threesomes.rules.errors import RuleError, for_players
from threesomes.rules.game import StoredCard
from threesomes.rules.messages import _
from threesomes.rules.parsing import parse_cards
from threesomes.rules.threesomes.advice import Scrap
from threesomes.rules.threesomes.analysis import NEXT_PLAYER
from threesomes.rules.threesomes.review import Comparison
from threesomes.rules.threesomes.scoring import Kind, check_scrap
from threesomes.webapp.drafts import Draft
from threesomes.webapp.games.threesomes.spotting import Answer, Board, sort_by
from threesomes.webapp.http.navigation import this_page

FIND_THEM_ALL: Final = _("Find every threesome")
NEAR_ENOUGH: Final = 0.25
"""A first scrap that gives away fewer points than this is without fault."""


class Way(NamedTuple):
    label: str
    url: str


@dataclass(frozen=True)
class Exercise:
    """The spotting, if `spots`; then a scrap to choose, if `scraps` ranks them."""

    title: str
    board: Board
    back: str
    onward: Way
    spots: bool = True
    scraps: Callable[[], Sequence[Scrap]] | None = None
    task: str = FIND_THEM_ALL
    aim: Kind | None = None
    next_player: str = NEXT_PLAYER


@dataclass(frozen=True)
class Attempt:
    """How far this phone has got with the exercise at `address`."""

    address: str
    board: Board
    gave_up: bool = False
    scrap: tuple[StoredCard, ...] = ()
    has_fault: bool = False
    """There was a hint, a wrong claim or a poor scrap."""


_DRAFT: Final = Draft("exercise", "attempt", Attempt)


def start_afresh() -> None:
    _DRAFT.discard()


def respond(
    exercise: Exercise, *, on_faultless: Callable[[], None] | None = None, **shown: object
) -> ResponseReturnValue:
    """Draw the exercise at this address, or take the step that was posted to it. `shown` goes to the template."""
    kept = _DRAFT.get()
    is_same = kept and (kept.address, kept.board.cards) == (request.path, exercise.board.cards)
    before = kept if kept and is_same else Attempt(request.path, exercise.board)
    if request.method == "GET":
        return _page(exercise, before, **shown)
    try:
        attempt, answer = _step(exercise, before)
    except RuleError as error:
        return _page(exercise, before, error=for_players(error), **shown), 422
    _DRAFT.put(attempt)
    if on_faultless and _is_done(exercise, attempt) and not (_is_done(exercise, before) or attempt.has_fault):
        on_faultless()
    if answer and _is_spotting(exercise, attempt):
        return _page(exercise, attempt, answer=answer, **shown)
    return redirect(this_page(), 303)


def _step(exercise: Exercise, attempt: Attempt) -> tuple[Attempt, Answer | None]:
    """A claim, which gets an answer; a hint; another order; giving up; or a scrap."""
    form = request.form
    if "sort" in form:
        sort_by(form["sort"])
    elif not _is_spotting(exercise, attempt):
        if exercise.scraps and "claim" not in form:
            scrap = parse_cards(form.getlist("scrap"))
            check_scrap(scrap, attempt.board.cards)
            is_poor = Comparison.among(exercise.scraps(), scrap).given_away >= NEAR_ENOUGH
            return replace(attempt, scrap=scrap, has_fault=attempt.has_fault or is_poor), None
    elif "reveal" in form:
        return replace(attempt, gave_up=True, has_fault=True), None
    elif "hint" in form:
        return replace(attempt, board=attempt.board.with_hint(), has_fault=True), None
    else:
        board, answer = attempt.board.claim(form.getlist("claim"), exercise.aim)
        return replace(attempt, board=board, has_fault=attempt.has_fault or answer.kind != "good"), answer
    return attempt, None


def _is_spotting(exercise: Exercise, attempt: Attempt) -> bool:
    return exercise.spots and bool(attempt.board.missed) and not attempt.gave_up


def _is_done(exercise: Exercise, attempt: Attempt) -> bool:
    return bool(attempt.scrap) if exercise.scraps else not _is_spotting(exercise, attempt)


def _page(exercise: Exercise, attempt: Attempt, **shown: object) -> str:
    return render_template(
        "threesomes/practice/round.html",
        exercise=exercise,
        board=attempt.board,
        is_spotting=_is_spotting(exercise, attempt),
        comparison=Comparison.among(exercise.scraps(), attempt.scrap) if exercise.scraps and attempt.scrap else None,
        **{"answer": None, "error": None, "won": None, **shown},
    )
