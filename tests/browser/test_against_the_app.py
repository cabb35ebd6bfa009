"""The app takes a seat: with cards that it deals on the screen, and with real ones that it watches."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import settle, tap
from tests.browser.journeys.watching import allow_camera, show
from tests.browser.test_watching import heard
from tests.browser.tour import HAND, Table
from tests.watching.films import LISTEN, frame_of

MOST_TAPS = 120
LEAST_CARD_WIDTH = 80


def deal(phone):
    phone.goto("/")
    tap(phone, "Play the app")
    phone.get_by_role("button", name="Hard").click()
    settle(phone)


def dealt(phone):
    return phone.locator("[name=claim]").evaluate_all("boxes => boxes.map(box => box.value)")


@pytest.mark.slow
def test_two_taps_deal_seven_large_cards_that_a_reload_keeps_and_no_step_of_a_turn_scrolls(new_phone):
    phone = new_phone(height=720)
    deal(phone)
    cards = dealt(phone)
    widths = [card.bounding_box()["width"] for card in phone.locator(".seven .card").all()]
    assert (len(widths), min(widths) >= LEAST_CARD_WIDTH) == (7, True)
    phone.reload()
    assert dealt(phone) == cards
    for _ in range(2):
        turn, bar = phone.locator(".turn").bounding_box(), phone.locator(".actions").bounding_box()
        assert turn["y"] + turn["height"] <= bar["y"] < 720
        phone.locator(".actions .primary").click()
        settle(phone)


@pytest.mark.slow
def test_a_game_on_the_screen_is_played_to_its_end(phone):
    deal(phone)
    for _ in range(MOST_TAPS):
        if phone.get_by_role("button", name="Rematch").count():
            break
        for card in phone.locator(".scrapping label").all()[:3]:
            card.click()
        phone.locator(".actions .primary").click()
        settle(phone)
    expect(phone.get_by_role("heading", name="App wins")).to_be_visible()
    tap(phone, "Review")
    expect(phone.locator("main")).to_contain_text("Missed")


@pytest.mark.slow
def test_with_real_cards_it_says_what_it_found_and_what_to_scrap(phone):
    allow_camera(phone, frame_of(HAND))
    phone.context.add_init_script(LISTEN)
    Table(phone, "threesomes", ["App", "Ann"], "App", opponents=[3, 0], target=9)
    tap(phone, "Watch the table")
    heard(phone, "App found 8 points. Scrap the three of hearts, the six of hearts and the nine of hearts.")
    expect(phone.locator(".watch-turn")).to_contain_text("Scrap the three of hearts")
    show(phone, "KD 4D 5C 5S QS 8H AC")
    heard(phone, "Ann scores 1 point.")
    show(phone, "KD 7S 7D 7C QS 8H AC")
    heard(phone, "App wins!")
