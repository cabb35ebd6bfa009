"""From corners to named cards, with the networks' answers made up."""

from dataclasses import replace

import numpy as np
import pytest

from tests.vision.corners import card, corner, decide, row, said
from threesomes.vision.corners import without_shared_ink
from threesomes.vision.languages import letters_shown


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


@pytest.mark.parametrize("between", [[], [corner("8C", 25)]], ids=["next to it", "next but one"])
def test_a_doubtful_index_in_a_fan_is_not_swallowed_by_a_neighbour_that_it_resembles(between):
    fan = [corner({"QH": 0.9, "8H": 0.1}), *between, corner("8H", 45), *card("2S", x=90)]
    assert said(decide(fan)).startswith("QH")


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
        (replace(corner("4D", 900, index=0.8), paper=30), ""),
        (corner("JOKER", 900, index=0.8), ""),
        (corner("4D", 470, 75), " 4D"),
    ],
    ids=[
        "like the others",
        "too small",
        "in a card's picture",
        "on something black",
        "a joker",
        "plainly on top of a card",
    ],
)
def test_a_doubtful_card_must_fit_the_others(doubtful, reported):
    assert said(decide([*row("2C", "KD"), doubtful])) == "2C KD" + reported


def test_cards_come_row_by_row():
    below = [corner("5S", 200, 300), corner("5S", 310, 450, -20)]
    assert said(decide(below + row("2C", "KD"))) == "2C KD 5S"


def test_a_lone_corner_that_may_be_its_neighbours_own_is_not_sure():
    misread = {"QC": 0.98, "QS": 0.02}
    assert said(decide([corner("QS"), corner(misread, 110)])) == "QS QC?"
    assert said(decide([corner("QS"), corner(misread, 1500)])) == "QS QC"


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


@pytest.mark.parametrize(
    ("printed", "letters", "meant"),
    [
        ("VH 7S", "dutch", "QH 7S"),
        ("VH 7S", "french", "JH 7S"),
        ("VH 7S", "english", "JH? 7S"),
        ("VH RS DD", "dutch", "JH KS QD"),
        ("JH QS", "dutch", "JH QS"),
    ],
)
def test_known_letters_settle_a_v_unless_the_cards_say_otherwise(printed, letters, meant):
    assert said(decide(row(*printed.split()), letters=letters)) == meant


@pytest.mark.parametrize(
    ("printed", "language"),
    [("QS 7H", "english"), ("HS", "dutch"), ("BS VH", "dutch"), ("1S", "french"), ("BS KH", "german")]
    + [(either, None) for either in ("VH", "KS AH 2C", "DS", "JOKER", "QS RH")],
)
def test_a_language_is_shown_only_by_letters_that_no_other_has(printed, language):
    cards = decide(row(*printed.split()))
    assert [seen.printed + seen.card.suit for seen in cards] == printed.split()
    assert letters_shown(cards) == language


def test_a_plain_v_is_legible_although_its_card_is_in_doubt():
    cards = decide([*row("VH"), corner({"VS": 0.7, "AS": 0.3}, 900)])
    assert [(seen.sure, seen.legible) for seen in cards] == [(False, True), (False, False)]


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
