"""There are no accounts. A random cookie tells one browser from another, for its list of games and its drafts."""

import hashlib
import re
import secrets
from datetime import timedelta
from typing import Final

from flask import Flask, Response, g, request

from threesomes.webapp.http.network import is_https_only

COOKIE_LIFE: Final = timedelta(days=400)
"""The longest that browsers allow."""

_COOKIE: Final = "threesomes_browser"
_TOKEN: Final = re.compile(r"[\w-]{43}", re.ASCII)


def install(app: Flask) -> None:
    app.after_request(_set_cookie)


def browser_id() -> str:
    """This browser's id. A browser that has no cookie is given one."""
    if "browser_token" not in g:
        g.browser_token = _sent_token() or secrets.token_urlsafe(32)
    return _id_of(g.browser_token)


def known_browser_id() -> str | None:
    """The id of the cookie that came with the request, if one did. It sets no cookie."""
    token = _sent_token()
    return _id_of(token) if token else None


def _sent_token() -> str | None:
    sent = request.cookies.get(_COOKIE, "")
    return sent if _TOKEN.fullmatch(sent) else None


def _id_of(token: str) -> str:
    """A hash, so that a copy of the database holds nobody's cookie."""
    return hashlib.sha256(token.encode()).hexdigest()


def _set_cookie(response: Response) -> Response:
    """Renewed whenever it is used, so it lasts as long as its owner keeps playing."""
    if "browser_token" in g:
        response.set_cookie(
            _COOKIE, g.browser_token, COOKIE_LIFE, httponly=True, samesite="Lax", secure=is_https_only()
        )
    return response
