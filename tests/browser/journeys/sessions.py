"""The home page, sessions, groups, and moving to another phone."""

from tests.browser.actions import settle, tap
from tests.browser.tour import NAMES, Table, post

SESSION_NAME = "Maximilianas Geburtstag, bei Wolkenstein-Rodeneggs"
GROUP_NAME = "Donaudampfschifffahrtsgesellschaftskartenklub"


def _evening_of_a_group(phone):
    table = Table(phone, "threesomes")
    table.enter({"points": 3}, {"end": True})
    phone.goto(f"/sessions/{table.session}")
    phone.get_by_text("Name and group").click()
    phone.get_by_label("Name of this session").fill(SESSION_NAME)
    phone.get_by_label("Keep it in a new group").fill(GROUP_NAME)
    return table


def sessions(phone):
    table = _evening_of_a_group(phone)
    yield "naming"
    tap(phone, "Save")
    yield "session"
    for page in ("/share", "/delete"):
        phone.goto(f"/sessions/{table.session}{page}")
        yield f"session{page}"
    post(phone, "/games", {"kind": "kerala", "players": NAMES, "session": table.session})
    table.open()
    yield "told of the next game"
    for path in ("/", "/sessions", "/move", "/new/president"):
        phone.goto(path)
        yield f"{path} with games"


def the_bin(phone):
    table = Table(phone, "threesomes")
    export = phone.evaluate("async (id) => (await fetch(`/api/v1/sessions/${id}/export.json`)).text()", table.session)
    phone.goto(f"/sessions/{table.session}/delete")
    tap(phone, "Delete")
    phone.goto("/move")
    phone.locator("#file").set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": export.encode()})
    tap(phone, "Import")
    phone.get_by_text("Bring them back?").wait_for()
    yield "a file with a deleted game"
    phone.goto("/bin")
    yield "bin"
    tap(phone, "Empty the bin")
    yield "emptying"


def groups(phone):
    phone.goto("/groups/new")
    yield "new"
    table = _evening_of_a_group(phone)
    tap(phone, "Save")
    post(phone, "/games", {"kind": "kerala", "players": ["Anna", "Bo"], "session": table.session})
    phone.get_by_role("link", name="Standings of").click()
    settle(phone)
    yield "group"
    for label in ("Its sessions", "New game", "Delete group"):
        tap(phone, label)
        yield label
        tap(phone, "Back")
    tap(phone, "Names and spellings")
    phone.get_by_label("Count the games of").select_option("Anna")
    phone.get_by_label("Under the name").select_option("Ana")
    tap(phone, "Merge")
    yield "merged"


def links(phone):
    table = _evening_of_a_group(phone)
    tap(phone, "Save")
    post(phone, "/games", {"kind": "kerala", "players": NAMES, "session": table.session})
    phone.get_by_role("link", name="Standings of").click()
    settle(phone)
    tap(phone, "Share the standings")
    yield "share the group"
    phone.goto(phone.locator("#link").input_value())
    yield "standings"
    table.open("/share?only=watch")
    phone.get_by_text("If the phone cannot connect").click()
    yield "share a table"
    phone.goto(phone.locator("#link").input_value())
    yield "watching"
    phone.goto("/move")
    tap(phone, "Get a code for another phone")
    yield "code"
    phone.context.clear_cookies()
    phone.reload()
    yield "confirm"


def the_servers_own_screen(phone):
    phone.goto("/")
    phone.goto(phone.url.replace("threesomes.test", "127.0.0.1"))
    yield "home"
