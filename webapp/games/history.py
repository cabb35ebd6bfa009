"""The history of a game, and editing or deleting what is in it."""

from collections.abc import Mapping
from typing import Any, Final

from flask import Blueprint, Response, abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from threesomes.rules.engine import Row
from threesomes.rules.entries import Adjust
from threesomes.rules.errors import IllegalError, RuleError
from threesomes.webapp.games.chart import chart_of
from threesomes.webapp.games.play import page, submit
from threesomes.webapp.games.players import adjustment
from threesomes.webapp.games.view import view_of
from threesomes.webapp.storage import game_store
from threesomes.webapp.storage.games import AnyGame

_ROWS_A_PAGE: Final = 100

blueprint = Blueprint("history", __name__, url_prefix="/games/<game_id>/history")


@blueprint.get("")
def index(game_id: str) -> Response:
    game = game_store().get(game_id)
    before = request.args.get("before", game.version + 1, type=int)
    earlier = [row for row in reversed(game.rows) if row.id < before]
    rows = earlier[:_ROWS_A_PAGE]
    return page(game, "games/history.html", rows=rows, has_more=len(earlier) > len(rows), chart=chart_of(game))


@blueprint.get("/<int:entry_id>")
def edit(game_id: str, entry_id: int) -> Response:
    game = game_store().get(game_id)
    row = _row(game, entry_id)
    return page(game, "games/edit.html", row=row, position=row.before, form=MultiDict(_fields(game, row)))


@blueprint.post("/<int:entry_id>")
def save(game_id: str, entry_id: int) -> ResponseReturnValue:
    game = game_store().get(game_id)
    try:
        changed = submit(game, lambda newest: newest.edit(entry_id, _entry(newest, newest.row(entry_id))))
    except RuleError as error:
        return _refused(game_id, entry_id, error)
    flash(f"Saved. {_consequence(game, changed)}", "good")
    return redirect(url_for(".index", game_id=game_id), 303)


@blueprint.post("/<int:entry_id>/delete")
def delete(game_id: str, entry_id: int) -> ResponseReturnValue:
    game = game_store().get(game_id)
    try:
        changed = submit(game, lambda newest: newest.delete(entry_id))
    except RuleError as error:
        return _refused(game_id, entry_id, error)
    flash(f"Deleted; Undo brings it back. {_consequence(game, changed)}", "good")
    return redirect(url_for(".index", game_id=game_id), 303)


def _row(game: AnyGame, entry_id: int) -> Row[Any, Any]:
    try:
        return game.row(entry_id)
    except IllegalError as error:
        abort(404, str(error))


def _refused(game_id: str, entry_id: int, error: RuleError) -> Response:
    game = game_store().get(game_id)
    row = _row(game, entry_id)
    return page(game, "games/edit.html", error=error, row=row, position=row.before)


def _fields(game: AnyGame, row: Row[Any, Any]) -> Mapping[str, str | list[str]]:
    if isinstance(entry := row.entry, Adjust):
        sign = "+" if entry.points > 0 else "-"
        return {
            "player": game.names[entry.player],
            "sign": sign,
            "points": str(abs(entry.points)),
            "reason": entry.reason,
        }
    return {} if row.move is None else view_of(game.rules.kind).fields(game, row)


def _entry(game: AnyGame, row: Row[Any, Any]) -> Mapping[str, object]:
    if isinstance(row.entry, Adjust):
        return adjustment(request.form)
    return view_of(game.rules.kind).entry(row.before, request.form)


def _consequence(before: AnyGame, after: AnyGame) -> str:
    if after.finished and not before.finished:
        return "That ends the game."
    if before.finished and not after.finished:
        return "The game is open again."
    return "The totals have been worked out again."
