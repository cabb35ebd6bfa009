"""Kerala 9's, Threesies and President."""

from tests.browser.actions import send_photo, settle, tap
from tests.browser.tour import NAMES, Table
from tests.scenes import photo_of


def kerala(phone):
    table = Table(phone, "kerala")
    yield "table"
    phone.locator("summary[aria-label='Ana’s cards']").click()
    yield "cards"
    photo = {"name": "hand.jpg", "mimeType": "image/jpeg", "buffer": photo_of("AS 5H 9C QD", fan=True)}
    phone.locator("details[open] input[data-photo]").first.set_input_files(photo)
    settle(phone)
    yield "photo"
    table.open()
    send_photo(phone, photo_of("AS 5H 9C QD"))
    yield "every hand"
    tap(phone, "Bo")
    yield "every hand with its owner"
    hands = [(4, 30, 45, ["KH", "3S"]), (9, 20, 2, 40)]
    table.enter(*({"caller": "Ana", "hands": dict(zip(NAMES, held, strict=True))} for held in hands))
    yield "sums"
    yield from _questions(table, "/kerala/call", "hand=A+2&me=1")
    yield from table.look_back(1)
    yield from table.end()


def threesies(phone):
    table = Table(phone, "threesies")
    table.enter({"order": NAMES[::-1]})
    phone.locator(".ranks label", has_text="7").click()
    yield "in play"
    send_photo(phone, photo_of("AS 5H 9C QD"))
    yield "plays"
    yield from table.look_back(1)


def president(phone):
    table = Table(phone, "president")
    table.enter({"order": NAMES[::-1]})
    yield "in play"
    yield from _questions(table, "/president/plays", "lead=7S7H&hand=KDKC2S2H3D")
    yield from table.end()


def _questions(table, page, question):
    table.open(page)
    yield "question"
    tap(table.phone, "Next")
    yield "own hand"
    table.open(f"{page}?{question}")
    yield "answer"
