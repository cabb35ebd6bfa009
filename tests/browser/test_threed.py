import re

import pytest
from playwright.sync_api import expect

from tests.artscenes import table_photo
from tests.browser.actions import draft_saved, send_photo, settle, tap
from tests.browser.tour import Table
from threesomes.rules.threed.art import ArtCard
from threesomes.rules.threed.tricks import Laid, TrickCard

GRID = "A1 A2 I1 B1 / C1 D1 E1 A3 / F1 G1 H1 I2 / B3 C3 D3 E3"


def start(phone, **options):
    """A new game for three in which Ana starts."""
    return Table(phone, "threed", ["Ana", "Bo", "Cy"], **options)


def tap_art(where, name):
    where.get_by_role("img", name=name, exact=True).locator("visible=true").first.click()


def choose(phone, **fields):
    """Tap these choices. The last tap sends the form."""
    for name, value in fields.items():
        phone.locator(f"label:has([name={name}][value='{value}'])").click()
    settle(phone)


def shown(phone):
    """The names of the cards on the grid, by row and column."""
    name = "piece.querySelector('.art-card').ariaLabel"
    pairs = f"pieces => pieces.map(piece => [+piece.dataset.row, +piece.dataset.column, {name}])"
    return {(row, column): card for row, column, card in phone.locator(".piece:visible").evaluate_all(pairs)}


def test_the_adviser_reads_a_grid_and_its_plan_is_followed_step_by_step(phone):
    phone.goto("/threed/adviser")
    send_photo(phone, table_photo(GRID, side=1, hidden=[7]))
    expect(phone.locator(".slot.unsure")).to_have_count(1)
    expect(phone.get_by_alt_text("What the photo shows at row 2, column 4")).to_be_visible()
    tap_art(phone.locator(".palette"), "sun 3")
    expect(phone.locator(".slot.unsure")).to_have_count(0)
    assert [field.input_value() for field in phone.locator("[name=place]").all()] == re.findall(r"\w\d", GRID)
    tap(phone, "Use this grid")

    tap_art(phone, "fish 1")
    phone.locator("label:has([name=rank][value='1'])").click()
    tap(phone, "Next")
    tap_art(phone.locator(".palette"), "moon 2")
    tap(phone, "Find the best slide")
    expect(phone.locator(".reason")).to_have_text("Wins: finishes the sun with 5 slides.")
    expect(phone.locator(".arrows text:visible")).to_have_text(["1", "2", "3", "4", "5"])

    tap(phone, "Step by step")
    for number in "12345":
        expect(phone.locator(".arrows text:visible")).to_have_text([number])
        tap(phone, "Next step")
    expect(phone.get_by_text("That is a Threed!")).to_be_visible()
    assert [shown(phone)[0, column] for column in range(3)] == ["sun 1", "sun 2", "sun 3"]


@pytest.mark.needs_server
@pytest.mark.slow
def test_a_refereed_game_is_played_to_a_win_with_a_second_phone_watching(phone, new_phone):
    start(phone, way="refereed")
    send_photo(phone, table_photo(GRID))
    tap(phone, "Use this grid")
    choose(phone, top="B2")

    choose(phone, lane=0, suit="red", rank=3)
    expect(phone.get_by_text("Follow red, if possible.")).to_be_visible()
    choose(phone, lane=3, suit="red", rank=9)
    choose(phone, lane=3, suit="blue", rank=2)
    expect(phone.get_by_text("Bo takes the moon 3 and has 2 moves.")).to_be_visible()
    expect(phone.get_by_text("The commonest suit is red, and the 9 is its highest card.")).to_be_visible()
    tap_art(phone, "boat 3")
    tap(phone, "Done")
    choose(phone, top="H3")
    assert (shown(phone)[3, 0], shown(phone)[3, 1]) == ("boat 3", "moon 2")

    expect(phone.get_by_text("Cy lays a card")).to_be_visible()
    choose(phone, lane=0, suit="green", rank=1)
    choose(phone, lane=2, suit="green", rank=4)
    choose(phone, lane=1, suit="green", rank=5)
    choose(phone, lane=2, suit="green", rank=6)
    choose(phone, lane=1, suit="green", rank=7)
    choose(phone, lane=0, suit="green", rank=2)
    expect(phone.get_by_text("The cards cross more than once.")).to_be_visible()
    other = new_phone()
    other.goto(phone.url)
    choose(phone, take=2)
    expect(other.get_by_text("Ana takes the fish 1 and has 4 moves.")).to_be_visible()

    phone.get_by_label("Moves allowed").select_option("5")
    tap(phone, "Advice")
    tap(phone, "Done as shown")
    expect(phone.get_by_text("Ana has made a Threed: the sun.")).to_be_visible()
    expect(other.get_by_role("heading", name="Ana wins")).to_be_visible()


@pytest.mark.slow
def test_a_light_game_is_entered_by_hand_through_a_reload_an_undo_and_an_edit(phone):
    start(phone, advice=True)
    phone.get_by_label("Art cards").select_option("")
    tap(phone, "By hand")
    for number, code in enumerate(re.findall(r"\w\d", GRID)):
        phone.locator(f".palette [data-card={code}]").click()
        if number == 5:
            draft_saved(phone)
            phone.reload()
    tap(phone, "Use this grid")
    choose(phone, top="B2")
    choose(phone, take=15, winner=0, rank=9)
    tap(phone, "Undo")
    choose(phone, take=2, winner=2, rank=9)
    expect(phone.locator(".reason")).not_to_contain_text("Wins")

    tap(phone, "History")
    phone.get_by_text("took the fish 1 with a 9").click()
    phone.locator("label:has([name=rank][value='1'])").click()
    tap(phone, "Save")
    tap(phone, "Back to the table")
    tap(phone, "Done as shown")
    expect(phone.get_by_role("heading", name="Cy wins")).to_be_visible()


@pytest.mark.slow
def test_a_whole_game_is_played_by_photos(phone):
    def show(grid, top=None, **laid):
        cards = [Laid(TrickCard(suit, rank), side, lane) for side, (lane, suit, rank) in laid.items()]
        send_photo(phone, table_photo(grid, cards, top and ArtCard(top[0], int(top[1]))))

    start(phone, way="refereed")
    phone.get_by_label("Empty side").select_option("top")
    show(GRID, "B2")
    tap(phone, "Use this grid")
    show(GRID, "B2", bottom=(0, "red", 3), left=(3, "red", 9), right=(3, "blue", 2))
    expect(phone.get_by_text("Bo takes the moon 3 and has 2 moves.").first).to_be_visible()
    slid = GRID.replace("B3 C3", "C3 B2")
    show(slid, "H3", right=(0, "green", 5), bottom=(2, "red", 5), left=(0, "blue", 1))
    expect(phone.get_by_text("Bo takes the fish 1 and has 6 moves.").first).to_be_visible()
    show("A1 A2 A3 E1 / C1 D1 . B1 / F1 G1 H1 I2 / C3 B2 D3 E3", "H3")
    expect(phone.get_by_role("heading", name="Bo wins")).to_be_visible()


def is_clear_of_the_bottom_bar(phone, control):
    box, bars = control.bounding_box(), phone.locator(".actions:visible")
    bottom = bars.first.bounding_box()["y"] if bars.count() else phone.viewport_size["height"]
    return box["y"] + box["height"] <= bottom


def test_no_button_waits_for_a_finger_when_the_last_choice_sends_the_form(phone):
    start(phone).enter({"grid": GRID}, {"pile_top": "B2"})
    expect(phone.get_by_role("button", name="Next")).to_be_hidden()
    phone.keyboard.press("Tab")
    expect(phone.get_by_role("button", name="Next")).to_be_visible()


def test_a_second_tap_on_a_card_leaves_it_where_the_first_put_it(phone):
    start(phone)
    tap(phone, "By hand")
    for code in ("A1", "A1", "B2", "B2", "C3"):
        phone.locator(f".palette [data-card={code}]").click()
    assert [field.input_value() for field in phone.locator("[name=place]").all()[:4]] == ["A1", "B2", "C3", ""]

    phone.goto(f"/threed/adviser/cards?grid={GRID}&take=2&rank=5")
    for _ in range(2):
        phone.locator(".palette [data-card=B2]").click()
    assert [phone.locator(f"[name={name}]").input_value() for name in ("pile_top", "own")] == ["B2", ""]


@pytest.mark.parametrize("way", ["light", "refereed"])
def test_every_rank_is_in_view_on_a_small_screen(new_phone, way):
    phone = new_phone(height=720)
    Table(phone, "threed", ["Ana", "Bo", "Cy", "Dee"], way=way).enter({"grid": GRID}, {"pile_top": "B2"})
    assert is_clear_of_the_bottom_bar(phone, phone.locator(".ranks"))


def test_a_plan_its_reason_and_ones_own_slide_are_in_view_on_a_small_screen(new_phone):
    phone = new_phone(height=720)
    start(phone, advice=True).enter({"grid": GRID}, {"pile_top": "B2"}, {"take": "B3", "winner": "Bo", "rank": 9})
    assert all(is_clear_of_the_bottom_bar(phone, phone.locator(part)) for part in (".reason", "[data-walk]"))
    expect(phone.locator(".actions").get_by_text("My own slide")).to_be_in_viewport()
