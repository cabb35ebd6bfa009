"""Where the marks go on a photo. Everything is in units that make a label the same size on every photo."""

import math
from dataclasses import dataclass
from typing import Final

from threesomes.webapp.spreads.spread import Spot, Spread

_FRAME: Final = (560, 350)
"""The most room that a photo gets on the page."""
_LABEL: Final = (68, 58)
"""A label, with room for the word "scrap" under it."""
_DIRECTIONS: Final = ((0, -1), (0, 1), (1, 0), (-1, 0), (0.8, -0.8), (-0.8, -0.8), (0.8, 0.8), (-0.8, 0.8))


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Box":
        return cls(x - width / 2, y - height / 2, width, height)

    def overlap(self, other: "Box") -> float:
        across = min(self.left + self.width, other.left + other.width) - max(self.left, other.left)
        down = min(self.top + self.height, other.top + other.height) - max(self.top, other.top)
        return max(across, 0) * max(down, 0)


@dataclass(frozen=True)
class Mark:
    """A ring round a card's corner, and a label near it."""

    spot: Spot
    x: float
    y: float
    radius: float
    label: Box


@dataclass(frozen=True)
class Overlay:
    photo: Box
    view: Box
    """The part of the photo that is shown."""
    marks: tuple[Mark, ...]


def overlay(spread: Spread) -> Overlay | None:
    """Close in on the cards, unless some are missing and may lie anywhere."""
    if spread.photo_size is None:
        return None
    width, height = spread.photo_size
    placed = [(spot, spot.at) for spot in spread.spots if spot.at]
    whole = Box(0, 0, width, height)
    view = _close_up(placed, whole) if placed and spread.missing <= 0 else whole
    unit = max(view.width / _FRAME[0], view.height / _FRAME[1])
    view = Box(view.left / unit, view.top / unit, view.width / unit, view.height / unit)
    rings = [(spot, x / unit, y / unit, max(1.2 * spot.size / unit, 12)) for spot, (x, y) in placed]
    taken = [Box.around(x, y, 2 * radius, 2 * radius) for _, x, y, radius in rings]
    marks = []
    for spot, x, y, radius in rings:
        label = _place_label(x, y, radius, taken, view)
        taken.append(label)
        marks.append(Mark(spot, x, y, radius, label))
    return Overlay(Box(0, 0, width / unit, height / unit), view, tuple(marks))


def _close_up(placed: list[tuple[Spot, tuple[int, int]]], whole: Box) -> Box:
    """The corners with most of a card's length round them, widened to the frame's shape where the photo allows."""
    xs, ys = zip(*(at for _, at in placed), strict=True)
    margin = max(7 * max(spot.size for spot, _ in placed), whole.width / 12)
    width, height = max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin
    zoom = max(width / _FRAME[0], min(height, whole.height) / _FRAME[1])
    width, height = min(zoom * _FRAME[0], whole.width), min(zoom * _FRAME[1], whole.height)
    left = min(max((min(xs) + max(xs) - width) / 2, 0), whole.width - width)
    top = min(max((min(ys) + max(ys) - height) / 2, 0), whole.height - height)
    return Box(left, top, width, height)


def _place_label(x: float, y: float, radius: float, taken: list[Box], view: Box) -> Box:
    """The nearest place that is in view and covers no ring or label, or else the one that covers least."""
    width, height = _LABEL
    places = (
        Box.around(x + dx * (radius + step * width), y + dy * (radius + step * height), width, height)
        for step in (0.55, 1.6)
        for dx, dy in _DIRECTIONS
    )

    def cost(place: Box) -> int:
        outside = width * height - place.overlap(view)
        return math.floor((3 * outside + sum(place.overlap(other) for other in taken)) / 100)

    return min(places, key=cost)
