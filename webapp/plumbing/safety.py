"""What makes the app safe to expose: headers, the cross-site check, limits on size and rate, and quiet logs."""

import hashlib
import hmac
import logging
import re
import threading
import time
from typing import Final

from cachetools import LRUCache
from flask import Flask, Response, abort, current_app, request
from jinja2.ext import Extension
from werkzeug.exceptions import TooManyRequests
from werkzeug.middleware.proxy_fix import ProxyFix

from threesomes.vision.photo import MAX_BYTES
from threesomes.webapp.plumbing.identity import browser_id
from threesomes.webapp.settings import Settings
from threesomes.webapp.storage.games import ID_PATTERN

BURST_SECONDS: Final = 10
"""An address may spend this many seconds' worth of requests at once."""

_FORM_OVERHEAD: Final = 100_000
_TOKEN_FIELD: Final = "form_token"
_HEADERS: Final = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; "
        "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
}


def install(app: Flask) -> None:
    settings: Settings = app.config["SETTINGS"]
    app.config.update(MAX_CONTENT_LENGTH=MAX_BYTES + _FORM_OVERHEAD, SESSION_COOKIE_SAMESITE="Lax")
    if hops := settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1, x_host=1)  # type: ignore[method-assign]
    if settings.rate_limit:
        app.before_request(_RateLimit(settings.rate_limit).check)
    app.before_request(_refuse_cross_site)
    app.after_request(_add_headers)
    app.jinja_env.add_extension(_TokenInForms)
    app.add_template_global(_form_token, "form_token")
    for name in (app.logger.name, "gunicorn.access", "gunicorn.error", "waitress", "werkzeug"):
        logging.getLogger(name).addFilter(_hide_ids)


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _refuse_cross_site() -> None:
    if request.method not in ("GET", "HEAD", "OPTIONS") and not _is_from_here():
        abort(403, "That was sent from another site, so nothing was changed. Reload this page and try again.")


def _is_from_here() -> bool:
    """Browsers send Sec-Fetch-Site only over HTTPS, and Origin with every post. Scripts send neither."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site in ("same-origin", "none")
    if request.origin is None:
        return True
    if request.origin == "null":
        # With no referrer allowed, even our own pages hide their origin when a form is sent without JavaScript.
        return hmac.compare_digest(request.form.get(_TOKEN_FIELD, "").encode(), _form_token().encode())
    origin = request.origin.lower()
    return origin.partition("://")[2] == request.host.lower() or origin == current_app.config["SETTINGS"].public_url


def _form_token() -> str:
    return hashlib.sha256(f"form {browser_id()}".encode()).hexdigest()[:24]


class _TokenInForms(Extension):
    """Puts the token in each posting form as its template is compiled, so that no form can forget it."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        field = f'<input type="hidden" name="{_TOKEN_FIELD}" value="{{{{ form_token() }}}}">'
        return re.sub(r'(<form\b[^>]*\bmethod="post".*?)(?=</form>)', rf"\1{field}", source, flags=re.DOTALL)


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
            raise TooManyRequests("Too many requests from this address. Wait a moment and try again.", retry_after=1)


def _hide_ids(record: logging.LogRecord) -> bool:
    """An id is the key to its game, so none is logged, in a path or in a traceback."""
    record.msg, record.args = ID_PATTERN.sub("<id>", record.getMessage()), None
    if record.exc_info:
        record.exc_text = ID_PATTERN.sub("<id>", logging.Formatter().formatException(record.exc_info))
        record.exc_info = None
    return True
