"""Score a hand, on a phone."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.actions import draft_saved, pick, send_photo, tap
from tests.scenes import photo_of
from threesomes.rules.parsing import parse_cards

HAND = "3H 4D 5C 5S 6H 8H 9H"


def points(phone):
    return expect(phone.locator(".hero-number"))


@pytest.mark.slow
def test_a_photo_is_shrunk_and_scored_and_a_card_is_corrected_in_two_taps(phone):
    large, sideways = io.BytesIO(), Image.Exif()
    sideways[0x0112] = 6
    scene = Image.open(io.BytesIO(photo_of(HAND)))
    scene.resize((3600, 3600 * scene.height // scene.width)).rotate(90, expand=True).save(large, "JPEG", exif=sideways)
    phone.goto("/hand/start")
    phone.evaluate("""document.addEventListener("submit", async ({ target }) => {
        const photo = new FormData(target).getAll("photo").find((file) => file.size);
        if (!photo) return;
        const { width, height } = await createImageBitmap(photo);
        sessionStorage.sent = `${width} wide, ${width > height ? "upright" : "sideways"}`;
    })""")

    send_photo(phone, large.getvalue())
    points(phone).to_have_text("8")
    assert phone.evaluate("sessionStorage.sent") == "2400 wide, upright"
    expect(phone.locator("[data-best-scrap]")).to_be_in_viewport(ratio=1)

    phone.get_by_role("link", name="Change the nine of hearts").click()
    tap(phone, "nine of clubs")
    points(phone).to_have_text("5")
    phone.reload()
    points(phone).to_have_text("5")


def test_a_hand_is_entered_by_taps_and_typing_and_survives_a_reload(phone):
    phone.goto("/hand/start")
    tap(phone, "Enter by hand")
    typed = phone.get_by_role("textbox")
    pick(phone, "3H 4D KS")
    tap(phone, "Take away: king of spades")
    expect(typed).to_have_value("3H 4D")

    typed.fill("3H 4D 5♣️five of spades,6h8h zz")
    draft_saved(phone)
    phone.reload()
    expect(phone.locator(".keys [aria-pressed=true]")).to_have_count(6)

    tap(phone, "Score")
    expect(phone.locator(".notice.error")).to_contain_text("“zz” is not a card")
    typed.fill(typed.input_value().removesuffix("zz"))
    pick(phone, "9C 9H")
    tap(phone, "Score")
    points(phone).to_have_text("8")


def test_the_picker_draws_only_the_cards_that_were_typed(phone):
    phone.goto("/hand")
    for typed, cards in {
        "3h 9 harts 12s": "3H",
        "askd, the ten of hearts and a two of clubs": "AS KD 10H 2C",
        "♥K 10 ♠A": "KH 10H AS",
    }.items():
        phone.get_by_role("textbox").fill(typed)
        expect(phone.locator("[data-chosen] .card")).to_have_count(len(cards.split()))
        drawn = phone.locator("[data-chosen] .card").evaluate_all("cards => cards.map(card => card.ariaLabel)")
        assert drawn == [card.name for card in parse_cards(cards)]


def test_a_file_that_is_no_photo_leads_on_to_the_picker(phone):
    phone.goto("/hand/start")
    send_photo(phone, b"not a photo")
    expect(phone.locator(".notice.error")).to_contain_text("not a JPEG")
    tap(phone, "Enter by hand")
    expect(phone.locator(".keys button")).to_have_count(52)


def test_a_photo_taken_while_the_network_is_down_is_sent_again_on_a_tap(phone):
    phone.goto("/hand/start")
    phone.context.set_offline(True)
    send_photo(phone, photo_of(HAND))
    expect(phone.locator("#trouble")).to_contain_text("No connection")
    phone.context.set_offline(False)
    tap(phone, "Try again")
    points(phone).to_have_text("8")


def test_four_colours_are_remembered(phone):
    phone.goto("/hand/start")
    tap(phone, "Try a sample")
    phone.get_by_label("Four-colour cards").check()
    phone.reload()
    expect(phone.locator("html")).to_have_class(re.compile("four-colour"))
    colours = phone.locator(".card").evaluate_all("cards => cards.map(card => getComputedStyle(card).color)")
    assert len(set(colours)) == 4


def test_the_screen_is_kept_awake_where_the_browser_allows(phone):
    phone.add_init_script(
        "Object.defineProperty(navigator, 'wakeLock', {value: {request: async (kind) => (window.locked = kind)}})"
    )
    phone.goto("/hand")
    assert phone.evaluate("window.locked") == "screen"


def test_the_forms_work_without_scripts(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.goto("/hand")
    phone.get_by_role("textbox").fill(HAND)
    phone.get_by_role("button", name="Score").click()
    points(phone).to_have_text("8")
