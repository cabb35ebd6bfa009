"""A photo to the cards in it."""

from collections.abc import Collection
from pathlib import Path

import numpy as np

from threesomes.rules.cards import Card
from threesomes.vision.config import MODELS, load_config
from threesomes.vision.corners import Corner, look
from threesomes.vision.crops import Pyramid
from threesomes.vision.joining import join
from threesomes.vision.naming import Hints, name_cards
from threesomes.vision.networks import Networks, Steps
from threesomes.vision.photo import Photo
from threesomes.vision.problems import problems
from threesomes.vision.reading import Letters, Reading, SeenCard

# Sizes of an index, in the pixels that the finder sees.
_SMALL, _BEST, _LARGE = 10, 18, 36
_MOST_ZOOM = 3
"""Enlarging a small photo further shows nothing new."""


class Recogniser:
    """Holds the networks, which load with the first photo. Read none before a fork; threads may share it."""

    def __init__(self, threads: int = 1, models: Path = MODELS) -> None:
        self._config = load_config(models)
        self.networks = Networks(models, threads)

    def read(
        self,
        photo: Photo,
        *,
        expect: int | None = None,
        possible: Collection[Card] | None = None,
        packs: int = 1,
        letters: Letters | None = None,
    ) -> Reading:
        """The cards in a photo. `expect` (how many) and `possible` (which) settle unsure readings, and no others.

        A card is listed at most `packs` times. `letters` are the pack's index letters, where they are known.
        """
        return self.networks.run(self.steps(photo, expect=expect, possible=possible, packs=packs, letters=letters))

    def steps(
        self,
        photo: Photo,
        *,
        expect: int | None = None,
        possible: Collection[Card] | None = None,
        packs: int = 1,
        letters: Letters | None = None,
    ) -> Steps[Reading]:
        """`read`, for a caller that runs the networks itself."""
        pyramid, hints = Pyramid(photo.pixels), Hints(expect, possible, packs, letters)
        long_side = max(photo.pixels.shape[:2])
        corners = yield from look(pyramid, self._config.first_look / long_side, [], self._config)
        cards = name_cards(join(corners), self._config, hints, photo.scale)
        if sides := self._further_looks(corners, long_side, _in_doubt(cards, expect)):
            for side in sides:
                corners = yield from look(pyramid, side / long_side, corners, self._config)
            cards = name_cards(join(corners), self._config, hints, photo.scale)
        faults = problems(pyramid, corners) if _in_doubt(cards, expect) else ()
        return Reading(photo.width, photo.height, tuple(cards), faults)

    def _further_looks(self, corners: list[Corner], long_side: int, in_doubt: bool) -> list[float]:
        """The long sides at which to search again: none if the indices were of a good size and all is clear."""
        first = self._config.first_look
        closest = min(self._config.closest_look, max(first, _MOST_ZOOM * long_side))
        seen = [corner.size * first / long_side for corner in corners if corner.index > 0.8]
        if not seen:
            return [first / 2.5, closest]
        usual = float(np.median(seen))
        if usual > _LARGE or (in_doubt and usual > 1.4 * _BEST):
            return [first * _BEST / usual]
        if min(seen) < _SMALL or in_doubt:
            return [min(closest, first * max(1.4, _BEST / usual))]
        return []


def _in_doubt(cards: list[SeenCard], expect: int | None) -> bool:
    return len(cards) < (expect or 1) or not all(card.sure for card in cards)
