"""How a page hears of other phones' changes. The page's side is static/widgets/waiting.js.

Any page of a game or a session may be asked for with the header `Threesomes-Seen: STAMP`. The reply is then 204 while
the stamp stands, and otherwise the page. With `Prefer: wait=SECONDS` it is a long poll. A page on which somebody is
entering something asks in the same way for the strip of scores alone.
"""

from typing import Final
from urllib.parse import quote

from flask import Blueprint, Response, after_this_request, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.http import parse_dict_header

from threesomes.webapp.http.waiting import stamp_of, unchanged
from threesomes.webapp.languages import say
from threesomes.webapp.storage import game_store, session_store
from threesomes.webapp.storage.games import AnyGame
from threesomes.webapp.storage.sessions import Session
from threesomes.webapp.table.forms import this_phone
from threesomes.webapp.table.play import live_variables, session_of
from threesomes.webapp.table.writing import Key, latest_change

SEEN: Final = "Threesomes-Seen"
NEWS: Final = "Threesomes-News"
"""With a game's new page: what has happened, for a screen reader. It is percent-encoded."""

blueprint = Blueprint("polling", __name__)


@blueprint.before_app_request
def _answer_if_unchanged() -> Response | None:
    seen = request.headers.get(SEEN)
    if seen is None or request.method != "GET" or (session := _session_of_page()) is None:
        return None
    game_id = (request.view_args or {}).get("game_id")
    if seen == stamp_of(session, game_id):
        return unchanged(session, game_id, _seconds_to_wait())
    if game_id and (news := _news(game_store().get(game_id), seen)):

        @after_this_request
        def tell(response: Response) -> Response:
            response.headers[NEWS] = quote(say(news))
            return response

    return None


@blueprint.get("/games/<game_id>/poll")
def poll(game_id: str) -> ResponseReturnValue:
    """204 while the stamp `seen` stands; then the strip of scores."""
    session, seen = session_store().of_game(game_id), request.args.get("seen", "")
    if seen == stamp_of(session, game_id):
        return unchanged(session, game_id, _seconds_to_wait())
    game = game_store().get(game_id)
    news = _news(game, seen)
    own = news is not None and _made_here(game)
    return render_template(
        "table/scores.html", game=game, session=session, news=news, own_news=own, **live_variables(game, session)
    )


def _session_of_page() -> Session | None:
    match request.view_args:
        case {"game_id": game_id}:
            return session_of(game_id)
        case {"session_id": session_id}:
            return session_store().get(session_id)
        case {"watch_id": watch_id}:
            return session_store().watched(watch_id)
    return None


def _seconds_to_wait() -> int:
    seconds = parse_dict_header(request.headers.get("Prefer", "")).get("wait") or ""
    return int(seconds[:4]) if seconds.isdecimal() else 0


def _news(game: AnyGame, seen: str) -> str | None:
    """The game's latest change, unless only its session has changed."""
    return None if seen.startswith(f"{game.version}.") else latest_change(game)


def _made_here(game: AnyGame) -> bool:
    """Whether the last change is this phone's own, whose reply it never got."""
    last_key = game_store().keys_since(game.id, game.version - 1).get(game.version)
    return Key("", phone=this_phone()).is_same_phone(last_key)
