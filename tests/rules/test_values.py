"""Numbers and names as people type them, and length checked before any work."""

import pytest

from threesomes.rules import parsing, values
from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError
from threesomes.rules.game import read_name
from threesomes.rules.games import GAMES
from threesomes.rules.values import whole_number


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("–2", -2),
        ("− 2", -2),
        ("+3", 3),
        ("1,000", 1000),
        ("1 000", 1000),
        ("1.000", 1000),
        ("\u200f١٢", 12),
        ("５", 5),
    ],
)
def test_a_number_is_read_as_people_type_it(typed, number):
    assert whole_number(typed, "It", -10, 10_000) == number


@pytest.mark.parametrize("typed", ["2.5", "1,00", "1 2", "1,000.000", "-", "1e3", "²", "1²", "0.500"])
def test_what_may_mean_another_number_is_refused(typed):
    with pytest.raises(RuleError, match="whole number"):
        whole_number(typed, "It", -10, 10_000_000)


@pytest.mark.parametrize("typed", ["50，100", "50、100", "٥٠،١٠٠", "50,100"])
def test_a_list_of_numbers_takes_any_comma(typed):
    assert GAMES["kerala"].read_options({"halving": typed})["halving"] == (50, 100)


@pytest.mark.parametrize(("one", "other"), [("O'Neil", "o’neil"), ("Ann-Li", "Ann–Li"), ("Bo", "Ｂｏ\u200e")])
def test_names_that_look_the_same_are_one_person(one, other):
    with pytest.raises(RuleError, match="Two players are called"):
        Game.new(GAMES["threesomes"], [one, other])
    assert Game.new(GAMES["threesomes"], ["Ana", one], starter=other).to_play == 1


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: read_name("a" + "\u0301\u0316" * 50_000),
        lambda: whole_number("1" + "\u0301\u0316" * 50_000, "It", 0, 9),
        lambda: parsing.parse_cards("as" * 2_000_000),
        lambda: parsing.parse_cards(["as"] * 200_000),
    ],
)
def test_what_is_far_too_long_is_refused_before_it_is_normalised(attempt, monkeypatch):
    monkeypatch.delattr(values, "unicodedata")
    with pytest.raises(RuleError):
        attempt()
