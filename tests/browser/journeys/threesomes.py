"""Threesomes, both ways."""

from tests.browser.actions import choose, send_photo, tap
from tests.browser.tour import HAND, NAMES, Table
from tests.scenes import photo_of


def threesomes(phone):
    table = Table(phone, "threesomes", time_limit=20, target=25)
    yield "table"
    send_photo(phone, b"no photo")
    yield "bad photo"
    send_photo(phone, photo_of("3H 4D 5C"))
    yield "too few"
    send_photo(phone, photo_of(HAND))
    yield "turn"
    tap(phone, "Next player")
    tap(phone, "Enter by hand")
    yield "by hand"
    table.enter({"cards": "4D 5C 5S 8H KD QS AC"}, {"points": 3}, {"adjust": {"player": "Bo", "points": 2}})
    yield "table in play"
    phone.get_by_label("More", exact=True).click()
    yield "menu"
    yield from table.look_back(1, 4)
    for page in ("/players", "/delete"):
        table.open(page)
        yield page
    yield from table.end()

    Table(phone, "threesomes", NAMES[:2], way="mixed")
    yield "who spots"
    phone.get_by_role("checkbox", name="Ana").check()
    tap(phone, "Save")
    send_photo(phone, photo_of(HAND))
    choose(phone, "3H 4D 5C")
    phone.get_by_text("Yes, a run").wait_for()
    yield "spotting"
    tap(phone, "Done spotting")
    yield "missed"


def practice(phone):
    phone.goto(f"/practice/{HAND.replace(' ', '-')}")
    for hint in ("Hint", "Another hint", "Another hint"):
        tap(phone, hint)
    yield "hints"
    tap(phone, "Done spotting")
    choose(phone, "4D 5C 5S")
    phone.get_by_text("35th best").wait_for()
    yield "scrap"
