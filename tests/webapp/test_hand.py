import io
import re
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.scenes import photo_of
from tests.webapp.pages import link, words
from tests.webapp.readings import will_read
from threesomes.rules.parsing import parse_card, parse_cards
from threesomes.vision.reading import ADVICE, Reading, SeenCard
from threesomes.webapp.photos import Spread
from threesomes.webapp.photos.marks import overlay
from threesomes.webapp.storage import drafts

HAND = "3H 4D 5C 5S 6H 8H 9H"


def type_cards(client, cards):
    return client.post("/hand", data={"cards": cards}, follow_redirects=True)


def send_photo(client, data):
    return client.post("/hand/photo", data={"photo": (io.BytesIO(data), "photo.jpg")}, follow_redirects=True)


def correct(client, page, label, **form):
    return client.post(link(page, label), data=form, follow_redirects=True)


def reading(cards, *, unsure="", problems=(), apart=130):
    """What the recogniser might say of cards in a row."""
    seen = (
        SeenCard(card, 0.9, str(card) != unsure, (parse_card("9D"),), ((100 + apart * place, 300),), 20, 0, card)
        for place, card in enumerate(parse_cards(cards, jokers=2))
    )
    return Reading(1200, 900, tuple(seen), problems)


@pytest.fixture
def read_as(client, monkeypatch):
    """Send a photo that is read in a given way."""

    def send(cards, **how):
        will_read(monkeypatch, reading(cards, **how))
        return send_photo(client, photo_of(HAND))

    return send


def test_the_answer_has_the_points_the_groups_and_the_best_scrap(client):
    text = words(type_cards(client, "3h-4d-5c 5♠ 6h,8h9h"))
    assert "8 points" in text
    assert "Runs: 4 points" in text
    assert "4 hearts: 4 points" in text
    assert re.search(r"three of hearts] Scrap .*six of hearts] Scrap .*nine of hearts] Scrap", text)
    assert re.search(r"Best scrap\. Leaves .* about 2\.1 points", text)


def test_forty_threesomes_are_folded_away(client):
    page = type_cards(client, "AH 2H 3H 4H 5H 6H 7H")
    assert re.search(r'<details class="fold">\s*<summary>Every threesome.*7 hearts: 35 points', page.text, re.S)


@pytest.mark.parametrize(
    ("typed", "cause"), [("3h 3h 5c 5s 6h 8h 9h", "three of hearts"), ("3h 1x", "1x"), ("3h 4d", "2 cards")]
)
def test_wrong_cards_are_named_and_the_input_is_kept(client, typed, cause):
    page = type_cards(client, typed)
    assert page.status_code == 422
    assert cause in words(page)
    assert f'value="{typed}"' in page.text


def test_nothing_typed_breaks_the_page_or_becomes_markup(client):
    @settings(derandomize=True, deadline=None, max_examples=40, database=None)
    @given(st.text() | st.text("AJQK1023shdc♥♠\ufe0f🃏 ,-\0"))
    def check(typed):
        page = type_cards(client, typed + '"><marquee>')
        assert page.status_code == 422
        assert "<marquee>" not in page.text

    check()


def test_the_sample_is_the_published_hand(client):
    assert "8 points" in words(client.post("/hand/sample", follow_redirects=True))


def test_the_photo_is_marked_with_the_scrap_and_only_its_owner_sees_it(app, client):
    page = send_photo(client, photo_of(HAND))
    photo = re.search(r'<image href="([^"]+)"', page.text)[1]
    assert (page.text.count('class="label"'), page.text.count(">scrap</text>")) == (7, 3)
    assert client.get(photo).data.startswith(b"\xff\xd8")
    assert app.test_client().get(photo).status_code == 404


@pytest.mark.parametrize("data", [b"", b"%PDF-1.7", photo_of(HAND)[:400]], ids=["empty", "no image", "cut off"])
def test_a_bad_photo_leads_to_entering_by_hand(client, data):
    page = send_photo(client, data)
    assert page.status_code == 422
    assert "by hand." in words(page)
    assert 'href="/hand">Enter by hand' in page.text


def test_too_few_cards_are_kept_and_the_missing_one_can_be_added(client, read_as):
    page = read_as("3H 4D 5C 5S 6H 8H", problems=("dark",))
    assert "Only 6 cards found" in words(page)
    assert ADVICE["dark"] in words(page)
    assert "Best scrap" not in words(page)
    assert 'value="3H 4D 5C 5S 6H 8H"' in client.get(link(page, "Enter by hand")).text
    assert "there already" in words(correct(client, page, "Add a card", card="8H"))
    assert "8 points" in words(correct(client, page, "Add a card", card="9H"))


def test_taking_a_card_away_twice_takes_one(client, read_as):
    page = read_as("KS " + HAND)
    assert "8 cards found" in words(page)
    for _ in range(2):
        assert "8 points" in words(correct(client, page, "Change the king of spades", remove="1"))


def test_a_doubt_shows_its_crop_until_it_is_settled(client, read_as):
    page = read_as(HAND, unsure="9H")
    assert "Which card is this? Another [nine of hearts] [nine of diamonds]" in words(page)
    assert client.get(re.search(r'class="crop" src="([^"]+)"', page.text)[1]).mimetype == "image/jpeg"
    settled = words(correct(client, page, "Change the nine of hearts not sure", card="9D"))
    assert "5 points" in settled
    assert "Which card" not in settled


def test_naming_a_card_that_is_elsewhere_in_the_photo_puts_that_one_in_doubt(client, read_as):
    page = correct(client, read_as(HAND), "Change the five of clubs", card="5S")
    assert link(page, "Change the five of clubs not sure")


def test_a_page_names_a_card_in_words_alone(client):
    assert "The ace of hearts is there twice." in words(client.post("/hand", data={"cards": "ah ah"}))


def test_a_joker_beside_the_cards_is_left_out_and_a_doubtful_one_is_asked_about(read_as):
    beside = words(read_as(HAND + " JOKER"))
    assert "8 points" in beside
    assert "Take it out of the pack" in beside
    assert "no jokers" in words(read_as("3H 4D 5C 5S 6H 8H JOKER", unsure="JOKER"))


def test_the_cards_outlive_their_photo_and_a_lost_hand_is_no_dead_end(client, read_as, monkeypatch):
    url = read_as(HAND).request.path
    monkeypatch.setattr(drafts, "PHOTO_SECONDS", -1)
    page = client.get(url)
    assert "8 points" in words(page)
    assert "<image" not in page.text
    monkeypatch.setattr(drafts, "DRAFT_SECONDS", -1)
    assert "no longer kept" in words(client.get(url, follow_redirects=True))


@pytest.mark.parametrize("back", ["https://example.org/", "//example.org", "/\\example.org", "javascript:1", "/\t/x"])
def test_a_correction_never_leads_to_another_site(client, back):
    assert client.get("/cards/gone/0", query_string={"back": back}).location == "/"


def test_the_labels_of_a_tight_fan_do_not_cover_each_other():
    marks = overlay(Spread.of_reading(reading(HAND, apart=40), 7, 0, ())).marks
    assert max(one.label.overlap(other.label) for one, other in combinations(marks, 2)) < marks[0].label.width * 12


def test_a_label_lies_on_its_own_card_or_points_to_its_corner():
    seen = reading("3H 4D", apart=600)
    whole, covered = replace(seen.cards[0], at=((300, 300), (500, 600))), seen.cards[1]
    marked = overlay(Spread.of_reading(replace(seen, cards=(whole, covered)), 2, 0, ()))
    zoom = marked.photo.width / seen.width
    assert marked.marks[0].label.centre == pytest.approx((400 * zoom, 450 * zoom))
    assert [bool(mark.pointer) for mark in marked.marks] == [False, True]
