"""The bin, and what only a session's owners may do."""

import time

import pytest

from tests.webapp.sessions.evenings import art_set, begin, listed, new_group, table, upload, win
from tests.webapp.tables import enter, start, words
from threesomes.webapp.storage import drafts, sweeping, tables

DAY = 24 * 3600


@pytest.fixture
def later(monkeypatch):
    now = time.time()
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: now + seconds)


@pytest.mark.parametrize("thing", ["games", "sessions", "groups"])
def test_what_is_deleted_comes_back_under_its_id_with_its_standings(client, later, thing):
    game = win(client)
    group = new_group(client, game)
    path = f"/api/v1/{thing}/{ {'games': game['id'], 'sessions': game['session'], 'groups': group['id']}[thing] }"
    assert (client.delete(path).status_code, client.get(path).status_code) == (204, 404)
    assert "Bring back" in words(client.get("/bin"))
    later(29 * DAY)
    assert [client.post(f"{path}/restore").status_code for _ in range(2)] == [200, 200]
    assert table(client.get(f"/api/v1/groups/{group['id']}")) == {"Ana": (1, 1), "Bo": (1, 0)}


@pytest.mark.parametrize("by", ["emptying", "31 days"])
def test_what_has_left_the_bin_is_gone_from_the_database(app, client, later, by):
    game = win(client)
    client.delete(f"/api/v1/games/{game['id']}")
    if by == "emptying":
        client.delete("/api/v1/bin")
    else:
        later(31 * DAY)
        sweeping.sweep(app.extensions["database"])
    assert client.post(f"/api/v1/games/{game['id']}/restore").status_code == 404
    with app.extensions["database"].reading() as connection:
        assert connection.execute(tables.changes.select()).all() == []


def test_a_guest_can_neither_delete_nor_move_nor_close_a_session(client, other):
    game = win(client)
    group, theirs, session = new_group(client, game), new_group(other), f"/sessions/{game['session']}"
    assert "Delete game" not in words(other.get(f"/games/{game['id']}"))
    replies = [
        other.delete(f"/api/v1{session}"),
        other.delete(f"/api/v1/games/{game['id']}"),
        other.post(f"{session}/delete"),
        other.post(f"/games/{game['id']}/delete"),
        other.post(session, data={"group": ""}),
        *(other.patch(f"/api/v1{session}", json=change) for change in ({"group": theirs["id"]}, {"closed": True})),
    ]
    assert [reply.status_code for reply in replies] == [403] * 7
    assert table(client.get(f"/api/v1/groups/{group['id']}")) == {"Ana": (1, 1), "Bo": (1, 0)}


def test_a_session_closes_to_links_a_day_after_its_last_change_and_its_owner_can_reopen_it(client, other, later):
    game, in_play = win(client), begin(client)
    later(DAY + 60)
    undo = f"/api/v1/games/{game['id']}/undo"
    assert (other.post(undo).json["code"], "closed" in words(other.get(f"/games/{game['id']}"))) == ("closed", True)
    enter(other, in_play, 1)
    client.patch(f"/api/v1/sessions/{game['session']}", json={"closed": False})
    assert other.post(undo).status_code == 200
    client.patch(f"/api/v1/sessions/{game['session']}", json={"closed": True})
    assert (other.post(undo).status_code, client.post(f"/api/v1/games/{game['id']}/redo").status_code) == (403, 200)


def test_what_a_script_made_with_no_cookie_stays_open_to_whoever_has_its_id(app, other, later):
    script = app.test_client(use_cookies=False)
    game = enter(script, start(script), 25)
    new_group(script, game)
    later(3 * DAY)
    assert other.post(f"/api/v1/games/{game['id']}/undo").status_code == 200
    assert script.delete(f"/api/v1/sessions/{game['session']}").status_code == 204


def test_a_guest_who_imports_an_art_set_renames_it_for_themselves_alone(client, other):
    file = {"format": "threesomes-collection", "version": 1, "art_sets": [art_set()]}
    for browser in (client, other):
        upload(browser, file)
    other.post(f"/sets/{file['art_sets'][0]['id']}/name", data={"name": "Mine"})
    assert ["Mine" in words(browser.get("/sets")) for browser in (client, other)] == [False, True]
    assert listed(other) == []


def test_a_photo_is_swept_within_its_two_hours_though_no_request_comes(app, later):
    store = drafts.DraftStore(app.extensions["database"])
    store.put("ana", "turn", {}, b"a photo")
    later(2 * 3600 - 30)
    timer = sweeping.Timer(0.01)
    timer.add(app.extensions["database"])
    for _ in range(500):
        with app.extensions["database"].reading() as connection:
            if not any(row.photo for row in connection.execute(tables.drafts.select())):
                return
        time.sleep(0.01)
    pytest.fail("The photo is still there")
