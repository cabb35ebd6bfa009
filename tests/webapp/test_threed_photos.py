"""A trick is one photo; a game can be watched; and advice on a card."""

import io
import re
from dataclasses import replace

import pytest

from tests.artscenes import photo_of, table_photo
from tests.rules.threed.dealer import NAMES, TEAMS, steps
from tests.webapp.pages import link, words
from tests.webapp.test_threed_pages import GRID, PLAYERS, entries, start
from threesomes.rules.threed.art import ArtCard, Grid
from threesomes.rules.threed.game import THREED
from threesomes.rules.threed.tricks import Laid, TrickCard
from threesomes.webapp.games.threed.sightings import Sighting

SETUP = [{"grid": GRID, "art_set": "built-in", "first_side": "bottom", "empty_side": "top"}, {"pile_top": "B2"}]
TRICK = (
    Laid(TrickCard("red", 3), "bottom", 0),
    Laid(TrickCard("red", 9), "left", 3),
    Laid(TrickCard("blue", 2), "right", 3),
)
"""Bo takes B3, at the bottom left, and has two moves."""
TOP, NEXT_TOP = ArtCard("B", 2), ArtCard("H", 3)
SLID = GRID.replace("B3C3", "C3B2")
TOO_FAR = GRID.replace("B3C3D3I3", "C3D3I3B2")


@pytest.fixture
def game(client):
    return start(client, *SETUP, players=["Ana", "Bo", "Cy"], way="refereed")


def send(client, url, photo, **fields):
    return client.post(url, data={"photo": (io.BytesIO(photo), "table.jpg"), **fields}, follow_redirects=True)


def show(client, game, *table, **scene):
    return send(client, f"{game}/threed/table", table_photo(*table, **scene))


def watch(client, game, photo, memory=""):
    return send(client, f"{game}/threed/watch/frame", photo, seconds=1, unrest=1, memory=memory).json


def watch_twice(client, game, photo):
    return watch(client, game, photo, watch(client, game, photo)["memory"])


def said(client, game):
    return re.findall(r"<li data-say=.*?>(.*?)</li>", client.get(f"{game}/threed/watch").text)


def test_one_photo_records_a_trick_and_one_undo_takes_it_back(client, game):
    for _ in range(2):
        assert "Bo takes the moon 3 and has 2 moves." in words(show(client, game, GRID, TRICK, TOP, side=1))
    assert [entry["card"]["rank"] for entry in entries(client, game)[2:]] == [3, 9, 2]
    client.post(f"{game}/undo")
    assert len(entries(client, game)) == 2
    client.post(f"{game}/redo")
    assert len(entries(client, game)) == 5


def test_the_next_photo_gives_the_slide_the_refill_the_new_top_and_the_next_card(client, game):
    show(client, game, GRID, TRICK, TOP)
    show(client, game, SLID, [Laid(TrickCard("green", 1), "right", 0)], NEXT_TOP)
    slide, top, card = entries(client, game)[5:]
    assert (slide["slides"], slide["refill"], top["pile_top"], card["player"]) == ([[3, 1]], "pile", "H3", "Cy")


def test_a_slide_of_too_many_moves_is_recorded_only_if_the_players_say_so(client, game):
    show(client, game, GRID, TRICK, TOP)
    asked = show(client, game, TOO_FAR, (), NEXT_TOP)
    assert ("more than the 2 moves allowed" in asked.text, len(entries(client, game))) == (True, 5)
    client.post(asked.request.path, data={"insist": "yes"})
    assert entries(client, game)[5]["grid"] == Grid.parse(TOO_FAR).to_rows()


def test_a_covered_card_is_asked_about_and_the_answer_finishes_the_photo(client, game):
    asked = show(client, game, GRID, TRICK, TOP, hidden=[5, 6])
    assert "at each “?”" in asked.text
    client.post(asked.request.path, data={"place": re.findall(r"\w\d", GRID)})
    assert len(entries(client, game)) == 5


def test_a_question_about_an_old_photo_changes_nothing(client, game):
    asked = show(client, game, GRID, TRICK, TOP, hidden=[5, 6])
    client.post(f"/api/v1{game}/entries", json={"card": {"suit": "red", "rank": 1}, "lane": 2})
    late = client.post(asked.request.path, data={"place": re.findall(r"\w\d", GRID)}, follow_redirects=True)
    assert ("has moved on" in late.text, len(entries(client, game))) == (True, 3)


def test_an_unsure_trick_card_waits_for_its_name():
    red, purple = TrickCard("red", 3), TrickCard("purple", 3)
    unsure = Sighting([], unsure_laid=[(TRICK[0], [red, purple])])
    assert not unsure.is_sure
    assert unsure.with_answer(purple).laid == [replace(TRICK[0], card=purple)]
    assert (unsure.with_answer(None).is_sure, unsure.with_answer(None).laid) == (True, [])


def test_a_light_game_whose_sides_are_unknown_asks_for_the_winner(client):
    game = start(client, {"grid": GRID, "art_set": "built-in"}, SETUP[1], players=PLAYERS[:3])
    asked = show(client, game, SLID, (), NEXT_TOP)
    assert "Who took the moon 3" in asked.text
    client.post(asked.request.path, data={"winner": "2", "rank": "8"})
    assert client.get(f"/api/v1{game}").json["totals"]["Cy"] == 1


def test_the_setup_photo_gives_the_piles_top_too(client):
    game = start(client)
    editor = send(client, f"{game}/threed/photo", table_photo(GRID, (), TOP), art_set="built-in").request.url
    client.post(editor, data={"sort": "grid", "place": re.findall(r"\w\d", GRID)})
    assert entries(client, game)[1]["pile_top"] == "B2"


def test_the_adviser_gives_the_winner_its_moves_and_the_slide_from_one_photo(client):
    plan = send(client, "/threed/adviser", table_photo(GRID, TRICK, TOP, side=2), art_set="built-in")
    assert plan.request.path == "/threed/adviser/plan"
    assert "The red 9 wins the trick, and has 2 moves." in words(plan)


def test_watching_records_what_two_frames_show_and_says_it(client, game):
    photo = table_photo(GRID, TRICK, TOP)
    first = watch(client, game, photo)
    assert (len(entries(client, game)), first["again"] < 1) == (2, True)
    watch(client, game, photo, first["memory"])
    assert said(client, game) == ["Bo takes the moon 3 and has 2 moves."]


@pytest.mark.parametrize(
    ("grid", "fault"), [(TOO_FAR, "more than the 2 moves"), (SLID.replace("B2", "G2"), "cannot be the refill")]
)
def test_watching_notices_a_bad_slide_and_records_it_only_when_told(client, game, grid, fault):
    show(client, game, GRID, TRICK, TOP)
    reply = watch_twice(client, game, table_photo(grid))
    assert (fault in reply["question"]["text"], len(entries(client, game))) == (True, 5)
    client.post(f"{game}/threed/watch/answer", data={"insist": "yes", "seconds": 2, "memory": reply["memory"]})
    assert entries(client, game)[5]["grid"] == Grid.parse(grid).to_rows()


def test_watching_asks_before_it_records_again_what_was_undone(client, game):
    photo = table_photo(GRID, TRICK, TOP)
    watch_twice(client, game, photo)
    client.post(f"{game}/undo")
    assert "Bo takes the moon 3" in watch_twice(client, game, photo)["question"]["html"]
    assert len(entries(client, game)) == 2


def test_a_whole_game_is_followed_by_one_photo_a_trick_and_its_threed_is_announced(client):
    played = min((list(steps(TEAMS, seed)) for seed in range(12)), key=len)
    setup = {"grid": str(played[0][0].grid), "art_set": "built-in"}
    game = start(client, setup, THREED.write(played[0][2], NAMES), players=list(NAMES.values()), way="refereed")
    for _before, _hand, _move, state in played[1:]:
        if state.step in ("slide", "over"):
            send(client, f"{game}/threed/table", photo_of(state))
    assert client.get(f"/api/v1{game}").json["winners"] == [NAMES[seat] for seat in state.team_of(state.trick.winner)]
    assert "has made a Threed" in said(client, game)[-1]


def test_the_table_shows_what_the_next_card_can_win(client, game):
    show(client, game, GRID, TRICK[:2], TOP)
    table = words(client.get(game))
    assert "[moon 3] Row 4 makes a trick." in table
    assert "wins the game by taking:" in table


def test_a_hand_gets_advice_and_stays_on_its_own_phone(app, client, game):
    address = link(client.get(game), "Advice")
    advice = client.post(address, data={"card": ["red 3", "green 7"]}, follow_redirects=True)
    assert advice.text.count("Play it") == 3
    assert "Play it" not in app.test_client().get(address).text
    assert len(entries(client, game)) == 2


def test_each_entry_that_the_api_advises_can_be_posted(client, game):
    hand = {"hand": [{"suit": "red", "rank": 3}, {"suit": "green", "rank": 7}]}
    assert client.post(f"/api/v1{game}/advice").json["code"] == "hand_needed"
    advice = client.post(f"/api/v1{game}/advice", json=hand).json["advice"]
    assert client.get(f"/api/v1{game}").json["version"] == 2
    for suggestion in advice:
        assert client.post(f"/api/v1{game}/entries", json=suggestion["entry"]).status_code == 200
        client.post(f"/api/v1{game}/undo")
    assert len(advice) == 3
