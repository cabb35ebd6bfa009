"""Practice, and the help on the spotting screen."""

import re

from tests.webapp.pages import words
from tests.webapp.turns import FIRST, sit_down

DEAL = "/practice/" + FIRST.replace(" ", "-")


def tap(client, path=DEAL, **form):
    return words(client.post(path, data=form, follow_redirects=True))


def test_each_deal_is_new_and_gives_nothing_away(client):
    deals = [client.get("/practice", follow_redirects=True) for _ in range(3)]
    assert len({deal.request.path for deal in deals}) == 3
    assert not any(word in words(deals[0]) for word in ("Missed", "to find", "scrap"))
    assert client.get("/practice/3H-3H").status_code == 404


def test_the_best_is_kept_from_deal_to_deal_and_never_falls(client):
    assert "Yes, a run" in tap(client, claim=["3H", "4D", "5C"])
    assert "already been claimed" in tap(client, claim=["3H", "4D", "5C"])
    assert "1 point Of 8. A new personal best!" in tap(client, reveal="1")
    assert "1 point Of 8" in tap(client, claim=["3H", "6H", "8H"])
    assert "Your best in one deal: 1." in tap(client, "/practice/AH-2H-3H-4H-5H-6H-7H", reveal="1")


def test_afterwards_each_miss_is_explained_and_a_scrap_is_compared_when_one_is_chosen(client):
    page = tap(client, reveal="1")
    assert "[three of hearts] [four of diamonds] [five of spades] A run: three, four, five" in page
    assert "best of 35" not in page
    compared = words(client.get(DEAL, query_string={"scrap": ["4D", "5C", "5S"]}))
    assert "35th best of 35" in compared
    assert "The best: [three of hearts] [six of hearts] [nine of hearts]" in compared
    assert "three cards, not 1" in words(client.get(DEAL, query_string={"scrap": "4D"}))


def test_hints_come_a_step_at_a_time_and_start_again_after_a_claim(client):
    phone = sit_down(client, way="spot")
    phone.post("cards", cards=FIRST)
    steps = ["8 threesomes still to find.", "Look for 4 runs and 4 in one suit.", "this card: [three of hearts]"]
    for taken in (1, 2, 3):
        page = words(phone.post("turn/step", hint="1"))
        assert [step in page for step in steps] == [True] * taken + [False] * (3 - taken)
    assert "to find" not in phone.claim("3H 4D 5C")


def test_the_cards_can_be_sorted_and_stay_so_from_deal_to_deal(client):
    def order(page):
        return " ".join(re.findall(r'name="claim" value="(\w+)"', page.text))

    assert order(client.post(DEAL, data={"sort": "suit"}, follow_redirects=True)) == "5S 3H 6H 8H 9H 4D 5C"
    client.post(DEAL, data={"sort": "rank"})
    assert order(client.get("/practice/KS-2D-AH-9C-2S-10H-4D")) == "AH 2S 2D 4D 9C 10H KS"
