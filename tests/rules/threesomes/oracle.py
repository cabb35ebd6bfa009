"""Plain enumeration of every draw, which shares no code with the product."""

from collections import Counter
from functools import cache
from itertools import combinations

from threesomes.rules.cards import PACK, RANKS


@cache
def _worth(suited_run_points):
    worth = {}
    for three in combinations(range(52), 3):
        low, middle, high = sorted(RANKS.index(PACK[place].rank) for place in three)
        run = (middle, high) == (low + 1, low + 2) or (low, middle, high) == (0, 11, 12)
        suited = len({PACK[place].suit for place in three}) == 1
        worth[three] = suited_run_points if run and suited else int(run or suited or low == high)
    return worth


def points(cards, suited_run_points=2):
    return _points([PACK.index(card) for card in cards], _worth(suited_run_points))


def next_scores(table, scrap, scrapped=(), *, reshuffle=False, suited_run_points=2):
    """How many of the possible draws give the next player each score."""
    kept = [PACK.index(card) for card in table if card not in scrap]
    gone = set(table) - set(scrap) if reshuffle else {*table, *scrapped}
    drawable = [place for place, card in enumerate(PACK) if card not in gone]
    worth = _worth(suited_run_points)
    return Counter(_points([*kept, *draw], worth) for draw in combinations(drawable, 3))


def mean(scores):
    return sum(score * draws for score, draws in scores.items()) / scores.total()


def chance(scores, needs):
    return sum(draws for score, draws in scores.items() if score >= needs) / scores.total()


def _points(places, worth):
    return sum(map(worth.__getitem__, combinations(sorted(places), 3)))
