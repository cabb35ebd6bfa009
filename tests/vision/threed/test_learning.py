from collections import Counter

import cv2
import numpy as np
import pytest

from benchmarks import threed_tables
from benchmarks.artphotos import random_grid
from tests.artscenes import bare_pictures, pictures_photo, run, table_photo
from threesomes.rules.threed.art import Grid
from threesomes.training.sources import missing_packages
from threesomes.vision.photo import PhotoError, decode
from threesomes.vision.threed.artset import ArtSet
from threesomes.vision.threed.learning import as_outline, learn, same_picture
from threesomes.vision.threed.reading import read_table


def learnt(numbers, seed=0):
    return learn(decode(pictures_photo(numbers, seed)).pixels)


def which(picture):
    """The built-in picture that this is most like, the right way up."""
    small = cv2.resize(picture, (60, 28), interpolation=cv2.INTER_AREA)
    known = [cv2.resize(bare, (60, 28), interpolation=cv2.INTER_AREA) for bare in bare_pictures()]
    likeness = [cv2.matchTemplate(small, other, cv2.TM_CCOEFF_NORMED).item() for other in known]
    return int(np.argmax(likeness)) if max(likeness) > 0.8 else None


@pytest.mark.parametrize(("numbers", "seed"), [((4,), 1), ((2, 0, 7), 2), ((8, 1, 3, 5, 6, 0), 3)])
def test_pictures_are_found_upright_in_reading_order(numbers, seed):
    assert tuple(map(which, learnt(numbers, seed))) == numbers


def test_a_set_learnt_from_one_photo_reads_a_grid():
    grid = Grid.parse("I1 B2 C3 D1 / E1 A2 F2 G3 / H1 H2 __ A3 / B1 C2 D2 E3")
    photo = decode(table_photo(grid, seed=5, side=2, pictures=bare_pictures()))
    assert run(read_table(photo.pixels, ArtSet.learnt(learnt(tuple(range(9)))))).grid == grid


def test_pictures_that_lie_down_the_photo_all_come_out_the_same_way_up():
    found = learn(np.ascontiguousarray(np.rot90(decode(pictures_photo((2, 0, 7), 2)).pixels, -1)))
    assert [which(picture) for picture in found] == [2, 0, 7]


def test_a_picture_is_known_again_in_another_photo_and_upside_down():
    again = np.ascontiguousarray(learnt((0,), 4)[0][::-1, ::-1])
    assert [same_picture(picture, again) for picture in learnt((2, 0, 7), 2)] == [False, True, False]


@pytest.mark.parametrize(
    ("pixels", "advice"),
    [
        (np.full((600, 800, 3), 150, np.uint8), "No finished picture"),
        (np.full((16, 900, 3), 150, np.uint8), "No finished picture"),
        (np.random.default_rng(0).integers(0, 255, (600, 800, 3), np.uint8), "No finished picture"),
        (np.full((600, 800, 3), 9, np.uint8), "too dark"),
    ],
)
def test_a_photo_without_a_picture_says_what_to_do(pixels, advice):
    with pytest.raises(PhotoError, match=advice):
        learn(pixels)


def test_marked_corners_may_come_in_any_order_but_must_frame_three_cards():
    corners = np.array([[10, 10], [310, 12], [308, 150], [12, 148]], np.float32)
    assert (as_outline(corners[[2, 0, 3, 1]]) == corners).all()
    assert as_outline(corners * np.float32((1, 2))) is None
    assert as_outline(corners[[0, 0, 2, 3]]) is None


@pytest.mark.parametrize("seed", [1, 2, 5, 6, 10])
def test_a_grid_is_not_taken_for_pictures(seed):
    grid = random_grid(np.random.default_rng(seed))
    with pytest.raises(PhotoError, match=r"looks like a grid|No finished picture"):
        learn(decode(table_photo(grid, seed=seed, side=seed % 4)).pixels)


@pytest.mark.skipif(bool(missing_packages()), reason="the packages of art are not installed")
@pytest.mark.slow
def test_busy_pictures_are_not_taken_for_a_grid():
    counts = Counter()
    threed_tables.a_set(21, np.random.default_rng([3031, 21]), counts)
    assert counts["taken again"] <= 1


def test_a_picture_with_a_bold_horizon_is_taken_once_and_whole():
    assert [which(picture) for picture in learnt((2,), 2)] == [2]
