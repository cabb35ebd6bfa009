"""What any page of a game does: load it, draw it in the frame, and record what a form sent."""

import hashlib
import re
import secrets
import time
from collections.abc import Callable, Mapping
from typing import Any, Final, TypeVar, cast

from flask import Response, make_response, redirect, render_template, request, url_for
from werkzeug.datastructures import MultiDict
from werkzeug.wrappers import Response as Redirect

from threesomes.rules.changes import Add, Change, Delete, Edit, Rename
from threesomes.rules.engine import Game
from threesomes.rules.game import Move, Rules, State
from threesomes.webapp.games.view import view_of
from threesomes.webapp.plumbing import unsent
from threesomes.webapp.storage import game_store, session_store
from threesomes.webapp.storage.games import AnyGame, NotFoundError, StaleError
from threesomes.webapp.storage.sessions import Session

_KEY: Final = re.compile(r"[\w-]{1,40}", re.ASCII)

_Game = TypeVar("_Game", bound=AnyGame)


def load(game_id: str, rules: Rules[State, Move]) -> Game[State, Move]:
    """The game, which must be of this kind."""
    game = game_store().get(game_id)
    if game.rules.kind != rules.kind:
        raise NotFoundError(f"game of {rules.title}")
    return game


def page(game: AnyGame, template: str, *, error: Exception | str | None = None, **context: object) -> Response:
    """A page in the frame. With an `error` it keeps the posted input, and after a conflict it is up to date."""
    if isinstance(error, StaleError):
        game = game_store().get(game.id)
    session = session_store().of_game(game.id)
    form = _half_entered(game) if request.method == "GET" else request.form
    variables = {
        "game": game,
        "position": game.position,
        "view": view_of(game.rules.kind),
        "evening": session,
        "error": str(error) if error else None,
        "form": form,
        "form_key": (request.method == "GET" and _key_of(form)) or secrets.token_urlsafe(12),
        "form_step": form.get("step", request.path),
        "half_entered": bool(form),
        "overtaken": request.method == "GET" and form.get("version", game.version, type=int) != game.version,
        **live_variables(game, session),
    }
    status = 409 if isinstance(error, StaleError) else 422 if error else 200
    return make_response(render_template(template, **variables | context), status)


def live_variables(game: AnyGame, session: Session) -> dict[str, Any]:
    """What the strip of scores needs, besides the game."""
    running = game.deadline is not None and not game.finished
    return {
        "stamp": stamp(game.version, session),
        "seconds_left": max(0, round((game.deadline or 0) - time.time())) if running else None,
    }


def stamp(version: int, session: Session) -> str:
    """What a phone has seen of a game. It changes when the game does, or when the next one is started."""
    return f"{version}.{session.version}"


def record(game: _Game, entry: Mapping[str, object]) -> _Game:
    """Add an entry as the posted form asks: once, and only to the version that the form showed."""
    game = submit(game, lambda newest: newest.add(entry, time.time()))
    unsent.forget(game.id)
    return game


def submit(game: _Game, make: Callable[[_Game], _Game]) -> _Game:
    """Store any change under the posted form's key and version."""
    try:
        changed = game_store().change(
            game.id,
            lambda newest: make(cast(_Game, newest)),
            key=_request_key(),
            version=request.form.get("version", type=int),
        )
    except StaleError:
        first = latest_change(game_store().get(game.id))
        raise StaleError(
            f"Another phone got in first. {first} Yours is not saved: check it, then send it again."
        ) from None
    return cast(_Game, changed)


def is_repeat(game: AnyGame) -> bool:
    """Whether the posted form has been recorded already: ask this before a step needs anything that is now gone."""
    key = _request_key()
    return key is not None and game_store().has_key_starting(game.id, key)


def to_table(game: AnyGame) -> Redirect:
    return redirect(url_for("games.table", game_id=game.id), 303)


def latest_change(game: AnyGame) -> str:
    """A sentence on what last happened."""
    return f"{describe_change(game, game.changes[-1])}." if game.changes else "Nothing has been played."


def describe_change(game: AnyGame, change: Change) -> str:
    match change:
        case Add(entry=entry):
            return game.describe(entry).rstrip(".")
        case Edit():
            return f"An earlier {game.rules.unit} was edited"
        case Delete():
            return f"An earlier {game.rules.unit} was deleted"
        case Rename(name=name):
            return f"A player was renamed {name}"
    return "The last change was undone"


def _key_of(form: MultiDict[str, str]) -> str | None:
    key = form.get("key", "")
    return key if _KEY.fullmatch(key) else None


def _request_key() -> str | None:
    """The page's key and what was sent with it: a retry counts once, but new input on an old page is never dropped."""
    if (key := _key_of(request.form)) is None:
        return None
    sent = repr((request.path, sorted(request.form.items(multi=True))))
    return f"{key}:{hashlib.sha256(sent.encode()).hexdigest()[:16]}"


def _half_entered(game: AnyGame) -> MultiDict[str, str]:
    """What was being typed on this page. A save that arrived after its form was recorded is ignored."""
    form = unsent.fields(game.id)
    key = _key_of(form)
    if form.get("step") != request.path or (key and game_store().has_key_starting(game.id, f"{key}:")):
        return MultiDict()
    return form
