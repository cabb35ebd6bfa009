"""A walk through every page, in its main states. Each journey yields a name whenever there is one to look at."""

import re

from tests.artscenes import grid_photo, pictures_photo
from tests.browser.actions import choose, pick, send_photo, settle, tap
from tests.scenes import photo_of

NAMES = ["Ana", "Bo", "Çelik", "Maximiliana Wolkenstein-Rodenegg"]
HAND = "3H 4D 5C 5S 6H 8H 9H"
GRID = "A1 A2 I1 B1 / C1 D1 E1 A3 / F1 G1 H1 I2 / B3 C3 D3 E3"
_POST = """async ([path, body]) => {
    const reply = await fetch(`/api/v1${path}`, { method: "POST", body: JSON.stringify(body) });
    if (!reply.ok) throw new Error(await reply.text());
    return reply.json();
}"""


class Table:
    """A game that a script plays and the phone looks at."""

    def __init__(self, phone, kind, players=NAMES, **options):
        phone.goto("/rules")
        game = phone.evaluate(_POST, ["/games", {"kind": kind, "players": players, "options": options}])
        self.phone, self.path, self.session = phone, f"/games/{game['id']}", game["session"]
        self.open()

    def open(self, page=""):
        self.phone.goto(self.path + page)

    def enter(self, *entries):
        self.phone.goto("/rules")
        for entry in entries:
            self.phone.evaluate(_POST, [f"{self.path}/entries", entry])
        self.open()

    def look_back(self, *entry_ids):
        self.open("/history")
        yield "history"
        for entry_id in entry_ids:
            self.open(f"/history/{entry_id}")
            yield f"edit {entry_id}"

    def end(self):
        self.enter({"end": True})
        yield "over"


def front(phone):
    for path in ("/", "/nowhere", "/rules", "/hand"):
        phone.goto(path)
        yield path
    for kind in ("threesomes", "threed", "kerala", "threesies", "president"):
        for path in (f"/new/{kind}", f"/rules/{kind}"):
            phone.goto(path)
            yield path


def hand(phone):
    phone.goto("/")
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
    for page in ("", "/share", "/delete"):
        phone.goto(f"/sessions/{table.session}{page}")
        yield f"session{page}"

    Table(phone, "threesomes", NAMES[:2], way="spot")
    send_photo(phone, photo_of(HAND))
    choose(phone, "3H 4D 5C")
    phone.get_by_text("Yes, a run").wait_for()
    yield "spotting"
    tap(phone, "Done spotting")
    yield "missed"
    for path in ("/", "/sessions"):
        phone.goto(path)
        yield f"{path} with games"


def threed(phone):
    table = Table(phone, "threed")
    yield "setup"
    send_photo(phone, grid_photo(GRID, side=1, hidden=[7]))
    yield "grid in doubt"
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
    tap(phone, "Done as shown")
    yield "won"
    yield from table.look_back(1, 3, 4)

    table = Table(phone, "threed", NAMES[1:], way="refereed")
    table.enter({"grid": GRID}, {"pile_top": "B2"}, {"card": {"suit": "red", "rank": 3}, "lane": 0})
    yield "refereed"


def adviser(phone):
    phone.goto("/threed/adviser")
    yield "start"
    send_photo(phone, grid_photo(GRID))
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


def art_sets(phone):
    for path in ("/sets", "/sets/built-in", "/sets/new/printed", "/sets/new/learnt"):
        phone.goto(path)
        yield path
    send_photo(phone, pictures_photo((2, 0, 7), 2))
    yield "three learnt"
    tap(phone, "Missed one? Mark its corners")
    yield "corners"


def kerala(phone):
    table = Table(phone, "kerala")
    yield "table"
    phone.locator("summary[aria-label='Ana’s cards']").click()
    yield "cards"
    send_photo(phone, photo_of("AS 5H 9C QD", fan=True))
    yield "photo"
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


def walk(phone):
    for journey in (front, hand, threesomes, threed, adviser, art_sets, kerala, finishing_games):
        for name in journey(phone):
            yield "-".join(re.findall(r"[a-z\d]+", f"{journey.__name__} {name}"))
