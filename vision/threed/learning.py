"""Finding finished pictures, each three cards side by side, in a photo of a table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final

import numpy as np

from threesomes.rules.messages import _
from threesomes.vision.crops import Pyramid
from threesomes.vision.outlines import card_sizes, is_convex
from threesomes.vision.photo import PhotoError, shrink
from threesomes.vision.threed.blobs import quadrilaterals
from threesomes.vision.threed.edges import snapped
from threesomes.vision.threed.images import (
    Array,
    Image,
    mapped,
    panels,
    side_lengths,
    square_to,
    straightened,
    too_dark,
)
from threesomes.vision.threed.matching import Templates, Views
from threesomes.vision.threed.poses import QUARTER_TURNS
from threesomes.vision.threed.seams import judged_by_seams

_WORKING_SIDE, _ROUGH_SIDE = 800, 500
_PICTURE_HEIGHT: Final = 420
_ASPECTS: Final = (1.65, 3.6)
"""From three narrow cards to three square ones, seen at a slant."""
_SHORTEST_SIDE: Final = 20
_LEAST_SUPPORT: Final = 0.45
_SAME_CARD: Final = 0.7
_SPOTS: Final = (np.mgrid[:24, :12].reshape(2, -1).T + 0.5) / (24, 12)
"""Points spread evenly over the unit square."""


@dataclass(frozen=True, eq=False)
class _Outline:
    corners: Array
    support: float
    """How clear an edge its weakest side is, from 0 to 1."""

    @cached_property
    def area(self) -> float:
        return float(card_sizes(self.corners)) ** 2

    @cached_property
    def from_square(self) -> Array:
        return square_to(self.corners)

    @property
    def merit(self) -> float:
        return self.support + 0.6 * math.log(self.area)

    @property
    def shape(self) -> float:
        """The log of its width over its height."""
        width, height = side_lengths(self.corners)
        return math.log(width / height)

    def shared(self, other: "_Outline") -> float:
        """About the area that the two have in common."""
        small, large = sorted((self, other), key=lambda outline: outline.area)
        spots = mapped(_SPOTS, np.linalg.solve(large.from_square, small.from_square))
        return small.area * float((np.abs(spots - 0.5) < 0.5).all(axis=1).mean())

    def is_part_of(self, whole: "_Outline") -> bool:
        return self.area < whole.area / 3 and whole.shared(self) > 0.9 * self.area


def learn(pixels: Image) -> list[Image]:
    """Each finished picture in a photo, cut out, in reading order. Raises `PhotoError` if there is none."""
    if too_dark(pixels):
        raise PhotoError(_("The photo is too dark to learn from. Add light and take it again."))
    working = shrink(pixels, _WORKING_SIDE)
    outlines = [_Outline(*snapped(working, corners)) for corners in _proposals(working)]
    found = _pictures_among([outline for outline in outlines if not _cut_off(outline.corners, working)], working)
    if not found:
        raise PhotoError(
            _(
                "No finished picture was found. Lay three cards side by side, touching, on a plain table of another "
                "colour. Or mark the picture’s corners yourself."
            )
        )
    pictures = [outline.corners * (len(pixels) / len(working)) for outline in found]
    return [cut_out(pixels, corners) for corners in _in_reading_order(pictures)]


def as_outline(corners: Array) -> Array | None:
    """Four corners given in any order, put in order; None if they are not the shape of a finished picture."""
    across, down = (corners - corners.mean(axis=0)).T
    clockwise = corners[np.argsort(np.arctan2(down, across))]
    width, height = side_lengths(clockwise)
    upright = np.roll(clockwise, int(height > width), axis=0)
    across, down = upright[1] - upright[0]
    # Pictures that lie down the photo all get the same way up, however each one leans.
    upright = np.roll(upright, 0 if across + down / 2 > 0 else 2, axis=0)
    return upright if _is_plausible(upright) else None


def cut_out(pixels: Image, corners: Array) -> Image:
    """The picture within these corners, as if seen from straight above."""
    width, height = side_lengths(corners)
    card_width = round(_PICTURE_HEIGHT * np.clip(width / height, *_ASPECTS) / 3)
    return straightened(pixels, corners, 3 * card_width, _PICTURE_HEIGHT)


def same_picture(one: Image, other: Image) -> bool:
    """Whether two cut-outs show one picture, whichever way up."""
    cards, pyramid, (height, width) = Templates(panels(one)), Pyramid(other), other.shape[:2]
    upright = np.array(
        [[[width / 3, 0, width * middle / 6], [0, height, height / 2], [0, 0, 1]] for middle in (1, 3, 5)]
    )
    for poses in (upright, upright[::-1] @ QUARTER_TURNS[2]):
        seen = Views.at(pyramid, cards.rough.aligned(pyramid, poses, np.arange(3), steps=6)[0]).looks
        by_detail, by_colour = (seen.detail * cards.looks.detail).sum(axis=1), seen.pattern * cards.looks.pattern
        if min(by_detail.mean(), by_colour.sum(axis=1).mean()) > _SAME_CARD:
            return True
    return False


def _proposals(working: Image) -> list[Array]:
    rough, proposals = shrink(working, _ROUGH_SIDE), list[Array]()
    for guess in quadrilaterals(rough) if min(rough.shape[:2]) > _SHORTEST_SIDE else ():
        corners = as_outline(guess * (len(working) / len(rough)))
        if corners is not None and all(np.abs(corners - old).max() > 0.05 * side_lengths(old)[1] for old in proposals):
            proposals.append(corners)
    return proposals


def _cut_off(corners: Array, image: Image) -> bool:
    """Whether a whole side runs along the photo's own edge."""
    room = np.hstack([corners, image.shape[1::-1] - corners])
    return bool(((room < 0.01 * len(image)).sum(axis=0) >= 2).any())


def _pictures_among(outlines: Sequence[_Outline], pixels: Image) -> list[_Outline]:
    """The best outlines. Raises `PhotoError` if most of them hold something other than three cards."""
    verdicts = {
        outline: judged_by_seams(pixels, outline.corners) for outline in outlines if _is_plausible(outline.corners)
    }
    best = _best(outlines)
    doubtful = [outline for outline in best if verdicts[outline] != "three cards"]
    if not doubtful or 2 * len(doubtful) < len(best):
        return best
    # They may be parts of pictures, such as the sea on each card of a seascape.
    wholes = _best([outline for outline, verdict in verdicts.items() if verdict == "three cards"])
    if all(any(part.is_part_of(whole) for whole in wholes) for part in doubtful):
        return wholes
    if 2 * sum(verdicts[outline] == "other" for outline in best) < len(best):
        return best
    raise PhotoError(
        _(
            "That looks like a grid, not finished pictures. Lay each picture’s three cards side by side, "
            "touching, with room round them. Or mark a picture’s corners yourself."
        )
    )


def _best(outlines: Sequence[_Outline]) -> list[_Outline]:
    """Outlines that do not overlap: a whole picture rather than a part of it, but never several pictures as one."""
    good = [outline for outline in outlines if outline.support > _LEAST_SUPPORT and _is_plausible(outline.corners)]
    single = []
    for outline in sorted(good, key=lambda outline: -outline.merit):
        parts = [part for part in good if part.is_part_of(outline)]
        if len(_apart(parts)) < 3:
            single.append(outline)
    kept = _apart(single)
    if len(kept) >= 3:
        # A set's pictures have one shape, which an outline that ran on to its neighbour's edge has not.
        shape = np.median([outline.shape for outline in kept])
        kept = _apart(sorted(single, key=lambda outline: 1.5 * max(0.08, abs(outline.shape - shape)) - outline.merit))
    usual = np.median([outline.area for outline in kept]) if kept else 0
    return [outline for outline in kept if outline.area > 0.45 * usual]


def _apart(outlines: Sequence[_Outline]) -> list[_Outline]:
    kept: list[_Outline] = []
    for outline in outlines:
        if all(outline.shared(other) < 0.15 * min(outline.area, other.area) for other in kept):
            kept.append(outline)
    return kept


def _is_plausible(corners: Array) -> bool:
    sides = np.roll(corners, -1, axis=0) - corners
    lengths = np.linalg.norm(sides, axis=1)
    if lengths.min() < _SHORTEST_SIDE or not is_convex(corners):
        return False
    width, height = side_lengths(corners)
    cosines = (sides * np.roll(sides, 1, axis=0)).sum(axis=1) / (lengths * np.roll(lengths, 1))
    even = np.abs(np.log(lengths[:2] / lengths[2:])).max() < 0.3
    return bool(even and np.abs(cosines).max() < 0.35 and _ASPECTS[0] < width / height < _ASPECTS[1])


def _in_reading_order(pictures: list[Array]) -> list[Array]:
    across = np.mean([corners[1] - corners[0] for corners in pictures], axis=0)
    down = np.array([-across[1], across[0]]) / np.linalg.norm(across)
    rows: list[list[Array]] = []
    for corners in sorted(pictures, key=lambda corners: corners.mean(axis=0) @ down):
        if not rows or (corners - rows[-1][-1]).mean(axis=0) @ down > side_lengths(corners)[1] / 2:
            rows.append([])
        rows[-1].append(corners)
    return [corners for row in rows for corners in sorted(row, key=lambda corners: corners.mean(axis=0) @ across)]
