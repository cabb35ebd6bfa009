"""WebKit's MiniBrowser, from Debian's webkit2gtk-driver, with a profile on disk.

Under WebDriver it keeps nothing from one start to the next, so it is driven through its remote inspector instead.
"""

import itertools
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

import psutil
import websocket

from tests.phone.hosting import unavailable

LONGEST_SECONDS = 90


def mini_browser():
    found = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    if found is None or not shutil.which("xvfb-run"):
        unavailable("No WebKit to test in: on Debian, install webkit2gtk-driver, xvfb and xauth")
    return found


def _eventually(attempt, what):
    deadline = time.monotonic() + LONGEST_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError):
            if result := attempt():
                return result
        time.sleep(0.2)
    raise TimeoutError(what)


class WebKit:
    """The browser, started at an address. Leaving the block kills it."""

    def __init__(self, profile, url):
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self._inspector = f"127.0.0.1:{spare.getsockname()[1]}"
        folders = {f"XDG_{kind}_HOME": str(profile / kind.lower()) for kind in ("DATA", "CACHE", "CONFIG")}
        settings = {"WEBKIT_INSPECTOR_HTTP_SERVER": self._inspector, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        self._process = subprocess.Popen(
            ["xvfb-run", "--auto-servernum", mini_browser(), "--enable-developer-extras=true", url],
            env=os.environ | folders | settings | {"no_proxy": "127.0.0.1"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._url, self._numbers, self._socket, self._target = url, itertools.count(1), None, None

    def value(self, expression):
        """The value of a JavaScript expression in the page."""
        self._socket = self._socket or _eventually(self._connect, "WebKit's inspector did not answer")
        number = next(self._numbers)
        ask = {"id": number, "method": "Runtime.evaluate", "params": {"expression": expression, "returnByValue": True}}
        wrapped = {"targetId": self._target, "message": json.dumps(ask)}
        self._socket.send(json.dumps({"id": number, "method": "Target.sendMessageToTarget", "params": wrapped}))
        while True:
            reply = json.loads(json.loads(self._socket.recv()).get("params", {}).get("message", "{}"))
            if reply.get("id") == number:
                assert not reply["result"].get("wasThrown"), reply["result"]
                return reply["result"]["result"].get("value")

    def wait_for(self, selector):
        try:
            _eventually(lambda: self.value(f"document.querySelector({json.dumps(selector)}) !== null"), selector)
        except TimeoutError as error:
            raise TimeoutError(f"No {selector} in: {self.value('document.body.innerText')}") from error

    def run(self, script):
        """What the body of an async function returns."""
        self.value(
            f"window.outcome = null; (async () => {{ {script} }})()"
            ".then((value) => (outcome = { value }), (error) => (outcome = { error: String(error) })); null"
        )
        outcome = _eventually(lambda: self.value("outcome && [outcome]"), script)[0]
        assert "error" not in outcome, outcome
        return outcome.get("value")

    def kill_network_process(self):
        """As an iPhone may, while the page is in the background."""
        helpers = psutil.Process(self._process.pid).children(recursive=True)
        [network] = [helper for helper in helpers if helper.name().startswith("WebKitNetwork")]
        network.kill()

    def _connect(self):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{self._inspector}/", timeout=10) as reply:
            listing = reply.read().decode()
        page = re.search(r"/socket/\d+/\d+/WebPage", listing)
        if not page or self._url not in listing or "Threesomes" not in listing:
            return None
        connection = websocket.create_connection(
            f"ws://{self._inspector}{page[0]}", LONGEST_SECONDS, http_no_proxy=["127.0.0.1"]
        )
        while not self._target:
            target = json.loads(connection.recv()).get("params", {}).get("targetInfo", {})
            self._target = target["targetId"] if target.get("type") == "page" else None
        return connection

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._socket:
            self._socket.shutdown()
        # Xvfb tidies up after a SIGTERM. WebKit has no handler, so it is cut off as by a flat battery.
        os.killpg(self._process.pid, signal.SIGTERM)
        self._process.wait()
