"""From corners to named cards, with the networks' answers made up."""

from dataclasses import replace

import numpy as np
import pytest

from threesomes.rules.cards import BY_CODE, PACK, SUITS
from threesomes.vision.config import load_config
from threesomes.vision.corners import Corner, without_shared_ink
from threesomes.vision.joining import join
from threesomes.vision.naming import Hints, name_cards
from threesomes.vision.symbols import SYMBOLS

PRINTS = [symbol + suit for symbol in SYMBOLS[:-1] for suit in SUITS] + ["JOKER"]


def corner(reading, x=0, y=0, down=20, index=1.0, whole=1.0):
    reading = {reading: 1} if isinstance(reading, str) else reading
    prints = np.array([reading.get(name, 1e-6) for name in PRINTS], np.float32)
    return Corner(np.array([x, y, 0, down], np.float32), 0.9, index, whole, prints / prints.sum())


def card(top, bottom=None, x=0, **bottom_is):
    return [corner(top, x), corner(bottom or top, x + 110, 150, -20, **bottom_is)]


def row(*readings):
    return [each for place, reading in enumerate(readings) for each in card(reading, x=400 * place)]


def decide(corners, expect=None, without=None):
    possible = None if without is None else set(PACK) - {BY_CODE[without]}
    return name_cards(join(corners), load_config(), Hints(expect, possible), 1)


def said(cards):
    return " ".join(f"{seen.card}{'' if seen.sure else '?'}" for seen in cards)


def test_two_or_four_corners_are_one_card():
    four = [*card("9S", x=400), corner("9S", 510), corner("9S", 400, 150, -20)]
    cards = decide(card("7H") + four)
    assert said(cards) == "7H 9S"
    assert [len(seen.at) for seen in cards] == [2, 4]


def test_a_clear_corner_outvotes_the_other():
    assert said(decide(card("8H", {"6H": 0.7, "8H": 0.3}))) == "8H"


def test_a_half_covered_corner_is_no_second_card():
    assert said(decide(row("2C", "KD") + card("8H", {"3H": 0.99, "8H": 0.01}, x=800, whole=0.1))) == "2C KD 8H"


def test_corners_of_one_card_that_disagree_give_one_unsure_card():
    cards = decide(row("2C", "KD") + card({"8H": 0.99, "6H": 0.01}, {"6H": 0.98, "8H": 0.02}, x=800))
    assert said(cards) == "2C KD 8H?"
    assert str(cards[2].alternatives[0]) == "6H"


def test_a_misread_corner_does_not_drag_its_card_into_its_namesake():
    three = [*card("3D"), corner("3D", 110), corner("3D", 0, 150, -20)]
    five = card({"3D": 0.8, "5D": 0.2}, {"5D": 0.95, "3D": 0.05}, x=900)
    assert said(decide(three + five)) == "3D 5D?"


def test_the_corners_of_a_fan_stay_apart():
    assert said(decide([corner(name, 30 * place) for place, name in enumerate(["8H", "6H", "9H"])])) == "8H 6H 9H"


def test_a_cut_index_alone_is_never_sure():
    assert said(decide([corner("3H", whole=0.2)])) == "3H?"


def test_a_rank_with_the_pip_beside_it_is_no_second_index():
    index, neighbour = corner("6H"), corner("8H", 14)
    sideways = replace(corner("QD", index=0.9), pose=np.array([15, -10, 30, 0], np.float32))
    assert without_shared_ink([sideways, index, neighbour]) == [index, neighbour]


@pytest.mark.parametrize(
    ("doubtful", "reported"),
    [
        (corner("4D", 900, index=0.8), " 4D?"),
        (corner("4D", 900, down=6, index=0.8), ""),
        (corner("4D", 455, 75, index=0.8), ""),
        (corner("JOKER", 900, index=0.8), ""),
        (corner("4D", 470, 75), " 4D"),
    ],
    ids=["like the others", "too small", "in a card's picture", "a joker", "plainly on top of a card"],
)
def test_a_doubtful_card_must_fit_its_company(doubtful, reported):
    assert said(decide([*row("2C", "KD"), doubtful])) == "2C KD" + reported


def test_cards_come_row_by_row():
    below = [corner("5S", 200, 300), corner("5S", 310, 450, -20)]
    assert said(decide(below + row("2C", "KD"))) == "2C KD 5S"


def test_no_card_appears_twice():
    assert said(decide(row("5S", "5S"))) == "5S"
    assert said(decide([*card("5S"), corner({"5S": 0.55, "5C": 0.45}, 900)])) == "5S 5C?"


@pytest.mark.parametrize(
    ("printed", "meant"),
    [
        ("1S VH DD RC", "AS JH QD KC"),
        ("AS BH DD KC", "AS JH QD KC"),
        ("AS BH VD HC", "AS JH QD KC"),
        ("VH 7S", "JH? 7S"),
        ("JOKER JH", "JOKER JH"),
    ],
)
def test_letters_are_read_in_the_language_of_the_pack(printed, meant):
    assert said(decide(row(*printed.split()))) == meant


def test_an_english_pack_settles_a_b_or_an_eight():
    assert str(decide([*row("QS", "JD"), corner({"BH": 0.7, "8H": 0.3}, 900)])[2].card) == "8H"


def test_what_is_possible_settles_an_unsure_card():
    (seen,) = decide([corner({"8H": 0.6, "6H": 0.4})], without="8H")
    assert (str(seen.card), str(seen.raw), seen.sure, seen.conflict) == ("6H", "8H", False, False)


def test_a_plain_card_that_was_ruled_out_is_a_conflict():
    (seen,) = decide(card("8H"), without="8H")
    assert (str(seen.card), seen.sure, seen.conflict) == ("8H", True, True)


def test_the_count_admits_or_drops_only_a_doubtful_card():
    faint, doubtful = corner("4D", 900, index=0.3), corner("4D", 900, index=0.8)
    assert said(decide([*row("2C", "KD"), faint])) == "2C KD"
    assert said(decide([*row("2C", "KD"), faint], expect=3)) == "2C KD 4D?"
    assert said(decide([*row("2C", "KD"), doubtful])) == "2C KD 4D?"
    assert said(decide([*row("2C", "KD"), doubtful], expect=2)) == "2C KD"
    assert said(decide(row("2C", "KD"), expect=1)) == said(decide(row("2C", "KD"), expect=7)) == "2C KD"
