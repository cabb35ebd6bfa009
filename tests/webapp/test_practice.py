"""Practice, and the help on the spotting screen."""

import re

from tests.webapp.pages import link, words
from tests.webapp.turns import FIRST, marked, sit_down
from threesomes.rules.threesomes.practice import LESSONS

DEAL = "/practice/" + FIRST.replace(" ", "-")
HEARTS = "/practice/suits/2H-8H-JH-4S-5C-KD-{}"


def tap(client, path=DEAL, **form):
    return client.post(path, data=form, follow_redirects=True)


def test_each_lesson_deals_anew_and_gives_nothing_away(client):
    for lesson in LESSONS:
        deals = [client.get(f"/practice/{lesson}/new", follow_redirects=True) for _ in range(2)]
        assert len({deal.request.path for deal in deals}) == 2
        assert LESSONS[lesson].task in words(deals[0])
        assert not any(word in words(deals[0]) for word in ("Missed", "to find", "Best"))
    assert client.get("/practice/3H-3H").status_code == 404


def test_a_mistake_is_shown_on_the_card_that_spoils_it(client):
    page = tap(client, HEARTS.format("8S"), claim=["2H", "8H", "8S"])
    assert "Only two are hearts" in words(page)
    assert (marked(page, "spoils"), marked(page, "tried")) == (
        ["eight of spades"],
        ["two of hearts", "eight of hearts"],
    )


def test_three_deals_without_a_fault_lead_on_to_the_next_lesson(client):
    hearts = ["2H", "8H", "JH"]
    tap(client, HEARTS.format("8S"), hint="1")
    assert "[0 of 3 stars]" in words(tap(client, HEARTS.format("8S"), claim=hearts))
    for stars, card in enumerate(("8D", "8C", "2C"), 1):
        for _again in range(2):
            page = tap(client, HEARTS.format(card), claim=hearts)
            assert f"[{stars} of 3 stars]" in words(page)
    assert link(page, "Next: Ranks") == link(client.get("/practice"), "Practise: Ranks")


def test_giving_up_shows_what_was_missed_and_then_a_scrap_is_compared_with_the_best(client):
    assert "A run: 1 point" in words(tap(client, claim=["3H", "4D", "5C"]))
    assert "Already claimed" in words(tap(client, claim=["3H", "4D", "5C"]))
    assert "Missed: 7" in words(tap(client, reveal="1"))
    assert "Missed: 7" in words(tap(client, claim=["3H", "6H", "8H"]))
    compared = words(tap(client, scrap=["4D", "5C", "5S"]))
    assert "Gave away 7.3 points" in compared
    assert "Best scrap [three of hearts] [six of hearts] [nine of hearts] Leaves the next player about 2.1" in compared
    assert "three cards, not 1" in words(tap(client, scrap="4D"))


def test_a_run_in_one_suit_is_listed_once_and_counts_twice(client):
    page = words(tap(client, "/practice/4H-5H-6H-7S-9C-KD-KS", claim=["4H", "5H", "6H"]))
    assert "Claimed [four of hearts] [five of hearts] [six of hearts] ×2 A run, all hearts Hint" in page


def test_hints_come_a_step_at_a_time_and_start_again_after_a_claim(client):
    phone = sit_down(client, way="spot")
    phone.post("cards", cards=FIRST)
    for hint in ("8 more to find", "Look for 4 runs and 4 in one suit", "Try the three of hearts"):
        assert hint in words(phone.post("turn/step", hint="1"))
    assert "Another hint" not in phone.claim("3H 4D 5C")


def test_the_cards_can_be_sorted_and_stay_so_from_deal_to_deal(client):
    def order(page):
        return " ".join(re.findall(r'name="claim" value="(\w+)"', page.text))

    assert order(tap(client, sort="suit")) == "5S 3H 6H 8H 9H 4D 5C"
    tap(client, sort="rank")
    assert order(client.get("/practice/KS-2D-AH-2C-2S-10H-4D", follow_redirects=True)) == "AH 2S 2D 2C 4D 10H KS"
