"""Whole games of Kerala 9's, Threesies and President, on a phone."""

import io

import pytest
from PIL import Image, ImageOps
from playwright.sync_api import expect

from tests.browser.actions import expect_totals, pick, settle, tap
from tests.browser.conftest import HOST
from tests.browser.tour import Table
from tests.scenes import photo_of
from threesomes.rules.parsing import codes
from threesomes.training.tables import render_table

FOUR_HANDS = 0
"""The seed of a rendered table with four hands of up to five cards."""
KEYPAD_TAPS = 11


def start(phone, kind, *names, **options):
    phone.goto(f"/new/{kind}")
    for seat, name in enumerate(names, 1):
        phone.get_by_label(f"Player {seat}", exact=True).fill(name)
    for name, value in options.items():
        phone.locator(f"input[name={name}]").fill(str(value))
    tap(phone, "Start")


def key_in(phone, caller, *hands):
    """Tap the caller, then use nothing but the keypad: the hands in seat order."""
    phone.get_by_label(f"{caller} called").check()
    for hand in hands:
        for digit in str(hand):
            phone.locator(f"[data-digit='{digit}']").click()
        phone.locator("[data-next]").click()
    settle(phone)


def go_out(phone, *names):
    for name in names:
        phone.locator("[data-order] button", has_text=name).click()
    settle(phone)


@pytest.mark.slow
def test_kerala_to_its_end_by_keypad_then_an_edit_changes_a_halving_and_who_is_out(phone):
    start(phone, "kerala", "Ana", "Bo", "Cy", "Dee")
    key_in(phone, "Bo", 30, 4, 45, 48)
    expect_totals(phone, 30, 0, 45, 48)
    assert phone.evaluate("document.documentElement.scrollHeight") <= 844
    key_in(phone, "Bo", 20, 6, 40, 45)
    expect(phone.locator(".sums")).to_contain_text("30 + 20 = 50 halved to 25")
    key_in(phone, "Ana", 9, 3, 20, 5)
    expect(phone.locator(".sums")).to_contain_text("Still in: Ana, Bo and Dee")
    key_in(phone, "Bo", 49, 2, 10)
    expect(phone.get_by_role("heading", name="Bo wins")).to_be_visible()
    expect_totals(phone, 103, 0, 105, 108)

    # In the first hand Ana really held 28 and Cy 35: she misses her halving and goes out sooner, and he stays in.
    tap(phone, "History")
    phone.locator(".history a").first.click()
    phone.get_by_label("Ana’s hand").fill("28")
    phone.get_by_label("Cy’s hand").fill("35")
    tap(phone, "Save")
    expect_totals(phone, 126, 0, 95, 108)
    expect(phone.locator(".history")).not_to_contain_text("halved")
    tap(phone, "Back to the table")
    expect(phone.locator(".notice", has_text="Hand 4 has nothing for Cy")).to_be_visible()
    tap(phone, "Enter it")
    phone.get_by_label("Cy’s hand").fill("5")
    tap(phone, "Save")
    expect_totals(phone, 126, 0, 50, 108)


@pytest.mark.slow
def test_a_kerala_hand_from_a_photo_tapped_cards_and_a_number_survives_a_reload(phone):
    start(phone, "kerala", "Ana", "Bo", "Cy")
    phone.get_by_label("Cy called").check()
    phone.get_by_label("Cy’s hand").fill("44")
    expect(phone.locator(".high-call")).to_have_text("Cy called with 44, above the limit of 9.")
    phone.get_by_label("Cy’s hand").fill("4")
    expect(phone.locator(".high-call")).to_be_empty()
    phone.locator("summary[aria-label='Bo’s cards']").click()
    pick(phone, "KH 3S")
    expect(phone.get_by_label("Bo’s hand")).to_have_value("13")
    phone.locator("summary[aria-label='Ana’s cards']").click()
    photo = {"name": "hand.jpg", "mimeType": "image/jpeg", "buffer": photo_of("AS 5H 9C QD", fan=True)}
    phone.locator("details[open] input[data-photo]").first.set_input_files(photo)
    expect(phone.locator(".hero-number")).to_have_text("25")
    tap(phone, "Use this hand")
    phone.reload()
    tap(phone, "Score")
    expect_totals(phone, 25, 13, 0)

    tap(phone, "Should I call?")
    phone.get_by_label("I am Bo").check()
    tap(phone, "Next")
    for rank in "A2":
        phone.locator(f"[data-rank='{rank}']").click()
    tap(phone, "Should I call?")
    expect(phone.locator(".hero")).to_contain_text("A call on 3 will hardly ever fail")


def test_threesies_to_its_end_with_a_slip_of_the_thumb_and_a_question(phone):
    start(phone, "threesies", "Ana", "Bo", "Cy", target=2)
    go_out(phone, "Cy", "Cy", "Bo", "Ana")
    expect(phone.locator(".sums h2")).to_have_text("Bo was first out, and Cy last")
    phone.locator(".ranks label", has_text="7").click()
    expect(phone.locator(".ranks .dimmed")).to_have_text(["8", "9", "J", "Q", "K", "A"])
    go_out(phone, "Bo", "Cy")
    expect(phone.get_by_role("heading", name="Bo wins")).to_be_visible()


@pytest.mark.slow
def test_president_to_its_end_in_one_tap_a_player_with_an_edit(phone):
    start(phone, "president", "Ana", "Bo", "Cy", "Dee", target=4)
    go_out(phone, "Bo", "Dee", "Ana")
    expect(phone.locator(".sums h2")).to_have_text("Cy deals, and Dee leads")
    expect_totals(phone, 0, 2, 0, 1)
    tap(phone, "History")
    phone.locator(".history a").click()
    go_out(phone, "Dee", "Ana", "Dee")
    tap(phone, "Save")
    expect_totals(phone, 1, 2, 0, 0)
    tap(phone, "Back to the table")
    go_out(phone, "Bo", "Cy", "Dee")
    expect(phone.get_by_role("heading", name="Bo wins")).to_be_visible()


@pytest.mark.needs_server
@pytest.mark.slow
def test_with_the_viewfinder_four_hands_take_fewer_taps_than_the_keypad(new_phone, site, camera_film):
    scene, names = render_table(FOUR_HANDS), ["Ana", "Bo", "Cy", "Dee"]
    ImageOps.pad(Image.open(io.BytesIO(scene.jpeg)), (1920, 1080)).save(camera_film, "JPEG", quality=90)
    phone = new_phone(height=720, site=site.replace(HOST, "127.0.0.1"), permissions=["camera"])
    table = Table(phone, "kerala", names)
    phone.evaluate("window.taps = 0; addEventListener('pointerdown', () => taps++, true)")

    phone.get_by_text("Every hand", exact=True).click()
    expect(phone.locator(".groups > li")).to_have_count(4, timeout=60_000)
    settle(phone)
    dealt = ", ".join(f"[value='{card}']" for hand in scene.hands for card in hand)
    while (doubt := phone.locator("form:has(.crop)")).count():
        doubt.first.locator(dealt).first.click()
        settle(phone)
    first_hand = phone.locator(".groups > li", has=phone.get_by_label(scene.hands[0][0].name))
    first_hand.get_by_role("button", name="Ana").click()
    settle(phone)
    phone.get_by_label("Bo called").check()
    tap(phone, "Score")

    assert phone.evaluate("taps") < KEYPAD_TAPS
    shown = phone.evaluate("url => fetch(url).then(reply => reply.json())", f"/api/v1{table.path}")["entries"][0]
    assert [sorted(shown["hands"][name]) for name in names] == [sorted(codes(hand)) for hand in scene.hands]


def test_with_six_players_the_last_hand_and_the_next_are_both_in_view(new_phone):
    phone, names = new_phone(height=720), ["Ana", "Bo", "Cy", "Dee", "Eve", "Flo"]
    hands = {"president": {"order": names}, "kerala": {"caller": "Ana", "hands": dict.fromkeys(names, 9) | {"Ana": 3}}}
    for kind, players in {"president": ".order button", "kerala": "[data-hand]"}.items():
        Table(phone, kind, names).enter(hands[kind])
        last, bar = phone.locator(players).last.bounding_box(), phone.locator(".actions").bounding_box()
        assert last["y"] + last["height"] <= bar["y"]
        expect(phone.locator(".sums h2")).to_be_in_viewport(ratio=1)


def test_with_two_packs_a_second_tap_on_a_key_adds_its_card_again(phone):
    Table(phone, "president", packs=2).open("/president/plays")
    for cards in ("8H", "8H 8H", ""):
        pick(phone, "8H")
        expect(phone.get_by_role("textbox", name="The lead")).to_have_value(cards)


def test_after_the_first_out_has_left_the_next_tap_gives_the_next_place(phone):
    table = Table(phone, "president", ["Ana", "Bo", "Cy", "Dee"])
    go_out(phone, "Cy", "Ana")
    table.enter({"leave": "Cy"})
    expect(phone.locator("[data-place]")).to_have_text(["1", "", ""])


def test_the_picker_shows_typed_cards_as_the_rules_read_them(phone):
    phone.goto("/hand")
    for typed, shown in {"٣h ten of clubs 9x": ["3H", "10C"], "h10 5": ["10H"]}.items():
        phone.locator("[data-typed]").fill(typed)
        expect(phone.locator("[data-chosen] .card")).to_have_count(len(shown))
        assert [card.get_attribute("data-code") for card in phone.locator("[data-chosen] .card").all()] == shown
