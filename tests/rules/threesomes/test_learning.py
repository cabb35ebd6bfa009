"""Hints, the reason that a threesome counts, and practice."""

import random

import pytest

from threesomes.rules.errors import RuleError
from threesomes.rules.parsing import parse_cards
from threesomes.rules.threesomes.hints import as_claims, hints
from threesomes.rules.threesomes.practice import FEWEST_POINTS, compare_scrap, deal
from threesomes.rules.threesomes.scoring import find_threesomes, judge_claims

HAND = parse_cards("3H 4D 5C 5S 6H 8H 9H")


def test_hints_give_the_count_then_the_kinds_then_one_card():
    missed = judge_claims([parse_cards("3H 4D 5C")], HAND).missed
    count, kinds, card = hints(missed)
    assert (count.text, kinds.text) == ("7 threesomes still to find.", "Look for 3 runs and 4 in one suit.")
    assert (count.card, kinds.card) == (None, None)
    assert any(card.card in threesome.cards for threesome in missed)


def test_a_run_in_one_suit_is_one_to_find():
    assert hints(find_threesomes(parse_cards("4H 5H 6H")))[0].text == "1 threesome still to find."
    assert [hint.text for hint in hints(())] == ["There are no more to find."]


@pytest.mark.parametrize(
    ("cards", "why"),
    [
        ("AD QS KH", "A run: queen, king, ace"),
        ("2H 8H JH", "Three hearts"),
        ("6S 6D 6C", "Three sixes"),
        ("AC 2C 3C", "A run: ace, two, three; and three clubs"),
    ],
)
def test_each_threesome_says_why_it_counts(cards, why):
    assert [claim.why for claim in as_claims(find_threesomes(parse_cards(cards)))] == [why]


def test_a_practice_deal_always_has_something_to_find():
    rng = random.Random(0)
    for cards in (deal(rng) for _ in range(50)):
        assert len(set(cards)) == 7
        assert len(find_threesomes(cards)) >= FEWEST_POINTS


def test_a_practice_scrap_is_placed_among_the_35():
    assert compare_scrap(HAND, parse_cards("3H 6H 9H")).place == 1
    assert compare_scrap(HAND, parse_cards("4D 5C 5S")).place == 35
    with pytest.raises(RuleError, match="three cards, not 2"):
        compare_scrap(HAND, parse_cards("4D 5C"))
