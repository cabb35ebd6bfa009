"""The review, against plain enumeration of a pack that the test follows for itself."""

import random
from itertools import combinations

import pytest

from tests.rules.threesomes import oracle
from threesomes.rules.cards import PACK
from threesomes.rules.engine import Game
from threesomes.rules.parsing import codes, parse_cards
from threesomes.rules.threesomes.game import THREESOMES
from threesomes.rules.threesomes.review import Totals, openings, review

FIRST = "3H 4D 5C 5S 6H 8H 9H"


def random_turns(rng, count, run_points):
    """Each turn's seven cards, its scrap, and its entry, which may leave out the scrap or the cards."""
    table, pack = [], []
    for _ in range(count):
        pack = pack or [card for card in rng.sample(PACK, 52) if card not in table]
        table = table + [pack.pop() for _ in range(7 - len(table))]
        scrap = rng.sample(table, 3)
        claims = [codes(three) for three in combinations(table, 3) if oracle.points(three) and rng.random() < 0.6]
        entry = {"cards": table, **rng.choice([{}, {"claims": claims}]), **rng.choice([{}, {"scrap": scrap}])}
        yield (
            table,
            scrap,
            {"points": rng.randint(0, oracle.points(table, run_points))} if rng.random() < 0.2 else entry,
        )
        table = [card for card in table if card not in scrap]


def known_gone(turns, number):
    """The cards on record since the last shuffle that are no longer on the table."""
    since_shuffle = turns[number - number % 16 : number]
    return {card for table, _, entry in since_shuffle if "cards" in entry for card in table} - set(turns[number][0])


@pytest.mark.parametrize("seed", range(3))
def test_the_figures_agree_with_enumeration_across_reshuffles_and_unknown_scraps(seed):
    rng, run_points = random.Random(seed), 1 + seed % 2
    turns = list(random_turns(rng, 34, run_points))
    game = Game.new(THREESOMES, ["Ana", "Bo"], {"target": 10_000, "suited_run_points": run_points})
    for _, _, entry in turns:
        game = game.add(entry)
    reviewed, compared = review(game), []
    for number, ((table, scrap, entry), turn) in enumerate(zip(turns, reviewed, strict=True)):
        if "cards" not in entry:
            assert (turn.missed, turn.best, turn.given_away) == (None, None, None)
            continue
        claimed = sum(oracle.points(parse_cards(claim), run_points) for claim in entry.get("claims", ()))
        assert turn.missed == (oracle.points(table, run_points) - claimed if "claims" in entry else 0)
        shown = any("cards" in later and not set(scrap) & set(cards) for cards, _, later in turns[number + 1 :][:1])
        assert set(turn.record.scrap) == (set(scrap) if shown or "scrap" in entry else set())
        assert (turn.given_away is None) == (not turn.record.scrap)
        compared += [number] * bool(turn.record.scrap)

    # Enumeration is slow while the pack is full, so few such turns are tried, and only late ones with all 35 scraps.
    for number in compared:
        turn, (table, scrap, _) = reviewed[number], turns[number]
        if number % 16 not in (0, 9, 12, 13, 14, 15) or number in (0, 31, 32):
            continue

        def leaves(three, table=table, number=number):
            gone, reshuffle = known_gone(turns, number), number % 16 == 15
            scores = oracle.next_scores(table, three, gone, reshuffle=reshuffle, suited_run_points=run_points)
            return oracle.mean(scores)

        assert turn.given_away == pytest.approx(leaves(scrap) - leaves(turn.best.cards))
        if number % 16 in (13, 14):
            assert leaves(turn.best.cards) == pytest.approx(min(map(leaves, combinations(table, 3))))


def first_turn(scrap, target=100):
    game = Game.new(THREESOMES, ["Ana", "Bo"], {"target": target})
    return review(game.add({"cards": FIRST, "claims": ["3H 4D 5C"], "scrap": scrap}))[0]


@pytest.mark.parametrize(
    ("scrap", "target", "verdict"),
    [
        ("3H 6H 9H", 100, "The best scrap"),
        ("3H 6H 8H", 100, "As good as the best"),
        ("4D 5C 5S", 100, "Gave away 7.3 points"),
        ("4D 5C 5S", 5, "A safer scrap was there"),
    ],
)
def test_a_scrap_is_compared_with_the_best(scrap, target, verdict):
    assert first_turn(scrap, target).comparison.verdict == verdict


def test_a_turn_costs_what_it_missed_and_what_it_gave_away():
    turn = first_turn("4D 5C 5S")
    assert turn.cost == Totals.of(0, [turn]).lost_a_turn == pytest.approx(7 + 9.3743 - 2.1197, abs=1e-3)
    assert Totals.of(1, [turn]).turns == 0


def test_what_a_scrap_leaves_is_its_threesomes_and_then_its_pairs():
    left = [(" ".join(codes(opening.cards)), opening.kind) for opening in openings(parse_cards("2H 8H JH QS"))]
    assert left == [("2H 8H JH", "suit"), ("JH QS", "run")]
