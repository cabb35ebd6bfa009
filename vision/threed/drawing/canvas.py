"""A small canvas for flat illustration, in units that do not depend on its size in pixels."""

import math
from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Final

import cv2
import numpy as np

from threesomes.vision.threed.images import Image
from threesomes.vision.threed.symbols import Symbol

Point = tuple[float, float]

_FRACTION_BITS: Final = 4


def _bgr(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return blue, green, red


class Canvas:
    """Draws on an image that is 100 units tall, with y downwards. Colours are written "#rrggbb"."""

    def __init__(self, pixels: Image, seed: int = 0) -> None:
        self.pixels = pixels
        self._scale = pixels.shape[0] / 100
        self.width = pixels.shape[1] / self._scale
        self._random = Random(seed)

    def between(self, low: float, high: float) -> float:
        """A seeded number. Python promises the same sequence from `random()` in every version."""
        return low + (high - low) * self._random.random()

    def one_of(self, *colours: str) -> str:
        return colours[int(self.between(0, len(colours)))]

    def scatter(self, count: int, top: float, bottom: float) -> list[Point]:
        """Points spread loosely from left to right, in a band."""
        step = self.width / count
        return [(step * (index + self.between(0, 1)), self.between(top, bottom)) for index in range(count)]

    def wash(self, *colours: str, top: float = 0, bottom: float = 100) -> None:
        """A gradient down a band of the whole width."""
        rows = self.pixels[round(top * self._scale) : round(bottom * self._scale)]
        stops = np.array([_bgr(colour) for colour in colours])
        along = np.linspace(0, len(colours) - 1, len(rows))
        rows[:] = np.stack([np.interp(along, range(len(colours)), channel) for channel in stops.T], axis=1)[:, None]

    def shape(self, colour: str, points: Sequence[Point]) -> None:
        fixed = np.round((np.array(points) * self._scale - 0.5) * 2**_FRACTION_BITS).astype(np.int32)
        cv2.fillPoly(self.pixels, [fixed], _bgr(colour), cv2.LINE_AA, _FRACTION_BITS)

    def box(self, colour: str, x: float, y: float, width: float, height: float) -> None:
        self.shape(colour, [(x, y), (x + width, y), (x + width, y + height), (x, y + height)])

    def oval(self, colour: str, x: float, y: float, across: float, down: float, *, dome: bool = False) -> None:
        """An ellipse with these radii, or only its upper half."""
        angles = np.linspace(math.pi, math.pi * (2 if dome else 3), 72)
        self.shape(colour, list(zip(x + across * np.cos(angles), y + down * np.sin(angles), strict=True)))

    def disc(self, colour: str, x: float, y: float, radius: float) -> None:
        self.oval(colour, x, y, radius, radius)

    def line(self, colour: str, width: float, *points: Point) -> None:
        """A stroke with round ends."""
        for (x, y), (to_x, to_y) in pairwise(points):
            angles = math.atan2(to_y - y, to_x - x) + np.linspace(-math.pi / 2, math.pi / 2, 9)
            cap = list(zip(np.cos(angles) * width / 2, np.sin(angles) * width / 2, strict=True))
            self.shape(colour, [(to_x + u, to_y + v) for u, v in cap] + [(x - u, y - v) for u, v in cap])

    def symbol(self, colour: str, symbol: Symbol, x: float, y: float, size: float) -> None:
        for outline in symbol.at(x, y, size):
            self.shape(colour, outline)

    def hills(self, colour: str, level: float, height: float, length: float) -> None:
        """Rolling ground, or waves, from about this level down to the bottom."""
        xs = np.linspace(0, self.width, 400)
        swell = np.sin(xs * math.tau / length + self.between(0, 6))
        swell += 0.45 * np.sin(xs * math.tau / length * 1.7 + self.between(0, 6))
        self.shape(colour, [(0, 101), *zip(xs, level + height * swell, strict=True), (self.width, 101)])
