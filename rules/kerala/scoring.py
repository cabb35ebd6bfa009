"""The arithmetic at the end of a hand: what cards are worth, who scores what, halvings, and who is out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Final

from threesomes.rules.cards import RANKS, Card
from threesomes.rules.game import PlayerId
from threesomes.rules.options import PACKS, Options

HAND_SIZE: Final = 5
LIKELY_HAND: Final = 30
"""Few hands are still worth more than this when somebody calls."""
RANK_VALUES: Final = {rank: min(value, 10) for value, rank in enumerate(RANKS, 1)}


def value_of(cards: Iterable[Card], options: Options) -> int:
    return sum(options["joker_value"] if card.is_joker else RANK_VALUES[card.rank] for card in cards)


def packs_in(options: Options) -> int:
    return int(options.get(PACKS.name, PACKS.default))


def jokers_in(options: Options) -> int:
    """How many jokers all the packs hold."""
    return int(options["jokers"]) * packs_in(options)


def lowest_hand(options: Options) -> int:
    """The least that a hand can be worth: an ace, or a joker."""
    return min(1, int(options["joker_value"])) if options["jokers"] else 1


def highest_hand(options: Options) -> int:
    """The most that five cards can be worth."""
    return sum(sorted([10] * HAND_SIZE + [options["joker_value"]] * jokers_in(options))[-HAND_SIZE:])


@dataclass(frozen=True, slots=True)
class Step:
    """Points added to a total, and what comes of it."""

    before: int
    added: int
    halved: bool
    after: int
    out: bool

    @property
    def landed(self) -> int:
        return self.before + self.added


def add_points(total: int, points: int, options: Options) -> Step:
    halved = points > 0 and total + points in options["halving"]
    after = (total + points) // 2 if halved else total + points
    return Step(total, points, halved, after, after > options["out_above"])


@dataclass(frozen=True, slots=True)
class Line:
    """One player's part in a settled hand."""

    hand: int
    penalty: int
    step: Step


@dataclass(frozen=True, slots=True)
class Settlement:
    """A hand, worked out. `winners` held the lowest hand, and are not the caller if the call failed."""

    caller: PlayerId | None
    failed: bool
    winners: tuple[PlayerId, ...]
    lines: Mapping[PlayerId, Line]
    dealer: PlayerId | None = None


def settle(
    hands: Mapping[PlayerId, int], caller: PlayerId | None, totals: Mapping[PlayerId, int], options: Options
) -> Settlement:
    """Score the hands that were shown. With no caller, the lowest hand simply scores 0."""
    lowest = [player for player, hand in hands.items() if hand == min(hands.values())]
    failed = caller is not None and (caller not in lowest or (options["tie_fails"] and len(lowest) > 1))
    winners = tuple(player for player in lowest if not (failed and player == caller))
    lines = {}
    for player, hand in hands.items():
        free = player in winners and (options["lowest_scores_zero"] or caller in (player, None))
        penalty = options["penalty"] if failed and player == caller else 0
        lines[player] = Line(hand, penalty, add_points(totals[player], 0 if free else hand + penalty, options))
    return Settlement(caller, failed, winners, lines)


@dataclass(frozen=True, slots=True)
class Halving:
    """A total within reach that would be halved: by scoring `hand`, or by a call that fails with `failed_call`."""

    step: Step
    hand: int | None
    failed_call: int | None


def halvings_in_reach(total: int, options: Options, up_to: int | None = None) -> tuple[Halving, ...]:
    """The ways in which the next hand could halve this total, counting hands `up_to` this much or else all."""
    found = []
    for points in sorted({halved - total for halved in options["halving"] if halved > total}):
        hand = points if points <= (up_to or highest_hand(options)) else None
        called = points - options["penalty"]
        failed_call = called if lowest_hand(options) <= called <= options["call_limit"] else None
        if (hand, failed_call) != (None, None):
            found.append(Halving(add_points(total, points, options), hand, failed_call))
    return tuple(found)
