"""The pages of sessions: the list, and one session's standings, name and group, and closing it."""

from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.errors import RuleError, for_players
from threesomes.rules.games import GAMES
from threesomes.rules.messages import _
from threesomes.webapp.drafts import FormDraft
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.languages import flash
from threesomes.webapp.languages.choosing import language_code, language_of
from threesomes.webapp.sessions.lists import page_of
from threesomes.webapp.sessions.naming import LONGEST_NAME, read_group_name, read_session_name
from threesomes.webapp.sessions.sharing import share_session
from threesomes.webapp.sessions.transfer_pages import import_upload
from threesomes.webapp.storage import bin_store, group_store, result_store, session_store
from threesomes.webapp.storage.games import NotFoundError
from threesomes.webapp.storage.sessions import Session
from threesomes.webapp.table import spellings
from threesomes.webapp.table.standings import session_record

blueprint = Blueprint("sessions", __name__, url_prefix="/sessions")
blueprint.add_url_rule("/import", "import_file", import_upload, methods=["POST"])
blueprint.add_app_template_global(session_record)
blueprint.add_app_template_global(lambda: LONGEST_NAME, "longest_title")


@blueprint.get("")
def index() -> str:
    return render_template(
        "sessions/index.html",
        page=page_of(partial(session_store().listed_for, browser_id()), request.args.get("page", "")),
        groups=group_store().of_browser(browser_id()),
    )


@blueprint.get("/<session_id>")
def show(session_id: str) -> str:
    return _show(_joined(session_id))


@blueprint.post("/<session_id>")
def save(session_id: str) -> ResponseReturnValue:
    """Name a session, and keep it in a group: one of this browser's, a new one, none, or the one that it is in."""
    session, form = session_store().get(session_id), request.form
    try:
        name = read_session_name(form.get("name", session.name))
        if form.get("new_group", "").strip():
            session_store().check_owner(session.id)
            group_store().keep(session.id, group_store().create(read_group_name(form["new_group"]), browser_id()).id)
        elif (group := form.get("group", "same")) != "same":
            group_store().keep(session.id, group or None)
    except (RuleError, NotFoundError) as error:
        return _show(session, for_players(error)), 422
    if name != session.name:
        session_store().rename(session.id, name)
    FormDraft(session.id).discard()
    return _done(session.id, _("Saved."))


@blueprint.post("/<session_id>/close")
def close(session_id: str) -> ResponseReturnValue:
    session_store().set_closed(session_store().get(session_id).id, True)
    return _done(session_id, _("The session is closed. Its links show it, and cannot change it."))


@blueprint.post("/<session_id>/reopen")
def reopen(session_id: str) -> ResponseReturnValue:
    session_store().set_closed(session_store().get(session_id).id, False)
    return _done(session_id, _("The session is open for another day."))


@blueprint.post("/<session_id>/separate")
def separate(session_id: str) -> ResponseReturnValue:
    spellings.of_session(session_store().get(session_id)).separate(request.form.get("separated", ""))
    return _done(session_id, _("They now count as two people."))


@blueprint.get("/<session_id>/share")
def share(session_id: str) -> ResponseReturnValue:
    return share_session(session_store().get(session_id))


@blueprint.get("/<session_id>/join")
def join(session_id: str) -> ResponseReturnValue:
    """On to the newest game."""
    return redirect(url_for("games.table", game_id=_joined(session_id).newest))


@blueprint.get("/<session_id>/delete")
def ask_to_delete(session_id: str) -> str:
    session_store().check_owner(session_id)
    return render_template("sessions/delete.html", session=session_store().get(session_id))


@blueprint.post("/<session_id>/delete")
def delete(session_id: str) -> ResponseReturnValue:
    bin_store().delete_session(session_id)
    flash(_("The session is in the bin."))
    return redirect(url_for("home.index"), 303)


def _show(session: Session, error: str | None = None) -> str:
    return render_template(
        "sessions/show.html",
        session=session,
        results=result_store().of_session(session.id),
        group=group_store().get(session.group_id) if session.group_id else None,
        own_groups=group_store().of_browser(browser_id()),
        kinds=GAMES.values(),
        separator="semicolon" if language_of(language_code()).decimal_mark == "," else "comma",
        error=error,
    )


def _done(session_id: str, message: str) -> ResponseReturnValue:
    flash(message, "good")
    return redirect(url_for(".show", session_id=session_id), 303)


def _joined(session_id: str) -> Session:
    session = session_store().get(session_id)
    session_store().join(session.id, browser_id())
    return session
