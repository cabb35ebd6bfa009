import copy
import csv
import io
import json
import random
import re
import tracemalloc
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import func, select

from tests.webapp.sessions.evenings import (
    art_set,
    begin,
    damaged_art_set,
    listed,
    random_games,
    rename,
    store,
    upload,
    win,
)
from tests.webapp.tables import enter, fetch, start, words
from threesomes.rules.engine import MAX_CHANGES, MAX_ENTRIES, Game
from threesomes.rules.games import GAMES
from threesomes.webapp import storage
from threesomes.webapp.sessions import exports, files
from threesomes.webapp.storage import tables
from threesomes.webapp.storage.games import MAX_GAMES_IN_SESSION, new_id


def random_session(app, seed, changes):
    return store(app, random_games(seed, changes))


def export(client, session_id, suffix="json"):
    return client.get(f"/api/v1/sessions/{session_id}/export.{suffix}")


def games_in(client, session_id):
    games = client.get(f"/api/v1/sessions/{session_id}").json["games"]
    return [fetch(client, game) | {"id": None, "session": None} for game in games]


def sheet(client, game, delimiter=",", query=""):
    text = export(client, game["session"], "csv" + query).data.decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text), delimiter=delimiter))


def without_uids(text):
    return re.sub(r'"uid":"[^"]*"', "", text)


def imported_again(client, session_id):
    """Export and import a session, see that the copy exports the same, and give the copy's id."""
    file = export(client, session_id)
    reply = client.post("/api/v1/sessions", data=file.data)
    assert reply.status_code == 201, reply.json
    assert reply.json["id"] != session_id
    assert without_uids(export(client, reply.json["id"]).text) == without_uids(file.text)
    return reply.json["id"]


def rows_in(app, table):
    with app.app_context(), storage.database().reading() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def endless_game():
    return Game.new(GAMES["threesomes"], ["Ana", "Bo"], {"target": None}, id=new_id())


def test_random_legal_sessions_import_again_with_their_whole_history(app, client):
    for seed, changes in enumerate([0, 1, 20, 60]):
        original = random_session(app, seed, changes)
        assert games_in(client, imported_again(client, original)) == games_in(client, original)


def test_a_thousand_turns_with_302_undone_import_again(app, client):
    game = endless_game()
    for _ in range(1_000):
        game = game.add({"points": 1})
    for _ in range(302):
        game = game.undo().add({"points": 2})
    imported_again(client, store(app, [game]))


@pytest.mark.slow
def test_a_session_at_the_limits_imports_again(app, client):
    """As many games as a session holds, two of them with as many entries and changes as a game holds."""
    game = endless_game()
    while game.version < MAX_CHANGES - MAX_ENTRIES:
        game = game.add({"points": 1}).undo()
    while len(game.rows) < MAX_ENTRIES:
        game = game.add({"points": 1})
    game = game.add({"end": True})
    short = [endless_game().add({"points": 2}) for _ in range(MAX_GAMES_IN_SESSION - 2)]
    copy_id = imported_again(client, store(app, [game, replace(game, id=new_id()), *short]))
    versions = [summary["version"] for summary in client.get(f"/api/v1/sessions/{copy_id}").json["games"]]
    assert (len(versions), sum(versions) > 20_000) == (MAX_GAMES_IN_SESSION, True)


@pytest.mark.parametrize(("module", "limit"), [(files, "MAX_CHANGES"), (files, "MAX_BYTES"), (files, "MAX_GAMES")])
def test_a_file_that_could_not_be_imported_is_not_written(client, monkeypatch, module, limit):
    game = enter(client, start(client), 1)
    monkeypatch.setattr(module, limit, 0)
    reply = export(client, game["session"])
    assert (reply.status_code, "for a spreadsheet" in reply.json["error"]) == (400, True)


def test_an_export_too_large_to_parse_whole_is_read_a_game_at_a_time(app, client, monkeypatch):
    session_id = store(app, [endless_game().add({"cards": "3H 4D 5C 5S 6H 8H 9H"}) for _ in range(9)])
    file = export(client, session_id).data
    monkeypatch.setattr(files, "_MOST_VALUES", file.count(b",") // 2)
    assert len(files.read(file)[1]) == 9
    copy_id = imported_again(client, session_id)
    assert len(client.get(f"/api/v1/sessions/{copy_id}").json["games"]) == 9


def test_a_file_with_more_corrections_than_an_import_would_replay_is_not_written(client, monkeypatch):
    monkeypatch.setattr(exports, "MAX_ROWS_REPLAYED", 1)
    game = enter(client, enter(client, start(client), 1), 2)
    assert export(client, game["session"]).status_code == 200
    assert client.put(f"/api/v1/games/{game['id']}/entries/1", json={"points": 3}).status_code == 200
    reply = export(client, game["session"])
    assert (reply.status_code, "for a spreadsheet" in reply.json["error"]) == (400, True)


def test_a_large_file_with_an_emoji_is_never_in_memory_as_text(app):
    game = {"kind": "threesomes", "players": ["Ana 🎲", "Bo"], "starter": "Bo", "started_at": 0, "changes": []}
    padded = json.dumps(game, ensure_ascii=False).replace(",", "," + " " * 10_000)
    data = f'{{"format": "threesomes-session", "version": 1, "games": [{",".join([padded] * 100)}]}}'.encode()
    with app.test_request_context():
        tracemalloc.start()
        games = files.parsed(data)["games"]
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert (len(games), peak < len(data) / 2) == (100, True)


def test_names_that_look_like_json_stay_names(client):
    game = enter(client, start(client, players=['"games": [{', '}]\\"']), 1)
    assert games_in(client, imported_again(client, game["session"]))[0]["players"] == game["players"]


@pytest.mark.parametrize("fault", ["a damaged second set", "no room for the games"])
def test_a_refused_import_leaves_no_art_set(app, client, monkeypatch, fault):
    file = export(client, enter(client, start(client), 1)["session"]).json
    file["art_sets"] = [art_set(), damaged_art_set() if fault == "a damaged second set" else art_set()]
    if fault == "no room for the games":
        monkeypatch.setattr("threesomes.webapp.storage.games.MAX_GAMES_IN_SESSION", 0)
    assert client.post("/api/v1/sessions", json=file).status_code == 400
    assert upload(app.test_client(), file | {"games": file["games"] * 2}).status_code == 422
    assert [rows_in(app, table) for table in (tables.art_sets, tables.art_pictures, tables.games)] == [0, 0, 1]


def test_an_import_that_fails_at_its_last_art_set_leaves_no_game(app, client, monkeypatch):
    file = export(client, enter(client, start(client), 1)["session"]).json | {"art_sets": [art_set(), art_set()]}
    monkeypatch.setattr("threesomes.webapp.storage.art_sets.MAX_SETS", 1)
    assert "no room for another art set" in client.post("/api/v1/sessions", json=file).json["error"]
    assert [rows_in(app, table) for table in (tables.art_sets, tables.games, tables.sessions)] == [0, 1, 1]


def test_an_art_set_that_a_script_imported_goes_with_its_last_session(app, client):
    file = export(client, enter(client, start(client), 1)["session"]).json | {"art_sets": [art_set()]}
    script = app.test_client(use_cookies=False)
    first, second = (script.post("/api/v1/sessions", json=file).json for _ in range(2))
    script.delete(f"/api/v1/sessions/{first['id']}")
    script.delete(f"/api/v1/bin/{first['id']}")
    assert rows_in(app, tables.art_sets) == 1
    script.delete(f"/api/v1/games/{second['games'][0]['id']}")
    script.delete(f"/api/v1/bin/{second['id']}")
    assert (rows_in(app, tables.art_sets), rows_in(app, tables.art_pictures)) == (0, 0)


def test_the_api_imports_a_new_session_every_time_but_once_for_a_key(client):
    game = win(client)
    client.patch(f"/api/v1/sessions/{game['session']}", json={"name": "Easter"})
    data = export(client, game["session"]).data
    replies = [client.post(f"/api/v1/sessions{query}", data=data).json for query in ("", "", "?key=k", "?key=k")]
    assert len({game["session"], *(reply["id"] for reply in replies)}) == 4
    assert (replies[2]["id"], replies[2]["name"], listed(client)) == (replies[3]["id"], "Easter", [game["session"]])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_import_page_takes_a_file_as_an_editor_saves_it_and_a_retry_counts_once(client, encoding):
    game = enter(client, start(client, players=["Zoë", "王伟"]), 25)
    data = export(client, game["session"]).text.replace("\n", "\r\n").encode(encoding)
    replies = [
        client.post("/sessions/import", data={"key": "k", "file": (io.BytesIO(data), "a.json")}) for _ in range(2)
    ]
    assert replies[0].location == replies[1].location
    assert "1 game · Zoë (won 1), 王伟" in words(client.get("/sessions"))


def test_a_bad_file_is_refused_whole_and_the_fault_is_placed(client):
    game = enter(client, start(client), 3, 4)
    good = export(client, game["session"]).json
    bad = copy.deepcopy(good["games"][0])
    bad["changes"][1]["add"]["player"] = "Cy"
    for data, expected in [
        (b"", "not an exported session"),
        (b"\xff\xd8\xff\xe0 a photo", "not an exported session"),
        (export(client, game["session"], "csv").data, "not an exported session"),
        (b"[" + b"[]," * 1_000_001 + b"0]", "larger than any export"),
        (game, "not an exported session"),
        (good | {"version": 2}, "later release"),
        (good | {"games": [0, 0]}, "Game 1: A game must be an object"),
        (b'{"games": [{"kind": "' + b"x" * 100_000, "cut off"),
        (good | {"games": [*good["games"], bad]}, "Game 2: change 2: Nobody called “Cy”"),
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

    @settings(max_examples=200, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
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


def test_the_csv_comes_with_semicolons_when_asked_and_names_stay_text_there(client):
    game = enter(client, start(client, players=["a,=1+1", "b;@c"]), 3, 4)
    assert sheet(client, game, ";", "?separator=semicolon")[1][7:] == sheet(client, game)[1][7:] == ["3", "3", "", "0"]
    for delimiter in ",;":
        cells = [cell for line in sheet(client, game, delimiter, "?separator=semicolon") for cell in line]
        assert [cell for cell in cells if cell.lstrip(' "').startswith(("=", "@"))] == []
    assert export(client, game["session"], "csv?separator=pipe").status_code == 400


@pytest.mark.parametrize(
    ("language", "separator"),
    [("de-DE,en;q=0.8", "semicolon"), ("fr", "semicolon"), ("en-GB", "comma"), ("fil", "comma")],
)
def test_the_page_offers_first_the_csv_that_the_phones_language_suggests(client, language, separator):
    page = client.get(f"/sessions/{win(client)['session']}", headers={"Accept-Language": language})
    offered = re.findall(r"export\.csv\?separator=(\w+)", page.text)
    assert (offered[0], sorted(offered)) == (separator, ["comma", "semicolon"])


def test_a_renamed_player_keeps_one_pair_of_columns(client):
    first = win(client)
    rename(client, win(client, session=first["session"]), "Bo", "Bob", everywhere=True)
    assert sheet(client, first)[0][7:] == ["Ana points", "Ana total", "Bob points", "Bob total"]


def test_nobody_wins_an_unplayed_game_in_the_csv(client):
    assert sheet(client, enter(client, begin(client), {"end": True}))[1][6] == ""
