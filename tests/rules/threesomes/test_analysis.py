import random

import pytest

from tests.rules.threesomes import oracle
from threesomes.rules.cards import PACK
from threesomes.rules.errors import RuleError
from threesomes.rules.parsing import codes, parse_cards
from threesomes.rules.threesomes.analysis import analyse

HAND = "3H 4D 5C 5S 6H 8H 9H"
OTHERS = codes(card for card in PACK if card not in parse_cards(HAND))


def test_known_scraps():
    reply = analyse(HAND).to_json()
    assert (reply["points"], len(reply["threesomes"]), len(reply["scraps"])) == (8, 8, 35)
    assert reply["scraps"][0] == {"cards": ["3H", "6H", "9H"], "expected": 2.1197}
    assert reply["scraps"][1] == {"cards": ["3H", "6H", "8H"], "expected": 2.1319}
    assert reply["scraps"][-1] == {"cards": ["4D", "5S", "5C"], "expected": 9.3743}


def assert_agrees_with_enumeration(rng, scrapped_count, scraps_to_check, pack_left=None):
    cards = rng.sample(PACK, 7 + scrapped_count)
    table, scrapped, needs, run_points = cards[:7], cards[7:], rng.randint(1, 9), rng.choice([1, 2])
    options = {"suited_run_points": run_points}
    analysis = analyse(table, scrapped=scrapped, options=options, pack_left=pack_left, needs=needs)
    reshuffle = scrapped_count == 45 or pack_left == 0
    for scrap in rng.sample(analysis.scraps, scraps_to_check):
        scores = oracle.next_scores(table, scrap.cards, scrapped, reshuffle=reshuffle, suited_run_points=run_points)
        assert (scrap.expected, scrap.chance) == (oracle.mean(scores), oracle.chance(scores, needs))


@pytest.mark.parametrize("seed", range(20))
def test_every_scrap_agrees_with_enumeration_on_random_hands_and_small_packs(seed):
    rng = random.Random(seed)
    assert_agrees_with_enumeration(rng, rng.randint(30, 42), 35)


@pytest.mark.parametrize(("scrapped", "pack_left"), [(0, None), (10, None), (21, 6), (45, None), (12, 0), (44, 0)])
def test_scraps_agree_with_enumeration_on_full_unknown_and_reshuffled_packs(scrapped, pack_left):
    assert_agrees_with_enumeration(random.Random(scrapped), scrapped, 3, pack_left)


def test_the_order_of_the_cards_changes_nothing():
    assert analyse(HAND).scraps == analyse(HAND.split()[::-1]).scraps


def test_the_chance_ranks_first_only_when_it_is_over_one_percent():
    rng, overruled = random.Random(1), 0
    for _ in range(60):
        scraps = analyse(rng.sample(PACK, 7), needs=rng.randint(1, 12)).scraps
        by_points = sorted(scraps, key=lambda scrap: (scrap.expected, scrap.chance))
        by_chance = sorted(scraps, key=lambda scrap: (scrap.chance, scrap.expected))
        assert list(scraps) == (by_chance if by_points[0].chance > 0.01 else by_points)
        overruled += scraps[0] != by_points[0]
    assert overruled


@pytest.mark.parametrize(
    ("cards", "extra", "reason"),
    [
        (HAND, {}, "Leaves Bo about 2.1 points: it breaks every threesome, and no two cards that stay share a suit."),
        (HAND, {"pack_left": 0}, "Leaves Bo about 2.4 points after the reshuffle"),
        (HAND, {"needs": 5}, "Leaves Bo the least chance (13%) of the 5 points they need."),
        (HAND, {"needs": 100_000}, "Leaves Bo about 2.1 points"),
        ("AH 2H 3H 4H 5H 6H 7H", {}, "only 4 of these 40 points will score again"),
        ("AH 2H 3H 4H 5H 6H 7H", {"needs": 1}, "No scrap keeps Bo from the 1 point they need"),
        ("AH 4H 7H 10H 2S 5S KC", {}, "only two hearts stay"),
    ],
)
def test_the_reason_is_a_line(cards, extra, reason):
    assert reason in analyse(cards, **extra).reason("Bo")


@pytest.mark.parametrize(
    ("cards", "extra", "message"),
    [
        (None, {}, "seven cards"),
        ("3H 4D", {}, "should be 7"),
        (HAND, {"scrapped": ["3H"]}, "three of hearts .* in the seven cards and the scrapped cards"),
        (HAND, {"scrapped": ["2C", "2C"]}, "scrapped cards.*twice"),
        (HAND, {"scrapped": OTHERS[:43]}, "43 scrapped"),
        (HAND, {"scrapped": OTHERS[:44]}, "44 scrapped"),
        (HAND, {"scrapped": OTHERS[:6], "pack_left": 42}, "39 at most"),
        (HAND, {"pack_left": 2}, "pack_left is 2"),
        (HAND, {"pack_left": -3}, "“pack_left” must"),
        (HAND, {"needs": 0}, "“needs” must"),
        (HAND, {"needs": True}, "“needs” must"),
        (HAND, {"needs": 2.5}, "“needs” must"),
        (HAND, {"options": []}, "options"),
        (HAND, {"options": {"suited_runs": 1}}, "no option “suited_runs”"),
        (HAND, {"options": {"suited_run_points": 3}}, "run in one suit"),
    ],
)
def test_bad_input_is_named(cards, extra, message):
    with pytest.raises(RuleError, match=message):
        analyse(cards, **extra)
