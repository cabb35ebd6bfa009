"""Seeded photos of Threed's cards on a table: perspective, light, shadow, glare, blur, noise and JPEG.

Lengths on the table are in card heights.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from threesomes.rules.threed.art import ART_CARDS, PLACES, SIZE, ArtCard, Grid
from threesomes.vision.photo import as_pixels, encode_jpeg
from threesomes.vision.threed.images import UNIT_SQUARE, Array, Image, mapped, panels, resized, side_lengths

_TABLES = ("wood", "felt", "cloth", "plain")


@dataclass(frozen=True)
class _Laid:
    face: Image
    x: float
    y: float
    degrees: float = 0

    @property
    def corners(self) -> Array:
        turn = cv2.getRotationMatrix2D((0, 0), self.degrees, 1)[:, :2]
        return np.asarray(((UNIT_SQUARE - 0.5) * (_aspect(self.face), 1)) @ turn.T + (self.x, self.y))


def random_grid(rng: Generator, *, hole: bool = True) -> Grid:
    grid = Grid(tuple(ART_CARDS[index] for index in rng.permutation(len(ART_CARDS))[: len(PLACES)]))
    return grid.put(PLACES[rng.integers(len(PLACES))], None) if hole else grid


def grid_photo(
    pictures: Sequence[Image],
    grid: Grid,
    rng: Generator,
    *,
    side: int,
    hidden: Collection[int] = (),
    long_side: int = 2000,
) -> bytes:
    """The grid laid unevenly, with trick cards round it, and the pile and won cards nearby."""
    faces: dict[ArtCard, Image] = dict(zip(ART_CARDS, (face for p in pictures for face in panels(p)), strict=True))
    card = np.array([_aspect(faces[ART_CARDS[0]]), 1])
    gap = rng.uniform(0.05, 0.18) * rng.uniform(0.8, 1.25, 2)
    pitch, laid = card + gap, []
    for place in PLACES:
        x, y = (np.array([place.column, place.row]) - 1.5) * pitch + rng.uniform(-0.45, 0.45, 2) * gap
        if art := grid[place]:
            laid.append(_Laid(faces[art], x, y, rng.normal(0, 2.5)))
        if place.number in hidden:
            laid.append(_Laid(np.full((70, 52, 3), (120, 150, 215), np.uint8), x, y))

    half = pitch * SIZE / 2
    for edge in range(4):
        axis, sign = edge % 2, (1, -1)[edge // 2]
        for lane in rng.permutation(SIZE)[: rng.integers(0, 4)]:
            at = (lane - 1.5) * pitch
            at[axis] = sign * (half[axis] + rng.uniform(0.55, 0.7))
            laid.append(_Laid(_trick_card(rng), at[0], at[1], 90 * (1 - axis) + rng.normal(0, 5)))
    others = [art for art in ART_CARDS if art not in grid.cards]
    for index in rng.permutation(len(others))[: rng.integers(2, 7)]:
        at, axis = rng.uniform(-1, 1, 2) * (half + 0.5), int(rng.integers(2))
        at[axis] = rng.choice((-1, 1)) * (half[axis] + rng.uniform(0.75, 1.7))
        laid.append(_Laid(faces[others[index]], at[0], at[1], rng.choice((0, 0, 90, 180, 270)) + rng.normal(0, 8)))

    frame = (UNIT_SQUARE * 2 - 1) * (half + rng.uniform(0.3, 1.2))
    return _shoot(laid, frame, rng, side * 90 + rng.uniform(-15, 15), rng.uniform(0, 40), long_side)


def pictures_photo(pictures: Sequence[Image], rng: Generator, *, long_side: int = 2000) -> bytes:
    """Finished pictures in reading order, each as three cards pushed roughly together."""
    columns = 1 if len(pictures) <= 3 else 2 if len(pictures) <= 6 else 3
    width, space, laid = _aspect(pictures[0]) / 3, rng.uniform(0.25, 0.45), []
    for number, picture in enumerate(pictures):
        row, column = divmod(number, columns)
        x, y = np.array([column * (3 * width + space), row * (1 + space)]) + rng.uniform(-0.04, 0.04, 2)
        degrees, step = rng.normal(0, 1.5), width + rng.uniform(0, 0.025)
        for offset, face in zip((-step, 0, step), panels(picture), strict=True):
            drop = rng.normal(0, 0.008) - offset * math.sin(math.radians(degrees))
            laid.append(_Laid(face, x + offset, y + drop, degrees + rng.normal(0, 0.5)))
    corners = np.vstack([card.corners for card in laid])
    low, high = corners.min(axis=0) - rng.uniform(0.2, 0.6), corners.max(axis=0) + rng.uniform(0.2, 0.6)
    return _shoot(laid, low + UNIT_SQUARE * (high - low), rng, rng.uniform(-8, 8), rng.uniform(0, 22), long_side)


def _aspect(image: Image) -> float:
    return float(image.shape[1] / image.shape[0])


def _trick_card(rng: Generator) -> Image:
    face = np.full((140, 100, 3), 245, np.uint8)
    ink = rng.integers(0, 200, 3).tolist()
    cv2.rectangle(face, (6, 6), (93, 133), ink, 3)
    cv2.putText(face, str(rng.integers(1, 10)), (28, 80), cv2.FONT_HERSHEY_DUPLEX, 2.2, ink, 5, cv2.LINE_AA)
    cv2.circle(face, (50, 108), 12, ink, -1, cv2.LINE_AA)
    return face


def _noise(rng: Generator, columns: int, rows: int, size: tuple[int, int]) -> Array:
    return cv2.resize(rng.standard_normal((rows, columns), np.float32), size, interpolation=cv2.INTER_CUBIC)


def _table(rng: Generator) -> Image:
    size, kind = (1000, 1000), rng.choice(_TABLES)
    if kind == "wood":
        colour = np.array([60, 105, 160]) * rng.uniform(0.5, 1.3)
        shade = 0.08 * _noise(rng, 6, 90, size) + 0.05 * _noise(rng, 30, 500, size)
        shade[:: rng.integers(120, 260)] -= 0.4
    elif kind == "felt":
        colour = np.array([(70, 110, 30), (120, 70, 30), (45, 40, 120)][rng.integers(3)]) * rng.uniform(0.7, 1.2)
        shade = 0.04 * _noise(rng, 700, 700, size)
    elif kind == "cloth":
        colour = rng.uniform(110, 220, 3)
        stripe = (np.arange(size[0]) // rng.integers(8, 30) % 2).astype(np.float32)
        shade = 0.03 * _noise(rng, 600, 600, size) - rng.uniform(0.03, 0.14) * (stripe[:, None] + stripe)
    else:
        colour = rng.uniform(35, 225) + rng.uniform(-8, 8, 3)
        shade = 0.015 * _noise(rng, 40, 40, size)
    return as_pixels(np.clip((1 + shade)[..., None] * colour.astype(np.float32), 0, 255))


def _camera(frame: Array, turn: float, tilt: float, long_side: int) -> tuple[Array, tuple[int, int]]:
    """The homography from the table to a 4:3 photo that just holds the frame, and that photo's size."""
    centred = np.vstack([cv2.getRotationMatrix2D(tuple(frame.mean(axis=0).tolist()), turn, 1), (0, 0, 1)])
    centred[:2, 2] -= frame.mean(axis=0)
    distance, tilt = 1.15 * float(np.ptp(frame, axis=0).max()), math.radians(tilt)
    view = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt) / distance, 1]]) @ centred
    seen = mapped(frame, view)
    extent = np.ptp(seen, axis=0)
    size = (long_side, long_side * 3 // 4) if extent[0] > extent[1] else (long_side * 3 // 4, long_side)
    zoom = (size / extent).min()
    x, y = np.array(size) / 2 - zoom * (seen.min(axis=0) + extent / 2)
    return np.array([[zoom, 0, x], [0, zoom, y], [0, 0, 1]]) @ view, size


def _paste(scene: Image, face: Image, corners: Array) -> None:
    """Lay a card with round corners and a thin shadow on the scene."""
    low = np.maximum(corners.min(axis=0) - 8, 0).astype(int)
    high = np.minimum(corners.max(axis=0) + 8, scene.shape[1::-1]).astype(int)
    if (high <= low).any():
        return
    height = round(1.3 * max(side_lengths(corners)))
    width, radius = round(height * _aspect(face)), height // 30
    core = np.zeros((height, width), np.uint8)
    core[radius:-radius, radius:-radius] = 255
    mask = cv2.dilate(core, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2))
    warp = cv2.getPerspectiveTransform(*np.array([UNIT_SQUARE * (width, height), corners - low], np.float32))
    size = tuple((high - low).tolist())
    card = cv2.warpPerspective(resized(face, width, height), warp, size, borderMode=cv2.BORDER_REPLICATE)
    cover = cv2.warpPerspective(mask, warp, size).astype(np.float32) / 255
    under = scene[low[1] : high[1], low[0] : high[0]]
    shaded = under * (1 - 0.4 * cv2.GaussianBlur(cover, (0, 0), 2))[..., None]
    under[:] = shaded + (card - shaded) * cover[..., None]


def _shoot(laid: Sequence[_Laid], frame: Array, rng: Generator, turn: float, tilt: float, long_side: int) -> bytes:
    view, size = _camera(frame, turn, tilt, long_side)
    spread = np.diag([0.012, 0.012, 1]) @ np.vstack(
        [cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 180), 1), (0, 0, 1)]
    )
    scene = cv2.warpPerspective(_table(rng), view @ spread, size, borderMode=cv2.BORDER_REFLECT)
    for card in laid:
        _paste(scene, card.face, mapped(card.corners, view))
    return encode_jpeg(_exposed(scene, rng), int(rng.integers(60, 92)))


def _exposed(scene: Image, rng: Generator) -> Image:
    """Uneven light of some colour, the photographer's shadow, a lamp's glare, and the camera's own faults."""
    height, width = scene.shape[:2]
    y, x = np.mgrid[-1:1:64j, -1:1:64j].astype(np.float32)

    def blob(radius: float) -> Array:
        return np.asarray(np.hypot(x - rng.uniform(-1, 1), y - rng.uniform(-1, 1)) / radius)

    light = rng.uniform(0.55, 1.05) * (1 + rng.uniform(-0.2, 0.2) * x + rng.uniform(-0.2, 0.2) * y)
    light *= 1 - rng.uniform(0, 0.4) * np.clip(4 * (1 - blob(0.6)), 0, 1)
    warmth = rng.uniform(-0.08, 0.2)
    gain = light[..., None] * (1 - warmth, 1, 1 + warmth / 2)
    glare = rng.uniform(0, 12) + rng.uniform(0, 50) * np.exp(-(blob(0.3) ** 2))
    lit = scene * cv2.resize(gain.astype(np.float32), (width, height))
    lit += cv2.resize(glare.astype(np.float32), (width, height))[..., None]

    unit = max(width, height) / 2000
    lit = cv2.GaussianBlur(lit, (0, 0), rng.uniform(0.6, 2.2) * unit)
    if rng.random() < 0.3:
        lit = cv2.blur(lit, (round(rng.uniform(3, 9) * unit), 1))
    lit += rng.standard_normal((height, width, 1), np.float32) * np.float32(rng.uniform(1, 5))
    curve = (255 * (np.arange(256) / 255) ** rng.uniform(0.85, 1.2)).astype(np.uint8)
    return cv2.LUT(np.clip(lit, 0, 255).astype(np.uint8), curve)
