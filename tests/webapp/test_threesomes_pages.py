import re
from functools import partial

import pytest

from tests.webapp.pages import words
from tests.webapp.turns import FIRST, SECOND, Phone, sit_down
from threesomes.rules.cards import BY_CODE
from threesomes.webapp.photos import jobs


@pytest.fixture
def start(client):
    return partial(sit_down, client)


def test_the_table_follows_the_pack_and_the_next_cards_show_the_scrap(start):
    phone = start()
    assert "45 cards in the pack" in words(phone.play(FIRST))
    phone.play(SECOND)
    assert "Scrapped: three of hearts, six of hearts, nine of hearts." in words(phone.get("/history"))


def test_the_recogniser_is_told_what_cannot_be_on_the_table(start, monkeypatch):
    phone, told = start(), {}
    phone.play(FIRST)
    phone.play(SECOND)
    read = jobs.reading
    monkeypatch.setattr(jobs, "reading", lambda photo, **hints: told.update(hints) or read(photo, **hints))
    page = phone.photograph("5C 5S KS KD 3H 7C JD")
    assert {str(card) for card in BY_CODE.values() if card not in told["possible"]} == {"3H", "6H", "9H", "JOKER"}
    assert "The three of hearts was scrapped earlier" in words(page)
    phone.confirm(page)
    assert "3H" in phone.game["entries"][-1]["cards"]


def test_the_photo_goes_with_its_turn(start):
    phone = start()
    page = phone.photograph(FIRST)
    photo = page.text.partition('<image href="')[2].partition('"')[0]
    assert phone.client.get(photo).status_code == 200
    phone.confirm(page)
    assert phone.client.get(photo).status_code == 404


def test_cards_that_the_game_has_passed_by_stay_with_their_player(start):
    phone = start()
    phone.photograph(FIRST)
    phone.client.post(f"/api/v1/games/{phone.id}/entries", json={"points": 2})
    assert "not scored yet" in words(phone.get())
    page = phone.get("/threesomes/turn")
    assert "8 points for Ana" in words(page)
    assert "8 points for Bo" in words(phone.post("turn/step", player="Bo"))


def test_the_same_cards_twice_are_questioned(start):
    phone = start()
    phone.play(FIRST)
    page = phone.post("cards?all=1", cards=FIRST)
    assert "same photo twice" in words(page)
    assert re.findall(r'<button class="primary"[^>]*>([^<]*)', page.text)[0] == "Throw them away"


def test_after_a_turn_that_was_not_recorded_the_table_says_whose_turn_it_is(start):
    phone = start()
    phone.play(FIRST)
    assert "may have been missed" in words(phone.post("cards?all=1", cards="4D KS KD KC 2C 9S JD"))
    phone.confirm(phone.post("missed", player="Ana"))
    assert [entry["player"] for entry in phone.game["entries"]] == ["Ana", "Bo", "Ana"]


@pytest.mark.parametrize(
    ("scrap", "new", "cause"),
    [
        ("3H 6H", "KS KD 2C", "three cards that were scrapped"),
        ("3H 6H 9H", "KS KD", "2 cards"),
        ("3H 6H 9H", "KS KD 4D", "four of diamonds stayed"),
        ("AS 6H 9H", "KS KD 2C", "Another phone"),
    ],
)
def test_a_wrong_turn_by_hand_is_named_and_kept(start, scrap, new, cause):
    phone = start()
    phone.play(FIRST)
    page = phone.post("cards", scrap=scrap.split(), new=new)
    assert page.status_code == 422
    assert cause in words(page)
    assert f'value="{new}"' in page.text


def test_a_repeated_confirmation_counts_once(start):
    phone = start()
    page = phone.post("cards", cards=FIRST)
    replies = [phone.confirm(page), phone.confirm(page)]
    assert all("Ana scored 8" in words(reply) and "notice warning" not in reply.text for reply in replies)
    assert phone.game["totals"] == {"Ana": 8, "Bo": 0}


def test_the_later_of_two_phones_is_told_and_keeps_its_cards(app, start):
    phone = start()
    other = Phone(app.test_client(), phone.id)
    page = other.post("cards", cards=SECOND)
    phone.play(FIRST)
    refused = other.confirm(page)
    assert refused.status_code == 409
    assert "Another phone got in first" in words(refused)
    assert "The game has changed" in words(other.get("/threesomes/turn"))
    other.confirm(other.post("turn/step", player="Bo"))
    assert [entry["player"] for entry in phone.game["entries"]] == ["Ana", "Bo"]


def test_the_table_offers_an_unfinished_turn_until_someone_scores_it(app, start):
    phone = start()
    phone.post("cards", cards=FIRST)
    assert "not scored yet" in words(phone.get())
    Phone(app.test_client(), phone.id).play(FIRST)
    assert "not scored yet" not in words(phone.get())


def test_spotting_hides_the_answers_then_shows_what_was_missed(start):
    phone = start(way="spot")
    hidden = words(phone.post("cards", cards=FIRST))
    assert not any(answer in hidden for answer in ("8 points", "Runs", "scrap", "Missed"))
    assert "A run: 1 point" in phone.claim("3H 4D 5C")
    assert "Already claimed" in phone.claim("5C 3H 4D")
    assert "Only two are fives" in phone.claim("5C 5S 9H")
    page = phone.post("turn/step", reveal="1")
    assert "Missed: 7" in words(page)
    assert "Missed: 7" in phone.claim("3H 6H 8H")
    phone.confirm(page)
    assert phone.game["totals"] == {"Ana": 1, "Bo": 0}


def test_answers_that_were_shown_cannot_be_claimed_by_undoing_or_entering_the_cards_again(start):
    phone = start(way="spot")
    phone.post("cards", cards=FIRST)
    assert "the spotting is over" in words(phone.tap(phone.post("turn/step", reveal="1"), "/undo"))
    assert "0 points for Ana" in phone.claim("3H 4D 5C")
    phone.post("turn/step", drop="1")
    phone.post("cards", cards=FIRST)
    assert "0 points for Ana" in phone.claim("3H 4D 5C")
    phone.confirm(phone.get("/threesomes/turn"))
    assert "Done spotting" in words(phone.post("cards?all=1", cards=SECOND))


def test_a_switch_beside_a_name_takes_effect_at_once(start):
    phone = start()
    for switch, said in [
        ({"spotter": "2"}, "Bo spots"),
        ({"spotter": "1"}, "everybody spots"),
        ({"counted": "2"}, "Ana spots"),
    ]:
        phone.tap(phone.get(), "/threesomes/spotters", **switch)
        assert f"From here on {said}" in words(phone.get("/history"))
    assert re.findall(r'role="switch" aria-checked="(\w+)"', phone.get().text) == ["true", "false"]
    assert "Done spotting" in words(phone.post("cards", cards=FIRST))


def test_the_rules_page_owns_up_to_the_published_example_and_the_crib_follows_the_house_rules(start):
    phone = start(suited_run_points=1, target=40)
    rules = words(phone.client.get("/rules/threesomes"))
    assert "[three of hearts] [eight of hearts] [nine of hearts] The published rules list seven" in rules
    page = words(phone.client.get(f"/rules/threesomes?game={phone.id}"))
    assert ("+2 A run in one suit" in rules, "+1 A run in one suit" in page, "First to 40" in page) == (True,) * 3


def test_spotting_nothing_scores_nothing(start):
    phone = start(way="spot")
    phone.post("cards", cards=FIRST)
    phone.confirm(phone.post("turn/step", reveal="1"))
    assert (len(phone.game["entries"]), phone.game["totals"]["Ana"]) == (1, 0)


def test_advice_can_be_switched_off(start):
    phone = start(advice=False)
    turn = phone.post("cards", cards=FIRST)
    pages = [turn, phone.confirm(turn), phone.get("/threesomes/cards"), phone.play(SECOND), phone.get("/history")]
    assert not any(word in words(page).lower() for page in pages for word in ("best", "advi", "leaves"))


def test_near_the_end_the_advice_gives_the_next_players_chance(start):
    phone = start(target=12)
    phone.client.post(f"/api/v1/games/{phone.id}/entries", json={"player": "Bo", "points": 9})
    assert "Leaves Bo the least chance" in words(phone.post("cards", cards=FIRST))
