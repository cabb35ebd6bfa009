"""The app in a seat: with a real pack, and dealing on the screen."""

import re

import pytest

from tests.webapp.pages import hidden_fields, words
from tests.webapp.turns import FIRST, Phone, marked, sit_down
from threesomes.rules.parsing import codes, parse_cards
from threesomes.rules.threesomes.scoring import find_threesomes


def phone_at(client, page):
    return Phone(client, page.request.path.split("/")[2])


def dealt(page):
    return re.findall(r'name="(?:claim|scrap)" value="(\w+)"', page.text)


def step(phone, **form):
    return phone.post(f"dealt/{len(phone.game['entries'])}", **form)


def with_something_to_spot(client, **options):
    """A game whose first deal holds at least two threesomes, and those."""
    while True:
        phone = sit_down(client, deal="screen", way="spot", **options)
        found = {frozenset(one.cards) for one in find_threesomes(parse_cards(dealt(phone.get())))}
        if len(found) > 1:
            return phone, [codes(three) for three in found]


def test_a_game_is_dealt_from_one_form_which_a_second_tap_does_not_double(client):
    form = hidden_fields(client.get("/play"), "/play") | {"strength": "2", "player": "app"}
    first, second = (client.post("/play", data=form, follow_redirects=True) for _ in range(2))
    assert (first.request.path, len(dealt(first))) == (second.request.path, 7)
    game = phone_at(client, first).game
    assert (list(game["totals"]), game["options"]["opponents"]) == (["app", "App 2"], [0, 2])
    assert client.post("/play", data={"strength": "9"}).status_code == 400
    assert client.post("/play", data={"strength": "1", "player": "x" * 99}).status_code == 422


def test_a_turn_is_spotted_scrapped_and_answered_and_undo_deals_the_same(client):
    phone, threesomes = with_something_to_spot(client, opponents=[0, 1], target=100)
    cards = dealt(phone.get())
    assert len(marked(step(phone, claim=threesomes[0]), "lit")) == 3
    page = step(phone, reveal="1")
    assert "three cards, not 2" in words(phone.tap(page, "/threesomes/dealt", scrap=cards[:2]))
    apps = phone.tap(page, "/threesomes/dealt", scrap=cards[:3])
    assert len(marked(apps, "scrap")) == 3
    phone.tap(page, "/threesomes/dealt", scrap=cards[:3])
    mine = phone.tap(apps, "/threesomes/dealt")
    assert [player for player, _ in phone.scores] == ["Ana", "Bo"]
    assert next(len(entry["claims"]) for entry in phone.game["entries"]) == 1

    again = phone.tap(mine, "/undo")
    assert marked(again, "scrap") == marked(apps, "scrap")
    assert dealt(phone.tap(again, "/threesomes/dealt")) == dealt(mine)


def test_answers_that_were_shown_cannot_be_claimed_after_any_undo(client):
    phone, threesomes = with_something_to_spot(client, target=100)
    step(phone, claim=threesomes[0])
    page = phone.tap(step(phone, reveal="1"), "/undo")
    page = phone.tap(phone.tap(page, "/threesomes/dealt", scrap=dealt(page)[:3]), "/undo")
    page = step(phone, claim=threesomes[1])
    phone.tap(page, "/threesomes/dealt", scrap=dealt(page)[:3])
    assert [set(claim) for claim in phone.game["entries"][0]["claims"]] == [set(threesomes[0])]


def test_a_claim_from_a_page_of_an_earlier_turn_is_not_taken(client):
    phone, _ = with_something_to_spot(client, target=100)
    phone.enter(cards=dealt(phone.get()), points=0, scrap=dealt(phone.get())[:3])
    assert "Done spotting" in words(phone.post("dealt/0", reveal="1"))


def test_a_script_plays_a_dealt_game_to_the_end_by_the_advice(client):
    phone = sit_down(client, deal="screen", opponents=[0, 3], target=15)
    while not phone.game["finished"]:
        phone.enter(**client.post(f"/api/v1/games/{phone.id}/advice", json={}).json["advice"][0]["entry"])
    assert not any(entry["notes"] for entry in phone.game["entries"])
    assert max(phone.game["totals"].values()) >= 15


def test_with_a_real_pack_the_app_says_what_it_found_and_which_three_to_scrap(client):
    phone = sit_down(client, opponents=[3, 0], way="spot", advice=False)
    page = phone.post("cards", cards=FIRST)
    assert "Ana found 8 points. Scrap the three of hearts, the six of hearts and the nine of hearts." in words(page)
    assert marked(phone.confirm(page), "scrap") == ["three of hearts", "six of hearts", "nine of hearts"]
    assert (phone.scores, phone.game["entries"][0]["scrap"]) == ([("Ana", 8)], ["3H", "6H", "9H"])


@pytest.mark.parametrize(
    ("roles", "totals", "options"),
    [
        (["counted", "spots", "spots", "app2"], {"Ana": 0, "Bo": 5, "App": 0}, ("mixed", [2], [0, 0, 2])),
        (["spots", "counted", "spots", "counted"], {"Ana": 0, "Bo": 5}, ("spot", [], [])),
    ],
)
def test_the_new_game_form_gives_each_row_its_own_choices_whatever_rows_are_blank(client, roles, totals, options):
    form = {"player": ["Ana", "", "Bo", ""], "role": roles, "head_start": ["0", "10", "5", "0"]}
    game = phone_at(client, client.post("/new/threesomes", data=form, follow_redirects=True)).game
    assert game["totals"] == totals
    assert tuple(game["options"][name] for name in ("way", "spotters", "opponents")) == options
