"""Take photo opens the camera in the page, wherever the browser allows it."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.actions import tap
from tests.browser.conftest import HOST
from tests.browser.tour import HAND
from tests.scenes import photo_of

pytestmark = pytest.mark.needs_server

KEEP_STREAMS = """if (navigator.mediaDevices) {
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    window.streams = [];
    navigator.mediaDevices.getUserMedia = async (wish) => streams[streams.push(await open(wish)) - 1];
}"""


@pytest.fixture
def facing(new_phone, site, camera_film):
    """Opens Score a hand on a phone whose camera sees these cards."""

    def open_phone(cards, permissions=("camera",)):
        Image.open(io.BytesIO(photo_of(cards))).resize((1280, 960)).save(camera_film, "JPEG", quality=90)
        phone = new_phone(height=720, site=site.replace(HOST, "127.0.0.1"), permissions=permissions)
        phone.add_init_script(KEEP_STREAMS)
        phone.goto("/hand/start")
        return phone

    return open_phone


def take_photo(phone):
    phone.locator("label:has([data-viewfinder])").click()
    return phone.get_by_role("dialog", name="Camera")


@pytest.mark.slow
def test_it_takes_the_picture_itself_and_opens_the_camera_only_once(facing):
    phone = facing(HAND)
    take_photo(phone)
    expect(phone.locator(".hero-number")).to_have_text("8", timeout=60_000)
    first = phone.url
    assert phone.evaluate("streams[0].getTracks()[0].enabled") is False

    take_photo(phone)
    expect(phone).not_to_have_url(first, timeout=60_000)
    assert phone.evaluate("streams.length") == 1


@pytest.mark.slow
def test_with_cards_missing_it_marks_those_it_sees_outlasts_a_lost_camera_and_leaves_the_shutter(facing):
    phone = facing("3H 4D 5C 5S 6H")
    phone.locator("[data-viewfinder]").evaluate("input => { input.dataset.viewfinder = '/viewfinder?expect=7'; }")
    camera = take_photo(phone)
    expect(camera.get_by_role("status")).to_contain_text("5 of 7 cards in view", timeout=60_000)
    expect(camera.locator(".marker")).to_have_count(5)

    phone.evaluate("() => { const [track] = streams[0].getTracks(); track.stop(); track.onended(); }")
    expect(camera.get_by_role("status")).to_contain_text("The camera has stopped")
    expect(camera.get_by_role("button", name="Take it now")).to_be_enabled()
    assert phone.evaluate("streams.length") == 2

    tap(phone, "Take it now")
    expect(phone.locator(".marked-photo")).to_be_visible(timeout=60_000)
    expect(camera).to_have_count(0)


def test_a_refused_camera_leads_to_the_file_input(facing):
    phone = facing(HAND, permissions=())
    expect(take_photo(phone).get_by_role("status")).to_contain_text("may not use the camera")
    with phone.expect_file_chooser() as chooser:
        tap(phone, "Use the camera app instead")
    chooser.value.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo_of(HAND)})
    expect(phone.locator(".hero-number")).to_have_text("8", timeout=60_000)


def test_over_plain_http_the_button_is_the_file_input(phone):
    phone.goto("/hand/start")
    with phone.expect_file_chooser():
        camera = take_photo(phone)
    expect(camera).to_have_count(0)
