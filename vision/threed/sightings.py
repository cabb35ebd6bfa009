"""Art cards found anywhere in a photo by matching features. Plain cards are missed; the rest show where the grid is."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

import cv2
import numpy as np

from threesomes.vision.photo import shrink
from threesomes.vision.threed.artset import ArtSet, Features
from threesomes.vision.threed.images import UNIT_SQUARE, Array, Image, side_lengths
from threesomes.vision.threed.likeness import Look

_WORKING_SIDE: Final = 1100
_MOST_FEATURES: Final = 5000
_NEIGHBOURS: Final = 4
_RATIO: Final = 0.88
_LEAST_MATCHES: Final = 3
_LEAST_DETAIL: Final = 0.6


@dataclass(frozen=True, eq=False)
class Sighting:
    card: int
    corners: Array
    detail: float
    """How well the card's detail agrees with the photo there, up to 1."""
    seen: Look

    @property
    def centre(self) -> Array:
        return np.asarray(self.corners.mean(axis=0))


def sight(pixels: Image, art: ArtSet) -> list[Sighting]:
    """The cards that are plainly there, the clearest first. One that looks the same upside down is sighted twice."""
    small = shrink(pixels, _WORKING_SIDE)
    seen = Features.of(small, _MOST_FEATURES)
    if min(len(seen.points), len(art.owners)) < _NEIGHBOURS:
        return []
    in_photo, in_set = _matches(seen, art.features)
    found = []
    for card, look in enumerate(art.looks):
        own = art.owners[in_set] == card
        for rough in _poses(seen, in_photo[own], art, in_set[own]):
            corners = look.aligned(pixels, look.aligned(pixels, rough * (len(pixels) / len(small))))
            there = Look.at(pixels, corners)
            if (detail := float(look.detail @ there.detail)) > _LEAST_DETAIL:
                found.append(Sighting(card, corners, detail, there))
    kept: list[Sighting] = []
    for sighting in sorted(found, key=lambda sighting: -sighting.detail):
        reach = min(side_lengths(sighting.corners)) / 2
        if all(np.abs(sighting.corners - other.corners).max() > reach for other in kept):
            kept.append(sighting)
    return kept


def _matches(seen: Features, known: Features) -> tuple[Array, Array]:
    """Pairs of feature numbers. Cards may share details, so a feature keeps each match that beats its fourth best."""
    likeness = seen.descriptors @ known.descriptors.T
    rows = np.arange(len(likeness))
    nearest, distances = np.empty((_NEIGHBOURS, len(rows)), int), np.empty((_NEIGHBOURS, len(rows)))
    for rank in range(_NEIGHBOURS):
        nearest[rank] = likeness.argmax(axis=1)
        distances[rank] = 1 - likeness[rows, nearest[rank]]
        likeness[rows, nearest[rank]] = -1
    ranks, in_photo = np.nonzero(distances < _RATIO**2 * distances[-1])
    return in_photo, nearest[ranks, in_photo]


def _poses(seen: Features, in_photo: Array, art: ArtSet, in_set: Array) -> Iterator[Array]:
    """Rough corners for one card. Each match votes for a centre, a size and a turn; votes that agree are fitted."""
    if len(in_photo) < _LEAST_MATCHES:
        return
    source, target = art.features.points[in_set], seen.points[in_photo]
    turn = seen.angles[in_photo] - art.features.angles[in_set]
    zoom = seen.sizes[in_photo] / art.features.sizes[in_set] * np.exp(1j * turn)
    centre = target @ (1, 1j) + zoom * ((art.size / 2 - source) @ (1, 1j))
    height = np.abs(zoom) * art.size[1]
    agree = (np.abs(centre[:, None] - centre) < 0.3 * height) & (np.abs(zoom[:, None] / zoom - 1) < 0.45)
    for _ in range(2):
        leader = agree.sum(axis=0).argmax()
        group = agree[:, leader].copy()
        agree[group] = agree[:, group] = False
        distinct = len(np.unique(target[group].round(), axis=0))
        if distinct < _LEAST_MATCHES:
            return
        for fit in (cv2.estimateAffine2D, cv2.estimateAffinePartial2D)[distinct < 6 :]:
            affine, _ = fit(source[group], target[group], ransacReprojThreshold=0.03 * height[leader])
            if affine is not None and _card_like(affine[:, :2]):
                yield ((UNIT_SQUARE * art.size) @ affine[:, :2].T + affine[:, 2]).astype(np.float32)
                break


def _card_like(linear: Array) -> bool:
    """Whether a flat card could look so: not mirrored, tiny or squashed."""
    if not np.isfinite(linear).all() or np.linalg.det(linear) <= 0:
        return False
    most, least = np.linalg.svd(linear, compute_uv=False)
    return bool(least > 0.12 and most < 2.4 * least)
