"""A second tap does no harm, and taps made during a request are kept in order or plainly refused."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import centre_of, choose, expect_totals, pick, settle, tap
from tests.browser.tour import HAND, Table

PLAYERS = ["Ana", "Bo"]
GRID = "A1 A2 I1 B1 / C1 D1 E1 A3 / F1 G1 H1 I2 / B3 C3 D3 E3"
# Longer than on a real phone, so that a slow machine cannot make a second tap late.
PAUSE = "property => document.documentElement.style.setProperty(property, '60000ms', 'important')"


def slow_down(phone, *properties):
    for name in properties:
        phone.evaluate(PAUSE, name)


def spotting(phone):
    Table(phone, "threesomes", PLAYERS, starter="Ana", way="spot")
    tap(phone, "Enter by hand")
    phone.get_by_role("textbox").fill(HAND)


def hold_post(phone, pattern):
    """Keeps the next such request from the server, and gives a function that lets it go on."""
    held = []

    def release():
        expect(phone.locator("#waiting")).to_be_visible()
        held[0].continue_()

    phone.route(pattern, lambda route: route.continue_() if held else held.append(route))
    return release


def test_a_real_phone_ignores_a_second_tap_for_a_moment_only(new_phone):
    phone = new_phone(pauses=True)
    pause = "getComputedStyle(document.body).getPropertyValue('--new-page')"
    phone.goto("/rules")
    assert 500 < float(phone.evaluate(pause).removesuffix("ms")) < 1000
    phone.locator("main a[href$='/rules/president']").click()
    settle(phone)
    phone.wait_for_timeout(1000)
    tap(phone, "New game")
    assert "/new/president" in phone.url


def test_two_taps_on_start_spotting_do_not_end_it(phone):
    spotting(phone)
    place = centre_of(phone.get_by_role("button", name="Start spotting"))
    phone.touchscreen.tap(*place)
    done = phone.get_by_role("button", name="Done spotting")
    expect(done).to_be_visible()
    slow_down(phone, "--new-page")
    phone.touchscreen.tap(*centre_of(done))
    settle(phone)
    expect(done).to_be_visible()

    done.press("Enter")
    expect(phone.get_by_role("button", name="Next player")).to_be_visible()


def test_a_button_that_arrives_elsewhere_under_a_moving_finger_ignores_it(phone):
    table = Table(phone, "threed", ["Ana", "Bo", "Cy"], advice=True)
    table.enter({"grid": GRID}, {"pile_top": "B2"})
    for name, value in {"take": 2, "winner": 1, "rank": 1}.items():
        phone.locator(f"label:has([name={name}][value='{value}'])").click()
    done = phone.get_by_role("button", name="Done as shown")
    expect(done).to_be_visible()
    slow_down(phone, "--new-page")
    phone.touchscreen.tap(*centre_of(done))
    settle(phone)
    expect(done).to_be_visible()


def test_a_double_tap_on_a_card_chooses_it_once(phone):
    phone.goto("/hand")
    slow_down(phone, "--double-tap")
    pick(phone, "3H")
    pick(phone, "3H 4D")
    pick(phone, "4D 5C")
    expect(phone.get_by_role("textbox")).to_have_value("3H 4D 5C")


def test_a_double_tap_while_entering_a_grid_leaves_no_gap(phone):
    phone.goto("/threed/adviser")
    tap(phone, "By hand")
    slow_down(phone, "--double-tap")
    for code in ("A1", "A1", "B2", "B2", "C3"):
        phone.locator(f".palette [data-card={code}]").click()
    assert [field.input_value() for field in phone.locator("[name=place]").all()[:4]] == ["A1", "B2", "C3", ""]


def test_a_keypad_still_takes_the_same_digit_twice(phone):
    Table(phone, "kerala", PLAYERS)
    slow_down(phone, "--double-tap")
    phone.get_by_label("Ana called").check()
    for _ in range(2):
        phone.locator("[data-digit='1']").click()
    expect(phone.get_by_label("Ana’s hand")).to_have_value("11")


@pytest.mark.needs_server
def test_claims_tapped_while_one_is_on_its_way_are_made_in_order(phone):
    spotting(phone)
    tap(phone, "Start spotting")
    release = hold_post(phone, "**/turn/step*")
    choose(phone, "3H 4D 5C")
    choose(phone, "4D 5S 6H")
    choose(phone, "6H 8H 9H")
    release()
    expect(phone.locator(".hero-number")).to_have_text("3")
    settle(phone)
    expect(phone.locator("[name=claim]:checked")).to_have_count(0)


@pytest.mark.needs_server
def test_any_other_tap_during_a_post_is_refused_in_words(phone):
    table = Table(phone, "threesomes", PLAYERS, starter="Ana")
    table.enter({"points": 2})
    phone.get_by_text("Just the points").click()
    phone.locator("[name=points]").fill("5")
    release = hold_post(phone, "**/entries")
    phone.get_by_role("button", name="Add", exact=True).dblclick()
    expect(phone.locator("#waiting")).to_contain_text("One moment")
    phone.get_by_role("button", name="Undo").click()
    expect(phone.locator("#waiting")).to_contain_text("that tap was not taken")
    phone.locator("[name=points]").press("7")
    expect(phone.locator("#waiting")).to_contain_text("that was not typed")
    release()
    settle(phone)
    expect_totals(phone, 2, 5)
