"""A walk through every page, in its main states.

A journey is a generator in a file of journeys/. It is given a phone, and yields a name whenever there is a page to
look at.
"""

import importlib
import inspect
from pathlib import Path

NAMES = ["Ana", "Bo", "Çelik", "Maximiliana Wolkenstein-Rodenegg"]
HAND = "3H 4D 5C 5S 6H 8H 9H"
_POST = """async ([path, body]) => {
    const root = new URL("..", document.querySelector("link[rel=manifest]").href);
    const reply = await fetch(`${root}api/v1${path}`, { method: "POST", body: JSON.stringify(body) });
    if (!reply.ok) throw new Error(await reply.text());
    return reply.json();
}"""


def post(phone, path, body):
    """Call the API as this phone."""
    if not phone.locator("#page").count():
        phone.goto("/rules")
    return phone.evaluate(_POST, [path, body])


class Table:
    """A game that a script plays and the phone looks at."""

    def __init__(self, phone, kind, players=NAMES, starter=None, **options):
        first = {"starter": starter} if starter else {}
        game = post(phone, "/games", {"kind": kind, "players": players, "options": options, **first})
        self.phone, self.path, self.session = phone, f"/games/{game['id']}", game["session"]
        self.open()

    def open(self, page=""):
        self.phone.goto(self.path + page)

    def enter(self, *entries):
        self.phone.goto("/rules")
        for entry in entries:
            post(self.phone, f"{self.path}/entries", entry)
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


def journeys():
    """Every public generator in journeys/, by name."""
    found = {}
    for path in sorted(Path(__file__).with_name("journeys").glob("*.py")):
        module = importlib.import_module(f"tests.browser.journeys.{path.stem}")
        for name, journey in inspect.getmembers(module, inspect.isgeneratorfunction):
            if journey.__module__ == module.__name__ and not name.startswith("_"):
                found[f"{path.stem}.{name}"] = journey
    return found
