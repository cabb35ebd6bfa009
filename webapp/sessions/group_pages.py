"""A group's pages: its organisers', and the standings that anybody with the group's link may see."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.errors import RuleError, for_players
from threesomes.rules.games import GAMES
from threesomes.rules.messages import _
from threesomes.webapp import drafts
from threesomes.webapp.drafts import FormDraft
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.languages import flash
from threesomes.webapp.sessions import periods
from threesomes.webapp.sessions.invitations import invitation
from threesomes.webapp.sessions.lists import page_of
from threesomes.webapp.sessions.naming import read_group_name
from threesomes.webapp.storage import bin_store, fold_copies, group_store, session_store
from threesomes.webapp.storage.groups import Group
from threesomes.webapp.storage.results import Selection
from threesomes.webapp.table import spellings
from threesomes.webapp.table.standings import group_record

blueprint = Blueprint("groups", __name__)


@blueprint.get("/groups/new")
def new() -> str:
    return render_template("groups/new.html", error=None)


@blueprint.post("/groups/new")
def create() -> ResponseReturnValue:
    try:
        group = group_store().create(read_group_name(request.form.get("name", "")), browser_id())
    except RuleError as error:
        return render_template("groups/new.html", error=for_players(error)), 422
    FormDraft("new-group").discard()
    return redirect(url_for(".show", group_id=group.id), 303)


@blueprint.get("/groups/<group_id>")
def show(group_id: str) -> str:
    """Opening this page makes the browser one of the group's organisers."""
    group = group_store().get(group_id)
    if group_store().join(group.id, browser_id()):
        fold_copies(browser_id())
    return render_template("groups/show.html", **_standings(group))


@blueprint.get("/standings/<standings_id>")
def standings(standings_id: str) -> str:
    return render_template("groups/standings.html", **_standings(group_store().with_standings(standings_id)))


@blueprint.get("/groups/<group_id>/sessions")
def sessions(group_id: str) -> str:
    group = group_store().get(group_id)
    return render_template(
        "groups/sessions.html",
        group=group,
        page=page_of(partial(session_store().listed_in, group.id), request.args.get("page", "")),
    )


@blueprint.get("/groups/<group_id>/play")
def play(group_id: str) -> str:
    return render_template("groups/play.html", group=group_store().get(group_id), kinds=GAMES.values())


@blueprint.get("/groups/<group_id>/share")
def share(group_id: str) -> str:
    group, to_organise = group_store().get(group_id), request.args.get("to") == "organise"
    path = (
        url_for(".show", group_id=group.id) if to_organise else url_for(".standings", standings_id=group.standings_id)
    )
    return render_template("groups/share.html", group=group, invitation=invitation(path), to_organise=to_organise)


@blueprint.get("/groups/<group_id>/people")
def people(group_id: str) -> str:
    return _people(group_store().get(group_id))


@blueprint.post("/groups/<group_id>/merge")
def merge(group_id: str) -> ResponseReturnValue:
    spelling, person = request.form.get("spelling", ""), request.form.get("person", "")
    return _change(
        group_id, lambda: spellings.of_group(group_id).merge(spelling, person), _("They now count as one person.")
    )


@blueprint.post("/groups/<group_id>/separate")
def separate(group_id: str) -> ResponseReturnValue:
    spelling = request.form.get("separated", "")
    return _change(
        group_id, lambda: spellings.of_group(group_id).separate(spelling), _("They now count as two people.")
    )


@blueprint.post("/groups/<group_id>/rename")
def rename(group_id: str) -> ResponseReturnValue:
    name = request.form.get("name", "")
    return _change(group_id, lambda: group_store().rename(group_id, read_group_name(name)), _("The group was renamed."))


@blueprint.get("/groups/<group_id>/delete")
def ask_to_delete(group_id: str) -> str:
    return render_template("groups/delete.html", group=group_store().get(group_id))


@blueprint.post("/groups/<group_id>/delete")
def delete(group_id: str) -> ResponseReturnValue:
    bin_store().delete_group(group_id)
    flash(_("The group is in the bin."))
    return redirect(url_for("home.index"), 303)


def _standings(group: Group) -> dict[str, Any]:
    record = group_record(group.id, periods.read_selection(request.args))
    return {"group": group, "record": record, "kinds": GAMES.values(), "periods": periods.periods_of(record)}


def _people(group: Group, error: str | None = None) -> str:
    return render_template("groups/people.html", group=group, record=group_record(group.id, Selection()), error=error)


def _change(group_id: str, make: Callable[[], None], done: str) -> ResponseReturnValue:
    group = group_store().get(group_id)
    try:
        make()
    except RuleError as error:
        return _people(group, for_players(error)), 422
    drafts.discard(group.id)
    flash(done, "good")
    return redirect(url_for(".people", group_id=group.id), 303)
