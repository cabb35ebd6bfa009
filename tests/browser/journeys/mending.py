"""The pages that settle a clash, mend the record and change a game as it goes."""

from tests.browser.actions import tap
from tests.browser.tour import NAMES, Table, post

FULL_TABLE = ["Alexander", "Alexandra", "Beatrix", "Çelik", "Meera", "Oliver", "Maximiliana Wolkenstein-Rodenegg"]


def clash(phone):
    table = Table(phone, "threesomes", NAMES[::-1])
    phone.get_by_text("Just the points").click()
    phone.locator("[name=points]").fill("4")
    post(phone, f"{table.path}/entries", {"points": 3})
    tap(phone, "Add")
    yield "two turns for one"


def changes(phone):
    table = Table(phone, "threesomes", FULL_TABLE[:6], target=40, time_limit=20)
    table.enter({"points": 12}, {"join": FULL_TABLE[6]}, {"player": FULL_TABLE[6], "points": 3}, {"pause": True})
    yield "seven players, paused"
    tap(phone, "Undo")
    yield "something to redo"
    for page in ("/house-rules", "/history/3/insert"):
        table.open(page)
        yield page
    table.open("/players")
    phone.locator("summary", has_text="Change seats").click()
    yield "seats"
    table.open("/history/2")
    tap(phone, "Delete")
    yield "a turn that no longer fits"
