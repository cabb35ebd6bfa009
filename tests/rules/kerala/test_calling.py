import random
from statistics import fmean

import pytest

from tests.rules.kerala.simulation import play_hand
from threesomes.rules.errors import RuleError
from threesomes.rules.kerala.calling import advise_call
from threesomes.rules.kerala.game import KERALA
from threesomes.rules.parsing import parse_cards


def advise(held, opponents=(3,), total=0, **options):
    held = parse_cards(held, jokers=2) if isinstance(held, str) else held
    return advise_call(held, opponents, KERALA.read_options(options), total)


def test_with_9_or_less_in_hand_a_player_may_call():
    assert (advise(9).allowed, advise(10).allowed) == (True, False)


def test_everyone_else_gets_one_more_turn_which_they_may_pass():
    # Five cards cannot be worth 5, so only the last turn can catch this call.
    assert advise(5, [5], last_turn=False).chance == pytest.approx(0, abs=1e-9)
    assert advise(5, [5]).chance > 1e-4


def test_a_higher_hand_fewer_cards_against_it_and_more_opponents_are_all_riskier():
    assert advise(3).chance < advise(6).chance < advise(9).chance
    assert advise(6, [5]).chance < advise(6, [3]).chance < advise(6, [1]).chance < advise(6, [1, 1]).chance


def test_the_cards_in_my_hand_cannot_be_in_theirs():
    assert advise("AS AH AD AC", [3], last_turn=False).chance == pytest.approx(0, abs=1e-9)
    assert advise("4S", [3], last_turn=False).chance > 1e-4


def test_the_cost_follows_my_total():
    assert (advise(7, total=80).failure.added, advise(7, total=80).failure.out) == (27, True)
    assert advise(7, total=73).average_cost < 0


@pytest.mark.parametrize(
    "options", [{"call_limit": 0}, {"call_limit": 50}, {"preset": "yaniv", "jokers": 4, "joker_value": 50}]
)
def test_any_house_rules_give_a_chance(options):
    assert 0 <= advise("2S 3S", [1, 5, 4], **options).chance <= 1


@pytest.mark.parametrize(("held", "opponents"), [("AS 2S 3S 4S 5S 6S", [3]), (5, []), (5, [0]), (5, [6])])
def test_an_impossible_table_is_refused(held, opponents):
    with pytest.raises(RuleError):
        advise(held, opponents)


@pytest.mark.parametrize(("cards", "value", "holds"), [(4, 9, 4), (3, 9, 3), (3, 8, 4), (4, 9, 5)])
def test_the_chance_agrees_with_simulated_play(calls, cards, value, holds):
    alike = [call for call in calls if (len(call.cards), call.opponents, call.value) == (cards, [holds], value)]
    advised = fmean(advise(call.cards, call.opponents).chance for call in alike[:3])
    assert len(alike) > 100
    standard_error = (advised * (1 - advised) / len(alike)) ** 0.5
    assert fmean(call.failed for call in alike) == pytest.approx(advised, abs=3 * standard_error)


@pytest.fixture(scope="module")
def calls():
    rng, options = random.Random(0), KERALA.read_options({})
    return [play_hand(rng, 2, options) for _ in range(6000)]


def test_a_second_pack_gives_the_others_aces_that_i_hold():
    assert advise("AS AH AD AC", [3], last_turn=False, packs=2).chance > 1e-4
