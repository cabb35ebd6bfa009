"""The bin's page: bringing back what was deleted, and emptying it."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.messages import _
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.languages import flash
from threesomes.webapp.storage import BIN_DAYS, bin_store, fold_copies, result_store

blueprint = Blueprint("bin", __name__, url_prefix="/bin")
blueprint.add_app_template_global(lambda: BIN_DAYS, "bin_days")


@blueprint.get("")
def index() -> str:
    binned = bin_store().of_browser(browser_id())
    results = result_store().of_games([item.game_ids[0] for item in binned if item.game_ids])
    return render_template("sessions/bin.html", binned=binned, results=results)


@blueprint.post("/restore")
def restore() -> ResponseReturnValue:
    """Each of the fields `group`, `session` and `game` holds ids, with spaces between them."""
    bin = bin_store()
    for field, bring_back in (
        ("group", bin.restore_group),
        ("session", bin.restore_session),
        ("game", bin.restore_game),
    ):
        for binned_id in request.form.get(field, "").split():
            bring_back(binned_id)
    fold_copies(browser_id())
    flash(_("Brought back."), "good")
    return redirect(url_for("sessions.index"), 303)


@blueprint.get("/empty")
def ask_to_empty() -> str:
    return render_template("sessions/empty_bin.html")


@blueprint.post("/empty")
def empty() -> ResponseReturnValue:
    bin_store().empty(browser_id())
    flash(_("The bin is empty."))
    return redirect(url_for("sessions.index"), 303)
