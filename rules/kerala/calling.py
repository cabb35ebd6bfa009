"""Should I call? The chance that a call fails, under a stated model of how the others have played.

A hand is followed as its ranks alone. There are few enough of those to carry the chance of each from turn to turn.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb
from typing import Final

import numpy as np
from numpy.typing import NDArray

from threesomes.rules.cards import JOKER, RANKS, SUITS, Card
from threesomes.rules.errors import IllegalError
from threesomes.rules.kerala.game import Held, cards_of, worth
from threesomes.rules.kerala.scoring import HAND_SIZE, RANK_VALUES, Step, add_points, jokers_in, packs_in
from threesomes.rules.messages import _
from threesomes.rules.options import Options

_TURNS: Final = 30
"""Hardly any hand lasts longer than this many turns each."""
_CALLS_AT_ONCE: Final = 0.95
"""How often a player who may call does so."""
_WORTH_KEEPING: Final = 6
"""In the last turn, a player passes rather than throw this much or less for an unknown card."""
_LEAST_SHARE: Final = 0.1
"""However many of a rank have been thrown on average, some may still be in the pack."""
_LEAST_RISK: Final = 0.01
_RANKS: Final = (*RANKS, JOKER.rank)

Chances = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class CallAdvice:
    """A call with a hand worth `hand`: the `chance` that it fails, and what a `failure` does to the caller's total."""

    hand: int
    allowed: bool
    chance: float
    failure: Step

    @property
    def is_risky(self) -> bool:
        """Whether the chance is worth a mention."""
        return self.chance >= _LEAST_RISK

    @property
    def average_cost(self) -> float:
        """What the call adds to the total on average. It is negative if failing means a halving."""
        return self.chance * (self.failure.after - self.failure.before)


@dataclass(frozen=True, slots=True)
class _Hands:
    """Every hand of one to five cards, a row each."""

    counts: NDArray[np.int64]  # how many of each rank
    sizes: NDArray[np.int64]
    values: NDArray[np.int64]
    thrown: NDArray[np.int64]  # how many of each rank a turn throws: all of the rank worth most
    drawing: NDArray[np.intp]  # the row that follows from that throw and a draw of each rank
    rank_values: NDArray[np.int64]


def advise_call(held: Held, opponents: Sequence[int], options: Options, total: int = 0) -> CallAdvice:
    """Weigh up calling with a hand, on this `total`, against opponents who hold this many cards each."""
    cards, value = cards_of(held), worth(held, options)
    if len(cards) > HAND_SIZE:
        raise IllegalError(_("A hand has at most five cards, and that is {number}. Take some away.", number=len(cards)))
    if not opponents or not all(1 <= size <= HAND_SIZE for size in opponents):
        raise IllegalError(_("Say how many cards each opponent holds, from 1 to 5."))
    return CallAdvice(
        hand=value,
        allowed=value <= options["call_limit"],
        chance=_chance_of_failing(cards, value, opponents, options),
        failure=add_points(total, value + options["penalty"], options),
    )


def _chance_of_failing(cards: Sequence[Card], value: int, opponents: Sequence[int], options: Options) -> float:
    """Average over how many turns may have been played, each weighed by how well it explains the table."""
    hands, limit = _hands(options["joker_value"]), options["call_limit"]
    pack = _pack(packs_in(options), jokers_in(options))
    unseen = pack - np.array([sum(card.rank == rank for card in cards) for rank in _RANKS], np.int64)
    anybody = _anybody(packs_in(options), jokers_in(options), options["joker_value"], limit)
    in_pack = _shares_in_pack(hands, anybody, pack, 1 + len(opponents))
    theirs = _turn_by_turn(hands, unseen, limit, in_pack)

    catches = (hands.values <= value if options["tie_fails"] else hands.values < value).astype(np.float64)
    if options["last_turn"]:
        left = np.maximum(unseen - hands.counts, 0)
        after_a_draw = (in_pack @ (left * catches[hands.drawing]).T) / (in_pack @ left.T)
        catches = np.where(hands.thrown @ hands.rank_values > _WORTH_KEEPING, after_a_draw, catches)

    like_mine = (hands.values <= max(value, limit)) & (hands.sizes == len(cards) if cards else True)
    table = anybody[:-1] @ like_mine
    safe, harmless = table.copy(), theirs * (1 - catches)
    for size in opponents:
        # An opponent has had as many turns as the caller, or one more, by where they sit.
        table *= (theirs[:-1] + theirs[1:]) @ (hands.sizes == size)
        safe *= (harmless[:-1] + harmless[1:]) @ (hands.sizes == size)
    if not table.any():
        raise IllegalError(_("The pack cannot give these hands. Check your hand, and how many cards the others hold."))
    return float(np.clip(1 - safe.sum() / table.sum(), 0, 1))


def _pack(packs: int, jokers: int) -> NDArray[np.int64]:
    return np.array([len(SUITS) * packs] * len(RANKS) + [jokers])


@lru_cache(maxsize=4)
def _anybody(packs: int, jokers: int, joker_value: int, limit: int) -> Chances:
    """How a player's hand goes when nothing is known of any other."""
    return _turn_by_turn(_hands(joker_value), _pack(packs, jokers), limit, np.ones((_TURNS + 1, len(_RANKS))))


def _turn_by_turn(hands: _Hands, pack: NDArray[np.int64], limit: int, in_pack: Chances) -> Chances:
    """For each number of turns, the chance that a player holds each hand and has not yet called."""
    ways = np.array([[comb(cards, held) for held in range(HAND_SIZE + 1)] for cards in pack])
    dealt = ways[np.arange(len(_RANKS)), hands.counts].prod(axis=1) * (hands.sizes == HAND_SIZE)
    left = np.maximum(pack - hands.counts, 0).astype(np.float64)
    plays_on = np.where(hands.values <= limit, 1 - _CALLS_AT_ONCE, 1)
    chances = [dealt / dealt.sum()]
    for shares in in_pack[:-1]:
        draws = np.outer(chances[-1] * plays_on / (left @ shares), shares) * left
        chances.append(np.bincount(hands.drawing.ravel(), draws.ravel(), len(dealt)))
    return np.array(chances)


def _shares_in_pack(hands: _Hands, anybody: Chances, pack: NDArray[np.int64], players: int) -> Chances:
    """For each turn and rank, how likely a card is to be in the pack, if neither the caller nor this opponent has it.

    High cards get thrown, so the pack is rich in low ones until it is used up and made again from the discards.
    """
    holding = anybody / anybody.sum(axis=1, keepdims=True)
    held, thrown = holding @ hands.counts, (holding @ hands.thrown).cumsum(axis=0)
    reshuffled = players * (HAND_SIZE + np.arange(_TURNS + 1)) >= pack.sum()
    elsewhere = np.where(reshuffled[:, None], (players - 2) * held, 2 * thrown)
    return np.asarray(np.clip(1 - elsewhere / np.maximum(pack - 2 * held, 1), _LEAST_SHARE, 1))


@lru_cache(maxsize=4)
def _hands(joker_value: int) -> _Hands:
    ranks = range(len(_RANKS))
    counts = np.array(
        [
            [hand.count(rank) for rank in ranks]
            for size in range(1, HAND_SIZE + 1)
            for hand in combinations_with_replacement(ranks, size)
        ]
    )
    rank_values = np.array([*RANK_VALUES.values(), joker_value])
    # Of two ranks worth the same, the one with more cards goes.
    throw = (counts * (rank_values * (HAND_SIZE + 1) + 1)).argmax(axis=1)
    kept = counts * (throw[:, None] != np.array(ranks))
    # A hand's counts are the digits of one number, by which its row is looked up.
    digits = (HAND_SIZE + 1) ** np.array(ranks, dtype=np.int64)
    by_number = np.argsort(counts @ digits)
    drawing = by_number[np.searchsorted(counts @ digits, (kept @ digits)[:, None] + digits, sorter=by_number)]
    return _Hands(counts, counts.sum(axis=1), counts @ rank_values, counts - kept, drawing, rank_values)
