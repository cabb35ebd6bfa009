"""The app inside the browser's worker. `static/stored-app.js` calls it, and keeps what it changes."""

import gc
import io
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final
from urllib.parse import urlsplit

from flask import Flask
from jinja2 import FileSystemBytecodeCache
from js import Object
from pyodide.ffi import to_js
from werkzeug.test import EnvironBuilder
from werkzeug.wrappers import Response

from threesomes.webapp.app import create_app
from threesomes.webapp.phone import jobs, shell
from threesomes.webapp.phone.cookies import CookieJar
from threesomes.webapp.settings import Settings
from threesomes.webapp.storage.connection import FILE_NAME

COMPILED_TEMPLATES: Final = Path("/packages/threesomes/compiled-templates")

_DATA: Final = Path("/data")
_NOT_PASSED_ON: Final = ("accept-encoding", "content-length", "cookie", "host", "origin")
_NEWS_COOKIE: Final = Flask.default_config["SESSION_COOKIE_NAME"]
"""Flask's session holds the messages that are shown once."""
_WHOLE_PAGE: Final = b"<!doctype html"


def open_app() -> Flask:
    app = create_app(Settings(data_dir=_DATA, rate_limit=0))
    app.config["META_POLICY"] = shell.META_POLICY
    app.extensions["photos"] = jobs.BrowserRunner()
    app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(COMPILED_TEMPLATES))
    return app


@dataclass
class Call:
    """One request. It is made again after each job on a photo, until it has a reply."""

    method: str
    url: str
    headers: list[tuple[str, str]]
    body: bytes
    cookie: str
    """The cookies that the page's own scripts have set."""
    work: jobs.Work

    @property
    def waits(self) -> bool:
        return self.work.need is not None

    def need(self) -> object:
        return _for_javascript(jobs.described(self.work.need))

    def supply(self, answer: Any) -> None:
        arrays = [jobs.array(each.data.to_memoryview(), each.type, list(each.shape)) for each in answer.arrays]
        self.work.supply(arrays, answer.failure)


class Phone:
    database: Final = str(_DATA / FILE_NAME)

    def __init__(self, site: str) -> None:
        self._site = site
        self._app: Flask | None = None
        self._jar = CookieJar({})

    def restore(self, file: Any, cookies: str, afresh: bool) -> None:
        """Take the stored database and cookies. Unless `afresh`, they must follow on from what the app has seen."""
        self._jar = CookieJar(json.loads(cookies))
        if self._app and afresh:
            self._app.extensions["database"].close()
            self._app = None
        if file.length:
            _DATA.mkdir(exist_ok=True)
            Path(self.database).write_bytes(file.to_memoryview())
        if self._app is None:
            self._app = open_app()
        if not gc.isenabled():
            gc.freeze()
            gc.enable()

    def cookies(self) -> str:
        return json.dumps(self._jar.values)

    def call(self, request: Any, page: Any) -> Call:
        headers = dict(map(tuple, page.headers)) | dict(map(tuple, request.headers))
        passed_on = [(name, value) for name, value in headers.items() if name not in _NOT_PASSED_ON]
        return Call(request.method, request.url, passed_on, request.body.to_bytes(), page.cookie, jobs.Work())

    def attempt(self, call: Call) -> object:
        """The reply, or None if the call now waits for the browser to work on a photo."""
        has_news = _NEWS_COOKIE in self._jar.values
        try:
            with call.work.attempted():
                response = self._respond(call, self._jar)
        except jobs.Later:
            return None
        reply = {
            "status": response.status_code,
            "headers": [[name, value] for name, value in response.headers if name != "Set-Cookie"],
            "body": memoryview(response.get_data()),
            "page": _whole_page(response) if call.method == "GET" and not has_news else None,
        }
        return _for_javascript(reply)

    def preview(self, page: Any) -> str | None:
        """The page at an address, drawn without using up any message that waits to be shown."""
        jar = CookieJar({name: value for name, value in self._jar.values.items() if name != _NEWS_COOKIE})
        headers = [(name, value) for name, value in page.headers]
        return _whole_page(self._respond(Call("GET", page.url, headers, b"", page.cookie, jobs.Work()), jar))

    def _respond(self, call: Call, jar: CookieJar) -> Response:
        assert self._app
        address = urlsplit(call.url)
        path = address.path.removeprefix(urlsplit(self._site).path)
        # Only our own page can reach its Python.
        headers = [*call.headers, ("Sec-Fetch-Site", "same-origin"), ("Cookie", jar.header(call.cookie))]
        request = EnvironBuilder(f"/{path}", self._site, address.query, call.method, headers=headers)
        environ = request.get_environ()
        environ |= {
            "CONTENT_TYPE": dict(call.headers).get("content-type", ""),
            "CONTENT_LENGTH": str(len(call.body)),
            "REMOTE_ADDR": "127.0.0.1",
            "wsgi.input": io.BytesIO(call.body),
        }
        response = Response.from_app(self._app, environ, buffered=True)
        jar.take(response.headers.getlist("Set-Cookie"))
        return response


def _whole_page(response: Response) -> str | None:
    is_page = response.status_code == 200 and response.get_data().lstrip().startswith(_WHOLE_PAGE)
    return response.get_data(as_text=True) if is_page else None


def _for_javascript(value: object) -> object:
    return to_js(value, dict_converter=Object.fromEntries, create_pyproxies=False)
