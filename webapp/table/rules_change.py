"""Changing the house rules from here on, and pausing the clock."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from threesomes.rules.errors import RuleError
from threesomes.rules.messages import _
from threesomes.webapp import drafts
from threesomes.webapp.languages import flash
from threesomes.webapp.storage import game_store
from threesomes.webapp.storage.games import AnyGame
from threesomes.webapp.table import forms
from threesomes.webapp.table.clock import now
from threesomes.webapp.table.play import apart_scope, as_seen, go_back, page, submit
from threesomes.webapp.table.table import add_signal
from threesomes.webapp.table.view import view_of
from threesomes.webapp.table.writing import latest_change

blueprint = Blueprint("rules_change", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/house-rules")
def form(game_id: str) -> Response:
    game = game_store().get(game_id)
    return _form(game, forms.drafted(game, apart_scope(game), request.path))


@blueprint.post("/house-rules")
def save(game_id: str) -> ResponseReturnValue:
    game = game_store().get(game_id)
    given, seen = _given(game, request.form), as_seen(game).options
    if all(
        given[option.name] == option.text(seen[option.name]) for option in game.rules.options if option.name in given
    ):
        drafts.discard(apart_scope(game))
        return go_back(game)
    try:
        game = submit(game, lambda seen: seen.add({"options": given}, now(seen)))
    except RuleError as error:
        return _form(game, request.form, error)
    drafts.discard(apart_scope(game))
    flash(latest_change(game), "good")
    return go_back(game)


@blueprint.post("/pause")
def pause(game_id: str) -> ResponseReturnValue:
    return add_signal(game_id, "pause", _("You have not paused the clock, since another phone got in first."))


@blueprint.post("/resume")
def resume(game_id: str) -> ResponseReturnValue:
    return add_signal(game_id, "resume", _("You have not started the clock, since another phone got in first."))


def _given(game: AnyGame, sent: MultiDict[str, str]) -> dict[str, str]:
    """A checkbox follows a hidden "no", so the last value counts."""
    return {option.name: sent.getlist(option.name)[-1] for option in game.rules.options if option.name in sent}


def _form(game: AnyGame, sent: MultiDict[str, str], error: RuleError | None = None) -> Response:
    own = view_of(game.rules.kind).own_options
    options = [option for option in game.rules.options if option.changeable and option.name not in own]
    texts = {option.name: option.text(game.options[option.name]) for option in options} | _given(game, sent)
    return page(game, "table/house_rules.html", error=error, apart=True, options=options, texts=texts)
