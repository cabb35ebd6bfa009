"""The home page: games to resume, Score a hand, a new game, groups and past sessions."""

from typing import Final
from urllib.parse import urlsplit

from flask import Blueprint, render_template, request, url_for

from threesomes.rules.games import GAMES
from threesomes.webapp.http import network
from threesomes.webapp.http.home import home
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.sessions.invitations import invitation
from threesomes.webapp.sessions.lists import with_records
from threesomes.webapp.storage import group_store, result_store, session_store

_SESSIONS_SHOWN: Final = 5
_GAMES_TO_RESUME: Final = 3

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def index() -> str:
    recent = session_store().listed_for(browser_id(), _SESSIONS_SHOWN)
    return render_template(
        "home/index.html",
        kinds=list(GAMES.values()),
        resume=result_store().unfinished([session.id for session in recent], browser_id(), _GAMES_TO_RESUME),
        recent=with_records(recent),
        groups=group_store().of_browser(browser_id()),
        invitation=invitation(url_for(".index")) if _is_on_the_servers_screen() else None,
    )


def _is_on_the_servers_screen() -> bool:
    """A browser on the server's own machine asks for it by a loopback name, or from the very address that it asks."""
    asks_itself = urlsplit(request.host_url).hostname == request.remote_addr
    return home().other_phones and (asks_itself or network.is_loopback(request.host_url))
