"""A live server and real Chromium, one of each a run, and phones that fail their test on any console error."""

import os
import shutil
import threading
from pathlib import Path

import pytest
from playwright.sync_api import Error, sync_playwright
from werkzeug.serving import make_server

from threesomes.webapp.app import create_app
from threesomes.webapp.settings import Settings

# Browsers treat localhost as secure, which would hide what a phone on a home network lacks.
HOST = "threesomes.test"
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
# What Chromium and htmx log when the app rightly refuses something, or a test cuts the network.
EXPECTED = (
    "the server responded with a status of 4",
    "Response Status Error Code 4",
    "net::ERR_INTERNET_DISCONNECTED",
    "net::ERR_FAILED",
    "htmx:sendError",
    "htmx:afterRequest",
)


def launch(chromium):
    """Playwright's own Chromium if it was installed, else the machine's Chromium, Chrome or Edge."""
    paths = [chromium.executable_path, shutil.which("chromium"), shutil.which("chromium-browser")]
    choices = [{"executable_path": path} for path in paths if path and Path(path).exists()]
    failures = []
    for choice in [*choices, {"channel": "chrome"}, {"channel": "msedge"}]:
        try:
            return chromium.launch(args=FLAGS, **choice)
        except Error as error:
            failures.append(error.message.splitlines()[0])
    reason = f"No Chromium or Chrome to test in: install one, or run `playwright install chromium` ({failures[0]})"
    return pytest.fail(reason) if os.environ.get("CI") == "true" else pytest.skip(reason)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        browser = launch(playwright.chromium)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The address of a running app. Tests share its database, and each phone sees only its own games."""
    app = create_app(Settings(data_dir=tmp_path_factory.mktemp("site")))
    server = make_server("127.0.0.1", 0, app, threaded=True)
    thread = threading.Thread(target=server.serve_forever)
    thread.start()
    yield f"http://{HOST}:{server.port}"
    server.shutdown()
    thread.join()


@pytest.fixture
def new_phone(browser, site):
    contexts, faults = [], []

    def note(message):
        if message.type == "error" and not any(text in message.text for text in EXPECTED):
            faults.append(f"{message.text} ({message.location.get('url')})")

    def open_phone(width=390, height=844, **options):
        defaults = {"base_url": site, "is_mobile": True, "has_touch": True, "reduced_motion": "reduce"}
        context = browser.new_context(viewport={"width": width, "height": height}, **defaults | options)
        context.set_default_timeout(20_000)
        context.on("console", note)
        context.on("weberror", lambda failure: faults.append(str(failure.error)))
        contexts.append(context)
        return context.new_page()

    yield open_phone
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def phone(new_phone):
    return new_phone()
