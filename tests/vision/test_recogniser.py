"""The shipped networks, on photos that we render."""

import cv2
import numpy as np
import pytest

from tests.scenes import photo_of
from threesomes.rules.cards import BY_CODE, PACK
from threesomes.vision.config import MODELS
from threesomes.vision.crops import change_between, moved
from threesomes.vision.photo import Photo, decode
from threesomes.vision.reading import Reading
from threesomes.vision.recogniser import Recogniser

HAND = "3H 4D 5C 10S JH QD KS"


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser()


def pixels_of(cards=HAND):
    return decode(photo_of(cards)).pixels


def as_photo(pixels):
    return Photo(pixels, pixels.shape[1], pixels.shape[0])


def sure_of(reading):
    assert all(seen.sure for seen in reading.cards)
    return sorted(str(seen.card) for seen in reading.cards)


@pytest.mark.parametrize("first", range(7))
def test_every_card_of_the_pack_is_read(recogniser, first):
    cards = [str(card) for card in PACK[first::7]]
    reading = recogniser.read(decode(photo_of(" ".join(cards))))
    assert sure_of(reading) == sorted(cards)
    assert all(len(seen.at) == 2 for seen in reading.cards)
    assert reading.problems == ()


@pytest.mark.parametrize("degrees", [25, 90, 160, 290])
def test_cards_are_read_at_any_rotation(recogniser, degrees):
    padded = cv2.copyMakeBorder(pixels_of(), 350, 350, 175, 175, cv2.BORDER_REPLICATE)
    turned = cv2.warpAffine(padded, cv2.getRotationMatrix2D((875, 875), degrees, 1), (1750, 1750))
    assert sure_of(recogniser.read(as_photo(turned))) == sorted(HAND.split())


def test_a_fan_is_read_from_left_to_right(recogniser):
    cards = recogniser.read(decode(photo_of("AS 10C 7D QH 2S", fan=True))).cards
    assert [str(seen.card) for seen in cards] == ["AS", "10C", "7D", "QH", "2S"]


def test_a_joker_is_a_joker(recogniser):
    assert sure_of(recogniser.read(decode(photo_of("JS JOKER AD")))) == ["AD", "JOKER", "JS"]


def test_small_cards_get_a_second_look(recogniser):
    far = cv2.copyMakeBorder(pixels_of(), 1300, 1300, 1750, 1750, cv2.BORDER_REPLICATE)
    assert sure_of(recogniser.read(as_photo(cv2.resize(far, None, fx=0.5, fy=0.5)))) == sorted(HAND.split())


def test_a_card_that_fills_the_photo_is_read(recogniser):
    cards = ["9C", "4H", "KS", "7D", "2S"]
    seen = [one for card in cards for one in recogniser.read(as_photo(pixels_of(card)[310:560, 540:790])).cards]
    assert [str(one.card) for one in seen] == cards
    assert sum(one.sure for one in seen) >= len(cards) - 1  # One blurred corner is all that there is to go on.


def test_places_are_in_pixels_of_the_full_photo(recogniser):
    pixels = pixels_of("9C")
    (small,) = recogniser.read(as_photo(pixels)).cards
    (large,) = recogniser.read(Photo(pixels, 4 * pixels.shape[1], 4 * pixels.shape[0])).cards
    assert np.allclose(large.at, 4 * np.array(small.at), atol=3)
    assert np.allclose(sorted(small.at), [(592, 392), (808, 658)], atol=25)


def test_hints_neither_invent_a_card_nor_hide_a_plain_one(recogniser):
    reading = recogniser.read(decode(photo_of("9C 2D")), expect=7, possible=set(PACK) - {BY_CODE["2D"]})
    assert [(str(seen.card), seen.conflict) for seen in reading.cards] == [("9C", False), ("2D", True)]


@pytest.mark.parametrize("shape", [(16, 16), (16, 4000), (3000, 17), (600, 800)])
def test_noise_of_any_shape_holds_no_cards(recogniser, shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    assert recogniser.read(as_photo(noise), expect=7).cards == ()


@pytest.mark.parametrize(
    ("problem", "spoil"),
    [
        ("dark", lambda pixels: pixels // 40),
        ("blurred", lambda pixels: cv2.GaussianBlur(pixels, (0, 0), 6)),
        ("blurred", lambda pixels: cv2.GaussianBlur(pixels, (0, 0), 16)),
        (
            "distant",
            lambda pixels: cv2.copyMakeBorder(cv2.resize(pixels, (224, 168)), *[500] * 4, cv2.BORDER_REPLICATE),
        ),
    ],
)
def test_a_photo_too_poor_to_read_says_why(recogniser, problem, spoil):
    reading = recogniser.read(as_photo(spoil(pixels_of())), expect=8)
    assert reading.problems == (problem,)
    assert {str(seen.card) for seen in reading.cards if seen.sure} <= set(HAND.split())


def test_a_good_photo_of_too_few_cards_is_not_blamed(recogniser):
    assert recogniser.read(as_photo(pixels_of()), expect=8).problems == ()


def test_a_pose_moved_by_a_change_gives_that_change_back():
    rng = np.random.default_rng(0)
    poses, changes = rng.normal(0, 50, (100, 4)), rng.normal(0, 0.4, (100, 4))
    assert np.allclose(change_between(poses, moved(poses, changes)), changes, atol=1e-4)


def test_the_models_total_at_most_two_and_a_half_megabytes():
    assert 0 < sum(path.stat().st_size for path in MODELS.glob("*.onnx")) <= 2_500_000


def test_a_photo_with_more_indices_than_can_be_read_says_so(recogniser, monkeypatch):
    monkeypatch.setattr("threesomes.vision.corners.MOST_CORNERS", 6)
    reading = recogniser.read(as_photo(pixels_of()))
    assert 0 < sum(seen.sure for seen in reading.cards) < 7
    assert reading.problems[0] == "crowded"


def test_a_speckled_table_is_not_blamed_on_distance(recogniser):
    specks = np.random.default_rng(1).random((1500, 2000)) < 0.004
    table = 215 - cv2.GaussianBlur(specks.astype(np.float32), (0, 0), 1.5) * 1800
    reading = recogniser.read(as_photo(cv2.merge([table.clip(0, 255).astype(np.uint8)] * 3)))
    assert (reading.cards, reading.problems) == ((), ())


def test_a_small_bright_card_on_a_black_table_is_not_blamed_on_the_dark(recogniser):
    pixels = np.full((3000, 4000, 3), 20, np.uint8)
    pixels[1000:1390, 1500:1780] = pixels_of("9C")[335:725, 560:840]
    reading = recogniser.read(as_photo(pixels), expect=2)
    assert ([str(seen.card) for seen in reading.cards], reading.problems) == (["9C"], ())


def test_a_reading_comes_back_whole_from_its_json(recogniser):
    reading = recogniser.read(decode(photo_of("JH JH 2S")))
    again = Reading.from_json(reading.to_json())
    assert again.to_json() == reading.to_json()
    assert (again.letters, again.cards[0].printed, again.cards[0].twice) == ("english", "J", True)
