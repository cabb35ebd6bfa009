"""Which cards lie together."""

import pytest

from benchmarks.tables import hands_in
from tests.vision.corners import card, corner, decide, four_indices, left_edge
from threesomes.training.tables import render_table
from threesomes.vision.photo import decode
from threesomes.vision.recogniser import Recogniser


def groups(corners):
    return [seen.group for seen in decide(corners)]


def test_cards_side_by_side_are_one_hand_and_a_card_s_width_parts_two():
    assert groups(card("2S") + card("3S", x=160) + card("4S", x=430) + card("5S", x=590)) == [0, 0, 1, 1]


def test_two_tidy_rows_are_one_hand():
    assert groups(card("2S") + card("3S", x=160) + card("4S", y=240) + card("5S", x=160, y=240)) == [0, 0, 0, 0]


def test_a_narrow_gap_parts_two_fans():
    first, second = [corner("2S"), *card("3S", x=40)], [corner("4S", 240), *card("5S", x=280)]
    assert groups(first + second) == [0, 0, 1, 1]


@pytest.mark.parametrize("way", [1, -1], ids=["to the right", "to the left"])
def test_cards_with_four_indices_may_be_spread_either_way(way):
    covered = [each for place, name in enumerate(["2S", "3S", "4S"]) for each in left_edge(name, way * 100 * place)]
    assert groups(covered + four_indices("5S", 300 if way > 0 else -410)) == [0, 0, 0, 0]


@pytest.mark.parametrize("seed", [0, 1, 2, 43, 118, 126])
def test_the_hands_on_a_rendered_table_are_found(seed):
    table = render_table(seed)
    reading = Recogniser().read(decode(table.jpeg))
    assert hands_in(reading) == sorted(sorted(map(str, hand)) for hand in table.hands)
    assert list(dict.fromkeys(seen.group for seen in reading.cards)) == list(range(len(table.hands)))
