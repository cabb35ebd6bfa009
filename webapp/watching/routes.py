"""The Watching page, and the routes to which it sends frames and answers. No frame is stored."""

import math
from dataclasses import asdict
from typing import Any, Final

from flask import Blueprint, Flask, Response, abort, current_app, render_template, request, url_for

from threesomes.vision.watching.stillness import LIMITS
from threesomes.webapp.http import limits
from threesomes.webapp.languages import say
from threesomes.webapp.photos import jobs, viewfinder
from threesomes.webapp.storage.games import AnyGame
from threesomes.webapp.table import play
from threesomes.webapp.watching.watcher import Frame, Result, Watcher

_LONGEST_MEMORY: Final = 16_000
"""Characters."""
_LONGEST_WATCH: Final = 10**8
"""Seconds."""

_blueprint = Blueprint("watching", __name__)


def register(app: Flask, watcher: Watcher[Any, Any]) -> None:
    """Serve a game's Watching page at /games/ID/KIND/watch, as the endpoint KIND.watching.page."""
    kind = watcher.rules.kind
    app.extensions.setdefault("watchers", {})[kind] = watcher
    app.register_blueprint(
        _blueprint, name_prefix=kind, url_prefix=f"/games/<game_id>/{kind}/watch", url_defaults={"kind": kind}
    )


def page_url(game: AnyGame) -> str:
    return url_for(f"{game.rules.kind}.watching.page", game_id=game.id)


def page(game: AnyGame, **context: object) -> Response:
    """The Watching page, with any further variables for its template."""
    watcher = _watcher(game.rules.kind)
    variables: dict[str, Any] = {
        "here": page_url(game),
        "table_url": url_for("games.table", game_id=game.id),
        "announcements": watcher.announcements(game),
        "shows": watcher.stamp(game),
        "limits": asdict(LIMITS),
        **watcher.context(game),
        **context,
    }
    return play.page(game, f"{game.rules.kind}/watch.html", **variables)


@_blueprint.get("", endpoint="page")
def show(game_id: str, kind: str) -> Response:
    return page(play.load(game_id, _watcher(kind).rules))


@_blueprint.post("/frame")
@limits.allow(text=_LONGEST_MEMORY)
def frame(game_id: str, kind: str) -> dict[str, object]:
    watcher = _watcher(kind)
    game, seconds, unrest = play.load(game_id, watcher.rules), _seconds("seconds"), _seconds("unrest")
    result = watcher.read(game, Frame(jobs.uploaded(), seconds, unrest), request.form.get("memory", ""))
    return _reply(watcher, game_id, result)


@_blueprint.post("/answer")
@limits.allow(text=_LONGEST_MEMORY)
def answer(game_id: str, kind: str) -> dict[str, object]:
    watcher = _watcher(kind)
    game = play.load(game_id, watcher.rules)
    result = watcher.answer(game, request.form, _seconds("seconds"), request.form.get("memory", ""))
    return _reply(watcher, game_id, result)


def _watcher(kind: str) -> Watcher[Any, Any]:
    watcher: Watcher[Any, Any] = current_app.extensions["watchers"][kind]
    return watcher


def _reply(watcher: Watcher[Any, Any], game_id: str, result: Result) -> dict[str, object]:
    """A result as watch-reader.js takes it."""
    stamp = watcher.stamp(play.load(game_id, watcher.rules))
    reply: dict[str, object] = {
        "memory": result.memory,
        "again": result.again,
        "area": result.area,
        "shows": stamp,
        "question": None,
    }
    if marks := result.marks:
        reply |= {"marks": viewfinder.sight(marks.size, marks.markers, "", None), "status": say(marks.caption)}
    if question := result.question:
        html = render_template("watching/question.html", question=question)
        text = say(question.text)
        reply["question"] = {"text": text, "html": html, "wait": question.wait, "topic": question.topic or text}
    return reply


def _seconds(name: str) -> float:
    """A time by the page's own clock."""
    seconds = request.form.get(name, math.nan, type=float)
    if not 0 <= seconds < _LONGEST_WATCH:
        abort(400, f'That needs a number of seconds as "{name}". Reload the page, and watch again.')
    return seconds
