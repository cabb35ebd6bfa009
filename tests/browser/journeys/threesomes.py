"""Threesomes, both ways."""

from tests.browser.actions import choose, send_photo, settle, tap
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

    table = Table(phone, "threesomes", NAMES[:2], "Ana", way="spot")
    send_photo(phone, photo_of(HAND))
    choose(phone, "3H 4D 5C")
    phone.get_by_text("A run: 1 point").wait_for()
    yield "spotting"
    tap(phone, "Done spotting")
    yield "missed"
    phone.get_by_label("More", exact=True).click()
    tap(phone, "Change a card")
    yield "mending"
    table.open("/threesomes/turn")
    tap(phone, "Next player")
    send_photo(phone, photo_of("3H 2S 7D KD QS AC 10C"))
    yield "a turn may be missing"
    table.enter({"cards": "4D 5C 5S 8H KD QS AC", "claims": []}, {"end": True})
    tap(phone, "Review")
    yield "review"
    phone.get_by_role("main").get_by_role("button", name="Try again").first.click()
    settle(phone)
    yield "try again"


def against_the_app(phone):
    phone.goto("/")
    tap(phone, "Play the app")
    yield "opponents"
    phone.get_by_role("button", name="Hard").click()
    settle(phone)
    yield "spotting"
    tap(phone, "Done spotting")
    for card in phone.locator(".scrapping label").all()[:3]:
        card.click()
    yield "scrapping"
    tap(phone, "Scrap these three")
    yield "the app’s turn"


def practice(phone):
    phone.goto("/practice")
    yield "path"
    phone.goto("/practice/suits/2H-8H-JH-4S-5C-KD-8S")
    choose(phone, "2H 8H 8S")
    phone.get_by_text("Only two are hearts").wait_for()
    yield "a mistake"
    phone.goto(f"/practice/{HAND.replace(' ', '-')}")
    for hint in ("Hint", "Another hint", "Another hint"):
        tap(phone, hint)
    yield "hints"
    tap(phone, "Show me")
    choose(phone, "4D 5C 5S")
    phone.get_by_text("Gave away").wait_for()
    yield "scrap"
