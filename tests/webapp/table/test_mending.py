"""Undo, redo, insertion and changes in mid-game, on the pages and through the API."""

import re
import time

import pytest
from sqlalchemy import select

from tests.webapp.table.phones import Phone
from tests.webapp.tables import enter, fetch, start, words
from threesomes.webapp.storage import database
from threesomes.webapp.storage.tables import drafts
from threesomes.webapp.table.names import telling_parts

PLAYERS = ("Ana", "Bo", "Cy")
HAND = {"caller": "Ana", "hands": {"Ana": 5, "Bo": 12, "Cy": 20}}
SEVEN = "3H 4D 5C 5S 6H 8H 9H"
GRID = "A1 B2 C3 D1 / E2 F3 G1 H2 / I3 A2 B3 C1 / D2 E3 F1 G2"


def totals(client, game):
    return list(fetch(client, game)["totals"].values())


def test_undo_and_redo_step_through_a_half_entered_hand_before_the_recorded_one(app, client):
    game = enter(client, start(client, "kerala", PLAYERS), HAND)
    phone = Phone(app, game)
    phone.type(**{"hand-0": "7"})
    phone.type(**{"hand-0": "7", "hand-1": "9"})
    states = []
    for way in ["/undo"] * 3 + ["/redo"] * 3:
        phone.send(way, reply_is_lost=True)
        phone.send(way)
        states.append((totals(client, game)[1], phone.field("hand-0"), phone.field("hand-1")))
    assert states == [(12, "7", ""), (12, "", ""), (0, "", ""), (12, "", ""), (12, "7", ""), (12, "7", "9")]
    assert "moved on" not in words(phone.page)
    assert 'aria-label="Redo"' not in phone.page.text


def test_looking_at_a_page_changes_no_draft(app, client):
    game = start(client)
    phone = Phone(app, game)
    phone.type(points="3")
    phone.client.post(f"{phone.table}/threesomes/cards", data={"cards": SEVEN})
    enter(client, game, {"cards": SEVEN})

    def kept():
        with app.app_context(), database().reading() as connection:
            return sorted(connection.execute(select(drafts)))

    before = kept()
    for path in ("", "/threesomes/turn", "/history", "/history/1", "/players", "/poll"):
        assert phone.open(path).status_code == 200
    assert kept() == before != []


def test_redo_puts_back_a_turn_until_something_else_is_recorded(app, client):
    game = enter(client, start(client), 3, 4)
    phone = Phone(app, game)
    phone.send("/undo")
    assert ("Redone: Bo scored 4" in words(phone.send("/redo")), totals(client, game)) == (True, [3, 4])
    phone.send("/undo")
    assert 'aria-label="Redo"' not in phone.send("/entries", points="1").text


def test_a_missed_turn_is_inserted_from_the_history(app, client):
    game = enter(client, start(client), 3, {"points": 5, "player": "Ana"})
    phone = Phone(app, game)
    assert "/history/2/insert" in phone.open("/history/2").text
    phone.open("/history/2/insert")
    assert phone.send("/insert", player="Bo", points="many").status_code == 422
    for reply_is_lost in (True, False):
        phone.send("/insert", reply_is_lost=reply_is_lost, player="Bo", points="4")
    assert [entry["scored"] for entry in fetch(client, game)["entries"]] == [{"Ana": 3}, {"Bo": 4}, {"Ana": 5}]


@pytest.mark.parametrize(("path", "stored", "total"), [("/history/2", "5", [4, 4]), ("/history/2/insert", "", [8, 5])])
def test_a_half_made_correction_survives_a_reload_and_another_phones_turn(app, client, path, stored, total):
    game = enter(client, start(client), 3, 5)
    phone = Phone(app, game)
    phone.type(points="8")
    phone.open(path)
    phone.type(path, player="Bo", points="7")
    assert "not saved yet" in words(phone.open(path))
    assert "not saved yet" not in words(phone.send("/history/clear"))
    assert phone.field("points") == stored

    phone.type(path, player="Bo", points="4")
    enter(client, game, 1)
    assert "not saved yet" not in words(phone.open("/history/1"))
    phone.open(path)
    assert phone.field("points") == "4"
    # As if the page had stayed open: it says what got in first, and then takes the correction.
    assert [phone.send(path, player="Bo", points="4").status_code for _ in range(2)] == [409, 200]
    assert totals(client, game) == total
    assert "not saved yet" not in words(phone.open(path))
    phone.open()
    assert phone.field("points") == "8"


def test_the_table_stops_at_the_first_step_that_an_edit_has_undercut_and_asks_for_it(app, client):
    game = enter(client, start(client, "threed", PLAYERS), {"grid": GRID})
    for top, winner, take, slid in [
        ("H1", "Ana", [1, 1], [1, 0]),
        ("I1", "Bo", [3, 3], [3, 2]),
        ("A3", "Cy", [0, 3], [0, 2]),
    ]:
        trick = {"take": take, "winner": winner, "rank": 5}
        enter(client, game, {"pile_top": top}, trick, {"slides": [slid], "refill": "pile"})
    client.put(f"/api/v1/games/{game['id']}/entries/3", json={"take": [1, 2], "winner": "Ana", "rank": 5})
    stopped = fetch(client, game)
    assert [entry["counts"] for entry in stopped["entries"]] == [True] * 3 + [False] * 7
    assert (stopped["undercut"], stopped["to_play"]) == (4, "Ana")
    assert re.search("no longer fits: .*slide.* What follows .6 \\w+. counts again", words(Phone(app, game).page))
    mended = enter(client, game, {"slides": [[1, 1]], "refill": "pile"})
    assert (mended["undercut"], len(mended["entries"]), totals(client, game)) == (None, 10, [1, 1, 1])
    client.post(f"/api/v1/games/{game['id']}/undo")
    Phone(app, game).send("/history/4/delete", onward="yes")
    assert len(fetch(client, game)["entries"]) == 3


def test_the_table_names_a_turn_that_a_deleted_join_has_undercut(app, client):
    game = enter(client, start(client), 1, 2, {"join": "Cy"}, {"points": 5, "player": "Cy"})
    client.delete(f"/api/v1/games/{game['id']}/entries/3")
    assert "no longer fits: Cy scored 5 points" in words(Phone(app, game).page)


def test_the_target_and_the_seats_change_from_here_on(app, client):
    game = enter(client, start(client, players=PLAYERS), 20)
    phone = Phone(app, game)
    assert "First to 25" in words(phone.page)
    phone.open("/house-rules")
    refused = phone.send("/house-rules", target="lots")
    assert (refused.status_code, phone.field("target")) == (422, "lots")
    assert "First to 40" in words(phone.send("/house-rules", target="40"))
    phone.open("/players")
    phone.send("/seats", seat=["Ana", "Cy", "Bo"])
    game = enter(client, game, 30)
    assert (game["totals"], game["finished"]) == ({"Ana": 20, "Cy": 30, "Bo": 0}, False)


def test_a_paused_clock_stands_still(app, client, monkeypatch):
    game = start(client, time_limit=10)
    phone = Phone(app, game)
    assert "data-countdown" not in phone.send("/pause").text
    later = time.time() + 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert [enter(client, game, 3)[name] for name in ("finished", "paused", "deadline")] == [False, True, None]
    phone.open()
    assert re.search(r'data-countdown="(5\d\d|600)"', phone.send("/resume").text)


def test_the_api_inserts_redoes_and_deletes_onward(client):
    game = enter(client, start(client), 1, 2, 3)
    url = f"/api/v1/games/{game['id']}"
    for _ in range(2):
        inserted = client.post(f"{url}/entries/2/insert", json={"points": 9, "key": "k"}).json
    assert [entry["id"] for entry in inserted["entries"]] == [1, 4, 2, 3]
    assert client.post(f"{url}/undo").json["can_redo"]
    assert client.post(f"{url}/redo", json={"version": 4}).status_code == 409
    assert client.post(f"{url}/redo").json["entries"] == inserted["entries"]
    assert client.post(f"{url}/redo").status_code == 400
    assert client.post(f"{url}/entries/77/insert", json={"points": 1}).status_code == 404
    assert [entry["id"] for entry in client.delete(f"{url}/entries/2?onward=true").json["entries"]] == [1, 4]


def test_ending_with_nothing_played_gives_nobody_a_win(app, client):
    game = start(client)
    assert "Nothing was played" in words(Phone(app, game).send("/end"))
    assert [fetch(client, game)[name] for name in ("finished", "winners", "played")] == [True, [], False]


def test_a_game_of_yaniv_is_called_yaniv(app, client):
    assert "<title>Yaniv" in Phone(app, start(client, "kerala", preset="yaniv")).page.text


def test_a_page_names_an_option_by_its_label_and_the_api_by_its_name_too(client):
    page = words(client.post("/new/threesomes", data={"player": list(PLAYERS), "target": "0"}))
    assert "“Points to win” must be" in page
    reply = client.post("/api/v1/games", json={"kind": "threesomes", "players": PLAYERS, "options": {"target": 0}})
    assert "“Points to win” (target) must be" in reply.json["error"]


def test_a_refusal_leaves_its_fold_open_and_the_rules_lead_back_to_new_game(app, client):
    phone = Phone(app, start(client))
    phone.open("/players")
    refused = phone.send("/join", newcomer="bo")
    assert re.findall(r"<details [^>]* open>\s*<summary>(.*?)<", refused.text) == ["Someone joins"]
    rules = re.search(r'href="(/rules/kerala[^"]*)"', client.get("/new/kerala?preset=yaniv").text)[1]
    assert re.search(r'href="/new/kerala.preset=yaniv"\s+aria-label="Back"', client.get(rules).text)


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Alexander", ("Alexand", "er", "")),
        ("Alexandra", ("Alexand", "ra", "")),
        ("Alex", ("Al", "ex", "")),
        ("Sam Taylor", ("Sam ", "Ta", "ylor")),
        ("Bo", None),
    ],
)
def test_names_that_start_alike_keep_the_letters_that_differ(name, parts):
    assert telling_parts(name, ["Alexander", "Alexandra", "Alex", "Sam Taylor", "Sam Jones", "Bo"]) == parts
