"""Undo and redo. The steps of a page's drafts go first, one at a time; then the changes of the game."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.changes import Add
from threesomes.rules.errors import RuleError
from threesomes.rules.messages import _, joined
from threesomes.webapp.drafts.draft import change, history
from threesomes.webapp.http.navigation import local_url
from threesomes.webapp.languages import flash
from threesomes.webapp.storage import game_store
from threesomes.webapp.storage.games import AnyGame
from threesomes.webapp.table.clock import correction
from threesomes.webapp.table.play import can_redo_draft, is_repeat, submit, to_table
from threesomes.webapp.table.table import flash_refusal
from threesomes.webapp.table.view import view_of
from threesomes.webapp.table.writing import describe_change, what_moved

blueprint = Blueprint("undoing", __name__, url_prefix="/games/<game_id>")


@blueprint.post("/undo")
def undo(game_id: str) -> ResponseReturnValue:
    game, scope, key = game_store().get(game_id), request.form.get("scope", game_id), request.form.get("key", "")
    if key and history(scope).last_key == key:
        return _to_draft(game, scope)
    if is_repeat(game):
        return _to_record(game)
    if _can_undo_draft(game, scope):
        change(scope, lambda steps: steps.undo(key, len(game.standing)))
        flash(_("Undone: the last thing that you entered."))
        return _to_draft(game, scope)
    try:
        after = submit(game, _undone)
    except RuleError as error:
        flash_refusal(game_id, error, _("Nothing was undone, since another phone got in first."))
    else:
        for undone in after.undone[-1:]:
            flash(joined([_("Undone: {change}.", change=describe_change(after, undone)), *what_moved(game, after)]))
    return _to_record(game)


@blueprint.post("/redo")
def redo(game_id: str) -> ResponseReturnValue:
    game, scope, key = game_store().get(game_id), request.form.get("scope", game_id), request.form.get("key", "")
    if key and history(scope).last_key == key:
        return _to_draft(game, scope)
    if is_repeat(game):
        return _to_record(game)
    if can_redo_draft(game, scope):
        change(scope, lambda steps: steps.redo(key))
        flash(_("Redone: the last thing that you entered."))
        return _to_draft(game, scope)
    try:
        after = submit(game, _redone)
    except RuleError as error:
        flash_refusal(game_id, error, _("Nothing was redone, since another phone got in first."))
    else:
        for redone in after.standing[-1:]:
            flash(joined([_("Redone: {change}.", change=describe_change(after, redone)), *what_moved(game, after)]))
    return _to_record(game)


def _undone(game: AnyGame) -> AnyGame:
    game = game.undo()
    while _made_together(game):
        game = game.undo()
    return game


def _redone(game: AnyGame) -> AnyGame:
    game = game.redo()
    while _made_together(game):
        game = game.redo()
    return game


def _made_together(game: AnyGame) -> bool:
    """Whether one photo added both the last change that stands and the next to be redone."""
    moments = [change.at for change in (*game.standing[-1:], *game.undone[-1:]) if isinstance(change, Add)]
    return view_of(game.rules.kind).records_several and len(moments) == 2 and moments[0] == moments[1]


def _can_undo_draft(game: AnyGame, scope: str) -> bool:
    """A step from before the last move is out of sight, unless it was taken on this very page."""
    if not (done := history(scope).done) or (game.finished and scope == game.id):
        return False
    last_move_at = next((row.at for row in reversed(game.rows) if row.move is not None), 0)
    return done[-1].page == request.form.get("here") or done[-1].at + correction(game) > last_move_at


def _to_draft(game: AnyGame, scope: str) -> ResponseReturnValue:
    page = history(scope).last_page or local_url(request.form.get("here"))
    return redirect(page, 303) if page else to_table(game)


def _to_record(game: AnyGame) -> ResponseReturnValue:
    if request.form.get("then") == "history":
        return redirect(url_for("history.index", game_id=game.id), 303)
    return to_table(game)
