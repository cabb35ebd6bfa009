"""One card with several indices, or several cards of one name."""

from dataclasses import replace

import numpy as np
import pytest

from tests.vision.corners import card, corner, decide, four_indices, left_edge, said
from threesomes.rules.cards import PACK

TWO_SEVENS = {
    "far apart": card("7H") + card("7H", x=900),
    "side by side": card("7H") + card("7H", x=140),
    "one above the other": card("7H") + card("7H", y=210),
    "side by side, with four indices": four_indices("7H") + four_indices("7H", 140),
    "one on the other": [corner("7H"), *card("7H", x=60)],
    "one on the other, with four indices": left_edge("7H") + four_indices("7H", 60),
    "next to each other in a fan": [corner("7H"), corner("7H", 35), *card("2S", x=70)],
    "a card's width apart in a fan": [corner("7H"), corner("7H", 110), *card("2S", x=180)],
    "either side of another": left_edge("7H") + left_edge("9C", 55) + left_edge("7H", 110) + four_indices("2S", 165),
}


def sevens(cards):
    return [seen for seen in cards if str(seen.card) == "7H"]


@pytest.mark.parametrize("layout", TWO_SEVENS)
def test_with_two_packs_a_card_that_lies_there_twice_is_listed_twice(layout):
    cards = decide(TWO_SEVENS[layout], packs=2)
    assert said(sevens(cards)) == "7H 7H"
    assert not any(seen.twice for seen in cards)


@pytest.mark.parametrize("layout", TWO_SEVENS)
def test_with_one_pack_a_card_that_lies_there_twice_is_pointed_out(layout):
    cards = decide(TWO_SEVENS[layout])
    assert [str(seen.card) for seen in cards if seen.twice] == ["7H"]
    assert len(sevens(cards)) == 1


def test_a_third_copy_is_pointed_out_with_two_packs():
    cards = decide(card("7H") + card("7H", x=400) + card("7H", x=800), packs=2)
    assert [seen.twice for seen in cards] == [True, True]


@pytest.mark.parametrize("seen", [[0, 1, 2, 3], [0, 1, 2], [0, 1], [0, 2], [0, 3]])
@pytest.mark.parametrize("tilt", [0, 0.002, 0.003])
def test_one_card_is_never_two_whichever_corners_show_and_however_steep_the_view(seen, tilt):
    def in_perspective(each):
        ends = each.pose[:2] + np.array([[-0.5], [0.5]]) * each.pose[2:]
        rank, suit = (ends - (55, 0)) / (1 + tilt * ends[:, 1:])
        return replace(each, pose=np.array([*(rank + suit) / 2, *(suit - rank)], np.float32))

    corners = [in_perspective(four_indices("7H")[place]) for place in seen]
    assert said(decide(corners, packs=2)) == "7H"


def test_a_faint_namesake_is_not_said_to_be_the_card_again():
    (seen,) = decide([*card("7H"), corner("7H", 900, index=0.7)])
    assert not seen.twice


def test_two_jokers_are_two_where_the_game_has_them():
    corners = card("2S") + card("JOKER", x=150) + card("JOKER", x=300)
    assert said(decide(corners, jokers=2)) == said(decide(corners, packs=2)) == "2S JOKER JOKER"
    assert [(str(seen.card), seen.twice) for seen in decide(corners)] == [("2S", False), ("JOKER", True)]


def test_a_joker_with_an_emblem_in_each_corner_is_one():
    emblems = [corner("JOKER", x, y, 12) for x in (400, 515) for y in (0, 170)]
    assert said(decide(card("2S") + emblems, jokers=2)) == "2S JOKER"


def test_two_whole_packs_with_four_indices_are_listed_whole():
    names = [str(each) for each in PACK] * 2
    corners = [each for at, name in enumerate(names) for each in four_indices(name, 150 * (at % 13), 220 * (at // 13))]
    assert said(decide(corners, packs=2)).split() == names
