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


def test_the_next_cards_show_the_scrap_and_its_grade_is_shown_only_when_asked(start):
    phone = start()
    assert "45 cards in the pack" in words(phone.play(FIRST))
    table = phone.play(SECOND)
    assert "Ana’s scrap compare? The best scrap. [three of hearts] [six of hearts] [nine of hearts]" in words(table)
    assert "The best scrap." in words(phone.get("/history/1"))
    for page in (table, phone.get("/history"), phone.get("/history/1")):
        assert "best scrap." not in re.sub(r'<details class="fold">.*?</details>', "", page.text, flags=re.S)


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
    assert "same photo twice" in words(phone.post("cards?all=1", cards=FIRST))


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
    assert "Yes, a run: 1 point." in phone.claim("3H 4D 5C")
    assert "already been claimed" in phone.claim("5C 3H 4D")
    assert "only two share a rank" in phone.claim("5C 5S 9H")
    page = phone.post("turn/step", reveal="1")
    assert "Missed: 7 points" in words(page)
    assert "Missed: 7 points" in phone.claim("3H 6H 8H")
    phone.confirm(page)
    assert phone.game["totals"] == {"Ana": 1, "Bo": 0}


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
