import pytest
from playwright.sync_api import expect

from tests.artscenes import pictures_photo
from tests.browser.actions import send_photo, tap


@pytest.mark.slow
def test_a_set_is_learnt_checked_named_and_kept(phone):
    phone.goto("/sets")
    tap(phone, "Learn a set")
    send_photo(phone, pictures_photo((2, 0, 7), 2))
    expect(phone.get_by_role("heading", name="3 of 9")).to_be_visible()
    phone.reload()
    send_photo(phone, pictures_photo((8, 1, 3, 5, 6, 0), 3))
    expect(phone.get_by_text("Pictures that the set already has were left out.")).to_be_visible()
    send_photo(phone, pictures_photo((4,), 1))
    expect(phone.get_by_role("heading", name="All nine")).to_be_visible()

    first, second = (phone.get_by_alt_text(f"Picture {number}") for number in (1, 2))
    address = "picture => picture.dataset.copyOf ?? picture.src"
    was_first = first.evaluate(address)
    tap(phone, "Down")
    assert second.evaluate(address) == was_first

    phone.get_by_label("Name of the set").fill("Kitchen set")
    tap(phone, "Keep this set")
    expect(phone.get_by_role("heading", name="Kitchen set")).to_be_visible()
    expect(phone.locator(".art-card img")).to_have_count(27)
    expect(phone.get_by_role("img", name="fish 3").locator("img")).to_have_js_property("naturalHeight", 280)


def test_a_picture_is_marked_by_dragging_its_corners(phone):
    phone.goto("/sets/new/learnt")
    send_photo(phone, pictures_photo((4,), 1))
    tap(phone, "Missed one? Mark its corners")
    photo = phone.get_by_alt_text("Your last photo").bounding_box()
    phone.get_by_role("button", name="Corner 1").hover()
    phone.mouse.down()
    phone.mouse.move(photo["x"] + 0.2 * photo["width"], photo["y"] + 0.3 * photo["height"])
    phone.mouse.up()
    phone.get_by_role("button", name="Corner 2").press("ArrowUp")
    marked = [int(phone.locator(f"[name={name}]").input_value()) for name in ("x0", "y0", "y1")]
    assert all(abs(value - wanted) <= 4 for value, wanted in zip(marked, (200, 300, 355), strict=True))
    tap(phone, "Add this picture")
    expect(phone.get_by_role("heading", name="2 of 9")).to_be_visible()


def test_the_built_in_set_downloads(phone):
    phone.goto("/sets/print")
    phone.get_by_label("Letter").check()
    with phone.expect_download() as download:
        phone.get_by_role("button", name="Get the PDF").click()
    assert download.value.suggested_filename == "threed-Letter.pdf"
    assert download.value.path().read_bytes().startswith(b"%PDF")
