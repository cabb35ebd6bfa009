"""How much a patch of a photo looks like an art card, by its detail and by its colours.

Everything is compared in logarithms, where brighter or warmer light adds a constant that is easy to take away.
"""

from dataclasses import dataclass
from typing import Final, Self

import cv2
import numpy as np

from threesomes.vision.artgrid.images import UNIT_SQUARE, Array, Image, grown, mapped, resized, square_to, straightened

MARGIN: Final = 0.08
"""The share left out on each side of a card, where a learnt panel may show the table or its neighbour."""

_SIZE: Final = (44, 56)
_SLACK: Final = 6
_OPPONENTS: Final = np.array([[0.2, 0.5, 0.3], [0, -1, 1], [1, -0.5, -0.5]], np.float32)
_ALIGNING: Final = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 14, 1e-3)


def tones(pixels: Image) -> Image:
    """Log lightness, redness and blueness."""
    return cv2.transform(cv2.log(pixels.astype(np.float32) + 24), _OPPONENTS)


def inner(card: Image, width: int, height: int) -> Image:
    """A card without its margin."""
    rows, columns = (round(MARGIN * side) for side in card.shape[:2])
    return resized(card[rows:-rows, columns:-columns], width, height)


@dataclass(frozen=True, eq=False)
class Look:
    """What is compared of a card, or of the place in a photo where one may lie."""

    lightness: Image
    detail: Array
    """Fine light and dark, evened out so that neither a shadow nor one bold edge decides."""
    patches: Array
    """Where the card is redder or bluer than its mean."""
    colour: Array
    """Mean redness and blueness."""
    level: float
    contrast: float

    @classmethod
    def of_card(cls, card: Image) -> Self:
        return cls._of(inner(card, *_SIZE))

    @classmethod
    def at(cls, pixels: Image, corners: Array) -> Self:
        return cls._of(straightened(pixels, grown(corners, -MARGIN, -MARGIN), *_SIZE))

    @classmethod
    def _of(cls, patch: Image) -> Self:
        toned = tones(patch)
        lightness = np.ascontiguousarray(toned[..., 0])
        detail = _blurred(lightness, 0.7) - _blurred(lightness, 3)
        evened = detail / (np.sqrt(_blurred(detail**2, 4)) + 0.01)
        colours = _blurred(toned[..., 1:], 1.2)
        mean = colours.mean(axis=(0, 1))
        return cls(lightness, _unit(evened), _unit(colours - mean), mean, float(lightness.mean()), float(detail.std()))

    def evidence(self, seen: "Look", cast: Array) -> float:
        """Roughly the log of the odds that what is seen is this card. `cast` is the colour that the light adds."""
        return float(np.dot(self.cues(seen, cast), (16, 6, -2.5, -2)) - 9)

    def cues(self, seen: "Look", cast: Array) -> tuple[float, ...]:
        # Strong colours vary most between one camera, printer or lamp and the next.
        off_colour = np.linalg.norm(seen.colour - cast - self.colour) / (0.25 + 0.3 * np.linalg.norm(self.colour))
        off_contrast = abs(np.log((seen.contrast + 0.01) / (self.contrast + 0.01)))
        return self.detail @ seen.detail, self.patches @ seen.patches, off_colour, off_contrast

    def aligned(self, pixels: Image, corners: Array) -> Array:
        """The corners, moved to where this card fits the photo best; unmoved if it fits nowhere near."""
        size = np.array(_SIZE)
        around = grown(grown(corners, -MARGIN, -MARGIN), *(_SLACK / size))
        patch = np.ascontiguousarray(tones(straightened(pixels, around, *(size + 2 * _SLACK).tolist()))[..., 0])
        start = np.array([[1, 0, _SLACK], [0, 1, _SLACK]], np.float32)
        wanted, seen = (image - _blurred(image, 6) for image in (self.lightness, patch))
        try:
            _, warp = cv2.findTransformECC(wanted, seen, start.copy(), cv2.MOTION_AFFINE, _ALIGNING)
        except cv2.error:  # It did not converge.
            return corners
        if not (np.abs(warp - start) < (0.25, 0.25, 1.5 * _SLACK)).all():
            return corners
        whole = (UNIT_SQUARE - MARGIN) / (1 - 2 * MARGIN) * size - 0.5
        return mapped((whole @ warp[:, :2].T + warp[:, 2] + 0.5) / (size + 2 * _SLACK), square_to(around))


def _blurred(image: Image, sigma: float) -> Image:
    return cv2.GaussianBlur(image, (0, 0), sigma)


def _unit(values: Array) -> Array:
    flat = values.ravel() - values.mean()
    return np.asarray(flat / (np.linalg.norm(flat) + 1e-3))
