"""Threed, its adviser and its art sets."""

from tests.artscenes import pictures_photo, table_photo
from tests.browser.actions import send_photo, tap
from tests.browser.journeys.watching import allow_camera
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
    yield "own slide"
    tap(phone, "Advice")
    yield "advice"
    tap(phone, "My own slide")
    table.open()
    tap(phone, "Advice")
    tap(phone, "Done as shown")
    yield "won"
    yield from table.look_back(1, 3, 4)

    table = Table(phone, "threed", NAMES[1:], way="refereed")
    laid = [{"card": {"suit": "red", "rank": rank}, "lane": 0} for rank in (3, 5)]
    table.enter({"grid": GRID, "art_set": "built-in"}, {"pile_top": "B2"}, *laid)
    yield "refereed"
    tap(phone, "Advice")
    for card in ("red 2", "red 9", "blue 4"):
        phone.locator(f"label:has([value='{card}'])").click()
    tap(phone, "Advise me")
    yield "advice on a card"
    table.open()
    send_photo(phone, table_photo(GRID, hidden=[5, 6]))
    yield "a photo in doubt"
    allow_camera(phone, table_photo(GRID))
    table.open("/threed/watch")
    yield "watching"
    tap(phone, "Stop")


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


def art_from_photos(phone):
    phone.goto("/threed/adviser")
    send_photo(phone, table_photo(GRID, side=1, hidden=[7]))
    yield "grid in doubt"
    phone.goto("/sets/new/learnt")
    yield "none learnt"
    send_photo(phone, pictures_photo((2, 0, 7), 2))
    yield "three learnt"
    tap(phone, "Missed one? Mark its corners")
    yield "corners"


def art_to_print(phone):
    phone.goto("/sets/new/printed")
    yield "no pictures"
