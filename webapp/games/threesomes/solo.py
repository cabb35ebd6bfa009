"""A game against the app in two taps: the way in from the home page, and the opponent's strength."""

import secrets
import time
from hashlib import sha256

from flask import Blueprint, abort, render_template, request, session
from flask.typing import ResponseReturnValue

from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError, for_players
from threesomes.rules.messages import _
from threesomes.rules.threesomes.game import THREESOMES
from threesomes.rules.threesomes.opponents import STRENGTHS
from threesomes.webapp.games.threesomes.forms import app_name
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.languages import say
from threesomes.webapp.storage import game_store
from threesomes.webapp.storage.games import new_id
from threesomes.webapp.table.play import to_table

blueprint = Blueprint("solo", __name__, url_prefix="/play")


@blueprint.get("")
def form() -> str:
    return _form(session.get("solo_name", ""))


@blueprint.post("")
def start() -> ResponseReturnValue:
    strength, typed = request.form.get("strength", type=int), request.form.get("player", "").strip()
    if strength not in STRENGTHS:
        abort(400, _("Choose an opponent."))
    name = typed or say(_("Player"))
    options = {"deal": "screen", "way": "spot", "opponents": [0, strength]}
    try:
        game = Game.new(THREESOMES, [name, app_name([name])], options, at=time.time(), id=new_id())
    except RuleError as error:
        return _form(typed, for_players(error)), 422
    session["solo_name"] = typed and game.names[0]
    # A second tap sends the same form, and so starts no second game.
    key = sha256(repr((browser_id(), request.form)).encode()).hexdigest() if request.form.get("key") else None
    return to_table(game_store().create([game], session_id=None, browser=browser_id(), key=key))


def _form(name: str, error: str | None = None) -> str:
    key = secrets.token_urlsafe(12)
    return render_template("threesomes/solo.html", strengths=STRENGTHS, name=name, key=key, error=error)
