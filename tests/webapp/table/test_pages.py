"""The shared pages as plain forms, with no JavaScript."""

import random
import re

import pytest

from tests.rules.random_play import random_change, random_game, random_move
from tests.webapp.tables import enter, fetch, hidden, start, words
from threesomes.rules.games import GAMES
from threesomes.webapp import storage
from threesomes.webapp.storage.games import new_id


def new_game(client, kind="threesomes", **form):
    reply = client.post(f"/new/{kind}", data={"player": ["Ana", "Bo", "Cy"], **form})
    assert reply.status_code == 303, words(reply)
    return client.get(f"/api/v1{reply.location}").json


def send(client, game, route, **form):
    return client.post(f"/games/{game['id']}/{route}", data=form, follow_redirects=True)


def test_who_starts_is_drawn_by_lot_unless_chosen(client):
    assert len({new_game(client)["to_play"] for _ in range(20)}) > 1
    game = new_game(client, player=["Ana", " ", "Bo"], starter="2")
    assert (game["players"], game["to_play"]) == (["Ana", "Bo"], "Bo")


def test_the_form_gives_a_target_or_a_time_limit_and_house_rules(client):
    game = new_game(client, goal="time_limit", target="25", time_limit="10", finish_round=["no", "yes"], advice="no")
    assert [game["options"][name] for name in ("target", "time_limit", "finish_round", "advice")] == [
        None,
        10,
        True,
        False,
    ]
    assert re.search(r'data-countdown="(59\d|600)"', client.get(f"/games/{game['id']}").text)


def test_without_javascript_untouched_rules_follow_a_new_preset(client):
    options = new_game(client, "kerala", preset="yaniv", shown_preset="kerala", call_limit="9", jokers="1")["options"]
    assert (options["call_limit"], options["jokers"]) == (7, 1)


def test_a_refused_form_comes_back_with_its_input(client):
    reply = client.post("/new/threesomes", data={"player": ["<Ana>", "<ana>"], "target": "40"})
    assert (reply.status_code, "Two players are called <Ana>" in words(reply)) == (422, True)
    assert 'value="&lt;ana&gt;"' in reply.text
    assert 'value="40"' in reply.text


def test_names_and_the_session_are_remembered_and_a_double_tap_starts_one_game(client):
    first = new_game(client, key="once")
    assert new_game(client, key="once")["id"] == first["id"]
    form = client.get("/new/president")
    assert re.findall(r'name="player"[^>]* value="(.*?)"', form.text) == ["Ana", "Bo", "Cy", ""]
    assert new_game(client, "president", session=hidden(form, "session"), carry_on="yes")["session"] == first["session"]
    assert new_game(client, "president", session=hidden(form, "session"))["session"] != first["session"]


def test_a_browser_lists_only_the_sessions_it_started_or_joined(app, client):
    game, stranger = new_game(client), app.test_client()
    assert "Ana 0 · Bo 0 · Cy 0 Resume" in words(client.get("/"))
    assert all("Ana" not in stranger.get(path).text for path in ("/", "/sessions", "/new/threesomes"))
    link = re.search(
        r'id="link"[^>]* value="http://[^/]+(.*?)"', client.get(f"/sessions/{game['session']}/share").text
    )[1]
    assert stranger.get(link).location == f"/games/{game['id']}"
    assert "Resume" in words(stranger.get("/"))


def test_half_entered_input_survives_a_reload_but_not_its_own_recording(client):
    game = start(client)
    table = f"/games/{game['id']}"
    form = {"points": "17", "key": "k", "version": "0", "step": table}
    client.post(f"/drafts?scope={game['id']}", data=form)
    assert 'value="17"' in client.get(table).text
    enter(client, game, 1)
    assert "moved on since you began" in words(client.get(table))
    send(client, game, "entries", **form | {"version": "1"})
    client.post(f"/drafts?scope={game['id']}", data=form)  # A save that was overtaken by its own form.
    assert 'value="17"' not in client.get(table).text


def test_undo_says_what_it_took_back_and_never_takes_another_phones_turn_unseen(client):
    game = enter(client, start(client), 3, 4)
    assert "Nothing was undone" in words(send(client, game, "undo", version="1"))
    assert re.search(r"Undone: Bo .*4", words(send(client, game, "undo", version="2", key="k")))
    send(client, game, "undo", version="2", key="k")
    assert fetch(client, game)["totals"] == {"Ana": 3, "Bo": 0}


def test_adjust_rename_join_leave_and_end(client):
    game = start(client)
    send(client, game, "players/adjust", player="Bo", sign="-", points="2", reason="miscount")
    send(client, game, "history/1", player="Bo", sign="+", points="5")
    send(client, game, "players/rename", renamed="Bo", name="Bob")
    refused = send(client, game, "players/join", newcomer="bob")
    assert (refused.status_code, 'value="bob"' in refused.text) == (422, True)
    send(client, game, "players/join", newcomer="Cy")
    send(client, game, "players/leave", leaver="Ana")
    assert "Bob wins" in words(send(client, game, "end"))
    assert (fetch(client, game)["totals"], fetch(client, game)["left"]) == ({"Ana": 0, "Bob": 5, "Cy": 0}, ["Ana"])


def test_the_history_greys_what_an_edit_leaves_without_effect(client):
    game = enter(client, start(client), 3, 4)
    history = words(send(client, game, "history/1", points="30"))
    assert "That ends the game" in history
    assert "Does not count. The game was over by then." in history
    assert "The game is open again" in words(send(client, game, "history/1/delete"))
    assert client.get(f"/games/{game['id']}/history/1").status_code == 404


def test_a_revived_players_missing_hand_is_flagged_on_the_table(client):
    game = start(client, "kerala", ["Ana", "Bo", "Cy"])
    hands = {"Ana": 1, "Bo": 9}
    enter(client, game, *[{"caller": "Ana", "hands": hands | {"Cy": 40}}] * 3, {"caller": "Ana", "hands": hands})
    client.delete(f"/api/v1/games/{game['id']}/entries/1")
    assert "Hand 3 has nothing for Cy. Nobody wins until that is settled. Enter it" in words(
        client.get(f"/games/{game['id']}")
    )


def test_two_phones_asking_for_a_rematch_get_one_game_and_the_next_player_starts(app, client):
    game = enter(client, start(client, target=5), 5)
    places = {phone.post(f"/games/{game['id']}/rematch").location for phone in (client, app.test_client())}
    [again] = [client.get(f"/api/v1{place}").json for place in places]
    assert (again["session"], again["options"], again["to_play"]) == (game["session"], game["options"], "Bo")
    assert "On to the next game" in words(client.get(f"/games/{game['id']}"))


def test_a_poll_is_empty_until_the_game_or_its_session_changes(client):
    game = start(client)

    def stamp(path):
        return {"Threesomes-Seen": re.search(r'data-seen="([^"]*)"', client.get(path).text)[1]}

    for change in (lambda: enter(client, game, 3), lambda: start(client, session=game["session"])):
        seen = {path: stamp(path) for path in (f"/games/{game['id']}", f"/sessions/{game['session']}")}
        assert [client.get(path, headers=seen[path]).status_code for path in seen] == [204, 204]
        change()
        assert [client.get(path, headers=seen[path]).status_code for path in seen] == [200, 200]


def test_delete_asks_first(client):
    game = new_game(client)
    assert "from the bin for 30 days" in words(client.get(f"/games/{game['id']}/delete"))
    assert "Resume" in words(client.get("/"))
    assert "Ana" not in words(send(client, game, "delete"))
    assert client.get(f"/sessions/{game['session']}").status_code == 404


def test_a_long_history_comes_a_page_at_a_time(app, client):
    game = random_game(random.Random(0), "threesomes", new_id())
    for _ in range(60):
        game = game.add({"adjust": {"player": "Ana", "points": 1}}).add({"adjust": {"player": "Ana", "points": -1}})
    with app.app_context():
        storage.game_store().create([game])
    url = f"/games/{game.id}/history"
    assert [len(re.findall(rf"{url}/\d+", client.get(url + more).text)) for more in ("", "?before=21")] == [100, 20]


@pytest.mark.parametrize("kind", GAMES)
def test_every_shared_page_draws_any_state_of_any_game_and_names_stay_text(app, client, kind):
    assert client.get(f"/new/{kind}").status_code == 200
    for seed in range(4):
        rng = random.Random(seed)
        game = random_game(rng, kind, new_id()).rename("Ana", "<i>Ana")
        for _ in range(12):
            game = random_change(rng, game)
        while seed == 0 and not game.finished:
            game = random_move(rng, game)
        with app.app_context():
            storage.game_store().create([game])
        edits = [f"/history/{row.id}" for row in game.rows[:6]] + [
            f"/history/{row.id}/insert" for row in game.rows[-2:]
        ]
        for path in ("", "/history", "/players", "/house-rules", "/poll", *edits):
            reply = client.get(f"/games/{game.id}{path}", follow_redirects=True)
            assert (reply.status_code, "<i>Ana" in reply.text) == (200, False), path
