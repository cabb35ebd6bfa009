"""An import is a merge with memory."""

import json
import random
import time
from itertools import count

import pytest

from tests.webapp.sessions.evenings import begin, listed, new_group, table, upload, win
from tests.webapp.sessions.test_transfers import added, everything
from tests.webapp.sessions.test_transfers import elsewhere as elsewhere
from tests.webapp.tables import enter, start, words
from threesomes.webapp.app import create_app
from threesomes.webapp.settings import Settings
from threesomes.webapp.storage import importing


def groups_of(client):
    return client.get("/api/v1/groups").json["groups"]


def games_of(client):
    return [game for session in listed(client) for game in client.get(f"/api/v1/sessions/{session}").json["games"]]


def test_a_file_and_a_link_to_the_same_group_are_one_group_and_nothing_doubles(client, other):
    group = new_group(client, win(client))
    added(other, everything(client))
    other.get(f"/groups/{group['id']}")
    assert [one["id"] for one in groups_of(other)] == [group["id"]]
    assert added(client, everything(other)) == {}
    assert table(client.get(f"/api/v1/groups/{group['id']}")) == {"Ana": (1, 1), "Bo": (1, 0)}


def test_of_a_game_that_went_on_differently_one_version_counts_and_the_other_can_be_chosen(client, elsewhere):
    game = enter(client, begin(client), 3)
    added(elsewhere, everything(client))
    enter(elsewhere, games_of(elsewhere)[0], 4)
    enter(client, game, 5)
    for receiver, sender in [(elsewhere, client), (client, elsewhere)] * 2:
        added(receiver, everything(sender))
    (here,), (there,) = games_of(client), games_of(elsewhere)
    assert here["totals"] == there["totals"]

    chooser, follower = (client, elsewhere) if client.get("/api/v1/bin").json["items"] else (elsewhere, client)
    (aside,) = chooser.get("/api/v1/bin").json["items"]
    chosen = chooser.post(f"/api/v1/games/{aside['id']}/restore").json
    added(chooser, everything(follower))
    added(follower, everything(chooser))
    assert [one["totals"] for one in games_of(client) + games_of(elsewhere)] == [chosen["totals"]] * 2
    assert {chosen["totals"]["Bo"], here["totals"]["Bo"]} == {4, 5}


def test_an_older_file_does_not_put_a_session_back_in_its_group(client):
    game = win(client)
    group = new_group(client, game)
    older = everything(client)
    client.patch(f"/api/v1/sessions/{game['session']}", json={"group": None})
    assert "already here" in words(upload(client, older))
    assert table(client.get(f"/api/v1/groups/{group['id']}")) == {}


@pytest.mark.parametrize("emptied", [False, True])
def test_a_file_brings_back_what_was_deleted_here_only_when_asked_to(client, emptied):
    first = win(client)
    win(client, session=first["session"])
    backup = everything(client)
    client.delete(f"/api/v1/games/{first['id']}")
    if emptied:
        client.delete("/api/v1/bin")
    assert (added(client, backup), len(games_of(client))) == ({"withheld": 1}, 1)
    assert "Bring" in words(upload(client, backup))
    assert client.post("/api/v1/collection?restore=true", data=backup).json["restored"] == 1
    assert len(games_of(client)) == 2


def test_a_file_deletes_only_into_the_bin_and_only_what_its_importer_may_delete(client, other, elsewhere):
    game = win(client)
    other.get(f"/games/{game['id']}")
    added(elsewhere, everything(client))
    elsewhere.delete(f"/api/v1/sessions/{listed(elsewhere)[0]}")
    assert (added(other, everything(elsewhere)), len(games_of(client))) == ({"refused": 1}, 1)
    assert (added(client, everything(elsewhere)), games_of(client)) == ({"deleted": 1}, [])
    assert client.post(f"/api/v1/games/{game['id']}/restore").status_code == 200


def test_other_tables_play_on_during_a_large_import_and_see_none_of_it_until_it_is_whole(
    client, other, elsewhere, monkeypatch
):
    for _ in range(4):
        win(elsewhere)
    playing, batches, seen = begin(other), importing._batches, []

    def with_a_turn_between(new):
        for batch in batches(new):
            yield batch
            seen.append((enter(other, playing, 1)["version"], len(listed(client))))

    monkeypatch.setattr(importing, "ROWS_AT_ONCE", 1)
    monkeypatch.setattr(importing, "_batches", with_a_turn_between)
    file = everything(elsewhere)
    client.get("/")
    assert added(client, file)["games"] == 4
    assert seen == [(1, 0), (2, 0), (3, 0), (4, 0)]


def test_one_import_cannot_pass_the_cap_on_the_databases_size(client, tmp_path):
    file = json.loads(client.get(f"/api/v1/sessions/{enter(client, start(client), 1)['session']}/export.json").data)
    game = {name: value for name, value in file["games"][0].items() if name != "uid"}
    file["games"] = [game | {"changes": game["changes"] * 25}] * 200
    small = create_app(Settings(data_dir=tmp_path / "small", database_mb=1)).test_client()
    refused = small.post("/api/v1/collection", json=file)
    assert ("database is full" in refused.json["error"], listed(small)) == (True, [])


@pytest.mark.parametrize("settings", ["sqlite"], indirect=True)
@pytest.mark.parametrize("seed", range(6))
def test_files_and_links_between_three_phones_double_no_game_and_lose_none(app, elsewhere, monkeypatch, seed):
    """Two of the phones share a server. Each game is known by a player who is in no other."""
    rng, clock, names = random.Random(seed), count(int(time.time())), (f"Player {number}" for number in count())
    monkeypatch.setattr(time, "time", lambda: float(next(clock)))
    phones = [app.test_client(), app.test_client(), elsewhere]
    made, deleted, files = set(), set(), []

    def standings(phone):
        return [table(phone.get(f"/api/v1/groups/{group['id']}")) for group in groups_of(phone)]

    def in_file(phone):
        sessions = json.loads(everything(phone))["sessions"]
        return [game["players"][0] for session in sessions for game in session["games"]]

    for phone in phones:
        phone.get("/")
    club = new_group(phones[0])
    for _ in range(30):
        phone = rng.choice(phones)
        games, step = (
            games_of(phone),
            rng.choice(["play", "play", "edit", "delete", "export", "import", "import", "link"]),
        )
        if step == "play":
            game = win(phone, [name := next(names), "Bo"], rng.choice([None, *listed(phone)]))
            made.add(name)
            for group in groups_of(phone)[: rng.randrange(2)]:
                phone.patch(f"/api/v1/sessions/{game['session']}", json={"group": group["id"]})
        elif step == "edit" and games:
            phone.put(f"/api/v1/games/{rng.choice(games)['id']}/entries/1", json={"points": rng.randint(25, 35)})
        elif step == "delete" and games:
            game = rng.choice(games)
            if phone.delete(f"/api/v1/games/{game['id']}").status_code == 204:
                deleted.add(game["players"][0])
        elif step == "export":
            files.append(everything(phone))
        elif step == "import":
            added(phone, rng.choice([*files, everything(rng.choice(phones))]))
        elif step == "link":
            links = [f"/groups/{club['id']}", *(f"/games/{game['id']}" for game in games_of(rng.choice(phones[:2])))]
            rng.choice(phones[:2]).get(rng.choice(links))
        for counted in standings(phone):
            assert all(played == 1 for name, (played, _won) in counted.items() if name != "Bo")
        players = [game["players"][0] for game in games_of(phone)]
        assert len(players) == len(set(players))

    for receiver, sender in [(one, other) for one in phones for other in phones if one is not other] * 2:
        added(receiver, everything(sender))
    assert [set(in_file(phone)) for phone in phones] == [made - deleted] * 3
    assert standings(phones[0]) == standings(phones[1]) == standings(phones[2])
