import random
import re
import time
from collections import Counter
from datetime import UTC, datetime

import pytest

from tests.webapp.sessions.evenings import begin, ids_in, new_group, random_games, rename, store, table, win
from tests.webapp.tables import enter, words
from threesomes.rules.engine import Game
from threesomes.rules.games import GAMES
from threesomes.webapp import storage
from threesomes.webapp.app import create_app
from threesomes.webapp.storage import groups, merges, results
from threesomes.webapp.storage.games import GameStore, new_id


def of_session(client, game):
    return table(client.get(f"/api/v1/sessions/{game['session']}"))


def of_group(client, group, **selection):
    return table(client.get(f"/api/v1/standings/{group['standings_id']}", query_string=selection))


def test_a_game_in_which_nothing_was_played_counts_for_nobody(client):
    game = enter(client, begin(client), {"end": True})
    assert of_session(client, game) == {"Ana": (0, 0), "Bo": (0, 0)}
    assert "No result" in words(client.get(f"/sessions/{game['session']}"))


@pytest.mark.parametrize("renamed_in", [0, 1])
def test_a_spelling_that_is_mended_everywhere_does_not_split_a_person(client, renamed_in):
    first = win(client, ["Bo", "Ana"])
    games = [first, win(client, ["Bo", "Ana"], first["session"])]
    rename(client, games[renamed_in], "Bo", "Bob", everywhere=True)
    assert of_session(client, first) == {"Bob": (2, 2), "Ana": (2, 0)}
    client.post(f"/api/v1/games/{games[renamed_in]['id']}/undo")
    assert sorted(of_session(client, first).values()) == [(2, 0), (2, 2)]


def test_a_seat_renamed_to_someone_else_does_not_join_two_people_who_have_met(client):
    first = win(client, ["Ana", "Bo", "Cy"])
    rename(client, win(client, ["Bo", "Ana"], first["session"]), "Bo", "Cy")
    assert of_session(client, first) == {"Ana": (2, 1), "Cy": (2, 1), "Bo": (1, 0)}


@pytest.mark.parametrize("by", ["page", "script"])
def test_somebody_else_in_a_seat_does_not_take_its_earlier_players_record(client, by):
    first = win(client, ["Bo", "Ana"])
    group, rematch = new_group(client, first), win(client, ["Ana", "Bo"], first["session"])
    if by == "page":
        assert 'name="whose"' in client.get(f"/games/{rematch['id']}/players").text
        client.post(f"/games/{rematch['id']}/players/rename", data={"renamed": "Bo", "name": "Cy", "whose": "seat"})
    else:
        rename(client, rematch, "Bo", "Cy")
    assert of_group(client, group) == {"Bo": (1, 1), "Ana": (2, 1), "Cy": (1, 0)}
    assert "Bo points" in client.get(f"/api/v1/sessions/{first['session']}/export.csv").text


def test_a_game_counts_for_the_year_on_its_players_clocks(client, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: datetime(2027, 1, 1, 1, tzinfo=UTC).timestamp())
    client.set_cookie("utc_offset", "-300")
    group = new_group(client, win(client))
    assert (len(of_group(client, group, period="2026")), of_group(client, group, period="2027")) == (2, {})


def test_one_stray_spelling_does_not_rename_a_person_and_a_sessions_file_keeps_its_groups_merges(client, other):
    first = win(client)
    for names in (["Ana", "Bo"], ["Anna", "bo"]):
        win(client, names, first["session"])
    group = new_group(client, first)
    client.post(f"/api/v1/groups/{group['id']}/merge", json={"spelling": "Anna", "person": "Ana"})
    file = client.get(f"/api/v1/sessions/{first['session']}/export.json").data
    assert table(client.get(f"/api/v1/groups/{group['id']}")) == {"Ana": (3, 3), "Bo": (3, 0)}
    assert of_session(other, {"session": other.post("/api/v1/sessions", data=file).json["id"]})["Ana"] == (3, 3)


def test_a_name_that_nobody_kept_joins_nobody(client):
    first = win(client, ["Player 1", "Ana"])
    rename(client, first, "Player 1", "Bo")
    rename(client, win(client, ["Player 1", "Ana"], first["session"]), "Player 1", "Cy")
    assert of_session(client, first) == {"Bo": (1, 1), "Cy": (1, 1), "Ana": (2, 0)}


def test_the_stored_result_follows_every_change(app):
    for game in random_games(3, 40):
        with app.app_context():
            games = storage.game_store()
            session_id = store(app, [Game.begin(game.rules, game.setup, game.id)])
            for change in game.changes:
                now = games.change(game.id, lambda newest, change=change: newest.replay([change]))
                (result,) = storage.result_store().of_session(session_id)
                assert {seat.name: seat.total for seat in result.seats} == {
                    now.names[player]: total for player, total in now.position.totals.items()
                }
                assert result.finished == now.finished
                assert set(result.winners) == {now.names[player] for player in now.winners if now.played}


def test_a_change_whose_result_cannot_be_saved_is_not_saved(app, client, monkeypatch):
    game = begin(client)
    monkeypatch.setattr(results, "save", lambda *_: 1 / 0)
    assert client.post(f"/api/v1/games/{game['id']}/entries", json={"points": 25}).status_code == 500
    assert client.get(f"/api/v1/games/{game['id']}").json["version"] == 0


def test_lists_and_standings_replay_no_game(client, settings, monkeypatch):
    game = win(client)
    enter(client, begin(client, session=game["session"]), 3)
    group = new_group(client, game)
    restarted = create_app(settings).test_client()
    restarted.set_cookie("threesomes_browser", client.get_cookie("threesomes_browser").value)
    monkeypatch.setattr(GameStore, "_load", lambda *_, **__: pytest.fail("A game was replayed"))
    for path in ("/", "/sessions", f"/sessions/{game['session']}", f"/groups/{group['id']}"):
        assert "Ana" in words(restarted.get(path))
    assert "Ana 3 · Bo 0 Resume" in words(restarted.get("/"))


def test_a_groups_standings_by_game_and_period_equal_a_plain_count(app, client):
    rng, played, group = random.Random(1), [], new_group(client)
    edges = [datetime(*day, tzinfo=UTC).timestamp() for day in [(2025, 12, 1), (2026, 1, 1), (2026, 2, 1)]]
    for at in [edge + second for edge in edges for second in (-1, 0)]:
        games = []
        for kind in rng.choices(["threesomes", "president"], k=4):
            names = rng.sample(["Ana", "Bo", "Cy", "Di", "Ed"], 3)
            game = Game.new(GAMES[kind], names, at=at, id=new_id()).add({"adjust": {"player": names[0], "points": 1}})
            games.append(game.add({"end": True}))
            played.append((kind, f"{datetime.fromtimestamp(at, UTC):%Y-%m}", names))
        client.patch(f"/api/v1/sessions/{store(app, games)}", json={"group": group["id"]})
    win(client)
    for kind in ("", "threesomes", "president", "kerala"):
        for period in ("", "2025", "2026", "2025-12", "2026-01", "2026-03"):
            wanted = [names for of, month, names in played if kind in ("", of) and month.startswith(period)]
            games, wins = Counter(name for names in wanted for name in names), Counter(names[0] for names in wanted)
            assert of_group(client, group, kind=kind, period=period) == {n: (games[n], wins[n]) for n in games}
    page = client.get(f"/standings/{group['standings_id']}")
    assert re.findall(r'value="(\d[\d-]+)"', page.text) == ["2026", "2025", "2026-02", "2026-01", "2025-12", "2025-11"]


def test_the_standings_give_each_persons_share(client):
    first = win(client)
    group = new_group(client, first, win(client), win(client, ["Bo", "Ana"]))
    assert "1 Ana 3 2 67% 2 Bo 3 1 33%" in words(client.get(f"/standings/{group['standings_id']}"))


@pytest.mark.parametrize("query", ["period=March", "period=2026-13", "period=0000", "kind=snap"])
def test_a_selection_that_makes_no_sense_is_refused(client, query):
    assert client.get(f"/api/v1/groups/{new_group(client)['id']}?{query}").status_code == 400


def test_the_standings_follow_later_games_undos_moves_and_deletions(client):
    first = win(client)
    group = new_group(client, first)
    second = win(client, ["Bo", "Ana"], first["session"])
    assert of_group(client, group) == {"Ana": (2, 1), "Bo": (2, 1)}
    client.post(f"/api/v1/games/{second['id']}/undo")
    assert of_group(client, group) == {"Ana": (1, 1), "Bo": (1, 0)}
    enter(client, second, 25)
    client.delete(f"/api/v1/games/{first['id']}")
    assert of_group(client, group) == {"Bo": (1, 1), "Ana": (1, 0)}
    family = new_group(client, first, name="Family")
    assert (of_group(client, group), of_group(client, family)) == ({}, {"Bo": (1, 1), "Ana": (1, 0)})
    client.post(f"/groups/{family['id']}/delete")
    assert client.get(f"/standings/{family['standings_id']}").status_code == 404
    assert client.get(f"/api/v1/sessions/{first['session']}").json["group"] is None


def test_two_spellings_are_merged_into_one_person_and_can_be_separated(client):
    games = [win(client, [name, "Bo"]) for name in ("Ana", "Anna", "Annie", "ana")]
    group = new_group(client, *games)
    for spelling, person in [("Anna", "Annie"), ("Annie", "Ana")]:
        client.post(f"/groups/{group['id']}/merge", data={"spelling": spelling, "person": person})
    assert of_group(client, group) == {"Ana": (4, 4), "Bo": (4, 0)}
    assert of_session(client, games[1]) == {"Ana": (1, 1), "Bo": (1, 0)}
    assert client.get("/api/v1/names").json["names"] == ["Bo", "Ana"]
    assert "Anna is Ana" in words(client.get(f"/groups/{group['id']}/people"))
    client.post(f"/groups/{group['id']}/separate", data={"separated": "Anna"})
    assert of_group(client, group) == {"Ana": (3, 3), "Anna": (1, 1), "Bo": (4, 0)}
    client.post(f"/api/v1/groups/{group['id']}/merge", json={"spelling": "Ana", "person": "Annie"})
    assert of_group(client, group) == {"Annie": (3, 3), "Anna": (1, 1), "Bo": (4, 0)}


def test_a_mended_spelling_joins_a_person_across_a_groups_evenings_unless_they_are_separated(client):
    games = [win(client), win(client)]
    group = new_group(client, *games)
    rename(client, games[1], "Ana", "Di", everywhere=True)
    assert of_group(client, group) == {"Di": (2, 2), "Bo": (2, 0)}
    client.post(f"/api/v1/groups/{group['id']}/separate", json={"spelling": "Ana"})
    assert of_group(client, group) == {"Ana": (1, 1), "Di": (1, 1), "Bo": (2, 0)}


@pytest.mark.parametrize(
    ("spelling", "person", "said"),
    [
        ("Ana", "Bo", "two people"),
        ("Ana", "Ana", "two different"),
        ("Ana", "Zed", "Nobody called"),
        ("", "Bo", "empty"),
    ],
)
def test_a_merge_that_cannot_be_right_is_refused(client, spelling, person, said):
    group = new_group(client, win(client))
    reply = client.post(f"/groups/{group['id']}/merge", data={"spelling": spelling, "person": person})
    assert (reply.status_code, said in words(reply)) == (422, True)


def test_a_groups_link_gives_no_id_that_can_write_and_joins_nothing(client, other):
    group = new_group(client, win(client))
    link = group["standings_id"]
    replies = [other.get(path) for path in (f"/standings/{link}", f"/api/v1/standings/{link}")]
    assert all("Ana" in reply.text for reply in replies)
    assert ids_in(*replies, other.get("/"), other.get("/api/v1/groups"), other.get("/api/v1/collection")) <= {link}
    assert {other.get(f"/groups/{link}").status_code, other.delete(f"/api/v1/groups/{link}").status_code} == {404}


def test_a_guest_at_one_evening_never_learns_the_groups_own_id(client, other):
    game = win(client)
    group = new_group(client, game)
    session = f"/sessions/{game['session']}"
    paths = [
        f"/games/{game['id']}",
        session,
        f"/api/v1{session}",
        "/",
        "/sessions",
        "/new/kerala",
        "/api/v1/collection",
    ]
    seen = ids_in(*map(other.get, paths))
    assert (group["id"] in seen, group["standings_id"] in seen) == (False, True)
    other.post(session, data={"name": "Quiz night", "group": "same"})
    assert client.get(f"/api/v1/groups/{group['id']}/sessions").json["sessions"][0]["name"] == "Quiz night"


def test_a_session_is_named_and_put_in_a_new_group_from_its_page(client):
    path = f"/sessions/{win(client)['session']}"
    refused = client.post(path, data={"name": "x" * 61, "new_group": "Family"})
    assert (refused.status_code, 'value="Family"' in refused.text) == (422, True)
    for _ in range(2):
        client.post(path, data={"name": "<b>Easter</b>", "new_group": "Family"})
    assert [group["name"] for group in client.get("/api/v1/groups").json["groups"]] == ["Family"]
    assert "&lt;b&gt;Easter" in client.get("/sessions").text
    assert "Standings of Family" in words(client.get(path))


def test_names_are_offered_from_this_browsers_own_sessions_and_groups_only(client, other):
    win(client, ["Ana", "Bo"])
    win(other, ["Secret", "Hidden"])
    organiser = client.application.test_client()
    client.get(f"/groups/{new_group(organiser, win(organiser, ['Cy', 'BO']))['id']}")
    offered = re.search("<datalist.*?</datalist>", client.get("/new/kerala").text, re.S)[0]
    assert re.findall('value="(.*?)"', offered) == ["BO", "Cy", "Ana"]


def test_a_game_started_for_a_group_counts_for_it(client):
    group = new_group(client)
    assert f'value="{group["id"]}" selected' in client.get(f"/new/kerala?group={group['id']}").text
    client.post("/new/kerala", data={"player": ["Ana", "Bo"], "group": group["id"]})
    assert len(client.get(f"/api/v1/groups/{group['id']}/sessions").json["sessions"]) == 1


@pytest.mark.parametrize("limit", ["MAX_GROUPS_A_BROWSER", "MAX_SESSIONS_IN_GROUP", "MAX_SPELLINGS"])
def test_what_can_be_added_to_groups_has_a_cap(client, monkeypatch, limit):
    group = new_group(client, *(win(client, [name, "Bo"]) for name in ("Ana", "Anna")))
    monkeypatch.setattr(merges if limit == "MAX_SPELLINGS" else groups, limit, 0)
    replies = {
        "MAX_GROUPS_A_BROWSER": client.post("/api/v1/groups", json={"name": "Another"}),
        "MAX_SESSIONS_IN_GROUP": client.patch(
            f"/api/v1/sessions/{win(client)['session']}", json={"group": group["id"]}
        ),
        "MAX_SPELLINGS": client.post(f"/api/v1/groups/{group['id']}/merge", json={"spelling": "Anna", "person": "Ana"}),
    }
    assert [name for name, reply in replies.items() if reply.status_code == 400] == [limit]
