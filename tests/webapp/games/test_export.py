import copy
import csv
import io
import json
import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.rules.random_play import random_change, random_game
from tests.webapp.tables import enter, fetch, start, words
from threesomes.rules.games import GAMES
from threesomes.webapp import storage
from threesomes.webapp.sessions import archive
from threesomes.webapp.storage.games import new_id


def random_session(app, seed, changes):
    """A game of every kind, much corrected."""
    rng, games = random.Random(seed), []
    for kind in GAMES:
        game = random_game(rng, kind, new_id())
        for _ in range(changes):
            game = random_change(rng, game)
        games.append(game)
    with app.app_context():
        return storage.session_store().of_game(storage.game_store().create(games).id).id


def export(client, session_id, suffix="json"):
    return client.get(f"/api/v1/sessions/{session_id}/export.{suffix}")


def games_in(client, session_id):
    games = client.get(f"/api/v1/sessions/{session_id}").json["games"]
    return [fetch(client, game) | {"id": None, "session": None} for game in games]


def sheet(client, game, delimiter=","):
    text = export(client, game["session"], "csv").data.decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text), delimiter=delimiter))


def test_a_session_of_every_game_imports_again_with_its_whole_history(app, client):
    for seed in range(6):
        original = random_session(app, seed, 40)
        file = export(client, original)
        reply = client.post("/api/v1/sessions", data=file.data)
        assert reply.status_code == 201, reply.json
        assert reply.json["id"] != original
        assert games_in(client, reply.json["id"]) == games_in(client, original)
        assert export(client, reply.json["id"]).data == file.data


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_import_page_takes_a_file_as_an_editor_saves_it_and_a_retry_counts_once(client, encoding):
    game = enter(client, start(client, players=["Zoë", "王伟"]), 25)
    data = export(client, game["session"]).text.replace("\n", "\r\n").encode(encoding)
    replies = [
        client.post("/sessions/import", data={"key": "k", "file": (io.BytesIO(data), "a.json")}) for _ in range(2)
    ]
    assert replies[0].location == replies[1].location
    assert "1 game · Zoë (won 1), 王伟" in words(client.get("/sessions"))


def test_a_bad_file_is_refused_whole_and_the_fault_is_placed(client, monkeypatch):
    game = enter(client, start(client), 3, 4)
    good = export(client, game["session"]).json
    bad = copy.deepcopy(good["games"][0])
    bad["changes"][1]["add"]["player"] = "Cy"
    undone = good["games"][0] | {"changes": [*good["games"][0]["changes"], {"undo": True}, {"undo": True}]}
    monkeypatch.setattr(archive, "_MOST_ROWS_REPLAYED", 0)
    for data, expected in [
        (b"", "The file is empty"),
        (export(client, game["session"], "csv").data, "not valid JSON"),
        (b"[" + b"0," * 1_000_001 + b"0]", "more than 1,000,000 values"),
        (game, "not an exported session"),
        (good | {"version": 2}, "later release"),
        (good | {"games": [undone]}, "too many corrections"),
        (good | {"games": [*good["games"], bad]}, "Game 2, change 2: Nobody called “Cy”"),
    ]:
        file = io.BytesIO(data if isinstance(data, bytes) else json.dumps(data).encode())
        reply = client.post("/sessions/import", data={"file": (file, "a.json")})
        assert (reply.status_code, expected in words(reply)) == (422, True), words(reply)
    assert "Ana" not in words(client.get("/sessions"))


def places(value):
    """Every container and key in a JSON value."""
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


JUNK = st.sampled_from(
    [
        None,
        True,
        -1,
        0,
        3,
        10**30,
        1e308,
        0.5,
        "",
        "Ana",
        "A1",
        "10H",
        "\0",
        "\ud800",
        "٣",
        [],
        [[]],
        [None],
        {},
        {"": {}},
    ]
)


def test_a_damaged_import_never_gives_a_500(app, client):
    good = export(client, random_session(app, 1, 12)).json
    statuses = set()

    @settings(max_examples=300, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
    @given(st.integers(0, 2**32), JUNK)
    def check(seed, junk):
        rng = random.Random(seed)
        file = good | {"games": [copy.deepcopy(rng.choice(good["games"]))]}
        spots = list(places(file))
        (holder, key), (other, other_key) = rng.choice(spots), rng.choice(spots)
        damage = rng.choice(["junk", "junk", "swap", "drop", "byte", "cut"])
        if damage == "drop":
            del holder[key]
        elif damage in ("junk", "swap"):
            holder[key] = copy.deepcopy(junk if damage == "junk" else other[other_key])
        data = bytearray(json.dumps(file).encode())
        if damage == "byte":
            data[rng.randrange(len(data))] = rng.randrange(256)
        elif damage == "cut":
            del data[rng.randrange(len(data)) :]

        reply = client.post("/api/v1/sessions", data=bytes(data))
        statuses.add(reply.status_code)
        assert reply.status_code in (201, 400)
        if reply.status_code == 201:
            page = f"/games/{reply.json['games'][0]['id']}"
            for path in (page, f"{page}/history", f"/api/v1/sessions/{reply.json['id']}/export.csv"):
                assert client.get(path).status_code == 200

    check()
    assert statuses == {201, 400}


def test_the_csv_has_a_line_an_entry_and_numbers_as_numbers(client):
    game = enter(client, start(client, players=["Zoë", "王伟"]), 3, {"adjust": {"player": "王伟", "points": -2}}, 30)
    assert export(client, game["session"], "csv").data.startswith(b"\xef\xbb\xbf")
    assert [line[:3] + line[5:] for line in sheet(client, game)] == [
        ["Game", "Kind", "Number", "Counts", "Won by", "Zoë points", "Zoë total", "王伟 points", "王伟 total"],
        ["1", "Threesomes", "1", "yes", "", "3", "3", "", "0"],
        ["1", "Threesomes", "", "yes", "", "", "3", "-2", "-2"],
        ["1", "Threesomes", "2", "yes", "王伟", "", "3", "30", "28"],
    ]


@pytest.mark.parametrize("delimiter", [",", ";"])
def test_no_name_can_become_a_formula(client, delimiter):
    names = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "\t=tab", "＝wide", "a;=1+1", 'a";"=1', "a,=1+1"]
    game = enter(client, start(client, players=names), *[1] * len(names), {"end": True})
    cells = [cell.lstrip(' "') for line in sheet(client, game, delimiter) for cell in line]
    assert any("1+1" in cell for cell in cells)
    assert [cell for cell in cells if cell.startswith(tuple("=+-@＝\t"))] == []
