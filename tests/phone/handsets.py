"""A Chromium with a profile on disk, which can be closed, killed and started again like a phone's."""

import base64
import json
import shutil
from contextlib import suppress
from pathlib import Path

import psutil
from playwright.sync_api import Error

from tests.browser.actions import NO_PAUSES, settle
from tests.browser.conftest import FLAGS
from tests.phone.hosting import unavailable

START_MS = 120_000
_STARTED = "html[data-started]"
_ROOT = """new URL("..", document.querySelector("link[rel=manifest]").href)"""
_FETCH = """async ([address, method, body, photo]) => {
    if (photo) {
        const fields = JSON.parse(body);
        body = new FormData();
        body.append("photo", new Blob([Uint8Array.fromBase64(photo)]), "photo.jpg");
        for (const [name, value] of Object.entries(fields)) body.append(name, value);
    }
    const reply = await fetch(address, { method, body });
    return [reply.status, await reply.text()];
}"""


def started(page):
    """Wait until Python answers, and the first page is in."""
    page.locator(_STARTED).wait_for(state="attached", timeout=START_MS)
    settle(page)
    return page


def visit(page, address):
    """Go to an address as a link would, without starting Python again."""
    page.evaluate(f"async (address) => (await import(`${{{_ROOT}}}static/core/pages.js`)).visit(address)", address)
    settle(page)
    return page


def call(page, address, body=None, *, photo=None):
    """The status and JSON of a program's GET, or with a body or a photo its POST."""
    posts = body is not None or photo is not None
    photo = base64.b64encode(photo).decode() if photo else None
    status, text = page.evaluate(
        _FETCH, [address, "POST" if posts else "GET", json.dumps(body or {}) if posts else None, photo]
    )
    return status, json.loads(text)


class Handset:
    def __init__(self, playwright, profile, flags=(), **options):
        self._chromium, self._profile, self._flags = playwright.chromium, profile, [*FLAGS, *flags]
        self._options = {"is_mobile": True, "has_touch": True, "reduced_motion": "reduce"} | options
        self.context = None
        self.faults = []
        """Errors that no script caught."""

    def tab(self):
        """A blank tab. The browser is started if it is not running."""
        if self.context is None:
            self.context = self._launch()
            self.context.set_default_timeout(30_000)
            self.context.add_init_script(NO_PAUSES)
            self.context.on("weberror", lambda failure: self.faults.append(str(failure.error)))
        return self.context.new_page()

    def open(self, url):
        page = self.tab()
        page.goto(url)
        return started(page)

    def only_tab(self, url):
        """A tab at the site's home page, with the others closed. One that is running already saves a start."""
        tabs = self.context.pages if self.context else []
        running = next((tab for tab in tabs if tab.url.startswith(url) and tab.locator(_STARTED).count()), None)
        page = running or self.open(url)
        for tab in tabs:
            if tab is not page:
                tab.close()
        return visit(page, url)

    def close(self):
        if self.context:
            with suppress(Error):
                self.context.close()
        self.context = None

    def processes(self):
        mark = f"--user-data-dir={self._profile}"
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if mark in process.cmdline() and not any(part.startswith("--type=") for part in process.cmdline()):
                    return [process, *process.children(recursive=True)]
        return []

    def kill(self):
        """kill -9, to the browser and all its helpers."""
        processes = self.processes()
        assert processes
        for process in processes:
            with suppress(psutil.Error):
                process.kill()
        psutil.wait_procs(processes[:1], timeout=10)
        self.close()

    def _launch(self):
        paths = [self._chromium.executable_path, shutil.which("chromium"), shutil.which("chromium-browser")]
        path = next((path for path in paths if path and Path(path).exists()), None)
        if path is None:
            unavailable("No Chromium to test in: install one, or run `playwright install chromium`")
        return self._chromium.launch_persistent_context(
            self._profile,
            executable_path=path,
            args=self._flags,
            viewport={"width": 390, "height": 720},
            **self._options,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
