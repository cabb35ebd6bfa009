"""Deleting a game, into the bin."""

from flask import Blueprint, Response, redirect, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.messages import _
from threesomes.webapp import drafts
from threesomes.webapp.languages import flash
from threesomes.webapp.storage import bin_store, game_store, session_store
from threesomes.webapp.table.play import page

blueprint = Blueprint("deleting", __name__, url_prefix="/games/<game_id>/delete")


@blueprint.get("")
def ask(game_id: str) -> Response:
    return page(game_store().get(game_id), "table/delete.html", apart=True)


@blueprint.post("")
def delete(game_id: str) -> ResponseReturnValue:
    session = session_store().of_game(game_id)
    bin_store().delete_game(game_id)
    drafts.discard(game_id)
    flash(_("The game is in the bin."))
    is_last = len(session.games) == 1
    return redirect(url_for("home.index") if is_last else url_for("sessions.show", session_id=session.id), 303)
