from playwright.sync_api import expect

from tests.browser.actions import tap
from tests.browser.journeys.watching import allow_camera
from tests.watching.films import LISTEN, frame_of


def test_check_this_phone_tries_each_thing_and_writes_a_report(phone):
    allow_camera(phone, frame_of("-"))
    phone.context.add_init_script(f"{LISTEN} delete Navigator.prototype.wakeLock;")
    phone.goto("/check")
    tap(phone, "Check this phone")
    expect(phone.locator("[data-check=camera]")).to_contain_text("Works", timeout=60_000)
    expect(phone.locator("[data-check=awake]")).to_contain_text("Does not work")
    report = phone.get_by_role("textbox").input_value()
    said = ("Chrome", "speech: works", "awake: FAILS", "storage:", "photo: works (first read", "1280 x 720, 3 lenses")
    assert [part for part in said if part not in report] == []
