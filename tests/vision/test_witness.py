"""What a whole face adds to the corners, with the networks' answers made up."""

import numpy as np
import pytest

from tests.vision.corners import card, corner, said
from threesomes.vision import witness
from threesomes.vision.config import load_config
from threesomes.vision.crops import Pyramid
from threesomes.vision.faces import Face
from threesomes.vision.joining import join
from threesomes.vision.naming import Hints, name_cards
from threesomes.vision.networks import Networks
from threesomes.vision.outlines import Outline

BLACK_KING = {"KS": 0.6, "KC": 0.4}


def outline(x=0, score=0.9):
    """That of `card(x=x)`."""
    corners = np.array([(-12, -25), (122, -25), (122, 175), (-12, 175)], np.float32) + np.float32([x, 0])
    return Outline(corners, score, np.float32([1, 0, 0]), 1.0)


def answer(value):
    yield from ()
    return value


@pytest.fixture
def read(monkeypatch):
    def read(corners, shows, *, first_seen_at=0, presence=1.0, score=0.9, enlarged=1, expect=None):
        """The cards, where a face that `shows` this is found to lie at x=0."""
        face = Face(outline(score=score), presence, corner(shows).prints)
        monkeypatch.setattr(witness, "find_outlines", lambda *_: answer([outline(first_seen_at)]))
        monkeypatch.setattr(witness, "read_faces", lambda _, outlines: answer([face] * len(outlines)))
        steps = witness.witnessed(Pyramid(np.zeros((300, 900, 3), np.uint8)), join(corners), expect, enlarged)
        groups, _ = Networks(None, 1).run(steps)
        return said(name_cards(groups, load_config(), Hints(), 1))

    return read


def test_a_face_settles_what_the_corners_leave_open(read):
    assert read(card(BLACK_KING), "KC") == "KC"
    assert read(card(BLACK_KING), BLACK_KING) == "KS?"


def test_a_face_under_a_doubtful_outline_settles_nothing(read):
    assert read(card(BLACK_KING), "KC", score=0.5) == "KC?"


def test_a_face_alone_is_never_sure(read):
    assert read(card("2C", x=600), "9H") == "9H? 2C"


def test_an_outline_across_two_overlapped_cards_loses_neither(read):
    strips = [corner("4D"), corner("4D", 110), corner("6H", 0, 150), corner("6H", 110, 150)]
    assert read(strips, BLACK_KING, first_seen_at=300) == "4D 6H"


@pytest.mark.parametrize(("enlarged", "score"), [(1, 0.9), (1, 0.6), (4, 0.6)], ids=["sharp", "in doubt", "small"])
def test_one_outline_over_neighbours_in_a_fan_loses_neither(read, enlarged, score):
    fan = [corner("4D", index=0.99), corner("6H", 100, index=0.99)]
    assert read(fan, "4D", score=score, enlarged=enlarged).replace("?", "") == "4D 6H"


@pytest.mark.parametrize("known", [{"score": 0.9}, {"score": 0.8, "expect": 1}], ids=["by itself", "one too many"])
def test_small_indices_that_disagree_may_be_one_card(read, known):
    assert read(card("KS", "KC"), "KC", enlarged=8, **known).replace("?", "") == "KC"


def test_a_doubtful_outline_does_not_make_a_figure_a_card(read):
    assert read(card("2C", x=600), "JOKER", presence=0.93, score=0.52) == "2C"


def test_a_figure_with_no_index_is_a_joker_only_on_what_is_plainly_a_card(read):
    assert read(card("2C", x=600), "JOKER") == "JOKER? 2C"
    assert read(card("2C", x=600), "JOKER", presence=0.95) == "2C"
