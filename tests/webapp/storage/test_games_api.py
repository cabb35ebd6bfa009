import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.webapp.tables import enter, fetch, start
from threesomes.webapp.storage.connection import FILE_NAME


def post(client, game, route, **body):
    return client.post(f"/api/v1/games/{game['id']}/{route}", json=body)


def test_a_game_is_played_to_its_end_and_another_server_sees_every_step(client, other_client):
    game = start(client, players=["Ana", "博"])
    assert {
        name: game[name] for name in ("kind", "version", "players", "totals", "entries", "finished", "winners")
    } == {
        "kind": "threesomes",
        "version": 0,
        "players": ["Ana", "博"],
        "totals": {"Ana": 0, "博": 0},
        "entries": [],
        "finished": False,
        "winners": [],
    }
    assert enter(client, game, {"cards": "3H 4D 5C 5S 6H 8H 9H"}) == fetch(other_client, game)
    game = enter(other_client, game, 25)
    assert (game["totals"], game["finished"], game["winners"]) == ({"Ana": 8, "博": 25}, True, ["博"])
    assert fetch(client, game) == game
    assert post(client, game, "entries", points=1).status_code == 400

    undone = client.post(f"/api/v1/games/{game['id']}/undo").json
    assert (undone["version"], len(undone["entries"]), undone["finished"], undone["to_play"]) == (3, 1, False, "博")
    assert fetch(other_client, game) == undone


def test_a_seen_key_changes_nothing_even_when_stale_finished_or_undone(client):
    game = start(client)
    for _ in range(2):
        reply = post(client, game, "entries", points=25, key="win", version=0)
        assert (reply.status_code, reply.json["version"], reply.json["finished"]) == (200, 1, True)
    for _ in range(2):
        assert post(client, game, "undo", key="oops", version=1).json["version"] == 2
    reply = post(client, game, "entries", points=25, key="win", version=0)
    assert (reply.status_code, reply.json["version"], reply.json["entries"]) == (200, 2, [])
    assert post(client, start(client), "entries", points=3, key="win").json["version"] == 1


def test_a_stale_version_is_a_409_and_a_refusal_does_not_use_up_its_key(client):
    game = enter(client, start(client), 3)
    stale = post(client, game, "entries", points=4, key="k", version=0)
    assert (stale.status_code, stale.json["error"]) == (409, "The game is at version 1, not 0. Fetch it and try again.")
    assert post(client, game, "undo", version=7).status_code == 409
    assert post(client, game, "entries", points=-1, key="k", version=1).status_code == 400
    assert post(client, game, "entries", points=4, key="k", version=1).json["totals"] == {"Ana": 3, "Bo": 4}


def test_one_new_game_request_sent_at_once_by_many_starts_one_game(app):
    body = {"kind": "threesomes", "players": ["Ana", "Bo"], "key": "once"}
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: app.test_client().post("/api/v1/games", json=body), range(6)))
    assert sorted(reply.status_code for reply in replies) == [200] * 5 + [201]
    assert len({reply.json["id"] for reply in replies}) == 1
    assert app.test_client().post("/api/v1/games", json=body | {"players": ["Cy", "Di"]}).status_code == 201


def test_edit_delete_and_rename(client):
    game = enter(client, start(client), 3, 4, 5)
    url = f"/api/v1/games/{game['id']}/entries"
    assert client.put(f"{url}/1", json=game["entries"][0] | {"points": 9}).json["totals"] == {"Ana": 14, "Bo": 4}
    assert client.delete(f"{url}/2", json={"version": 4}).json["totals"] == {"Ana": 9, "Bo": 5}
    assert client.delete(f"{url}/2").status_code == 404
    game = post(client, game, "rename", player="Ana", name="Ánna").json
    assert [(entry["id"], entry["scored"]) for entry in game["entries"]] == [(1, {"Ánna": 9}), (3, {"Bo": 5})]


def test_a_session_holds_games_of_any_kind_with_standings_until_they_are_deleted(client, other_client):
    first = enter(client, start(client), 25)
    second = enter(
        client,
        start(client, "threesies", ["bo", "Ana", "Cy"], first["session"]),
        {"adjust": {"player": "Cy", "points": -1}},
        {"end": True},
    )
    start(client, "president", ["Ana", "Bo", "Di"], first["session"])
    url = f"/api/v1/sessions/{first['session']}"
    session = other_client.get(url).json
    assert [game["kind"] for game in session["games"]] == ["threesomes", "threesies", "president"]
    assert [
        tuple(standing[name] for name in ("place", "name", "won", "played")) for standing in session["standings"]
    ] == [
        (1, "Ana", 2, 2),
        (2, "Bo", 1, 2),
        (3, "Cy", 0, 1),
        (3, "Di", 0, 0),
    ]
    assert client.delete(f"/api/v1/games/{second['id']}").status_code == 204
    assert other_client.get(f"/api/v1/games/{second['id']}").status_code == 404
    assert len(client.get(url).json["games"]) == 2
    assert client.delete(url).status_code == 204
    assert other_client.get(f"/api/v1/games/{first['id']}").status_code == 404


def test_bad_requests_get_a_sentence(client):
    game = start(client)
    entries = f"/api/v1/games/{game['id']}/entries"
    new = {"kind": "threesomes", "players": ["Ana", "Bo"]}
    for path, body, status, words in [
        ("/api/v1/games", new | {"kind": "poker"}, 400, "poker"),
        ("/api/v1/games", {"kind": "threesomes"}, 400, "players"),
        ("/api/v1/games", new | {"options": {"traget": 3}}, 400, "traget"),
        ("/api/v1/games", new | {"session": "0" * 32}, 404, "no such session"),
        ("/api/v1/games/%00/entries", {"points": 1}, 404, "no such game"),
        (entries, [], 400, "must be an object"),
        (entries, {"points": 1, "version": "0"}, 400, "version"),
        (entries, {"points": 1, "version": 10**30}, 409, "version 0"),
        (entries, {"points": 1, "key": "\0"}, 400, "NUL"),
        (entries, {"points": 1, "player": "Cy"}, 400, "Cy"),
        (entries, json.loads("[" * 30 + "]" * 30), 400, "deep"),
    ]:
        reply = client.post(path, json=body)
        assert (reply.status_code, words in reply.json["error"]) == (status, True), reply.json
    assert fetch(client, game)["version"] == 0


def test_a_script_can_poll(client):
    game = start(client)
    assert client.get(f"/api/v1/games/{game['id']}?seen=0").status_code == 204
    enter(client, game, 1)
    assert client.get(f"/api/v1/games/{game['id']}?seen=0").json["version"] == 1


@pytest.mark.parametrize("settings", ["sqlite"], indirect=True)
def test_two_histories_that_end_alike_at_one_version_are_told_apart(client, other_client, settings, tmp_path):
    game = start(client)
    live = sqlite3.connect(settings.data_dir / FILE_NAME)
    with closing(live), closing(sqlite3.connect(tmp_path / "backup")) as backup:
        live.backup(backup)
        post(client, enter(client, game, 1, 2), "undo")
        backup.backup(live)
    post(other_client, enter(other_client, game, 7, 2), "undo")
    assert fetch(client, game)["totals"] == {"Ana": 7, "Bo": 0}
