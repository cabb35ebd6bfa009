"""Letting other phones in: a table's link, a session's, and the watch-only link with the page that it opens.

That page names no game and no session, and opening it joins nothing, so it gives away nothing that can write.
"""

from flask import Blueprint, render_template, request, url_for

from threesomes.webapp.http.home import home
from threesomes.webapp.sessions.invitations import invitation
from threesomes.webapp.storage import result_store, session_store
from threesomes.webapp.storage.sessions import Session

blueprint = Blueprint("sharing", __name__)


@blueprint.get("/games/<game_id>/share")
def share_table(game_id: str) -> str:
    link, back = (url_for(endpoint, game_id=game_id) for endpoint in ("tables.join", "games.table"))
    return _share(session_store().of_game(game_id), link, back, "table")


def share_session(session: Session) -> str:
    """With several games in play, the link opens the list of them."""
    back = url_for("sessions.show", session_id=session.id)
    in_play = [result for result in result_store().of_session(session.id) if not result.finished]
    return _share(
        session, back if len(in_play) > 1 else url_for("sessions.join", session_id=session.id), back, "session"
    )


@blueprint.get("/scores/<watch_id>")
def scores(watch_id: str) -> str:
    session = session_store().watched(watch_id)
    return render_template("sessions/scores.html", session=session, results=result_store().of_session(session.id))


def _share(session: Session, path: str, back: str, opens: str) -> str:
    """Where there can be no second phone, the page offers the session as a file."""
    watch_only = request.args.get("only") == "watch"
    if watch_only:
        path = url_for("sharing.scores", watch_id=session.watch_id)
    return render_template(
        "sessions/share.html",
        session=session,
        invitation=invitation(path) if home().other_phones else None,
        watch_only=watch_only,
        back=back,
        opens=opens,
    )
