"""What makes the app safe to expose: headers, the cross-site check, the limit on rate, and quiet logs."""

import logging
import re
import threading
import time
from typing import Final

from cachetools import LRUCache
from flask import Flask, Response, abort, current_app, request
from werkzeug.exceptions import TooManyRequests

from threesomes.rules.messages import _
from threesomes.webapp.settings import Settings
from threesomes.webapp.storage.games import ID_PATTERN

BURST_SECONDS: Final = 10
"""An address may spend this many seconds' worth of requests at once."""

CONTENT_SECURITY_POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

# An id is the key to its game, and a code to all of a browser's.
_KEYS: Final = re.compile(rf"{ID_PATTERN.pattern}|(?<=/move/)[\w-]+|(?<=/transfers/)[\w-]+")
_HEADERS: Final = {
    "Content-Security-Policy": CONTENT_SECURITY_POLICY,
    # No address reaches another site. With no-referrer, our own forms would hide their origin too.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
}


def install(app: Flask) -> None:
    settings: Settings = app.config["SETTINGS"]
    app.config["SESSION_COOKIE_SAMESITE"] = "Lax"
    if settings.rate_limit:
        app.before_request(_RateLimit(settings.rate_limit).check)
    app.before_request(_refuse_cross_site)
    app.after_request(_add_headers)
    for name in (app.logger.name, "asyncio", "gunicorn.error", "uvicorn.error", "werkzeug"):
        logging.getLogger(name).addFilter(_hide_ids)


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _refuse_cross_site() -> None:
    if request.method not in ("GET", "HEAD", "OPTIONS") and not _is_from_here():
        abort(403, _("That was sent from another site, so nothing was changed. Reload this page and try again."))


def _is_from_here() -> bool:
    """Browsers send Sec-Fetch-Site only over HTTPS, and Origin with every post. Scripts send neither."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site in ("same-origin", "none")
    if request.origin is None:
        return True
    origin = request.origin.lower()
    # A page that hides its origin sends "null", which is neither of these.
    host = origin.partition("://")[2]
    return (bool(host) and host == request.host.lower()) or origin == current_app.config["SETTINGS"].public_origin


class _RateLimit:
    """A token bucket for each address. It guards this worker alone, so servers need share nothing."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._buckets: LRUCache[str | None, tuple[float, float]] = LRUCache(10_000)
        self._lock = threading.Lock()

    def check(self) -> None:
        if request.endpoint == "static":
            return
        full = self._rate * BURST_SECONDS
        with self._lock:
            now = time.monotonic()
            tokens, then = self._buckets.get(request.remote_addr, (full, now))
            tokens = min(full, tokens + (now - then) * self._rate)
            allowed = tokens >= 1
            self._buckets[request.remote_addr] = (tokens - allowed, now)
        if not allowed:
            raise TooManyRequests(_("Too many requests from this address. Wait a moment and try again."), retry_after=1)


def _hide_ids(record: logging.LogRecord) -> bool:
    """No key is logged, in a path or in a traceback."""
    record.msg, record.args = _KEYS.sub("<id>", record.getMessage()), None
    if record.exc_info:
        record.exc_text = _KEYS.sub("<id>", logging.Formatter().formatException(record.exc_info))
        record.exc_info = None
    return True
