import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from threesomes.rules.cards import JOKER, PACK
from threesomes.rules.errors import IllegalError, RuleError, UnreadableError, for_players
from threesomes.rules.parsing import codes, in_order, parse_cards
from threesomes.rules.words import percent


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("3h - 4d - 5c", "3H 4D 5C"),
        ("10♥ Q♠", "10H QS"),
        ("th,qs", "10H QS"),
        ("AS KD", "AS KD"),
        ("askd10h", "AS KD 10H"),
        ("10♥\ufe0fQ♠\ufe0f 2❤\ufe0f 3♦\ufe0e", "10H QS 2H 3D"),
        ("3\ufe0f\u20e3♣\ufe0f 🔟♦\ufe0f", "3C 10D"),
        ("2♤/3♡;4♢|5♧", "2S 3H 4D 5C"),
        (" [3 h]\n\t'4 D'. 5c_6s—7s ", "3H 4D 5C 6S 7S"),
        ("３Ｈ、４ｄ", "3H 4D"),
        ("Ten of Hearts, ace of clubs, 2 spades", "10H AC 2S"),
        ("ten of hearts and the two of clubs", "10H 2C"),
        ("a king of spades, an ace of clubs and A h", "KS AC AH"),
        ("♥10 ♠Q", "10H QS"),
        ("h10 sq", "10H QS"),
        ("♠AK4 ♥Q 10 A 2", "AS KS 4S QH 10H AH 2H"),
        ("१०h ٣d \u200f۷c", "10H 3D 7C"),
        ("１０Ｈ", "10H"),
        ("", ""),
        (["th", "Q♠"], "10H QS"),
    ],
)
def test_cards_are_read_as_people_type_them(typed, cards):
    assert codes(parse_cards(typed)) == cards.split()


@pytest.mark.parametrize(
    ("typed", "culprit"),
    [
        ("3h 1h", "1h"),
        ("3h 11d 4c", "11d"),
        ("3x", "3x"),
        ("a 5h", "a"),
        ("3h 4", "4"),
        ("4 5h", "4"),
        ("3h 🍕", "🍕"),
        ("Ж", "Ж"),
    ],
)
def test_an_unknown_card_is_named(typed, culprit):
    with pytest.raises(UnreadableError, match=f"“{culprit}” is not a card"):
        parse_cards(typed)


@pytest.mark.parametrize(("typed", "culprit"), [("3h4d5c5s6h8x9h", "8x"), ("3h4d1c5s", "1c"), ("9 harts", "harts")])
def test_of_cards_run_together_only_the_bad_one_is_named(typed, culprit):
    with pytest.raises(UnreadableError, match=f"“{culprit}” is not a card"):
        parse_cards(typed)


def test_two_packs_hold_a_card_twice_but_not_three_times():
    assert codes(parse_cards("7h 7h", packs=2)) == ["7H", "7H"]
    with pytest.raises(IllegalError, match="3 times"):
        parse_cards("7h 7h 7h", packs=2)


@pytest.mark.parametrize("value", [None, 7, {"3H": 1}, [3], [None], [["3H"]], ["3H 4D"], [""]])
def test_what_is_not_cards_is_refused(value):
    with pytest.raises(UnreadableError):
        parse_cards(value)


def test_a_long_culprit_is_cut_short():
    with pytest.raises(UnreadableError) as refusal:
        parse_cards("x" * 10_000)
    assert len(str(refusal.value)) < 160


def test_a_duplicate_is_named():
    with pytest.raises(IllegalError, match=r"Check the table. The ten of hearts \(10H\) is there twice") as refusal:
        parse_cards("10h 2c T♥", count=7, what="the table")
    assert "Check the table. The ten of hearts is there twice" in for_players(refusal.value)


@pytest.mark.parametrize(("count", "message"), [(3, "2 cards.*should be 3. Add 1"), (1, "should be 1. Take 1")])
def test_the_wrong_count_is_named(count, message):
    with pytest.raises(IllegalError, match=message):
        parse_cards("2c 3c", count=count)


def test_jokers_count_only_where_the_pack_has_them():
    assert parse_cards("Joker🃏", jokers=2) == (JOKER, JOKER)
    with pytest.raises(IllegalError, match="no jokers"):
        parse_cards("jk")
    with pytest.raises(IllegalError, match="only 2 jokers"):
        parse_cards("jk jk jk", jokers=2)


def test_cards_sort_by_rank_then_suit():
    assert codes(in_order(parse_cards("KS 10C AH jk 10S", jokers=1))) == ["JOKER", "AH", "10S", "10C", "KS"]


def test_a_chance_is_never_rounded_to_impossible_or_certain():
    assert [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "under 1%", "50%", "over 99%", "100%"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PACK), unique=True), st.sampled_from(["", " ", ",", " - ", "\n"]), st.booleans())
def test_any_cards_come_back_whatever_the_separator(cards, separator, lower):
    typed = separator.join(codes(cards))
    assert list(parse_cards(typed.lower() if lower else typed)) == cards


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text("10ajkqtshdcſK♥\ufe0f ,"))
def test_any_text_gives_cards_or_a_sentence(text):
    with contextlib.suppress(RuleError):
        assert set(parse_cards(text)) <= set(PACK)
