"""Score a hand."""

from tests.browser.actions import send_photo, settle, tap


def hand(phone):
    phone.goto("/hand/start")
    yield "ways"
    tap(phone, "Try a sample")
    yield "sample"
    phone.locator(".spread-row a").first.click()
    settle(phone)
    yield "correction"
    tap(phone, "Take it away")
    yield "too few"
    send_photo(phone, b"no photo")
    yield "bad photo"
    tap(phone, "Enter by hand")
    for name, typed in {"refused": "ah ah", "forty points": "ah2h3h4h5h6h7h"}.items():
        phone.get_by_role("textbox").fill(typed)
        tap(phone, "Score")
        yield name
