"""The static site, built once a run, on a plain host on loopback that tests can break and stop."""

import atexit
import mimetypes
import os
import shutil
import tempfile
import threading
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from threesomes.webapp.phone.building import write_site
from threesomes.webapp.phone.downloads import BuildError

PREFIX = "/club/cards/"


def unavailable(reason):
    """CI must have all that the tests need. Elsewhere, what is missing is a reason to skip."""
    return pytest.fail(reason) if os.environ.get("CI") == "true" else pytest.skip(reason)


@cache
def _build():
    if given := os.environ.get("TEST_SITE"):
        return Path(given)
    folder = Path(tempfile.mkdtemp(prefix="threesomes-site-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    try:
        write_site(folder, say=lambda _: None)
    except BuildError as error:
        return error
    return folder


def built_site():
    """The folder of today's site. TEST_SITE names one that is built already."""
    built = _build()
    if not isinstance(built, BuildError):
        return built
    if any(words in str(built) for words in ("which is missing", "Check the network")):
        unavailable(f"The static site cannot be tested. {built}")
    raise built


class Host:
    """Serves folders by their paths, with no special headers. Browsers trust loopback as they do HTTPS."""

    def __init__(self, folder, prefix=PREFIX):
        self.folders = {prefix: folder}
        self.asked = []
        self.spoil = lambda path, content: content
        """Given each file's path and bytes. What it returns is sent as if it were of the full length."""
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.host = self
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.url = self.origin + prefix
        self._thread = threading.Thread(target=self._server.serve_forever, args=[0.05])
        self._thread.start()

    def stop(self):
        if self._thread.is_alive():
            self._server.shutdown()
            self._server.server_close()
            self._thread.join()

    def file_at(self, path):
        for prefix in sorted(self.folders, key=len, reverse=True):
            if path.startswith(prefix) and ".." not in path:
                file = self.folders[prefix] / (path.removeprefix(prefix) or "index.html")
                return file if file.is_file() else None
        return None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host, path = self.server.host, unquote(urlsplit(self.path).path)
        host.asked.append(path)
        found = host.file_at(path)
        file = found or (host.file_at(f"{PREFIX}404.html") if path.startswith(PREFIX) else None)
        if file is None:
            self.send_error(404)
            return
        content = file.read_bytes()
        self.send_response(200 if found else 404)
        self.send_header("Content-Type", mimetypes.types_map.get(file.suffix, "application/octet-stream"))
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(host.spoil(path, content))

    do_HEAD = do_GET

    def do_POST(self):
        self.server.host.asked.append(f"POST {self.path}")
        self.send_error(405)

    def log_message(self, *_):
        pass
