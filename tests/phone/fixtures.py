"""Puts the static site in the server's place for tests/browser, when TEST_HOME=phone.

Starting Python takes seconds, so the tests share one tab, with the host stopped. Each gets new cookies, and so sees
only its own games, as on the server. `goto` changes the page in place; `reload` is a real start.
"""

from contextlib import ExitStack

import pytest

from tests.browser.actions import NO_PAUSES
from tests.browser.conftest import EXPECTED
from tests.phone.handsets import Handset, started, visit
from tests.phone.hosting import Host, built_site

_IS_THE_APPS = "address => fetch(address, {method: 'OPTIONS'}).then(() => true, () => false)"
_NEW_OWNER = """async (root) => {
    const name = `threesomes ${new URL(root).pathname}/`;
    const { Store } = await import(`${root}/phone/static/store.js`);
    const store = new Store((await import(`${root}/phone/static/disk.js`)).disk);
    await store.alone(async () => {
        await store.catchUp();
        await store.save(store.file, "{}");
        await caches.delete(`${name} pages`);
    });
    document.documentElement.removeAttribute("style");
    localStorage.clear();
    sessionStorage.clear();
}"""


class SharedTab:
    def __init__(self, handset, site):
        self.handset, self.site = handset, site
        self._open()

    def lend(self, stack, width, height, pauses):
        """The tab as a new phone. What a test does to it is undone when `stack` closes."""
        page = self._sized(width, height)
        page.emulate_media(color_scheme="light")
        page.evaluate(_NEW_OWNER, self.site)
        page.evaluate("document.adoptedStyleSheets = []" if pauses else NO_PAUSES)

        def listen(event, listener):
            type(page).on(page, event, listener)
            stack.callback(page.remove_listener, event, listener)

        def add_init_script(*script, **options):
            type(page).add_init_script(page, *script, **options)
            stack.callback(self._discard)
            self._must_load = True

        page.on = listen
        page.add_init_script = page.context.add_init_script = add_init_script
        page.route = page.context.set_offline = lambda *_, **__: pytest.skip("The static site has no network to lose")
        stack.callback(page.context.clear_permissions)
        return page

    def _sized(self, width, height):
        if self._page is None:
            self._open()
        self._page.set_viewport_size({"width": width, "height": height})
        self._page.goto("/rules")
        # A phone's browser zooms when its window changes size, and taps then miss.
        self._devtools.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 1})
        return self._page

    def _discard(self):
        if self._page:
            self._page.close()
        self._page = None

    def _open(self):
        page = self._page = self.handset.open(self.site + "/")
        self._devtools, self._must_load = page.context.new_cdp_session(page), False
        load = page.goto

        def goto(address):
            address = self.site + address if address.startswith("/") else address
            # An address that is none of the app's is for the host to answer, or else the service worker.
            if not self._must_load and page.evaluate(_IS_THE_APPS, address):
                visit(page, address)
                return None
            self._must_load, reply = False, load(address)
            started(page)
            return reply

        def then_started(move):
            return lambda **options: (move(**options), started(page))[0]

        page.goto = goto
        for name in ("reload", "go_back", "go_forward"):
            setattr(page, name, then_started(getattr(page, name)))


_TAB = pytest.StashKey[SharedTab]()


@pytest.fixture(scope="session")
def site(pytestconfig, playwright, camera_film, tmp_path_factory):
    camera = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={camera_film}"]
    with Host(built_site()) as host, Handset(playwright, tmp_path_factory.mktemp("handset"), camera) as handset:
        tab = pytestconfig.stash[_TAB] = SharedTab(handset, host.url.removesuffix("/"))
        host.stop()
        yield tab.site


@pytest.fixture
def new_phone(pytestconfig, site):
    shared_tab = pytestconfig.stash[_TAB]
    handset, lent = shared_tab.handset, []

    def note(message):
        if message.type == "error" and not any(text in message.text for text in EXPECTED):
            handset.faults.append(f"{message.text} ({message.location.get('url')})")

    def open_phone(width=390, height=844, *, pauses=False, color_scheme="light", **options):
        if lent or options:
            pytest.skip("The static site has no second phone" if lent else f"The shared tab cannot take {options}")
        lent.append(shared_tab.lend(stack, width, height, pauses))
        lent[0].emulate_media(color_scheme=color_scheme)
        lent[0].on("console", note)
        return lent[0]

    handset.faults.clear()
    with ExitStack() as stack:
        yield open_phone
    assert not handset.faults, handset.faults
