"""The home page: games to resume, a new game, the games' shortcuts, and later on groups and past sessions."""

from typing import Final, NamedTuple
from urllib.parse import urlsplit

from flask import Blueprint, render_template, request, url_for

from threesomes.rules.games import GAMES
from threesomes.webapp.http import network
from threesomes.webapp.http.home import home
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.sessions.invitations import invitation
from threesomes.webapp.sessions.lists import with_records
from threesomes.webapp.storage import bin_store, browser_store, group_store, result_store, session_store
from threesomes.webapp.table.view import view_of

_SESSIONS_SHOWN: Final = 5
_GAMES_TO_RESUME: Final = 2

blueprint = Blueprint("home", __name__)


class LastCopy(NamedTuple):
    """When this browser last exported everything, and whether it has played since."""

    made_at: float | None
    is_due: bool


@blueprint.get("/")
def index() -> str:
    recent = session_store().listed_for(browser_id(), _SESSIONS_SHOWN)
    has_played_twice = sum(session.game_count for session in recent) > 1
    only_games = result_store().of_session(recent[0].id) if recent and not has_played_twice else []
    return render_template(
        "home/index.html",
        kinds=list(GAMES.values()),
        shortcuts=[link for kind in GAMES for link in view_of(kind).shortcuts],
        resume=result_store().unfinished([session.id for session in recent], browser_id(), _GAMES_TO_RESUME),
        recent=with_records(recent),
        has_played_twice=has_played_twice,
        last_game=next((game for game in only_games if game.finished), None),
        groups=group_store().of_browser(browser_id()),
        has_binned=bin_store().holds_any(browser_id()),
        invitation=invitation(url_for(".index")) if _is_on_the_servers_screen() else None,
    )


@blueprint.app_template_global()
def last_copy() -> LastCopy:
    made_at, played = browser_store().exported_at(browser_id()), session_store().listed_for(browser_id(), 1)
    return LastCopy(made_at, bool(played) and played[0].changed_at > (made_at or 0))


def _is_on_the_servers_screen() -> bool:
    """A browser on the server's own machine asks for it by a loopback name, or from the very address that it asks."""
    asks_itself = urlsplit(request.host_url).hostname == request.remote_addr
    return home().other_phones and (asks_itself or network.is_loopback(request.host_url))
