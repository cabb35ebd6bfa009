"""Python dies, or memory is refused, and the evening goes on."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import expect_totals
from tests.phone.games import Game, type_points
from tests.phone.handsets import call, visit
from tests.phone.test_storage import python_of
from tests.scenes import photo_of

pytestmark = pytest.mark.slow

DEATHS = {
    "silently": "() => { setTimeout(() => self.close()); }",
    "with an error": "() => { Object.fromEntries = () => { throw new Error('fatal'); }; Uint8Array = null; }",
}
# Each new pictures worker begins with a limit on the memory that it may ask for.
LIMIT_MEMORY = """async (url) => {
    (await import(`${url}phone/static/pictures.js`)).release();
    window.makeAddress ??= URL.createObjectURL;
    const limit = () => `WebAssembly.Memory = new Proxy(WebAssembly.Memory, { construct(Memory, [wanted]) {
        if (wanted.maximum > ${window.mostPages}) throw new RangeError("Out of memory");
        return new Memory(wanted);
    }});`;
    URL.createObjectURL = (blob) =>
        makeAddress(blob.type === "text/javascript" ? new Blob([limit(), blob], { type: blob.type }) : blob);
}"""
PAGES_IN_512_MB = 8192


@pytest.mark.parametrize("death", DEATHS)
def test_a_python_that_dies_is_started_again_and_no_turn_is_lost_or_doubled(offline, page, death):
    game = Game(page, offline[1])
    game.score(page, 4)
    save = type_points(visit(page, game.table), 6)
    with page.expect_worker(lambda worker: worker.url.endswith("python-worker.js")):
        python_of(page).evaluate(DEATHS[death])
        page.evaluate("address => { fetch(address); }", game.api)
    save.click()
    expect(page.locator(".scores .total")).to_have_text(["4", "6"], timeout=60_000)
    expect_totals(page, 4, 6)
    assert game.points(page) == [4, 6]


def test_onnxruntime_asks_for_little_memory_and_a_refusal_is_not_final(offline, page):
    url = offline[1]
    page.evaluate("window.mostPages = 100")
    page.evaluate(LIMIT_MEMORY, url)
    status, reply = call(page, f"{url}api/v1/recognise", photo=photo_of("3H"))
    assert (status, reply["code"]) == (400, "not_read")
    page.evaluate(f"window.mostPages = {PAGES_IN_512_MB}")
    status, reply = call(page, f"{url}api/v1/recognise", photo=photo_of("3H"))
    assert (status, [card["card"] for card in reply["cards"]]) == (200, ["3H"])
