"""Hints, the reason that a threesome counts, and practice."""

import random
from itertools import combinations

import pytest

from threesomes.rules.cards import PACK
from threesomes.rules.parsing import parse_cards
from threesomes.rules.threesomes.hints import as_claims, hints, mistake
from threesomes.rules.threesomes.practice import LESSONS
from threesomes.rules.threesomes.scoring import find_threesomes, judge_claims

HAND = parse_cards("3H 4D 5C 5S 6H 8H 9H")


def test_hints_give_the_count_then_the_kinds_then_one_card():
    missed = judge_claims([parse_cards("3H 4D 5C")], HAND).missed
    count, kinds, card = hints(missed)
    assert (count.text, kinds.text) == ("7 more to find", "Look for 3 runs and 4 in one suit")
    assert (count.card, kinds.card) == (None, None)
    assert any(card.card in threesome.cards for threesome in missed)


def test_a_run_in_one_suit_is_one_to_find():
    assert hints(find_threesomes(parse_cards("4H 5H 6H")))[0].text == "1 more to find"
    assert [hint.text for hint in hints(())] == ["No more to find"]


@pytest.mark.parametrize(
    ("cards", "why"),
    [
        ("AD QS KH", "A run"),
        ("2H 8H JH", "Three hearts"),
        ("6S 6D 6C", "Three sixes"),
        ("AC 2C 3C", "A run, all clubs"),
    ],
)
def test_each_threesome_says_why_it_counts(cards, why):
    assert [claim.why for claim in as_claims(find_threesomes(parse_cards(cards)))] == [why]


@pytest.mark.parametrize(
    ("cards", "aim", "spoiler", "why"),
    [
        ("2H 9S 6H", None, "9S", "Only two are hearts"),
        ("7H 7S 2H", None, "2H", "Only two are sevens"),
        ("7H 7S 2H", "suit", "7S", "Only two are hearts"),
        ("4H 9D 5S", None, "9D", "This one breaks the run"),
        ("KH AD 2S", None, "AD", "No run around the ace"),
        ("2H 6D 10S", None, "None", "These three share nothing"),
    ],
)
def test_a_mistake_names_the_card_that_spoils_it(cards, aim, spoiler, why):
    remark = mistake(parse_cards(cards), aim)
    assert (str(remark.card), remark.text) == (spoiler, why)


def test_any_mistake_takes_five_words_at_most():
    wrong = [three for three in combinations(random.Random(0).sample(PACK, 12), 3) if not find_threesomes(three)]
    assert max(len(mistake(three).text.split()) for three in wrong) == 5


@pytest.mark.parametrize(("lesson", "kind"), [("suits", "suit"), ("ranks", "rank"), ("runs", "run")])
def test_the_first_lessons_deal_one_threesome_of_their_own_kind(lesson, kind):
    for seed in range(5):
        assert [found.kind for found in find_threesomes(LESSONS[lesson].deal(random.Random(seed)))] == [kind]


def test_the_fourth_lesson_uses_a_card_twice():
    for seed in range(20):
        claims = as_claims(find_threesomes(LESSONS["twice"].deal(random.Random(seed))))
        assert any(set(one.cards) & set(other.cards) for one, other in combinations(claims, 2))
