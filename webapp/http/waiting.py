"""Long polls, as a route sees them. The route never waits: it answers 204, and says what would change that answer.

`threesomes serve` holds that reply back, and runs the route again upon a change. Any other server sends it at once.
"""

from typing import Final, NamedTuple

from flask import Response, request

from threesomes.webapp.storage.sessions import Session
from threesomes.webapp.storage.versions import game_stamp

MAX_WAIT_SECONDS: Final = 30
HOLD: Final = "threesomes.hold"
"""In the WSGI environ of a server that can wait: a function that takes a `Hold`."""


class Hold(NamedTuple):
    session_id: str
    game_id: str | None
    stamp: str
    seconds: float


def stamp_of(session: Session, game_id: str | None = None) -> str:
    """What a phone has seen of a game, or else of the whole session."""
    return game_stamp(session, session.games[game_id]) if game_id else session.stamp


def unchanged(session: Session, game_id: str | None, wait: float) -> Response:
    """The reply for a caller who is up to date, and will `wait` so many seconds for the game or session to change."""
    if wait > 0 and (hold := request.environ.get(HOLD)):
        hold(Hold(session.id, game_id, stamp_of(session, game_id), min(wait, MAX_WAIT_SECONDS)))
    return Response(status=204)
