"""The history of a game, and editing, inserting or deleting what is in it."""

from collections.abc import Mapping
from typing import Any, Final

from flask import Blueprint, Response, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from threesomes.rules.engine import Row
from threesomes.rules.entries import Adjust
from threesomes.rules.errors import IllegalError, RuleError
from threesomes.rules.messages import _, joined
from threesomes.webapp import drafts
from threesomes.webapp.languages import flash
from threesomes.webapp.storage import game_store
from threesomes.webapp.storage.games import AnyGame
from threesomes.webapp.table import forms
from threesomes.webapp.table.chart import chart_of
from threesomes.webapp.table.clock import now
from threesomes.webapp.table.play import apart_scope, go_back, page, submit, to_table
from threesomes.webapp.table.players import adjustment
from threesomes.webapp.table.view import view_of
from threesomes.webapp.table.writing import what_moved

_ROWS_A_PAGE: Final = 100

blueprint = Blueprint("history", __name__, url_prefix="/games/<game_id>/history")


@blueprint.get("")
def index(game_id: str) -> Response:
    game = game_store().get(game_id)
    before = request.args.get("before", type=int)
    end = next((place for place, row in enumerate(game.rows) if row.id == before), len(game.rows))
    rows = game.rows[max(0, end - _ROWS_A_PAGE) : end][::-1]
    chart = chart_of(game) if view_of(game.rules.kind).has_chart else None
    return page(game, "table/history.html", apart=True, rows=rows, has_more=end > len(rows), chart=chart)


@blueprint.get("/<int:entry_id>")
def edit(game_id: str, entry_id: int) -> Response:
    game = game_store().get(game_id)
    row = _row(game, entry_id)
    form = forms.drafted(game, apart_scope(game), request.path) or MultiDict(_fields(game, row))
    return page(game, "table/edit.html", apart=True, row=row, position=row.before, form=form)


@blueprint.post("/<int:entry_id>")
def save(game_id: str, entry_id: int) -> ResponseReturnValue:
    game = game_store().get(game_id)
    try:
        changed = submit(game, lambda newest: newest.edit(entry_id, _entry(newest, newest.row(entry_id))))
    except RuleError as error:
        return _refused(game_id, entry_id, error)
    return _done(_("Saved."), game, changed)


@blueprint.get("/<int:entry_id>/insert")
def insert(game_id: str, entry_id: int) -> Response:
    """The form for a move that was missed, just before this entry."""
    return _insert_page(game_store().get(game_id), entry_id)


@blueprint.post("/<int:entry_id>/insert")
def save_insert(game_id: str, entry_id: int) -> ResponseReturnValue:
    game = game_store().get(game_id)
    view = view_of(game.rules.kind)
    try:
        changed = submit(
            game, lambda seen: seen.insert(entry_id, view.entry(seen.row(entry_id).before, request.form), now(seen))
        )
    except RuleError as error:
        return _insert_page(game_store().get(game_id), entry_id, error)
    return _done(_("Inserted."), game, changed)


@blueprint.post("/<int:entry_id>/delete")
def delete(game_id: str, entry_id: int) -> ResponseReturnValue:
    game = game_store().get(game_id)
    try:
        changed = submit(game, lambda newest: newest.delete(entry_id, onward="onward" in request.form))
    except RuleError as error:
        return _refused(game_id, entry_id, error)
    return _done(_("Deleted; Undo brings it back."), game, changed)


@blueprint.post("/clear")
def clear(game_id: str) -> ResponseReturnValue:
    """Drop the correction or the missed move that was begun."""
    game = game_store().get(game_id)
    drafts.discard(apart_scope(game))
    return go_back(game)


def _done(what: str, before: AnyGame, after: AnyGame) -> ResponseReturnValue:
    """The table asks for a step that no longer fits, and is where play goes on once it does."""
    flash(joined([what, *what_moved(before, after), _consequence(before, after)]), "good")
    drafts.discard(apart_scope(after))
    if before.halted_at or after.halted_at:
        return to_table(after)
    return redirect(url_for(".index", game_id=after.id), 303)


def _insert_page(game: AnyGame, entry_id: int, error: RuleError | None = None) -> Response:
    following = _row(game, entry_id)
    place = {"row": None, "following": following, "position": following.before}
    return page(game, "table/insert.html", error=error, apart=True, **place)


def _row(game: AnyGame, entry_id: int) -> Row[Any, Any]:
    try:
        return game.row(entry_id)
    except IllegalError as error:
        abort(404, error.message)


def _refused(game_id: str, entry_id: int, error: RuleError) -> Response:
    game = game_store().get(game_id)
    row = _row(game, entry_id)
    return page(game, "table/edit.html", error=error, apart=True, row=row, position=row.before)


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
        return _("That ends the game.")
    if before.finished and not after.finished:
        return _("The game is open again.")
    return _("The totals have been worked out again.")
