"""The set that a browser plays with, unless it chooses another."""

from typing import Final

from flask import Response, after_this_request, request

from threesomes.webapp.games.threed.artsets import finished

_SET_COOKIE: Final = "art_set"
_YEAR: Final = 365 * 24 * 3600


def last_set() -> str:
    """The set just learnt, or else the one that this browser used last."""
    chosen = request.args.get("set", request.cookies.get(_SET_COOKIE, finished.BUILT_IN))
    return chosen if not chosen or finished.exists(chosen) else finished.BUILT_IN


def remember_set(set_id: str) -> None:
    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(_SET_COOKIE, set_id, max_age=_YEAR, httponly=True, samesite="Lax")
        return response
