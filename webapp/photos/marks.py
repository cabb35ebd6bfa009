"""Where the marks go on a photo. Everything is in units that make a label the same size on every photo."""

import math
from dataclasses import dataclass
from statistics import fmean
from typing import Final

from threesomes.webapp.photos.spread import Spot, Spread, UnreadSpot

_FRAME: Final = (560, 350)
"""The most room that a photo gets on the page."""
_LABEL: Final = (68, 58)
"""A label, with room for the word "scrap" under it."""
_TURNS: Final = (0, -40, 40, 180, -90, 90)
"""Where to try a label beside a corner, in degrees from the way that suits best."""


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Box":
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def times(self, zoom: float) -> "Box":
        return Box(self.left * zoom, self.top * zoom, self.width * zoom, self.height * zoom)

    def overlap(self, other: "Box") -> float:
        across = min(self.left + self.width, other.left + other.width) - max(self.left, other.left)
        down = min(self.top + self.height, other.top + other.height) - max(self.top, other.top)
        return max(across, 0) * max(down, 0)


@dataclass(frozen=True)
class Mark:
    spot: Spot | UnreadSpot
    label: Box
    pointer: str | None
    """An SVG path: a ring round the card's corner and a line to the label, where that is not plainly on the card."""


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
    spots: list[Spot | UnreadSpot] = [*(spot for spot in spread.spots if spot.at), *spread.unread]
    whole = Box(0, 0, *spread.photo_size)
    view = _close_up(spots, whole) if spots and spread.missing <= len(spread.unread) else whole
    zoom = min(_FRAME[0] / view.width, _FRAME[1] / view.height)
    view = view.times(zoom)
    taken = [_ring(spot, zoom) for spot in spots if len(spot.at) == 1]
    # Below its corner a label lies on its own card, but in a fan there is room only above.
    heading = -90 if len(taken) > len(spots) / 2 else 90
    marks = []
    # Cards whose middles are known have first claim to them.
    for spot in sorted(spots, key=lambda spot: len(spot.at) == 1):
        marks.append(_mark(spot, zoom, heading, taken, view))
        taken.append(marks[-1].label)
    return Overlay(whole.times(zoom), view, tuple(marks))


def _close_up(spots: list[Spot | UnreadSpot], whole: Box) -> Box:
    """The corners with a margin round them, widened to the frame's shape where the photo allows."""
    xs, ys = zip(*(corner for spot in spots for corner in spot.at), strict=True)
    margin = max(whole.width / 20, *(spot.size * (2 if len(spot.at) > 1 else 7) for spot in spots))
    width, height = max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin
    unit = max(width / _FRAME[0], height / _FRAME[1])
    width, height = min(unit * _FRAME[0], whole.width), min(unit * _FRAME[1], whole.height)
    left = min(max((min(xs) + max(xs) - width) / 2, 0), whole.width - width)
    top = min(max((min(ys) + max(ys) - height) / 2, 0), whole.height - height)
    return Box(left, top, width, height)


def _ring(spot: Spot | UnreadSpot, zoom: float) -> Box:
    across = max(2.4 * spot.size * zoom, 24)
    return Box.around(spot.at[0][0] * zoom, spot.at[0][1] * zoom, across, across)


def _mark(spot: Spot | UnreadSpot, zoom: float, heading: int, taken: list[Box], view: Box) -> Mark:
    """A label in the card's middle, or else the nearest place to its corner that is in view and covers least."""
    width, height = _LABEL
    ring = _ring(spot, zoom)
    (x, y), radius = ring.centre, ring.width / 2
    xs, ys = zip(*spot.at, strict=True)
    middle = Box.around(fmean(xs) * zoom, fmean(ys) * zoom, width, height) if len(spot.at) > 1 else None
    ways = [math.radians(spot.angle + heading + turn) for turn in _TURNS]
    beside = [
        Box.around(x + math.cos(way) * (radius + far * width), y + math.sin(way) * (radius + far * height), *_LABEL)
        for far in (0.6, 1.6)
        for way in ways
    ]

    def cost(place: Box) -> int:
        """In fifths of a label: a little overlap is better than a label far from its card."""
        outside = width * height - place.overlap(view)
        return int(5 * (3 * outside + sum(place.overlap(other) for other in taken)) / (width * height))

    label = min([middle, *beside] if middle else beside, key=cost)
    if label is middle:
        return Mark(spot, label, None)
    to_x, to_y = label.centre
    way = math.atan2(to_y - y, to_x - x)
    dx, dy = radius * math.cos(way), radius * math.sin(way)
    arc = f"A{radius:.1f} {radius:.1f} 0 0 0"
    start, opposite = f"{x + dx:.1f} {y + dy:.1f}", f"{x - dx:.1f} {y - dy:.1f}"
    return Mark(spot, label, f"M{to_x:.1f} {to_y:.1f}L{start}{arc} {opposite}{arc} {start}")
