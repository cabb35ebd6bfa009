"""What iPhones are reported to need, as far as Chromium can stand in for one."""

import re
from importlib.resources import files
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.actions import send_photo, tap
from tests.browser.tour import Table

HOME_SCREEN = """Object.assign(navigator, {
    standalone: true,
    canShare: () => true,
    share: async ({ files: [file] }) => { window.shared = [file.name, await file.text()]; },
})"""
NOTE_SENT_FILES = """() => {
    const { send } = XMLHttpRequest.prototype;
    addEventListener("change", ({ target }) => { window.chosen = target.files[0]; }, true);
    XMLHttpRequest.prototype.send = function (body) {
        if (body instanceof FormData) window.sent = body.get("photo");
        send.call(this, body);
    };
}"""


@pytest.fixture
def phone(phone):
    """These tests change the browser's own objects, and in the static site the next test gets the same document."""
    yield phone
    phone.reload()


def test_on_the_home_screen_a_download_is_shared(phone):
    table = Table(phone, "threesomes")
    phone.goto(f"/sessions/{table.session}")
    phone.evaluate(f"() => {{ {HOME_SCREEN} }}")
    phone.locator("a[href*='.csv']").first.evaluate("link => link.click()")
    name, text = phone.wait_for_function("() => window.shared").json_value()
    assert name.endswith(".csv")
    assert "," in text or ";" in text
    assert phone.url.endswith(table.session)


def test_a_chosen_file_is_wrapped_in_a_new_one(phone):
    phone.goto("/hand/start")
    phone.evaluate(NOTE_SENT_FILES)
    send_photo(phone, b"not shrunk")
    assert phone.evaluate("async () => [sent === chosen, await sent.text()]") == [False, "not shrunk"]


@pytest.mark.needs_server
def test_the_four_colour_cookie_comes_from_the_app_and_so_lasts(phone):
    phone.goto("/hand/start")
    tap(phone, "Try a sample")
    with phone.expect_response("**/colours") as reply:
        phone.get_by_label("Four-colour cards").check()
    assert re.search(r"colours=4;.*Max-Age=34560000", reply.value.header_value("set-cookie"))
    tap(phone, "Back")
    expect(phone.locator("html")).to_have_class("four-colour")


def test_nothing_relies_on_what_safari_lacks():
    for file in Path(str(files("threesomes.webapp"))).rglob("*"):
        if "vendor" in file.parts:
            continue
        if file.name.endswith(".js"):
            assert '"beforeunload"' not in file.read_text("utf-8"), file.name
        if file.name.endswith(".css"):
            style = file.read_text("utf-8")
            assert style.count("user-select") == 2 * style.count("-webkit-user-select"), file.name
