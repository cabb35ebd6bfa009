"""A live server and real Chromium, one of each a run, and phones that fail their test on any console error.

With TEST_HOME=phone the same tests run against the static site, apart from those marked `needs_server`.
"""

import logging
import os
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import Error
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.serving import make_server

from tests.browser.actions import NO_PAUSES, follow_addresses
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
    # This replaces Playwright's own list. The last line keeps each new phone from drawing an address bar's pages.
    "--disable-features=AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,PaintHolding,ThirdPartyStoragePartitioning,"
    "OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI",
    "--disable-gpu",
]
# What Chromium and htmx log when the app rightly refuses something, or a test cuts the network.
EXPECTED = (
    "the server responded with a status of 4",
    "Response Status Error Code 4",
    "net::ERR_INTERNET_DISCONNECTED",
    "net::ERR_FAILED",
    "net::ERR_CONNECTION_REFUSED",
    "htmx:sendAbort",
    "htmx:sendError",
    "htmx:afterRequest",
)
ON_THE_PHONE = os.environ.get("TEST_HOME") == "phone"


def pytest_configure(config):
    config.addinivalue_line("markers", "needs_server: needs a second phone, OpenCV, no JavaScript or a cut network")


def pytest_runtest_setup(item):
    if ON_THE_PHONE and item.get_closest_marker("needs_server"):
        pytest.skip("The static site has no server")


def launch(chromium, *flags):
    """Playwright's own Chromium if it was installed, else the machine's Chromium, Chrome or Edge."""
    paths = [chromium.executable_path, shutil.which("chromium"), shutil.which("chromium-browser")]
    choices = [{"executable_path": path} for path in paths if path and Path(path).exists()]
    failures = []
    for choice in [*choices, {"channel": "chrome"}, {"channel": "msedge"}]:
        try:
            return chromium.launch(args=[*FLAGS, *flags], **choice)
        except Error as error:
            failures.append(error.message.splitlines()[0])
    reason = f"No Chromium or Chrome to test in: install one, or run `playwright install chromium` ({failures[0]})"
    return pytest.fail(reason) if os.environ.get("CI") == "true" else pytest.skip(reason)


@pytest.fixture(scope="session")
def camera_film(tmp_path_factory):
    """The file that Chromium plays as its camera, from when that is opened. One JPEG makes a still film."""
    return tmp_path_factory.mktemp("camera") / "film.mjpeg"


@pytest.fixture(scope="session")
def browser(playwright, camera_film):
    camera = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={camera_film}"]
    browser = launch(playwright.chromium, *camera)
    yield browser
    browser.close()


@contextmanager
def serving(app, prefix=""):
    """The address of an app, which answers only under `prefix`."""
    server = make_server("127.0.0.1", 0, DispatcherMiddleware(NotFound(), {prefix: app}), threaded=True)
    thread = threading.Thread(target=server.serve_forever, args=[0.05])
    thread.start()
    try:
        yield f"http://{HOST}:{server.port}{prefix}"
    finally:
        server.shutdown()
        thread.join()


@pytest.fixture(scope="session")
def served_app(tmp_path_factory):
    """Tests share its database, and each phone sees only its own games."""
    app = create_app(Settings(data_dir=tmp_path_factory.mktemp("site"), rate_limit=0))
    # No script changes during a run, so no phone need ask again.
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = 3600
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    return app


@pytest.fixture(scope="session")
def site(served_app):
    """The address of the running app."""
    with serving(served_app) as address:
        yield address


@pytest.fixture
def site_under_a_path(served_app):
    with serving(served_app, "/club/cards") as address:
        yield address


@pytest.fixture
def new_phone(browser, site):
    """Opens phones. Only one with `pauses` ignores a quick second tap, as a real one does: tests tap fast."""
    contexts, faults = [], []

    def note(message):
        if message.type == "error" and not any(text in message.text for text in EXPECTED):
            faults.append(f"{message.text} ({message.location.get('url')})")

    def open_phone(width=390, height=844, *, site=site, pauses=False, **options):
        defaults = {"base_url": site, "is_mobile": True, "has_touch": True, "reduced_motion": "reduce"}
        context = browser.new_context(viewport={"width": width, "height": height}, **defaults | options)
        context.set_default_timeout(30_000)
        context.on("console", note)
        context.on("weberror", lambda failure: faults.append(str(failure.error)))
        if not pauses:
            context.add_init_script(NO_PAUSES)
        contexts.append(context)
        return follow_addresses(context.new_page(), site)

    yield open_phone
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def phone(new_phone):
    return new_phone()


if ON_THE_PHONE:
    from tests.phone.fixtures import new_phone, site  # noqa: F401
