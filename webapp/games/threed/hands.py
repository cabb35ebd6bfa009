"""Advice on a card. A hand is a draft of one browser, so it is never in the log or on another phone."""

from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError
from threesomes.rules.messages import _
from threesomes.rules.threed.advice import Advice, advice_for
from threesomes.rules.threed.game import THREED
from threesomes.rules.threed.moves import Move
from threesomes.rules.threed.state import State
from threesomes.rules.threed.tricks import TRICK_CARDS, TrickCard
from threesomes.vision.photo import PhotoError
from threesomes.vision.threed.reading import read_hand
from threesomes.webapp.drafts import FormDraft
from threesomes.webapp.languages import flash
from threesomes.webapp.photos import jobs
from threesomes.webapp.table.play import load, page, to_table

blueprint = Blueprint("hands", __name__)


@blueprint.route("/advice", methods=["GET", "POST"])
def advice(game_id: str) -> ResponseReturnValue:
    """The advice, for the hand that this phone holds of the player to play; and that hand, to be changed."""
    game = load(game_id, THREED)
    state, draft = game.state, _draft(game)
    if game.finished or state.step not in ("card", "crossing"):
        return to_table(game)
    if request.method == "POST":
        form = request.form.copy()
        try:
            if any(file.filename for file in request.files.getlist("photo")):
                form.setlist("card", [str(card) for card in jobs.run(_read(jobs.uploaded()))])
        except PhotoError as error:
            flash(error.message, "error")
        draft.save(form)
        return redirect(url_for(".advice", game_id=game.id), 303)
    hand, suggestions, problem = hand_of(game), list[Advice](), None
    try:
        if hand or state.step == "crossing":
            suggestions = advice_for(state, game.names, hand or None)
    except RuleError as error:
        problem = error
    variables: dict[str, Any] = {"hand": hand, "suggestions": suggestions, "problem": problem, "hand_url": draft.url()}
    return page(game, "threed/hand.html", apart=True, **variables)


def hand_of(game: Game[State, Move]) -> list[TrickCard]:
    """What this phone was told that the player to play holds, less the cards played since."""
    told, state = _draft(game).saved().getlist("card"), game.state
    return [card for card in TRICK_CARDS if str(card) in told and card not in state.played and card.suit in state.suits]


def _draft(game: Game[State, Move]) -> FormDraft:
    return FormDraft(f"{game.id}/hand/{game.state.to_play}", str(game.state.deal))


def _read(data: bytes) -> jobs.Job[list[TrickCard]]:
    photo = yield from jobs.decoded(data)
    if cards := (yield from read_hand(photo.pixels)):
        return cards
    raise PhotoError(_("No trick card could be read. Lay them apart, face up, or tap them in."))
