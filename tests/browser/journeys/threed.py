"""Threed, its adviser and its art sets."""

import pytest

from tests.artscenes import pictures_photo, table_photo
from tests.browser.actions import send_photo, tap
from tests.browser.tour import NAMES, Table

GRID = "A1 A2 I1 B1 / C1 D1 E1 A3 / F1 G1 H1 I2 / B3 C3 D3 E3"


def threed(phone):
    table = Table(phone, "threed")
    yield "setup"
    tap(phone, "By hand")
    yield "empty grid"
    table.enter({"grid": GRID, "art_set": "built-in"})
    yield "pile"
    table.enter({"pile_top": "B2"})
    yield "trick"
    table.open("/threed/photo")
    yield "fix the grid"
    table.enter({"take": "I1", "winner": "Bo", "rank": 1})
    yield "advice"
    tap(phone, "My own slide")
    yield "own slide"
    table.open()
    tap(phone, "Hide the advice until asked")
    yield "advice hidden"
    tap(phone, "Always show the advice")
    table.open()
    tap(phone, "Done as shown")
    yield "won"
    yield from table.look_back(1, 3, 6)

    table = Table(phone, "threed", NAMES[1:], way="refereed")
    table.enter({"grid": GRID}, {"pile_top": "B2"}, {"card": {"suit": "red", "rank": 3}, "lane": 0})
    yield "refereed"


def adviser(phone):
    phone.goto("/threed/adviser")
    yield "start"
    phone.goto(f"/threed/adviser/grid?grid={GRID}&set=built-in")
    yield "grid"
    tap(phone, "Use this grid")
    yield "trick"
    phone.get_by_role("img", name="fish 1", exact=True).locator("visible=true").first.click()
    phone.locator("label:has([name=rank][value='1'])").click()
    tap(phone, "Next")
    phone.locator(".palette [data-card=B2]").click()
    yield "cards"
    tap(phone, "Find the best slide")
    yield "plan"
    phone.goto(f"/threed/adviser?grid={GRID}&own=B2")
    yield "next trick"


def art_sets(phone):
    for path in ("/sets", "/sets/built-in"):
        phone.goto(path)
        yield path


@pytest.mark.needs_server
def art_from_photos(phone):
    phone.goto("/threed/adviser")
    send_photo(phone, table_photo(GRID, side=1, hidden=[7]))
    yield "grid in doubt"
    for path in ("/sets/new/printed", "/sets/new/learnt"):
        phone.goto(path)
        yield path
    send_photo(phone, pictures_photo((2, 0, 7), 2))
    yield "three learnt"
    tap(phone, "Missed one? Mark its corners")
    yield "corners"
