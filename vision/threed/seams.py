"""Where the cards of a cut-out meet. A finished picture has a seam at each third, and none elsewhere."""

from typing import Final, Literal

import numpy as np

from threesomes.vision.threed.images import Array, Image, lab_of, side_lengths, straightened

_WIDTH, _HEIGHT = 210, 100
_SEAM_WIDTHS: Final = (2, 6)
_LEEWAY: Final = 10
"""How far from its place a seam may lie, in pixels of the cut-out."""

# A seam's strength is how far its colour lies from that on both sides, in Lab units.
_FAINT, _CLEAR, _BOLD = 3.5, 12, 30
_WIDEST_CARD: Final = 1.9
"""One card on its side, seen at a slant, is at most this many times as wide as it is tall."""


def judged_by_seams(pixels: Image, corners: Array) -> Literal["three cards", "seamless", "other"]:
    """What an outline holds. "other" is plainly one card, two or four in a row, or several rows."""
    width, height = side_lengths(corners)
    patch = lab_of(straightened(pixels, corners, _WIDTH, _HEIGHT))
    upright, level = _strengths(patch), _strengths(patch.swapaxes(0, 1))
    first, middle, second = (
        upright[place - _LEEWAY : place + _LEEWAY].max() for place in (_WIDTH // 3, _WIDTH // 2, 2 * _WIDTH // 3)
    )
    thirds = min(first, second)
    one_card = thirds < _FAINT and width / height < _WIDEST_CARD
    even_number = middle > max(_CLEAR, 2 * thirds)
    # Busy art, such as a court's robes, has some line wherever one looks.
    several_rows = level[_HEIGHT // 6 : -_HEIGHT // 6].max() > _BOLD + np.median(upright)
    if one_card or even_number or several_rows:
        return "other"
    return "seamless" if thirds < _FAINT else "three cards"


def _strengths(patch: Image) -> Array:
    """For each column, the strength of a thin line that runs down most of it."""
    ridge = np.zeros(patch.shape[:2], np.float32)
    for reach in _SEAM_WIDTHS:
        padded = np.pad(patch, ((0, 0), (reach, reach), (0, 0)), mode="edge")
        unlike_both = ((patch - padded[:, : -2 * reach]) * (patch - padded[:, 2 * reach :])).sum(axis=-1)
        ridge = np.maximum(ridge, np.sqrt(unlike_both.clip(0)))
    leaning = np.max([np.roll(ridge, step, axis=1) for step in range(-2, 3)], axis=0)
    ends = len(leaning) // 12
    return np.asarray(np.quantile(leaning[ends:-ends], 0.3, axis=0))
