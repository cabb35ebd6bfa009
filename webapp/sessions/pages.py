"""The pages of sessions: standings, joining by link, export and import."""

import ipaddress
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final
from urllib.parse import urlsplit

import segno
from flask import Blueprint, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from threesomes.rules.errors import RuleError, UnreadableError
from threesomes.rules.games import GAMES
from threesomes.webapp.games.standings import Standing, games_of, standings
from threesomes.webapp.plumbing.identity import browser_id
from threesomes.webapp.plumbing.network import lan_addresses
from threesomes.webapp.sessions import archive
from threesomes.webapp.settings import Settings
from threesomes.webapp.storage import session_store
from threesomes.webapp.storage.games import AnyGame
from threesomes.webapp.storage.sessions import Session

_SESSIONS_A_PAGE: Final = 20
_LAST_PAGE: Final = 100_000

blueprint = Blueprint("sessions", __name__, url_prefix="/sessions")


@dataclass(frozen=True, slots=True)
class Summary:
    session: Session
    games: list[AnyGame]
    standings: list[Standing]


def summaries(sessions: Iterable[Session]) -> list[Summary]:
    return [Summary(session, games := games_of(session), standings(games)) for session in sessions]


@blueprint.get("")
def index() -> str:
    return _index(min(max(1, request.args.get("page", 1, type=int)), _LAST_PAGE))


@blueprint.post("/import")
def import_file() -> ResponseReturnValue:
    try:
        if not (upload := request.files.get("file")):
            raise UnreadableError("Choose the .json file that Export gave you.")
        session = archive.restore(upload.read(archive.MAX_BYTES + 1), browser=browser_id(), key=request.form.get("key"))
    except RuleError as error:
        return _index(1, f"Nothing was imported. {error}"), 422
    flash("The session was imported.", "good")
    return redirect(url_for(".show", session_id=session.id), 303)


@blueprint.get("/<session_id>")
def show(session_id: str) -> str:
    session = _joined(session_id)
    return render_template(
        "sessions/show.html", summary=summaries([session])[0], kinds=GAMES.values(), stamp=_stamp(session)
    )


@blueprint.get("/<session_id>/poll")
def poll(session_id: str) -> ResponseReturnValue:
    """204 until any game of the session changes; the page then loads itself again."""
    return "", 204 if request.args.get("seen") == _stamp(session_store().get(session_id)) else 200


@blueprint.get("/<session_id>/share")
def share(session_id: str) -> str:
    session = session_store().get(session_id)
    link = _origin() + url_for(".join", session_id=session.id)
    svg = segno.make(link, error="m", micro=False).svg_inline(omitsize=True, border=2, svgclass=None, lineclass=None)
    return render_template("sessions/share.html", evening=session, link=link, qr=Markup(svg), local=_is_loopback(link))


@blueprint.get("/<session_id>/join")
def join(session_id: str) -> ResponseReturnValue:
    """Where the QR code leads: on to the newest game."""
    return redirect(url_for("games.table", game_id=_joined(session_id).newest))


@blueprint.get("/<session_id>/delete")
def ask_to_delete(session_id: str) -> str:
    return render_template("sessions/delete.html", evening=session_store().get(session_id))


@blueprint.post("/<session_id>/delete")
def delete(session_id: str) -> ResponseReturnValue:
    session_store().delete(session_id)
    flash("The session was deleted.")
    return redirect(url_for("home.index"), 303)


def _index(page: int, error: str | None = None) -> str:
    found = session_store().of_browser(browser_id(), _SESSIONS_A_PAGE + 1, (page - 1) * _SESSIONS_A_PAGE)
    return render_template(
        "sessions/index.html",
        recent=summaries(found[:_SESSIONS_A_PAGE]),
        next_page=page + 1 if len(found) > _SESSIONS_A_PAGE else None,
        key=secrets.token_urlsafe(12),
        error=error,
    )


def _joined(session_id: str) -> Session:
    session = session_store().get(session_id)
    session_store().join(session.id, browser_id())
    return session


def _stamp(session: Session) -> str:
    return f"{sum(session.games.values())}.{session.version}"


def _origin() -> str:
    """The address that another phone should use. "localhost" would send it to itself."""
    settings: Settings = current_app.config["SETTINGS"]
    if settings.public_url:
        return settings.public_url
    here = urlsplit(request.host_url)
    if _is_loopback(request.host_url) and settings.host in ("0.0.0.0", "::") and (addresses := lan_addresses()):
        return f"{here.scheme}://{addresses[0]}{f':{here.port}' if here.port else ''}"
    return f"{here.scheme}://{here.netloc}"


def _is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
