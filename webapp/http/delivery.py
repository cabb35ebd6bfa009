"""How replies travel: compressed, cached where that is safe, and with redirects that the page follows itself."""

import gzip
import hashlib
import mimetypes
from functools import cache
from pathlib import Path
from typing import Any, Final

from flask import Flask, Response, abort, current_app, send_from_directory
from htmx_flask import request

from threesomes.webapp.http.home import home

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
    app.view_functions["static"] = _send_static
    app.url_defaults(_stamp_static_url)
    app.add_template_global(_scripts_version, "scripts_version")
    # Flask runs these last to first.
    app.after_request(_compress)
    app.after_request(_set_caching)
    app.after_request(_hand_redirect_to_page)


def _static_path(filename: str) -> str:
    """Where a static file lies in `webapp/`. A game keeps its own: games/KIND/a.js is in games/KIND/static/."""
    match filename.split("/", 2):
        case ["games", kind, name]:
            return f"games/{kind}/static/{name}"
    return f"static/{filename}"


def _send_static(filename: str) -> Response:
    if ".." in filename:
        abort(404)
    return send_from_directory(current_app.root_path, _static_path(filename))


def _stamp_static_url(endpoint: str, values: dict[str, Any]) -> None:
    """A static file's address changes with its content, so that phones can keep it for good.

    Our own scripts are checked with the server instead: they import each other by name, and one that had two
    addresses would run twice.
    """
    if endpoint == "static" and not _is_module(values["filename"]):
        values["v"] = _digest(current_app.root_path, values["filename"])


def _is_module(filename: str) -> bool:
    return filename.endswith(".js") and not filename.startswith("vendor/")


def _scripts_version() -> str:
    """Changes with the scripts, so that a document left open through an upgrade knows to load itself again."""
    return "" if home().in_browser else _scripts_digest(current_app.root_path)


@cache
def _scripts_digest(folder: str) -> str:
    scripts = b"".join(path.read_bytes() for path in sorted(Path(folder).rglob("*.js")))
    return hashlib.sha256(scripts).hexdigest()[:8]


@cache
def _digest(root: str, filename: str) -> str | None:
    path = Path(root, _static_path(filename))
    return hashlib.sha256(path.read_bytes()).hexdigest()[:8] if path.is_file() else None


def _hand_redirect_to_page(response: Response) -> Response:
    """The page follows a form's redirect itself. So it knows that the form was taken, even if no page follows."""
    if request.htmx.boosted and request.method == "POST" and response.status_code in (302, 303):
        response.headers["HX-Location"] = response.headers.pop("Location")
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
        response.set_data(gzip.compress(response.get_data(), compresslevel=3, mtime=0))
        response.content_encoding = "gzip"
        if etag := response.get_etag()[0]:
            response.set_etag(etag, weak=True)
    return response
