"""How two indices lie from each other, and whether one card could print both."""

import cmath
import math
from dataclasses import dataclass
from typing import Literal

from threesomes.vision.corners import Corner

LinkKind = Literal["diagonal", "beside", "below"]

_MOST_SLOPE_BELOW = 0.2

# From the largest print to the smallest, in index sizes.
_NEAREST, _TALLEST = 1.5, 17

PARALLEL = 0.35
"""The widest angle, in radians, between cards that count as parallel."""
_LIKE_SKEW = 0.2
_LIKE_SHARE = 0.13


@dataclass(frozen=True)
class Perspective:
    """How unlike two indices of one card may look."""

    skew: float
    size_ratio: float
    slope: float
    """Of the line between two that are side by side."""
    across: float
    """In index sizes, which shrink when a card is foreshortened."""


SQUARELY = Perspective(skew=0.2, size_ratio=1.25, slope=0.15, across=8)
"""From straight above."""
USUAL = Perspective(skew=0.6, size_ratio=1.67, slope=0.5, across=13)
UTMOST = Perspective(skew=0.8, size_ratio=2.8, slope=1.3, across=18)
"""From close by and low down."""


@dataclass(frozen=True)
class Link:
    """How one corner lies from another, in index sizes. `skew` is the angle in radians between their uprights."""

    kind: LinkKind
    across: float
    down: float
    skew: float

    def is_like(self, other: "Link") -> bool:
        off = math.hypot(self.across - other.across, self.down - other.down)
        near = off < _LIKE_SHARE * math.hypot(other.across, other.down)
        return self.kind == other.kind and self.skew < _LIKE_SKEW and near


def _are_parallel(one: Corner, other: Corner) -> bool:
    """Either may be upside down."""
    return abs(math.sin(cmath.phase(other.step / one.step))) < PARALLEL


def is_between(corner: Corner, one: Corner, other: Corner) -> bool:
    """Whether an index stands in a row with two others and between them, as in a fan."""
    place = (corner.centre - one.centre) / (other.centre - one.centre)
    in_row = abs(place.imag) * abs(other.centre - one.centre) < corner.size
    return 0 < place.real < 1 and in_row and (_are_parallel(corner, one) or _are_parallel(corner, other))


def link_between(one: Corner, other: Corner, most: Perspective = UTMOST) -> Link | None:
    """None if no card has two indices lying so."""
    facing = (other.step / one.step).real < 0
    other_step = -other.step if facing else other.step
    skew = abs(cmath.phase(other_step / one.step))
    if skew > most.skew or not 1 / most.size_ratio < one.size / other.size < most.size_ratio:
        return None
    offset = (other.centre - one.centre) / ((one.step + other_step) / 2)
    across, down = abs(offset.imag), offset.real
    if across > most.across:
        return None
    if not facing:
        level = abs(down) < most.slope * across
        return Link("beside", across, 0, skew) if across > _NEAREST and level else None
    if not _NEAREST < down < _TALLEST:
        return None
    return Link("below" if across < _MOST_SLOPE_BELOW * down else "diagonal", across, down, skew)
