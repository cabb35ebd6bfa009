"""A seeded source of the small random choices that rendering is made of."""

import math
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

T = TypeVar("T")
Colour = tuple[float, float, float]
"""Blue, green, red."""


class Chance:
    def __init__(self, *seed: int) -> None:
        self.rng = np.random.default_rng(seed)

    def happens(self, probability: float) -> bool:
        return self.rng.random() < probability

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.rng.random()

    def scale(self, low: float, high: float) -> float:
        """As likely to fall in each doubling."""
        return math.exp(self.between(math.log(low), math.log(high)))

    def about(self, deviation: float) -> float:
        return float(self.rng.normal(0, deviation))

    def whole(self, low: int, high: int) -> int:
        """Both ends included."""
        return int(self.rng.integers(low, high + 1))

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.whole(0, len(choices) - 1)]

    def colour(self, low: Colour = (0, 0, 0), high: Colour = (255, 255, 255)) -> Colour:
        return self.between(low[0], high[0]), self.between(low[1], high[1]), self.between(low[2], high[2])

    def near(self, colour: Colour, deviation: float) -> Colour:
        blue, green, red = (min(255.0, max(0.0, value + self.about(deviation))) for value in colour)
        return blue, green, red
