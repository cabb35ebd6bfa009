"""How replies travel: compressed, cached where that is safe, and with redirects that htmx follows for real."""

import gzip
import hashlib
import mimetypes
from functools import cache
from pathlib import Path
from typing import Any, Final

from flask import Flask, Response, current_app
from htmx_flask import request

_YEAR: Final = 365 * 24 * 3600
_SMALLEST_WORTH_COMPRESSING: Final = 600
_COMPRESSIBLE: Final = ("text/", "application/json", "image/svg+xml")
_TYPES: Final = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


def install(app: Flask) -> None:
    # Windows takes these from its registry, where they are often wrong, and a browser then refuses the file.
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    app.url_defaults(_stamp_static_url)
    # Flask runs these last to first.
    app.after_request(_compress)
    app.after_request(_set_caching)
    app.after_request(_hand_redirect_to_browser)


def _stamp_static_url(endpoint: str, values: dict[str, Any]) -> None:
    """A static file's address changes with its content, so that phones can keep it for good."""
    if endpoint == "static":
        path = Path(current_app.static_folder or "", values["filename"])
        if path.is_file():
            values["v"] = _digest(path, path.stat().st_mtime_ns)


@cache
def _digest(path: Path, _modified: int) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:8]


def _hand_redirect_to_browser(response: Response) -> Response:
    """After a form that htmx sent, load the next page as any browser would, so back and reload stay right."""
    if request.htmx.boosted and response.status_code in (302, 303):
        response.headers["HX-Redirect"] = response.headers.pop("Location")
        response.status_code = 200
    return response


def _set_caching(response: Response) -> Response:
    if request.endpoint == "static":
        if "v" in request.args and response.status_code == 200:
            response.headers["Cache-Control"] = f"public, max-age={_YEAR}, immutable"
    else:
        response.vary.add("HX-Request")
        # Going back must show today's score, not the one that was there before.
        response.headers.setdefault("Cache-Control", "no-store")
    return response


def _compress(response: Response) -> Response:
    if not (response.mimetype or "").startswith(_COMPRESSIBLE) or response.status_code == 206:
        return response
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"] and (response.content_length or 0) >= _SMALLEST_WORTH_COMPRESSING:
        response.direct_passthrough = False
        response.set_data(gzip.compress(response.get_data(), compresslevel=5, mtime=0))
        response.content_encoding = "gzip"
        if etag := response.get_etag()[0]:
            response.set_etag(etag, weak=True)
    return response
