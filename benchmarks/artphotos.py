"""Seeded photos of Threed's cards on a table: perspective, light, shadow, glare, blur, noise and JPEG.

Lengths on the table are in card heights, from the middle of the grid, with the art upright and y downwards.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from threesomes.rules.threed.art import ART_CARDS, PLACES, SIZE, ArtCard, Grid, Place
from threesomes.rules.threed.tricks import SIDES, Laid, Side, TrickCard
from threesomes.training.threed.faces import trick_faces
from threesomes.vision.photo import encode_jpeg
from threesomes.vision.threed.images import UNIT_SQUARE, Array, Image, mapped, panels, resized, side_lengths

_FULL_LIGHT = 150
"""The byte that stands for a gain of one."""
_SURFACES = ("wood", "felt", "cloth", "plain")
_OUTWARDS = {"bottom": (0, 1), "left": (-1, 0), "top": (0, -1), "right": (1, 0)}


@dataclass(frozen=True, eq=False)
class Lying:
    """A card on the table, turned anticlockwise by `degrees`."""

    face: Image
    x: float
    y: float
    degrees: float = 0
    card: ArtCard | TrickCard | None = None

    @property
    def corners(self) -> Array:
        turn = cv2.getRotationMatrix2D((0, 0), self.degrees, 1)[:, :2]
        return np.asarray(((UNIT_SQUARE - 0.5) * (_aspect(self.face), 1)) @ turn.T + (self.x, self.y))


class Camera:
    """A fixed view of a table, in fixed light. The photo just holds the quadrilateral `frame`."""

    def __init__(self, frame: Array, rng: Generator, turn: float, tilt: float, long_side: int) -> None:
        self.to_photo, self.size = _camera(frame, turn, tilt, long_side)
        spread = np.vstack([cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 180), 0.012), (0, 0, 1)])
        self._bare = cv2.warpPerspective(_cloth(rng), self.to_photo @ spread, self.size, borderMode=cv2.BORDER_REFLECT)
        self._gain, self._glare = (cv2.resize(field, self.size) for field in _lighting(rng))
        unit = long_side / 2000
        self._softness = rng.uniform(0.6, 2.2) * unit
        self._shake = round(rng.uniform(3, 9) * unit) if rng.random() < 0.3 else 0
        self._grain = _grain(rng, self.size)
        self._curve = (255 * (np.arange(256) / 255) ** rng.uniform(0.85, 1.2)).astype(np.uint8)
        self._quality = int(rng.integers(60, 92))

    def outlines(self, cards: Sequence[Lying]) -> list[Array]:
        """Each card's corners in the photo."""
        return [mapped(card.corners, self.to_photo) for card in cards]

    def pixels(self, cards: Sequence[Lying]) -> Image:
        """The photo of these cards, each lying over those before it."""
        scene = self._bare.copy()
        for card, corners in zip(cards, self.outlines(cards), strict=True):
            _paste(scene, card.face, corners)
        lit = cv2.add(cv2.multiply(scene, self._gain, scale=1 / _FULL_LIGHT), self._glare)
        lit = cv2.GaussianBlur(lit, (0, 0), self._softness)
        if self._shake:
            lit = cv2.blur(lit, (self._shake, 1))
        return cv2.LUT(cv2.add(lit, self._grain, dtype=cv2.CV_8U), self._curve)

    def jpeg(self, cards: Sequence[Lying]) -> bytes:
        return encode_jpeg(self.pixels(cards), self._quality)


class Table(Camera):
    """A game of Threed with cards of these nine pictures, seen from one of the four sides.

    `room` is how much of the table shows beyond the trick cards. Cards won need all of it, and the pile needs none.
    `ink` is the printer's strength: below 1, the cards are duller than their pictures.
    """

    def __init__(
        self,
        pictures: Sequence[Image],
        *,
        seed: int = 0,
        side: int = 0,
        long_side: int = 2000,
        room: float = 1.3,
        ink: float = 1,
    ) -> None:
        rng = np.random.default_rng(seed)
        self._seed, self._ink = seed, ink
        pictures = [_dulled(picture, ink) for picture in pictures]
        self._faces = dict(zip(ART_CARDS, (face for picture in pictures for face in panels(picture)), strict=True))
        self._gap = rng.uniform(0.05, 0.18) * rng.uniform(0.8, 1.25, 2)
        self.pitch = self._gap + np.array([_aspect(pictures[0]) / 3, 1])
        self._half = self.pitch * SIZE / 2
        self._pile = rng.choice((-1, 1), 2) * (self._half + rng.uniform(0.68, 0.75, 2))
        frame = (UNIT_SQUARE * 2 - 1) * (self._half + 1.35 + room)
        super().__init__(frame, rng, side * 90 + rng.uniform(-15, 15), rng.uniform(0, 40), long_side)

    def lay(
        self,
        grid: Grid,
        laid: Sequence[Laid] = (),
        top: ArtCard | None = None,
        won: Mapping[Side, Sequence[ArtCard]] | None = None,
    ) -> list[Lying]:
        """The cards, unevenly laid. A card lies the same way each time that it is in the same place."""
        cards = [self.in_grid(card, place) for place in PLACES if (card := grid[place])]
        cards += [self.in_lane(one) for one in laid]
        for side, own in (won or {}).items():
            cards += [self._won(card, side, number) for number, card in enumerate(own)]
        return cards + (self._on_pile(top) if top else [])

    def in_grid(self, card: ArtCard, place: Place) -> Lying:
        rng = self._chance(card, place)
        x, y = (np.array([place.column, place.row]) - 1.5) * self.pitch + rng.uniform(-0.45, 0.45, 2) * self._gap
        return Lying(self._faces[card], x, y, rng.normal(0, 2.5), card)

    def in_lane(self, laid: Laid) -> Lying:
        """Most trick cards point at the grid, and some away from it."""
        rng, outwards = self._chance(laid), np.array(_OUTWARDS[laid.side])
        along = (laid.lane - 1.5) * self.pitch + rng.uniform(-0.06, 0.06)
        x, y = np.where(outwards, outwards * (self._half + rng.uniform(0.53, 0.75)), along)
        degrees = -90 * SIDES.index(laid.side) + 180 * (rng.random() < 0.15) + rng.normal(0, 4)
        return Lying(_dulled(trick_faces()[laid.card], self._ink), x, y, degrees, laid.card)

    def _won(self, card: ArtCard, side: Side, number: int) -> Lying:
        """In a row behind the player's trick cards, from the middle outwards. Seven fit."""
        rng, outwards = self._chance(card, side), np.array(_OUTWARDS[side])
        along = (number + 1) // 2 * (-1) ** number * (_aspect(self._faces[card]) + 0.2)
        x, y = np.where(outwards, outwards * (self._half + rng.uniform(1.9, 2.05)), along)
        return Lying(self._faces[card], x, y, -90 * SIDES.index(side) + rng.normal(0, 5), card)

    def _on_pile(self, top: ArtCard) -> list[Lying]:
        """Off one corner of the grid, with the edges of two more cards showing under it."""
        degrees = np.random.default_rng(self._seed).choice((0, 0, 90, 180, 270))
        rng, pile = self._chance(top), []
        for card in (None, None, top):
            x, y = self._pile + rng.uniform(-0.035, 0.035, 2)
            face = self._faces[card or ART_CARDS[rng.integers(len(ART_CARDS))]]
            pile.append(Lying(face, x, y, degrees + rng.normal(0, 5), card))
        return pile

    def _chance(self, *about: object) -> Generator:
        return np.random.default_rng([self._seed, *repr(about).encode()])


def other_trick_face(rng: Generator) -> Image:
    """A trick card of somebody else's design."""
    face = np.full((140, 100, 3), 245, np.uint8)
    ink = rng.integers(0, 200, 3).tolist()
    cv2.rectangle(face, (6, 6), (93, 133), ink, 3)
    cv2.putText(face, str(rng.integers(1, 10)), (28, 80), cv2.FONT_HERSHEY_DUPLEX, 2.2, ink, 5, cv2.LINE_AA)
    cv2.circle(face, (50, 108), 12, ink, -1, cv2.LINE_AA)
    return face


def random_grid(rng: Generator, *, hole: bool = True) -> Grid:
    grid = Grid(tuple(ART_CARDS[index] for index in rng.permutation(len(ART_CARDS))[: len(PLACES)]))
    return grid.put(PLACES[rng.integers(len(PLACES))], None) if hole else grid


def pictures_photo(pictures: Sequence[Image], rng: Generator, *, long_side: int = 2000) -> bytes:
    """Finished pictures in reading order, each as three cards pushed roughly together."""
    columns = 1 if len(pictures) <= 3 else 2 if len(pictures) <= 6 else 3
    width, space, cards = _aspect(pictures[0]) / 3, rng.uniform(0.25, 0.45), []
    for number, picture in enumerate(pictures):
        row, column = divmod(number, columns)
        x, y = np.array([column * (3 * width + space), row * (1 + space)]) + rng.uniform(-0.04, 0.04, 2)
        degrees, step = rng.normal(0, 1.5), width + rng.uniform(0, 0.025)
        for offset, face in zip((-step, 0, step), panels(picture), strict=True):
            drop = rng.normal(0, 0.008) - offset * math.sin(math.radians(degrees))
            cards.append(Lying(face, x + offset, y + drop, degrees + rng.normal(0, 0.5)))
    corners = np.vstack([card.corners for card in cards])
    low, high = corners.min(axis=0) - rng.uniform(0.2, 0.6), corners.max(axis=0) + rng.uniform(0.2, 0.6)
    return Camera(low + UNIT_SQUARE * (high - low), rng, rng.uniform(-8, 8), rng.uniform(0, 22), long_side).jpeg(cards)


def _dulled(image: Image, ink: float) -> Image:
    greyer = ink * np.eye(3) + (1 - ink) / 3
    black = 90 * (1 - ink)
    return cv2.transform(image, np.column_stack([greyer * (1 - black / 255), [black] * 3]))


def _aspect(image: Image) -> float:
    return float(image.shape[1] / image.shape[0])


def _noise(rng: Generator, columns: int, rows: int, size: tuple[int, int]) -> Array:
    return cv2.resize(rng.standard_normal((rows, columns), np.float32), size, interpolation=cv2.INTER_CUBIC)


def _cloth(rng: Generator) -> Image:
    size, kind = (1000, 1000), rng.choice(_SURFACES)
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
    return cv2.merge([cv2.convertScaleAbs(shade, alpha=level, beta=level) for level in colour.tolist()])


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


def _lighting(rng: Generator) -> tuple[Array, Array]:
    """Uneven light of some colour with the photographer's shadow in it, and a lamp's glare."""
    y, x = np.mgrid[-1:1:64j, -1:1:64j].astype(np.float32)

    def blob(radius: float) -> Array:
        return np.asarray(np.hypot(x - rng.uniform(-1, 1), y - rng.uniform(-1, 1)) / radius)

    light = rng.uniform(0.55, 1.05) * (1 + rng.uniform(-0.2, 0.2) * x + rng.uniform(-0.2, 0.2) * y)
    light *= 1 - rng.uniform(0, 0.4) * np.clip(4 * (1 - blob(0.6)), 0, 1)
    warmth = rng.uniform(-0.08, 0.2)
    gain = light[..., None] * (1 - warmth, 1, 1 + warmth / 2)
    glare = rng.uniform(0, 12) + rng.uniform(0, 50) * np.exp(-(blob(0.3) ** 2))
    return (gain * _FULL_LIGHT).astype(np.uint8), np.dstack([glare] * 3).astype(np.uint8)


def _grain(rng: Generator, size: tuple[int, int]) -> Array:
    tile = rng.normal(0, rng.uniform(1, 5), (251, 251, 1)).round().astype(np.int8).repeat(3, axis=2)
    return cv2.copyMakeBorder(tile, 0, size[1] - len(tile), 0, size[0] - len(tile), cv2.BORDER_WRAP)
