import json
import re
import time

import pytest
from sqlalchemy import select

from tests.webapp.sessions.evenings import (
    art_set,
    begin,
    ids_in,
    listed,
    new_group,
    random_games,
    store,
    table,
    upload,
    win,
)
from tests.webapp.tables import enter, words
from threesomes.webapp import storage
from threesomes.webapp.app import create_app
from threesomes.webapp.settings import Settings
from threesomes.webapp.storage import tables, transfers

COOKIE = "threesomes_browser"


@pytest.fixture
def elsewhere(tmp_path):
    """A browser on another server."""
    return create_app(Settings(data_dir=tmp_path / "elsewhere")).test_client()


@pytest.fixture
def owner(client):
    """A browser with two sessions, one of them in a group with a merged spelling, and an art set."""
    client.post("/new/kerala", data={"player": ["Cy", "Di"]})
    first = win(client)
    win(client, ["Anna", "Bo"], first["session"])
    group = new_group(client, first)
    client.patch(f"/api/v1/sessions/{first['session']}", json={"name": "Easter"})
    client.post(f"/api/v1/groups/{group['id']}/merge", json={"spelling": "Anna", "person": "Ana"})
    upload(client, {"format": "threesomes-collection", "version": 1, "art_sets": [art_set()]})
    return client


def code_of(client):
    return client.post("/api/v1/transfers").json["code"]


def everything(client):
    return client.get("/api/v1/collection").data


def without_pictures(data):
    """A server draws an imported picture again, which changes its bytes."""
    file = json.loads(data)
    return file | {"art_sets": [art | {"pictures": len(art["pictures"])} for art in file["art_sets"]]}


def added(client, data):
    reply = client.post("/api/v1/collection", data=data)
    assert reply.status_code == 200, reply.json
    return {name: count for name, count in reply.json.items() if isinstance(count, int) and count}


def test_a_code_changes_nothing_until_it_is_confirmed_and_then_brings_everything(owner, other):
    path = owner.post("/move/code").location
    assert path.rpartition("/")[2] in words(owner.get(path))
    for _ in range(2):
        assert "Add 2 sessions, 1 group and 1 art set to this phone?" in words(other.get(path))
    assert listed(other) == []
    other.post(path)
    assert (listed(other), everything(other)) == (listed(owner), everything(owner))
    assert "Nine colours" in words(other.get("/sets"))


def test_a_code_copies_one_way_and_shares_no_cookie(owner, other):
    theirs = win(other, ["Ed", "Flo"])["session"]
    other.post(f"/move/{code_of(owner)}")
    later = win(owner)["session"]
    assert (theirs in listed(owner), later in listed(other), len(listed(other))) == (False, False, 3)
    assert owner.get_cookie(COOKIE).value != other.get_cookie(COOKIE).value


def test_the_new_phone_may_delete_what_the_old_one_started(owner, other):
    other.post(f"/move/{code_of(owner)}")
    assert all("Delete session" in words(other.get(f"/sessions/{session}")) for session in listed(owner))


def test_an_art_set_lasts_until_the_last_phone_that_has_it_deletes_it(owner, other):
    other.post(f"/move/{code_of(owner)}")
    path = f"/sets/{json.loads(everything(owner))['art_sets'][0]['id']}"
    owner.post(f"{path}/delete", follow_redirects=True)
    assert ("Nine colours" in words(owner.get("/sets")), other.get(path).status_code) == (False, 200)
    other.post(f"{path}/delete")
    assert other.get(path).status_code == 404


@pytest.mark.parametrize("spoilt_by", ["use", "ten minutes", "a newer code", "one wrong letter"])
def test_a_code_works_once_and_for_ten_minutes(app, client, other, monkeypatch, spoilt_by):
    win(client)
    code, now = code_of(client), time.time()
    monkeypatch.setattr(time, "time", lambda: now + 590)
    assert other.get(f"/api/v1/transfers/{code}").json["sessions"] == 1
    if spoilt_by == "use":
        assert app.test_client().post(f"/api/v1/transfers/{code}").status_code == 200
    elif spoilt_by == "ten minutes":
        monkeypatch.setattr(time, "time", lambda: now + 601)
    elif spoilt_by == "a newer code":
        code_of(client)
    else:
        code = code[:-1] + ("2" if code[-1] == "3" else "3")
    assert (other.post(f"/api/v1/transfers/{code}").status_code, listed(other)) == (404, [])
    assert "get a new one" in words(other.get(f"/move/{code}"))


def test_a_code_is_long_is_not_stored_and_is_not_spent_by_its_maker(app, client, other):
    code = code_of(client)
    assert len(code.replace("-", "")) * 5 == 100
    with app.app_context(), storage.database().reading() as connection:
        assert code[:9] not in repr(connection.execute(select(tables.transfers)).one())
    assert [browser.post(f"/api/v1/transfers/{code}").status_code for browser in (client, other)] == [400, 200]


def test_the_server_holds_only_so_many_codes(client, other, monkeypatch):
    monkeypatch.setattr(transfers, "MAX_CODES", 1)
    assert [browser.post("/api/v1/transfers").status_code for browser in (client, client, other)] == [201, 201, 400]


def test_the_field_takes_a_code_as_typed_and_any_of_our_links_from_any_address(client, other):
    game, code = begin(client), code_of(client)
    for typed, expected in [
        (f" {code.lower().replace('-', ' ').replace('0', 'o').replace('1', 'l')} ", f"/move/{code}"),
        (f"http://192.168.1.20:8000/move/{code}", f"/move/{code}"),
        (f"Join us! https://old.example/cards/games/{game['id']}/join.", f"/games/{game['id']}/join"),
        (f"http://10.0.0.1/sessions/{game['session']}/delete", f"/sessions/{game['session']}"),
    ]:
        assert other.post("/move/open", data={"link": typed}).location == expected
    for typed in ("https://example.org/", code[:-1], "2222-2222-2222-2222-2222"):
        refused = other.post("/move/open", data={"link": typed})
        assert (refused.status_code, f'value="{typed}"' in refused.text) == (422, True)


def test_imported_sessions_keep_their_order(client, elsewhere):
    for _ in range(8):
        win(client)
    upload(elsewhere, file := everything(client))
    assert json.loads(everything(elsewhere)) == json.loads(file)


def test_one_file_holds_everything_and_importing_it_twice_makes_no_copies(owner, elsewhere):
    file = everything(owner)
    assert "Imported 2 sessions, 3 games, 1 group and 1 art set." in words(upload(elsewhere, file))
    assert without_pictures(everything(elsewhere)) == without_pictures(file)
    (group,) = elsewhere.get("/api/v1/groups").json["groups"]
    assert table(elsewhere.get(f"/api/v1/groups/{group['id']}")) == {"Ana": (2, 2), "Bo": (2, 0)}
    for browser in (elsewhere, owner):
        before = everything(browser)
        assert "already here" in words(upload(browser, file))
        assert everything(browser) == before


def test_random_sessions_are_known_again_at_any_point_of_their_logs(app, client, elsewhere):
    for seed in range(2):
        games = random_games(seed, 30)
        earlier = [type(game).begin(game.rules, game.setup, game.id[::-1]).replay(game.changes[:11]) for game in games]
        exported = [
            client.get(f"/api/v1/sessions/{store(app, held)}/export.json").text for held in (earlier[:3], games)
        ]
        files = [re.sub(r'"uid":"[^"]*",', "", text) for text in exported]  # As earlier releases wrote them.
        browser = elsewhere.application.test_client()
        assert added(browser, files[0]) == {"sessions": 1, "games": 3}
        assert added(browser, files[1]).items() >= {"continued": 3, "games": 2}.items()
        assert added(browser, files[0]) == added(browser, files[1]) == {}
        again = browser.get(f"/api/v1/sessions/{listed(browser)[0]}/export.json").text
        assert re.sub(r'"uid":"[^"]*",|"spellings":{.*?},', "", again) == files[1]


def test_a_newer_file_adds_what_is_new_and_keeps_what_was_changed_here(client, elsewhere):
    game = enter(client, begin(client), 3)
    added(elsewhere, everything(client))
    (session,) = listed(elsewhere)
    elsewhere.patch(f"/api/v1/sessions/{session}", json={"name": "Mine"})
    client.patch(f"/api/v1/sessions/{game['session']}", json={"name": "Theirs"})
    enter(client, game, 25)
    win(client, session=game["session"])
    new_group(client, game, win(client, ["Cy", "Di"]))
    assert added(elsewhere, everything(client)) == {"sessions": 1, "groups": 1, "games": 2, "continued": 1, "moved": 1}
    reply = elsewhere.get(f"/api/v1/sessions/{session}")
    assert (table(reply), reply.json["name"]) == ({"Ana": (2, 1), "Bo": (2, 1)}, "Mine")
    assert reply.json["group"]["name"] == "Club"


def test_a_file_holds_no_key_and_never_reaches_another_browsers_session(owner, other):
    file, before = json.loads(everything(owner)), everything(owner)
    assert ids_in(owner.get("/api/v1/collection")) == {file["art_sets"][0]["id"]}
    file["sessions"][-1]["games"][0]["changes"].append({"undo": True})
    assert added(other, json.dumps(file))["sessions"] == 2
    assert (set(listed(other)) & set(listed(owner)), everything(owner)) == (set(), before)
    file["sessions"][0]["id"] = listed(owner)[0]
    assert "is not a known field" in words(upload(other, file))


def test_a_groups_sessions_are_in_its_organisers_file_and_are_not_copied_back(client, other):
    group = new_group(other, win(other))
    client.get(f"/groups/{group['id']}")
    assert len(json.loads(everything(client))["sessions"]) == 1
    assert added(client, everything(client)) == {}


@pytest.mark.parametrize("damage", ["group", "spelling", "last game"])
def test_a_refused_file_leaves_nothing(owner, other, damage):
    file = json.loads(everything(owner))
    if damage == "group":
        file["sessions"][0]["group"] = 1
    elif damage == "spelling":
        file["groups"][0]["spellings"]["Bo"] = ""
    else:
        file["sessions"][-1]["games"][-1]["changes"].append({"redo": True})
    empty = everything(other)
    assert (upload(other, file).status_code, everything(other)) == (422, empty)
