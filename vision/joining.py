"""Decide which corners belong to one card, from where they lie and how well their readings agree."""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Literal

import numpy as np

from threesomes.vision.corners import Corner, softmax
from threesomes.vision.finding import Floats

_MOST_CORNERS = 120

# How much likelier two corners are to be one card, for lying as they do.
_ODDS_LIKE_THE_PACK = 60.0
_ODDS = {"diagonal": 2.0, "beside": 0.4, "below": 0.4}
_ODDS_NO_CARD_SHAPE = 0.02


@dataclass(frozen=True, eq=False)
class Group:
    """The corners of one card, the clearest first."""

    corners: tuple[Corner, ...]

    @cached_property
    def prints(self) -> Floats:
        """The corners' joint vote. They share one printing plate and one light, so two count as less than double."""
        votes = []
        for corner in self.corners:
            distrust = min(0.98, 0.001 + (1 - corner.index) / 2 + 0.1 * (1 - corner.whole))
            votes.append(np.log((1 - distrust) * corner.prints + distrust / len(corner.prints)))
        weight = sum(corner.clarity for corner in self.corners)
        return softmax(np.sum(votes, axis=0) / max(1, weight) ** 0.35)

    @cached_property
    def presence(self) -> float:
        """The chance that this is a card at all. A crowd of poor corners counts for no more than two."""
        return 1 - math.prod(1 - belief for belief in sorted(corner.belief for corner in self.corners)[-2:])


@dataclass(frozen=True)
class _Link:
    """How one corner lies from another, in index sizes."""

    kind: Literal["diagonal", "beside", "below"]
    across: float
    down: float
    skew: float

    def is_like(self, other: "_Link") -> bool:
        off = math.hypot(self.across - other.across, self.down - other.down)
        return self.kind == other.kind and self.skew < 0.2 and off < 0.13 * math.hypot(other.across, other.down)


def _link(one: Corner, other: Corner) -> _Link | None:
    """None if no card, at any tilt that can be read, has two indices lying so."""
    step, other_step = complex(*one.pose[2:]), complex(*other.pose[2:])
    facing = (other_step / step).real < 0
    other_step = -other_step if facing else other_step
    skew = abs(cmath.phase(other_step / step))
    if skew > 0.6 or not 0.6 < one.size / other.size < 1.67:
        return None
    offset = complex(*(other.pose[:2] - one.pose[:2])) / ((step + other_step) / 2)
    across, down = abs(offset.imag), offset.real
    if not facing:
        return _Link("beside", across, 0, skew) if 1.5 < across < 13 and abs(down) < 0.5 * across else None
    if not 1.5 < down < 17 or across > 13:
        return None
    return _Link("below" if across < 0.2 * down else "diagonal", across, down, skew)


def join(corners: list[Corner]) -> list[Group]:
    """Merge corners, the best supported pair first, for as long as one card is likelier than two."""
    corners = sorted(corners, key=lambda corner: -corner.clarity)[:_MOST_CORNERS]
    group_of = {corner: Group((corner,)) for corner in corners}
    links = {pair: _link(*pair) for pair in combinations(corners, 2)}
    agreement = {(one, other): _agreement(group_of[one], group_of[other]) for one, other in links}
    pack_shapes = [link for pair, link in links.items() if link and agreement[pair] > 60]

    def odds(link: _Link | None) -> float:
        if link is None:
            return _ODDS_NO_CARD_SHAPE
        if link.kind == "diagonal" and any(link.is_like(shape) for shape in pack_shapes):
            return _ODDS_LIKE_THE_PACK
        return _ODDS[link.kind]

    taken: set[tuple[Corner, str]] = set()
    pairs = [pair for pair in links if agreement[pair] * _ODDS_LIKE_THE_PACK > 1]
    # A misread corner must meet its own card before it meets its namesake across the table.
    pairs.sort(key=lambda pair: (links[pair] is None, agreement[pair] < 30, -agreement[pair] * odds(links[pair])))
    for pair in pairs:
        one, other = (group_of[corner] for corner in pair)
        link = links[pair]
        places = {(corner, link.kind) for corner in pair} if link else set()
        if one is not other:
            no_room = places & taken or len(one.corners) + len(other.corners) > 4
            if _agreement(one, other) * odds(None if no_room else link) <= 1:
                continue
            merged = Group(tuple(sorted(one.corners + other.corners, key=lambda corner: -corner.clarity)))
            group_of.update(dict.fromkeys(merged.corners, merged))
        taken |= places
    return list(dict.fromkeys(group_of.values()))


def _agreement(one: Group, other: Group) -> float:
    """How much likelier the two readings are if they are of one card: 1 says nothing, 77 is the most."""
    return float(len(one.prints) * one.prints @ other.prints)
