"""Getting the app on to a phone, and being told plainly when that cannot be done."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_every_page import NARROW, faults_of
from tests.phone.games import Game
from tests.phone.handsets import Handset, call, started, visit
from tests.phone.hosting import Host, built_site

pytestmark = pytest.mark.slow

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 Version/18.5 Mobile Safari/604.1"
FORGET_A_MODEL = """async () => {
    const files = await caches.open("threesomes /club/cards/ files");
    const script = await (await fetch("service-worker.js")).text();
    return files.delete(`stored/${script.match(/"models\\/reader.onnx": {.*?"sha256": "(\\w+)"/)[1]}`);
}"""


def said(page):
    return page.locator("[data-when]:visible")


def test_a_broken_download_shows_progress_goes_on_later_and_only_then_is_healthy(host, handset):
    host.spoil = lambda path, content: content[: len(content) // 2] if "libraries" in path else content
    page = handset.tab()
    page.set_viewport_size({"width": NARROW, "height": 640})
    page.goto(f"{host.url}new/kerala")
    page.wait_for_selector("[data-when=downloading]:visible, [data-when=broken]:visible")
    status, reply = call(page, f"{host.url}healthz")
    assert (status, "not on this phone yet" in reply["error"]) == (503, True)
    expect(page.get_by_text("The download broke off")).to_be_visible()
    assert 0.3 < page.locator("#download").evaluate("bar => bar.value") < 1
    expect(page.get_by_text("Ready for flight mode")).to_be_hidden()
    assert list(faults_of(page)) == []

    host.spoil = lambda path, content: content
    expect(started(page).get_by_role("main")).to_contain_text("Yaniv")
    expect(visit(page, host.url).get_by_text("Ready for flight mode")).to_be_visible()
    assert call(page, "healthz") == (200, {"status": "ok"})
    assert sum("pyodide.asm.wasm" in path for path in host.asked) == 1
    expect(page.get_by_text("In a private window nothing can be kept once")).to_be_visible()
    assert list(faults_of(page)) == []

    # A file that the browser has lost is fetched again, and until it can be, the site is not ready.
    host.spoil = lambda path, content: b"another version" if "reader" in path else content
    assert page.evaluate(FORGET_A_MODEL)
    assert call(page, "healthz")[0] == 503
    host.spoil = lambda path, content: content
    assert call(page, "healthz")[0] == 200


def test_two_sites_on_a_host_keep_apart_and_take_no_posts_from_outside(playwright, tmp_path):
    (tmp_path / "index.html").write_text("<title>Blog</title><form method=post><button>Send</button></form>")
    with Host(built_site(), "/") as host, Handset(playwright, tmp_path / "profile", user_agent=IPHONE) as handset:
        host.folders |= {"/their club/": built_site(), "/blog/": tmp_path}
        ours = handset.tab()
        ours.goto(f"{host.url}index.html")
        game = Game(ours, host.url)
        expect(started(ours).get_by_text("Add to Home Screen")).to_be_visible()
        theirs = handset.open(f"{host.url}their club/")
        assert call(theirs, game.api.removeprefix(host.url))[0] == 404
        assert Game(theirs, theirs.url).score(theirs, 2) == 200
        names = theirs.evaluate(
            "async () => [...await caches.keys(), ...(await indexedDB.databases()).map(d => d.name)]"
        )
        assert {name.split()[1] for name in names} == {"/", "/their%20club/"}

        blog = handset.tab()
        blog.goto(f"{host.url}blog/")
        assert blog.title() == "Blog"
        post = "address => fetch(address, {method: 'POST', body: '{}'}).then(reply => reply.status)"
        assert blog.evaluate(post, f"{game.api}/undo") == 403
        blog.locator("form").evaluate("(form, address) => { form.action = address; }", f"{game.api}/undo")
        with blog.expect_navigation() as navigation:
            blog.get_by_text("Send").click()
        assert navigation.value.status == 403
        assert call(ours, game.api)[1]["version"] == 0
        blog.goto(f"{host.url}nobodys/page")
        expect(started(blog).get_by_role("heading", name="Not found")).to_be_visible()
        assert [path for path in host.asked if path.startswith("POST")] == []
    assert handset.faults == []


@pytest.fixture(scope="module")
def bystander(playwright, tmp_path_factory):
    """A browser whose tabs never get as far as storing the site."""
    with Host(built_site()) as host, Handset(playwright, tmp_path_factory.mktemp("profile")) as handset:
        yield handset, host


@pytest.mark.parametrize(
    ("lack", "words"),
    [
        ("delete window.WebAssembly", "too old"),
        ("WebAssembly.validate = () => false", "too old"),
        ("delete window.OffscreenCanvas", "too old"),
        ("delete Navigator.prototype.serviceWorker", "Nothing can be kept in this window"),
        ("Object.defineProperty(window, 'indexedDB', {get() { throw new Error() }})", "Nothing can be kept"),
        (
            "navigator.serviceWorker.register = async () => { throw new DOMException('', 'SecurityError') }",
            "Nothing can be kept in this window",
        ),
    ],
)
def test_a_browser_that_cannot_keep_the_app_is_told_so_at_once(bystander, lack, words):
    handset, host = bystander
    with handset.tab() as page:
        page.add_init_script(lack)
        page.goto(host.url)
        expect(said(page).first).to_contain_text(words)
        expect(page.get_by_text("Ready for flight mode")).to_be_hidden()
    assert not any("pyodide" in path for path in host.asked)


def test_plain_http_is_told_to_use_https(bystander):
    handset, host = bystander
    with handset.tab() as page:
        page.goto(host.url.replace("127.0.0.1", "threesomes.test"))
        expect(said(page)).to_contain_text("https://")


def test_the_shell_runs_no_script_but_its_own_and_not_in_a_frame(bystander, tmp_path):
    handset, host = bystander
    (tmp_path / "index.html").write_text(f"<iframe src='{host.url}'></iframe>")
    host.folders["/framer/"] = tmp_path
    with handset.tab() as page:
        page.goto(f"{host.origin}/framer/")
        [frame] = page.main_frame.child_frames
        expect(said(frame)).to_contain_text("does not run inside another page")
        frame.evaluate("document.head.appendChild(document.createElement('script')).text = 'window.ran = true'")
        assert frame.evaluate("window.ran") is None
