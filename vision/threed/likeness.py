"""How much a patch of a photo looks like an art card, by its detail and by its colours.

Everything is compared in logarithms, where brighter or warmer light adds a constant that is easy to take away.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Self

import cv2
import numpy as np

from threesomes.vision.threed.images import UNIT_SQUARE, Array, Image, grown, mapped, resized, square_to, straightened

MARGIN: Final = 0.08
"""The share left out on each side of a card, where a learnt panel may show the table or its neighbour."""

_SIZE: Final = (44, 56)
_SLACK: Final = 6
_NOISE: Final = 0.005
_OPPONENTS: Final = np.array([[0.2, 0.5, 0.3], [0, -1, 1], [1, -0.5, -0.5]], np.float32)
_ALIGNING: Final = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 14, 1e-3)


def tones(pixels: Image) -> Image:
    """Log lightness, redness and blueness."""
    return cv2.transform(cv2.log(pixels.astype(np.float32) + 24), _OPPONENTS)


def tones_round(pixels: Image, corners: Array, size: tuple[int, int], pad: int) -> tuple[Image, Array]:
    """The tones of a quadrilateral at this size with `pad` pixels more on each side, and the way back to the photo."""
    width, height = size[0] + 2 * pad, size[1] + 2 * pad
    around = grown(corners, pad / size[0], pad / size[1])
    return tones(straightened(pixels, around, width, height)), square_to(around) @ np.diag([1 / width, 1 / height, 1])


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
    colours: Array
    """Redness and blueness at points all over it, a row each."""
    contrast: float
    plainness: float
    """Near 1 where there is no detail but the camera's noise, as in a clear sky; near 0 elsewhere."""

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
        colours = _blurred(toned[..., 1:], 1.2)[::2, ::2].reshape(-1, 2)
        plainness = 1 / (1 + (float(np.median(np.abs(detail))) / _NOISE) ** 4)
        return cls(
            lightness, _unit(evened), _unit(colours - colours.mean(axis=0)), colours, float(detail.std()), plainness
        )

    def aligned(self, pixels: Image, corners: Array) -> Array:
        """The corners, moved to where this card fits the photo best; unmoved if it fits nowhere near."""
        patch, frame = tones_round(pixels, grown(corners, -MARGIN, -MARGIN), _SIZE, _SLACK)
        start = np.array([[1, 0, _SLACK], [0, 1, _SLACK]], np.float32)
        wanted, seen = (image - _blurred(image, 6) for image in (self.lightness, patch[..., 0].copy()))
        try:
            _, warp = cv2.findTransformECC(wanted, seen, start.copy(), cv2.MOTION_AFFINE, _ALIGNING)
        except cv2.error:  # It did not converge.
            return corners
        if not (np.abs(warp - start) < (0.25, 0.25, 1.5 * _SLACK)).all():
            return corners
        whole = (UNIT_SQUARE - MARGIN) / (1 - 2 * MARGIN) * _SIZE - 0.5
        return mapped(whole @ warp[:, :2].T + warp[:, 2] + 0.5, frame)


@dataclass(frozen=True, eq=False)
class Light:
    """What the lamp, the camera and the printer have done to a set's colours in one photo."""

    cast: Array
    saturation: float

    @classmethod
    def fitted(cls, cards: Sequence[Look], seen: Sequence[Look]) -> Self:
        """From some cards, and how each looks in the photo."""
        before, after = (np.vstack([look.colours for look in looks]) for looks in (cards, seen))
        spread = before - before.mean(axis=0)
        saturation = float(np.clip((spread * after).sum() / ((spread**2).sum() + 1e-6), 0.5, 1.5))
        return cls(np.median(after - saturation * before, axis=0), saturation)


class Scales:
    """Weighs what is seen against many cards at once."""

    def __init__(self, cards: Sequence[Look]) -> None:
        self._detail = np.array([card.detail for card in cards])
        self._patches = np.array([card.patches for card in cards])
        self._colour = np.array([card.colours.mean(axis=0) for card in cards])
        self._contrast = np.array([card.contrast for card in cards])
        self._plainness = np.array([card.plainness for card in cards])
        # Strong colours vary most from one camera, printer or lamp to the next.
        self._tolerance = 0.25 + 0.3 * np.linalg.norm(self._colour, axis=1)

    def evidence(self, seen: Look, light: Light) -> Array:
        """For each card, roughly the log of the odds that it is what is seen."""
        expected = light.cast + light.saturation * self._colour
        off_colour = np.linalg.norm(seen.colours.mean(axis=0) - expected, axis=1) / self._tolerance
        off_contrast = np.abs(np.log((seen.contrast + 0.01) / (self._contrast + 0.01)))
        by_detail = 16 * self._detail @ seen.detail
        # Where both are plain, that itself is a match, and it is for colour to tell one plain card from another.
        by_plainness = 12 * self._plainness * seen.plainness - 3 * off_colour
        by_colour = 6 * self._patches @ seen.patches - 2.5 * off_colour
        return np.asarray(np.maximum(by_detail, by_plainness) + by_colour - 2 * off_contrast - 9)


def _blurred(image: Image, sigma: float) -> Image:
    return cv2.GaussianBlur(image, (0, 0), sigma)


def _unit(values: Array) -> Array:
    flat = values.ravel() - values.mean()
    return np.asarray(flat / (np.linalg.norm(flat) + 1e-3))
