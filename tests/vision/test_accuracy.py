"""The release's bar on real photos, which are not part of the project: a folder `shared` beside the checkout."""

import math
from pathlib import Path

import pytest

from threesomes.vision.conditions import CONDITIONS
from threesomes.vision.evaluation import AS_IS, labelled_photos, measure, outcomes_of
from threesomes.vision.photo import decode
from threesomes.vision.recogniser import Recogniser

SHARED = Path(__file__).resolve().parents[3] / "shared"
JOKER_AT = (638, 339)

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not (SHARED / "photos").is_dir(), reason="the real photos, in ../shared, are not here"),
]


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser()


@pytest.fixture(scope="module")
def read(recogniser):
    return lambda name, **hints: recogniser.read(decode((SHARED / name).read_bytes()), **hints)


@pytest.fixture(scope="module")
def outcomes(recogniser):
    photos = labelled_photos(SHARED / "photos")
    return [each for photo in photos for each in outcomes_of(photo, recogniser, degraded=True)]


@pytest.fixture(scope="module")
def measures(outcomes):
    return {name: measure([each for each in outcomes if each.condition == name]) for name in (AS_IS, *CONDITIONS)}


@pytest.fixture(scope="module")
def hard(recogniser):
    photos = labelled_photos(SHARED / "hard-photos")
    return {f"{photo.source}/{photo.path.stem}": next(outcomes_of(photo, recogniser)) for photo in photos}


def codes(cards):
    return sorted(str(seen.card) for seen in cards)


def test_photos_as_they_are(measures):
    plain = measures[AS_IS]
    assert plain.exact == plain.photos
    assert plain.sure >= 0.95


@pytest.mark.parametrize("condition", CONDITIONS)
def test_degraded_photos(measures, condition):
    # Eight-bit arithmetic rounds a little differently from one kind of CPU to another.
    assert measures[condition].photos - measures[condition].exact <= 1
    assert measures[condition].sure >= 0.95
    assert measures[condition].sure_and_wrong == 0


def test_hard_photos(hard):
    measures = measure(list(hard.values()))
    assert measures.found >= 0.985
    assert measures.exact >= 37
    assert measures.sure >= 0.95
    assert measures.sure_and_wrong == 0


def test_no_card_of_one_pack_is_said_to_lie_there_twice(outcomes, hard):
    plain = [*(each for each in outcomes if each.condition == AS_IS), *hard.values()]
    assert [each.photo.path for each in plain for seen in each.seen if seen.twice and not seen.card.is_joker] == []


def test_the_app_reads_large_photos_exactly_from_small_copies_when_it_knows_the_count(client):
    for photo in labelled_photos(SHARED / "photos"):
        if photo.source in ("ciesielski", "njegovanovic"):
            fields = {"photo": photo.path.open("rb"), "expect": len(photo.cards)}
            cards = client.post("/api/v1/recognise", data=fields).json["cards"]
            assert {seen["card"] for seen in cards if seen["sure"]} == set(map(str, photo.cards))


def test_a_whole_pack_with_four_indices_is_read(hard):
    assert len(hard["mabrkr/01"].seen) == 52


def test_dutch_cards_are_right_and_sure_once_the_letters_are_known(read):
    for photo in labelled_photos(SHARED / "hard-photos" / "minemaarten"):
        cards = read(photo.path, letters="dutch").cards
        assert {seen.card for seen in cards if seen.sure} == photo.cards


@pytest.mark.parametrize("name", ["taturazova/01.jpg", "syncrossus/10.jpg", "ammememe/01.jpg"])
def test_a_sharp_close_photo_gets_no_advice(read, name):
    assert read(f"hard-photos/{name}", expect=7).problems == ()


def test_a_mirror_image(read):
    reading = read("inputs/mirrored.jpg")
    assert reading.mirrored
    assert codes(seen for seen in reading.cards if seen.sure) == sorted(["2H", "5D", "8C", "AS", "10H", "6S", "9C"])


def test_two_packs(read):
    assert codes(read("inputs/two-packs.jpg", packs=2).cards) == sorted(["7H", "7H", "2S", "KD", "AC"])
    assert codes(seen for seen in read("inputs/two-packs.jpg").cards if seen.twice) == ["7H"]


def test_three_hands(read):
    cards = read("inputs/three-hands.jpg").cards
    hands = [codes(seen for seen in cards if seen.group == group) for group in range(3)]
    assert sorted(hands) == sorted(sorted(hand.split()) for hand in ("AS 3D 2C", "KH 9D 9C 4S", "QC 7H 5S 10D JH"))


def test_a_blurred_card_is_not_dropped(read):
    assert codes(read("inputs/blurred.jpg").cards) == ["5S", "6S", "7S", "8S"]


def test_nothing_else_on_a_table_is_taken_for_its_joker(hard):
    jokers = [seen for seen in hard["kameldrengene/01"].seen if seen.card.is_joker]
    assert [seen.at for seen in jokers if math.dist(seen.at[0], JOKER_AT) > 100] == []


@pytest.mark.xfail(strict=True, raises=AssertionError, reason="a known miss")
def test_a_small_half_covered_joker_is_found(hard):
    assert any(seen.card.is_joker for seen in hard["kameldrengene/01"].seen)
