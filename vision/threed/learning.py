"""Finding finished pictures, each three cards side by side, in a photo of a table.

No one cue holds on every table, so outlines are proposed by colour and by edges at several thresholds. Each is then
snapped to the straight edges near it, and the best supported are kept.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final

import cv2
import numpy as np

from threesomes.vision.photo import PhotoError, shrink
from threesomes.vision.threed.images import (
    UNIT_SQUARE,
    Array,
    Image,
    grown,
    mapped,
    panels,
    side_lengths,
    square_to,
    straightened,
    too_dark,
)
from threesomes.vision.threed.likeness import Look
from threesomes.vision.threed.seams import judged_by_seams

_WORKING_SIDE: Final = 800
_PICTURE_HEIGHT: Final = 420
_ASPECTS: Final = (1.65, 3.6)
"""From three narrow cards to three square ones, seen at a slant."""
_LEAST_AREA: Final = 0.012
_LEAST_SUPPORT: Final = 0.45
_SNAP_HEIGHT: Final = 100
_SNAP_REACH: Final = 12
_BORDER: Final = 4
_SAME_CARD: Final = 0.8


@dataclass(frozen=True, eq=False)
class _Outline:
    corners: Array
    support: float
    """How clear an edge its weakest side is, from 0 to 1."""

    @property
    def area(self) -> float:
        return cv2.contourArea(self.corners)

    @property
    def merit(self) -> float:
        return self.support + 0.6 * math.log(self.area)

    @property
    def shape(self) -> float:
        """The log of its width over its height."""
        width, height = side_lengths(self.corners)
        return math.log(width / height)

    def shared(self, other: "_Outline") -> float:
        return float(cv2.intersectConvexConvex(self.corners, other.corners)[0])

    def is_part_of(self, whole: "_Outline") -> bool:
        return self.area < whole.area / 3 and whole.shared(self) > 0.9 * self.area


def learn(pixels: Image) -> list[Image]:
    """Each finished picture in a photo, cut out, in reading order. Raises PhotoError if there is none."""
    if too_dark(pixels):
        raise PhotoError("The photo is too dark to learn from. Add light and take it again.")
    found = _find_pictures(pixels)
    if not found:
        raise PhotoError(
            "No finished picture was found in that photo. Lay three cards side by side, touching, on a plain "
            "surface of another colour, with room round them. Or mark the picture's corners yourself."
        )
    return [cut_out(pixels, corners) for corners in found]


def as_outline(corners: Array) -> Array | None:
    """Four corners given in any order, put in order; None if they are not the shape of a finished picture."""
    hull = cv2.convexHull(corners).reshape(-1, 2)
    return upright if len(hull) == 4 and _plausible(upright := _upright(hull)) else None


def _find_pictures(pixels: Image) -> list[Array]:
    """The corners of each finished picture in a photo, in reading order."""
    small = shrink(pixels, _WORKING_SIDE)
    lab = cv2.cvtColor(cv2.GaussianBlur(small, (0, 0), 0.8).astype(np.float32) / 255, cv2.COLOR_BGR2Lab)
    if min(lab.shape[:2]) < _SNAP_HEIGHT:
        return []
    proposals: list[Array] = []
    for mask in _masks(lab):
        for corners in _quadrilaterals(mask):
            if all(np.abs(corners - other).max() > 0.05 * side_lengths(corners)[1] for other in proposals):
                proposals.append(corners)
    snapped = [_snapped(lab, corners) for corners in proposals]
    outlines = _pictures_among([outline for outline in snapped if not _cut_off(outline.corners, lab)], lab)
    return _in_reading_order([outline.corners * (len(pixels) / len(small)) for outline in outlines])


def cut_out(pixels: Image, corners: Array) -> Image:
    """The picture within these corners, as if seen from straight above."""
    width, height = side_lengths(corners)
    return straightened(
        pixels, corners, 3 * round(_PICTURE_HEIGHT * np.clip(width / height, *_ASPECTS) / 3), _PICTURE_HEIGHT
    )


def same_picture(one: Image, other: Image) -> bool:
    """Whether two cut-outs show one picture, whichever way up."""
    looks = [Look.of_card(panel) for panel in panels(one)]
    return any(all(map(_same_card, looks, panels(way))) for way in (other, other[::-1, ::-1]))


def _same_card(look: Look, panel: Image) -> bool:
    card = shrink(panel, 120)
    there = Look.at(card, look.aligned(card, UNIT_SQUARE * card.shape[1::-1]))
    return bool(min(look.detail @ there.detail, look.patches @ there.patches) > _SAME_CARD)


def _masks(lab: Image) -> Iterator[Image]:
    """Guesses at which pixels are cards."""
    distance = _unlike_table(lab)
    for level in (2.5, 4, 7, 12):
        mask = cv2.morphologyEx((distance > level).astype(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
        for gap in (3, 9):
            yield _solid(mask, gap)
    across, down = (np.asarray(cv2.Sobel(lab, cv2.CV_32F, *order) * 8, np.int16) for order in ((1, 0), (0, 1)))
    for level in (50, 110, 220, 400):
        edges = cv2.Canny(across, down, level / 2, level, L2gradient=True)
        for gap in (3, 9):
            yield _solid(edges, gap)


def _unlike_table(lab: Image) -> Array:
    """How far each pixel is from the table's colour, in deviations. The photo's rim is taken to be mostly table."""
    height, width = lab.shape[:2]
    y, x = np.mgrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j].astype(np.float32)
    terms = np.stack([np.ones_like(x), x, y, x * y], axis=-1)
    rim = np.maximum(np.abs(x), np.abs(y)) > 0.93
    known, colours = terms[rim][::5], lab[rim][::5]
    table = np.ones(len(known), bool)
    for _ in range(3):
        light = np.linalg.lstsq(known[table], colours[table])[0]
        errors = colours - known @ light
        # Shadows change lightness far more than colour.
        whiten = np.linalg.cholesky(np.linalg.inv(np.cov(errors[table].T) + np.diag([9, 1, 1])))
        distances = np.linalg.norm(errors @ whiten, axis=1)
        table = distances <= max(3, np.median(distances))
    return np.asarray(np.linalg.norm((lab - terms @ light) @ whiten.astype(np.float32), axis=-1))


def _solid(mask: Image, gap: int) -> Image:
    """The mask with gaps closed, holes filled and thin lines, such as the joints of a table, taken away."""
    closed = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((gap, gap), np.uint8))
    contours, _ = cv2.findContours(closed, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    solid = np.zeros_like(closed)
    height, width = mask.shape
    for contour in contours:
        _, _, wide, tall = cv2.boundingRect(contour)
        if min(wide, tall) > 12 and (wide < width - 2 or tall < height - 2):
            cv2.fillPoly(solid, [contour], 1)
    return cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((7, 7), np.uint8))


def _quadrilaterals(mask: Image) -> Iterator[Array]:
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        hull = cv2.convexHull(contour)
        if len(hull) < 4 or cv2.contourArea(hull) < _LEAST_AREA * mask.size:
            continue
        # The rectangle is the better guess when part of a picture looks like the table.
        for corners in (_four_corners(hull), cv2.boxPoints(cv2.minAreaRect(hull))):
            if (outline := as_outline(corners)) is not None:
                yield outline


def _four_corners(hull: Array) -> Array:
    """The points of a hull that lie farthest out along the diagonals of the rectangle round it."""
    points = hull.reshape(-1, 2).astype(np.float32)
    inside = mapped(points, np.linalg.inv(square_to(cv2.boxPoints(cv2.minAreaRect(hull)))))
    return np.asarray(points[(inside @ (UNIT_SQUARE * 2 - 1).T).argmax(axis=0)])


def _upright(corners: Array) -> Array:
    """The corners clockwise, starting with the long side that is nearer the top of the photo."""
    if cv2.contourArea(corners, oriented=True) < 0:
        corners = corners[::-1]
    width, height = side_lengths(corners)
    corners = np.roll(corners, int(height > width), axis=0)
    across, down = corners[1] - corners[0]
    # Pictures that lie down the photo all get the same way up, however each one leans.
    return np.roll(corners, 0 if across + down / 2 > 0 else 2, axis=0).astype(np.float32)


def _plausible(corners: Array) -> bool:
    sides = np.roll(corners, -1, axis=0) - corners
    lengths = np.linalg.norm(sides, axis=1)
    if lengths.min() < 20 or not cv2.isContourConvex(corners):
        return False
    width, height = side_lengths(corners)
    cosines = (sides * np.roll(sides, 1, axis=0)).sum(axis=1) / (lengths * np.roll(lengths, 1))
    even = np.abs(np.log(lengths[:2] / lengths[2:])).max() < 0.3
    return bool(even and np.abs(cosines).max() < 0.35 and _ASPECTS[0] < width / height < _ASPECTS[1])


def _snapped(lab: Image, corners: Array) -> _Outline:
    """The outline with each side moved to the best straight edge near it."""
    width, height = side_lengths(corners)
    size, pad = np.array([round(_SNAP_HEIGHT * width / height), _SNAP_HEIGHT]), _SNAP_REACH + 4
    around = grown(corners, *(pad / size))
    patch = straightened(lab, around, *(size + 2 * pad).tolist())
    lines, supports = [], []
    frame = size + 2 * pad
    for side in range(4):
        (start, end), support = _edge(np.rot90(patch, side)[: 2 * pad, pad:-pad])
        length, depth = frame[side % 2], frame[1 - side % 2]
        ends = np.array([[pad / length, start / depth], [1 - pad / length, end / depth]])
        first, second = mapped(ends, square_to(np.roll(around, -side, axis=0)))
        lines.append(np.cross([*first, 1], [*second, 1]))
        supports.append(support)
    meetings = np.cross(np.roll(lines, 1, axis=0), lines)
    return _Outline((meetings[:, :2] / meetings[:, 2:]).astype(np.float32), min(supports))


def _edge(band: Image) -> tuple[tuple[float, float], float]:
    """The heights at both ends of the best line along a band that has the table above it, and the line's support."""
    band = cv2.blur(np.ascontiguousarray(band), (5, 1))
    change = np.linalg.norm(band[2:] - band[:-2], axis=-1)
    grain = np.median(change[: len(change) // 3])
    strength = change / (change + 2 + 2 * grain)
    # Cards are never quite in line, so an edge one pixel off the line still counts for it.
    near = cv2.dilate(strength, np.ones((3, 1), np.uint8))
    rows = np.arange(3, len(strength) - 3)
    starts, ends = (grid.ravel() for grid in np.meshgrid(rows, rows))
    columns = np.linspace(0, band.shape[1] - 1, 48).astype(int)
    path = np.rint(starts[:, None] + (ends - starts)[:, None] * np.linspace(0, 1, len(columns))).astype(int)
    # Of two good lines, the one just outside the proposal is the card's edge: within lies its printed border, and
    # farther out the next picture.
    astray = np.abs((starts + ends) / 2 - (len(strength) / 2 - _BORDER))
    best = ((near + strength / 2)[path, columns].mean(axis=1) - 0.012 * astray).argmax()
    stretches = near[path[best], columns].reshape(6, -1).mean(axis=1)
    return (starts[best] + 1.5, ends[best] + 1.5), float(stretches.min() + stretches.mean()) / 2


def _cut_off(corners: Array, image: Image) -> bool:
    """Whether a whole side runs along the photo's own edge."""
    room = np.hstack([corners, image.shape[1::-1] - corners])
    return bool(((room < 0.01 * len(image)).sum(axis=0) >= 2).any())


def _pictures_among(outlines: Sequence[_Outline], lab: Image) -> list[_Outline]:
    """The best outlines. Raises PhotoError if most of them hold something other than three cards."""
    verdicts = {outline: judged_by_seams(lab, outline.corners) for outline in outlines if _plausible(outline.corners)}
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
        "That looks like a grid or loose cards, not finished pictures. Lay the three cards of each picture side by "
        "side, touching, with room round them. Or mark a picture's corners yourself."
    )


def _best(outlines: Sequence[_Outline]) -> list[_Outline]:
    """Outlines that do not overlap: a whole picture rather than a part of it, but never several pictures as one."""
    good = [outline for outline in outlines if outline.support > _LEAST_SUPPORT and _plausible(outline.corners)]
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


def _in_reading_order(pictures: list[Array]) -> list[Array]:
    if not pictures:
        return []
    across = np.mean([corners[1] - corners[0] for corners in pictures], axis=0)
    down = np.array([-across[1], across[0]]) / np.linalg.norm(across)
    rows: list[list[Array]] = []
    for corners in sorted(pictures, key=lambda corners: corners.mean(axis=0) @ down):
        if not rows or (corners - rows[-1][-1]).mean(axis=0) @ down > side_lengths(corners)[1] / 2:
            rows.append([])
        rows[-1].append(corners)
    return [corners for row in rows for corners in sorted(row, key=lambda corners: corners.mean(axis=0) @ across)]
