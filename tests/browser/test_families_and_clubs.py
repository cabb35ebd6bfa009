import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.actions import settle, tap
from tests.browser.conftest import HOST
from tests.browser.tour import Table, post
from tests.webapp.sessions.evenings import art_set

ID = "[0-9a-f]{32}"


def start(phone, names):
    """Fill in New game over whatever it offers, and start. Gives the game's path."""
    seats = phone.locator("[name=player]")
    for seat in range(max(seats.count(), len(names))):
        seats.nth(seat).fill(names[seat] if seat < len(names) else "")
    tap(phone, "Start")
    return game_path(phone)


def game_path(phone):
    return re.search(f"/games/{ID}", phone.url)[0]


def choose_threesomes(phone):
    phone.locator(".game-tiles a", has_text="Threesomes").click()
    settle(phone)


def finish(phone, winner):
    path = game_path(phone)
    post(phone, f"{path}/entries", {"adjust": {"player": winner, "points": 25}})
    expect(phone.get_by_role("heading", name=f"{winner} wins")).to_be_visible()


def link_on(phone, path):
    phone.goto(path)
    return phone.locator("#link").input_value()


def standings_on(phone):
    rows = [row.split() for row in phone.locator(".standings tbody tr").all_inner_texts()]
    return {name: tuple(figures) for _, name, *figures in rows}


def furnish(phone):
    """Give a phone a session, a group and an art set."""
    table = Table(phone, "threesomes", ["Ana", "Bo"])
    table.enter({"points": 25})
    phone.goto(f"/sessions/{table.session}")
    phone.get_by_text("Name and group").click()
    phone.get_by_label("Name of this session").fill("Easter")
    phone.get_by_label("Keep it in a new group").fill("The Okafors")
    tap(phone, "Save")
    post(phone, "/collection", {"format": "threesomes-collection", "version": 1, "art_sets": [art_set()]})


def expect_everything(phone):
    """From the home page."""
    tap(phone, "All sessions and groups")
    expect(phone.get_by_role("link", name="Easter")).to_have_count(1)
    tap(phone, "The Okafors")
    assert standings_on(phone) == {"Ana": ("1", "1", "100%"), "Bo": ("1", "0", "0%")}
    phone.goto(phone.url.partition("/groups/")[0] + "/sets")
    expect(phone.get_by_text("Nine colours")).to_have_count(1)


@pytest.mark.needs_server
@pytest.mark.slow
def test_everything_moves_to_a_new_browser_and_to_a_new_host_name(phone, new_phone, site):
    furnish(phone)
    phone.goto("/move")
    tap(phone, "Get a code for another phone")
    code, second = phone.locator(".code").inner_text(), new_phone()
    second.goto("/")
    tap(second, "Move, back up or import")
    second.get_by_label("A code or a link").fill(code.lower())
    tap(second, "Open")
    tap(second, "Add them")
    expect_everything(second)

    phone.goto("/move")
    tap(phone, "Get a code for another phone")
    old_link = phone.locator("#link").input_value()
    phone.goto(site.replace(HOST, "127.0.0.1"))
    expect(phone.get_by_role("link", name="The Okafors")).to_have_count(0)
    tap(phone, "Move, back up or import")
    phone.get_by_label("A code or a link").fill(old_link)
    tap(phone, "Open")
    tap(phone, "Add them")
    assert HOST not in phone.url
    expect_everything(phone)


@pytest.mark.slow
def test_one_file_moves_everything_and_makes_no_copies(phone, new_phone):
    furnish(phone)
    phone.goto("/move")
    with phone.expect_download() as download:
        tap(phone, "Export everything")
    second = new_phone()
    for said in ("Imported 1 session, 1 game, 1 group and 1 art set.", "already here"):
        second.goto("/move")
        second.locator("#file").set_input_files(download.value.path())
        tap(second, "Import")
        expect(second.locator("main").get_by_text(said)).to_be_visible()
    second.goto("/")
    expect_everything(second)


@pytest.mark.needs_server
@pytest.mark.slow
def test_three_tables_over_two_evenings_give_the_standings_of_a_plain_count(phone, new_phone):
    evenings = [
        [["Ana", "Bo"], ["Cy", "Di", "Ed"], ["Flo", "Gus"]],
        [["Ana", "Cy", "Gus"], ["Ed", "Bo"], ["Di", "Flo"]],
    ]
    host, guests, games = phone, [new_phone(), new_phone()], []
    host.goto("/groups/new")
    host.get_by_label("Name of the group").fill("Tuesday club")
    tap(host, "Create")
    group = host.url

    for tables in evenings:
        host.goto(group)
        tap(host, "New game")
        choose_threesomes(host)
        if games:
            host.get_by_label("Count it in the same session").uncheck()
        own = start(host, tables[0])
        for guest, names in zip(guests, tables[1:], strict=True):
            host.goto("/new/threesomes")
            guest.goto(link_on(host, f"{start(host, names)}/share"))
            expect(guest.locator(".scores li")).to_have_count(len(names))
        host.goto(own)

        for table, names in zip([host, *guests], tables, strict=True):
            finish(table, names[0])
            games.append((names, names[0]))
            tap(table, "Rematch")
        for table, names in zip([host, *guests], tables, strict=True):
            assert re.findall("[A-Z][a-z]+", table.locator(".scores").inner_text()) == names
            winner = names[len(games) % len(names)]
            finish(table, winner)
            games.append((names, winner))

    played, won = Counter(name for names, _ in games for name in names), Counter(winner for _, winner in games)
    count = {name: (str(played[name]), str(won[name]), f"{won[name] / played[name]:.0%}") for name in played}
    host.goto(group)
    tap(host, "Its sessions")
    expect(host.get_by_text("6 games")).to_have_count(2)
    host.goto(group)
    tap(host, "Share the standings")
    guests[0].goto(host.locator("#link").input_value())
    assert standings_on(guests[0]) == count


@pytest.mark.needs_server
def test_a_phone_at_the_table_follows_its_players_to_their_next_game(phone, new_phone):
    table, second = Table(phone, "threesomes", ["Ana", "Bo"]), new_phone()
    table.enter({"points": 25})
    second.goto(table.path)
    tap(phone, "Rematch")
    expect(second.locator(".news")).to_contain_text("Ana and Bo have started Threesomes")
    tap(second, "Go to that game")
    assert game_path(second) == game_path(phone)


@pytest.mark.needs_server
@pytest.mark.slow
def test_the_watch_only_link_can_neither_write_nor_learn_an_id_that_can(phone, new_phone):
    table, watcher, heard = Table(phone, "threesomes", ["Ana", "Bo"]), new_phone(), []
    table.open("/share")
    tap(phone, "Watch only")
    link = phone.locator("#link").input_value()
    watch_id = link[-32:]

    replies = []
    watcher.on("response", lambda reply: replies.append(reply))
    watcher.goto(link)
    table.enter({"points": 7})
    expect(watcher.locator(".board dd")).to_have_text(["7", "0"])
    expect(watcher.locator("main").locator("form, button, a")).to_have_count(0)
    pages = [reply for reply in replies if reply.url == link and reply.status == 200]
    assert len(pages) > 1
    heard += [f"{reply.all_headers()} {reply.text()}" for reply in pages]
    for path in ("/", "/sessions", "/move", "/new/threesomes"):
        watcher.goto(path)
        heard.append(watcher.content())

    def call(method, path):
        ask = "async ([method, path]) => { const r = await fetch(path, {method}); return [r.status, await r.text()] }"
        status, text = watcher.evaluate(ask, [method, f"/api/v1{path}"])
        heard.append(text)
        return status

    assert {call("GET", path) for path in (f"/scores/{watch_id}", "/sessions", "/groups", "/collection")} == {200}
    writes = [
        ("POST", "games/{}/undo"),
        ("DELETE", "games/{}"),
        ("DELETE", "sessions/{}"),
        ("POST", "sessions/{}/join"),
    ]
    assert {call(method, "/" + path.format(watch_id)) for method, path in writes} == {404}
    assert call("DELETE", f"/scores/{watch_id}") == 405
    assert {table.session, table.path.rpartition("/")[2]}.isdisjoint(re.findall(ID, " ".join(heard)))
    table.open()
    expect(phone.locator(".scores .total")).to_have_text(["7", "0"])


def test_a_first_game_starts_in_two_taps_from_a_button_under_the_thumb(new_phone):
    """As in release 1.0: the game, then Start."""
    phone = new_phone(height=720)
    phone.goto("/")
    assert phone.get_by_role("link", name="Play Threesomes").bounding_box()["y"] > 630
    tap(phone, "Play Threesomes")
    expect(phone.get_by_text(re.compile("group|session", re.I))).to_have_count(0)
    start(phone, ["Ana", "Bo"])
    expect(phone.locator(".scores .total")).to_have_text(["0", "0"])
