"""The misses that the model card lists. Each says what should happen, and is reported when it begins to."""

import pytest

from tests.scenes import photo_of
from tests.vision.corners import decide, four_indices, left_edge, row, said
from threesomes.vision.photo import Photo, decode
from threesomes.vision.recogniser import Recogniser

pytestmark = pytest.mark.xfail(strict=True, raises=AssertionError, reason="a known miss")


def test_a_lone_dutch_v_is_offered_as_a_queen():
    assert said(decide(row("VH"))).startswith("QH")


def test_two_of_one_card_that_each_show_an_edge_a_card_s_width_apart_are_two():
    corners = left_edge("7H") + left_edge("7H", 90) + four_indices("2S", 180)
    assert said(decide(corners, packs=2)) == "7H 7H 2S"


def test_a_mirror_image_of_symmetrical_cards_is_known_for_one():
    photo = decode(photo_of("AS"))
    assert Recogniser().read(Photo(photo.pixels[:, ::-1].copy(), photo.width, photo.height)).mirrored
