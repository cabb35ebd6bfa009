"""Changing the house rules from here on, and pausing the clock."""

import time

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from threesomes.rules.errors import RuleError
from threesomes.webapp.languages import flash
from threesomes.webapp.storage import game_store
from threesomes.webapp.storage.games import AnyGame
from threesomes.webapp.table.play import as_seen, go_back, latest_change, page, submit
from threesomes.webapp.table.table import add_signal
from threesomes.webapp.table.view import view_of

blueprint = Blueprint("rules_change", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/house-rules")
def form(game_id: str) -> Response:
    return _form(game_store().get(game_id), MultiDict())


@blueprint.post("/house-rules")
def save(game_id: str) -> ResponseReturnValue:
    game = game_store().get(game_id)
    given, seen = _given(game, request.form), as_seen(game).options
    if all(
        given[option.name] == option.text(seen[option.name]) for option in game.rules.options if option.name in given
    ):
        return go_back(game)
    try:
        game = submit(game, lambda seen: seen.add({"options": given}, time.time()))
    except RuleError as error:
        return _form(game, request.form, error)
    flash(latest_change(game), "good")
    return go_back(game)


@blueprint.post("/pause")
def pause(game_id: str) -> ResponseReturnValue:
    return add_signal(game_id, "pause", "You have not paused the clock")


@blueprint.post("/resume")
def resume(game_id: str) -> ResponseReturnValue:
    return add_signal(game_id, "resume", "You have not started the clock")


def _given(game: AnyGame, sent: MultiDict[str, str]) -> dict[str, str]:
    """A checkbox follows a hidden "no", so the last value counts."""
    return {option.name: sent.getlist(option.name)[-1] for option in game.rules.options if option.name in sent}


def _form(game: AnyGame, sent: MultiDict[str, str], error: RuleError | None = None) -> Response:
    own = view_of(game.rules.kind).own_options
    options = [option for option in game.rules.options if option.changeable and option.name not in own]
    texts = {option.name: option.text(game.options[option.name]) for option in options} | _given(game, sent)
    return page(game, "table/house_rules.html", error=error, options=options, texts=texts)
