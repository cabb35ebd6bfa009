"""Spotting on a phone: Practice, a game that a parent and a child share, and slips of the thumb."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import centre_of, choose, expect_totals, pick, send_photo, settle, tap
from tests.browser.tour import HAND, Table
from tests.scenes import photo_of
from threesomes.rules.cards import BY_CODE
from threesomes.rules.parsing import codes
from threesomes.rules.threesomes.hints import as_claims
from threesomes.rules.threesomes.scoring import find_threesomes


def claim(phone, cards):
    choose(phone, cards)
    settle(phone)
    expect(phone.locator("[data-verdict]")).to_contain_text("point")


def start_spotting(phone):
    Table(phone, "threesomes", ["Ana", "Bo"], way="spot").open("/threesomes/cards")
    phone.get_by_role("textbox").fill(HAND)
    return phone.get_by_role("button", name="Start spotting")


def test_a_round_of_practice(phone):
    phone.goto(f"/practice/{HAND.replace(' ', '-')}")
    dealt = phone.locator("[name=claim]").evaluate_all("boxes => boxes.map(box => box.value)")
    first, *others = as_claims(find_threesomes(BY_CODE[code] for code in dealt))
    tap(phone, "By rank")
    claim(phone, " ".join(codes(first.cards)))
    phone.reload()
    tap(phone, "Show me")
    expect(phone.locator("main")).to_contain_text(others[0].why)
    choose(phone, "3H 6H 9H")
    expect(phone.locator("[data-verdict]")).to_contain_text("The best scrap")
    tap(phone, "More practice")
    tap(phone, "Practise: Suits")
    expect(phone.locator("[name=claim]")).to_have_count(7)


@pytest.mark.slow
def test_a_parent_spots_with_hints_while_a_child_is_counted_for(new_phone):
    phone = new_phone(height=720)
    phone.goto("/new/threesomes")
    for seat, name in enumerate(("Ana", "Bo"), 1):
        phone.get_by_label(f"Player {seat}", exact=True).fill(name)
    phone.get_by_label("Who starts").select_option(label="Ana")
    phone.locator("[name=target]").fill("4")
    tap(phone, "Start")
    phone.get_by_role("switch", name="Ana").click()
    settle(phone)

    send_photo(phone, photo_of(HAND))
    hints = {"8 more to find": "Hint", "4 runs": "Another hint", "Try the three of hearts": "Another hint"}
    for said, button in hints.items():
        tap(phone, button)
        expect(phone.locator("[data-verdict]")).to_contain_text(said)
    claim(phone, "3H 4D 5C")
    verdict, bar = phone.locator("[data-verdict]").bounding_box(), phone.locator(".actions").bounding_box()
    assert 0 < verdict["y"] < bar["y"] - verdict["height"]
    tap(phone, "Done spotting")
    expect(phone.get_by_text("Missed: 7")).to_be_visible()
    tap(phone, "Next player")

    tap(phone, "Enter by hand")
    choose(phone, "4D 5C 5S")
    pick(phone, "KS KD QC")
    tap(phone, "Score")
    tap(phone, "Finish the game")
    expect_totals(phone, 1, 4)


def test_a_second_tap_on_start_spotting_does_not_end_the_spotting(new_phone):
    phone = new_phone(pauses=True)
    finger = centre_of(start_spotting(phone))
    phone.evaluate("document.documentElement.style.setProperty('--new-page', '60000ms')")
    phone.get_by_role("textbox").press("Enter")
    expect(phone.get_by_role("button", name="Done spotting")).to_be_visible()
    phone.touchscreen.tap(*finger)
    settle(phone)
    expect(phone.get_by_role("button", name="Done spotting")).to_be_visible()


@pytest.mark.needs_server
def test_taps_made_while_a_claim_is_on_its_way_are_kept_in_order(phone):
    start_spotting(phone).click()
    settle(phone)
    held = []
    phone.route("**/turn/step", lambda route: held.append(route), times=1)
    choose(phone, "3H 4D 5C")
    choose(phone, "4D 5S 6H")
    choose(phone, "6H 8H")
    held[0].continue_()
    expect(phone.locator(".hero-number")).to_have_text("2")
    settle(phone)
    choose(phone, "9H")
    expect(phone.locator(".hero-number")).to_have_text("3")
