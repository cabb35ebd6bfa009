"""All that has been found in one photo so far: outlines, trick cards, and views of art cards with their evidence."""

from typing import Final

import numpy as np

from threesomes.vision.crops import Pyramid
from threesomes.vision.imaging import Size
from threesomes.vision.threed.artset import ArtSet
from threesomes.vision.threed.images import Array
from threesomes.vision.threed.likeness import Light, evidence
from threesomes.vision.threed.matching import Views, search, search_by_detail
from threesomes.vision.threed.poses import QUARTER_TURNS, corners_of, middles_of, sizes_of
from threesomes.vision.threed.table import Corners
from threesomes.vision.threed.trick_cards import distinct, find_trick_cards

BEYOND_DOUBT: Final = 6.0
"""Evidence at which a place is not searched further."""

_PLAIN_DETAIL: Final = 0.6
"""The correlation of detail at which an art card is plainly seen."""
_NO_CAST: Final = Light(np.zeros(2), 1)


class Survey:
    """Starts from the poses of the outlines. Later steps add to it by searching where they expect a card."""

    def __init__(self, pyramid: Pyramid, art: ArtSet, outlines: Array) -> None:
        self.pyramid, self.art, self.outlines = pyramid, art, outlines
        guesses = outlines[:, None] @ QUARTER_TURNS
        self.trick_cards = find_trick_cards(pyramid, guesses, (1, 1))
        guesses = guesses[~near(outlines, self.trick_poses)]
        self.views = search(pyramid, art.templates, guesses, reach=(1, 1), tries=3)

        detail = self.views.looks.detail @ art.templates.looks.detail.T
        plain = [view for view in np.argsort(-detail.max(axis=1)) if detail[view].max() > _PLAIN_DETAIL]
        self.landmarks = self.views.poses[_without_repeats(self.views.poses, plain)]
        """The poses of art cards that are plainly there. One that looks the same upside down is there twice."""
        known = art.templates.looks.colours[detail[plain].argmax(axis=1)]
        self._light = Light.fitted(known, self.views.looks.colours[plain]) if plain else _NO_CAST
        self.evidence = evidence(self.views.looks, art.templates.looks, self._light)
        """A row for each view, and a column for each art card."""

    @property
    def trick_poses(self) -> Array:
        return np.reshape([match.pose for match in self.trick_cards], (-1, 3, 3))

    @property
    def clear_poses(self) -> Array:
        """Those of the art cards that are beyond doubt."""
        return np.asarray(self.views.poses[self.evidence.max(axis=1) > BEYOND_DOUBT])

    def search_art(self, guesses: Array, reach: Size) -> None:
        """Search harder at some places. Each one's first guess is viewed as it is too, for a card with no detail."""
        found = search(self.pyramid, self.art.templates, guesses, reach=reach, tries=6)
        self._add(found + Views.at(self.pyramid, guesses[:, 0]))
        if len(left := guesses[~near(guesses[:, 0], self.clear_poses)]):
            self._add(search_by_detail(self.pyramid, self.art.templates, left, reach))

    def search_near(self, poses: Array) -> None:
        """Search where cards may lie almost exactly so."""
        self._add(search(self.pyramid, self.art.templates, poses[:, None], reach=(1, 1), tries=2))

    def _add(self, found: Views) -> None:
        self.views += found
        self.evidence = np.vstack([self.evidence, evidence(found.looks, self.art.templates.looks, self._light)])

    def search_trick_cards(self, guesses: Array, reach: Size) -> None:
        self.trick_cards = distinct(self.trick_cards + find_trick_cards(self.pyramid, guesses, reach))

    def in_view(self, poses: Array, share: float) -> Array:
        """For each pose, whether this share of the card's width and height, round its middle, is in the photo."""
        corners = corners_of(poses @ np.diag([share, share, 1]))
        return np.asarray(((corners >= 0) & (corners <= self.pyramid.level(0).shape[1::-1])).all(axis=(-2, -1)))

    def corners(self, pose: Array) -> Corners:
        return tuple((x, y) for x, y in (corners_of(pose) / self.pyramid.level(0).shape[1::-1]).tolist())


def near(poses: Array, others: Array, sizes: float = 0.45) -> Array:
    """For each pose, whether the middle of one of the others is within this many of its sizes."""
    distances = np.linalg.norm(middles_of(poses)[:, None] - middles_of(others), axis=2)
    return np.asarray((distances < sizes * sizes_of(poses)[:, None]).any(axis=1))


def _without_repeats(poses: Array, order: list[int]) -> list[int]:
    """Those of these numbers whose pose differs from all before it."""
    corners = corners_of(poses)
    kept: list[int] = []
    for view in order:
        if (np.abs(corners[kept] - corners[view]).max(axis=(1, 2)) > 0.4 * sizes_of(poses[view])).all():
            kept.append(view)
    return kept
