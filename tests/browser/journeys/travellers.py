"""Kerala 9's, Threesies and President."""

from tests.browser.actions import pick, send_photo, settle, tap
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
    yield from _questions(table, "/kerala/call", "hand=AH2S&me=1")
    yield from table.look_back(1)
    yield from table.end()


def finishing_games(phone):
    for kind, question in {"threesies": "pile=7S3H&hand=KD5C2S10H", "president": "lead=7S7H&hand=KDKC2S2H3D"}.items():
        table = Table(phone, kind)
        yield f"{kind} table"
        table.enter({"order": NAMES[::-1]})
        yield f"{kind} in play"
        if kind == "threesies":
            table.open("/threesies/plays?pile=3H&hand=KD")
            yield "under the mirror"
        for steps in (_questions(table, f"/{kind}/plays", question), table.look_back(1), table.end()):
            yield from (f"{kind} {name}" for name in steps)


def _questions(table, page, question):
    table.open(page)
    yield "question"
    tap(table.phone, "Next")
    pick(table.phone, "AD")
    yield "own hand"
    table.open(f"{page}?{question}")
    yield "answer"
