"""A turn of Threesomes as people play it: on two phones, with slips, corrections and forgotten turns."""

import re
import time

import pytest

from tests.webapp.pages import hidden_fields, link, words
from tests.webapp.turns import FIRST, SECOND, Phone, sit_down

THIRD = "5C 8H KS KD JD 7S AC"


def correct(phone, name, card):
    page = phone.get("/threesomes/turn?change=1")
    return phone.client.post(link(page, f"Change the {name}"), data={"card": card}, follow_redirects=True)


@pytest.mark.parametrize(
    ("choice", "scores"),
    [({"discard": "yes"}, [("Ana", 5)]), ({"replace": "1"}, [("Ana", 1)]), ({"add": "yes"}, [("Ana", 5), ("Ana", 1)])],
)
def test_claims_stay_with_their_player_when_another_phone_enters_the_turn(app, client, choice, scores):
    phone = sit_down(client, way="spot")
    phone.post("cards", cards=FIRST)
    Phone(app.test_client(), phone.id).enter(points=5)
    assert "1 point for Ana" in phone.claim("3H 4D 5C")
    clash = phone.confirm(phone.post("turn/step", reveal="1"))
    assert (clash.status_code, phone.scores) == (409, [("Ana", 5)])
    assert "not scored yet" not in words(phone.tap(clash, "/clash", **choice))
    assert phone.scores == scores


def test_cards_being_tapped_in_stay_with_their_player_too(client):
    phone = sit_down(client)
    form = phone.get("/threesomes/cards").text
    phone.enter(points=5)
    version = re.findall(r'name="version" value="(\d+)"', form)[-1]
    assert "8 points for Ana" in words(phone.post("cards", cards=FIRST, version=version))


def test_a_change_that_takes_no_turn_does_not_stand_in_a_turn_s_way(client):
    phone = sit_down(client)
    phone.post("cards", cards=FIRST)
    phone.enter(adjust={"player": "Bo", "points": 2})
    page = phone.get("/threesomes/turn")
    assert "has changed" not in words(page)
    assert (phone.confirm(page).status_code, phone.scores[-1]) == (200, ("Ana", 8))


def test_undo_and_redo_step_through_the_turn_in_hand_and_leave_the_last_turn_alone(client):
    phone = sit_down(client, way="spot")
    phone.enter(points=3)
    phone.post("cards", cards=FIRST)
    phone.claim("3H 4D 5C")
    page = correct(phone, "nine of hearts", "9D")
    page = phone.post("turn/step", reveal="1")

    def state(text):
        return re.findall(r"\d points? for Bo|nine of \w+|Missed", text)[:2] + ["Missed"] * ("Missed" in text)

    states = [state(words(page))]
    for way in ["/undo"] * 4 + ["/redo"] * 4:
        page = phone.tap(page, way)
        states.append(state(words(page)))
        assert phone.scores == [("Ana", 3)]
    # Answers that have been shown cannot be unseen, so the spotting stays over.
    assert states[:5] == [
        ["1 point for Bo", "nine of diamonds", "Missed"],
        ["1 point for Bo", "nine of diamonds", "Missed"],
        ["1 point for Bo", "nine of hearts", "Missed"],
        ["0 points for Bo", "nine of hearts", "Missed"],
        [],
    ]
    assert states == states[::-1]


def test_cards_that_were_thrown_away_or_replaced_come_back_on_undo(client):
    phone = sit_down(client)
    phone.post("cards", cards=FIRST)
    assert "8 points for Ana" in words(phone.tap(phone.post("turn/step", drop="1"), "/undo"))
    replaced = phone.post("cards", cards="AS 2D 7C 9S JD KH KC")
    assert "replace others that were not scored" in words(replaced)
    assert "8 points for Ana" in words(phone.tap(replaced, "/undo"))


def test_a_photo_with_three_new_cards_scores_the_turn_before_it(client):
    phone = sit_down(client)
    phone.photograph(FIRST)
    phone.photograph(FIRST)
    assert phone.scores == []
    page = phone.photograph(SECOND)
    assert "Ana’s turn was scored first: 8 points" in words(page)
    assert phone.scores == [("Ana", 8)]
    phone.confirm(page)
    assert [player for player, _ in phone.scores] == ["Ana", "Bo"]


def test_a_stray_photo_of_cards_that_have_been_scored_is_not_scored_again_by_the_next(client):
    phone = sit_down(client)
    phone.play(FIRST)
    phone.photograph(FIRST)
    assert "for Bo" in words(phone.photograph(SECOND))
    assert phone.scores == [("Ana", 8)]


def test_a_claim_follows_a_corrected_card_for_as_long_as_it_holds(client):
    phone = sit_down(client, way="spot")
    phone.post("cards", cards=FIRST)
    phone.claim("3H 4D 5C")
    page = correct(phone, "five of clubs", "5D")
    assert "1 point for Ana" in words(page)
    page = correct(phone, "five of diamonds", "KD")
    assert "this claim does not count: [three of hearts] [four of diamonds] [king of diamonds]" in words(page)
    correct(phone, "king of diamonds", "5D")
    assert "2 points for Ana" in phone.claim("4D 5S 6H")
    phone.confirm(phone.post("turn/step", reveal="1"))
    assert phone.game["entries"][0]["claims"] == [["3H", "4D", "5D"], ["4D", "5S", "6H"]]


def edit(phone, **changes):
    """Save the first turn's form as it stands, but for these fields."""
    page = phone.get("/history/1")
    ticked = re.findall(r'name="claims" value="([^"]*)" checked', page.text)
    phone.tap(page, "/history/1", **{"player": "Ana", "cards": FIRST, "claims": ticked} | changes)
    return phone.scores[0][1]


def test_in_the_history_claims_outlast_typed_points_and_follow_a_corrected_card(client):
    phone = sit_down(client, way="spot")
    phone.enter(cards=FIRST, claims=["3H 4D 5C"])
    assert [edit(phone, points="4"), edit(phone, points=""), edit(phone, cards=FIRST.replace("5C", "5D"))] == [4, 1, 1]


def test_a_turn_that_was_missed_is_added_from_the_turn_that_shows_it(client):
    phone = sit_down(client)
    phone.play(FIRST)
    page = phone.post("cards?all=1", cards="5C KS KD JD 7S AC 2H")
    assert "whose turn is it now?" in words(page)
    page = phone.confirm(phone.tap(page, "/threesomes/missed", player="Ana"))
    assert "39 cards in the pack" in words(page)
    assert "Turn 2 has nothing for Bo" in words(page)
    assert [player for player, _ in phone.scores] == ["Ana", "Bo", "Ana"]


def test_a_missed_turn_can_be_inserted_with_its_cards(client):
    phone = sit_down(client)
    phone.enter(cards=FIRST)
    phone.enter(cards=THIRD, player="Ana")
    phone.tap(phone.get("/history/2/insert"), "/history/2/insert", player="Bo", cards=SECOND)
    assert [entry["notes"] for entry in phone.game["entries"]] == [[], [], []]
    assert "39 cards in the pack" in words(phone.get())


def test_we_reshuffled_sets_the_count_of_the_pack_right(client):
    phone = sit_down(client)
    phone.enter(cards=FIRST)
    phone.enter(cards=SECOND)
    page = phone.post("cards?all=1", cards="5C 8H KS KD 3H 7S AC")
    assert "was scrapped earlier" in words(page)
    page = phone.tap(page, "/threesomes/reshuffle")
    assert not re.search("scrapped earlier|has changed", words(page))
    assert "45 cards in the pack" in words(phone.confirm(page))


def test_the_last_round_is_announced_and_the_advice_guards_the_lead(client):
    phone = sit_down(client, finish_round=True)
    phone.enter(points=24)
    phone.enter(points=24)
    page = phone.post("cards", cards=FIRST)
    assert "the 8 points they need to draw level" in words(page)
    assert "The last round: the lead is 32" in words(phone.confirm(page))


def test_once_time_is_up_the_turn_finishes_the_game_and_advises_no_scrap(client, monkeypatch):
    phone = sit_down(client, time_limit=1)
    assert "Next player" in words(phone.post("cards", cards=FIRST))
    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    page = words(phone.get("/threesomes/turn"))
    assert ("Finish the game" in page, "Best scrap" in page) == (True, False)


def test_a_label_on_the_photo_leads_to_its_card(client):
    page = sit_down(client).photograph(FIRST)
    photo = re.search(r'<svg class="marked-photo".*?</svg>', page.text, re.S)[0]
    assert len(set(re.findall(r'<a href="([^"]*/cards/[^"]*)"', photo))) == 7


def test_a_turn_is_played_under_the_rules_that_hold_by_then(client):
    phone = sit_down(client)
    phone.play(FIRST)
    phone.enter(options={"way": "mixed", "advice": False})
    phone.tap(phone.get(), "/threesomes/spotters", spotter="2")
    assert "Done spotting" in words(phone.post("cards?all=1", cards=SECOND))
    phone.confirm(phone.post("turn/step", reveal="1"))
    page = phone.post("cards?all=1", cards=THIRD)
    assert ("Next player" in words(page), "Best scrap" in words(page)) == (True, False)
    assert phone.scores == [("Ana", 8), ("Bo", 0)]
    assert "spotted" not in hidden_fields(page, "/threesomes/turn")
