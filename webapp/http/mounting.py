"""Where the app stands, as a browser sees it: behind which proxies, at what host name and under what path."""

import re
from collections.abc import Iterable
from typing import Final
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, request
from werkzeug.middleware.proxy_fix import ProxyFix

from threesomes.webapp.settings import PREFIX_PATTERN, Settings

_HOST_WITH_UNDERSCORE: Final = re.compile(r"[\w.-]+(:\d{1,5})?", re.ASCII)


def install(app: Flask) -> None:
    settings: Settings = app.config["SETTINGS"]
    wrapped = _under_prefix(app, app.wsgi_app, settings.prefix)
    if hops := settings.proxies:
        wrapped = ProxyFix(wrapped, x_for=hops, x_proto=1, x_host=1, x_prefix=1)
    app.wsgi_app = wrapped  # type: ignore[method-assign,assignment]
    app.before_request(_allow_underscores)


def _under_prefix(app: Flask, inner: WSGIApplication, prefix: str) -> WSGIApplication:
    """Some proxies take the prefix off the path and some leave it on. Either will do."""

    def is_route(path: str) -> bool:
        return bool(app.url_map.bind("").allowed_methods(path))

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        given, path = environ.get("SCRIPT_NAME", ""), environ.get("PATH_INFO", "")
        if given == environ.get("HTTP_X_FORWARDED_PREFIX") and not PREFIX_PATTERN.fullmatch(given):
            given = ""
        environ["SCRIPT_NAME"] = root = prefix or given.rstrip("/")
        if root and f"{path}/".startswith(f"{root}/"):
            rest = path.removeprefix(root) or "/"
            # Under the prefix /games, a bare /games/ID must stay as it is.
            if is_route(rest) or not is_route(path):
                environ["PATH_INFO"] = rest
        return inner(environ, start_response)

    return mounted


def _allow_underscores() -> None:
    """Werkzeug blanks a name such as kitchen_laptop, which browsers and Docker's services use all the same."""
    if not request.host and _HOST_WITH_UNDERSCORE.fullmatch(host := request.headers.get("Host", "")):
        request.host = host
