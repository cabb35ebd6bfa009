"""Draw the moments of a `film_script` with a made-up pack, table and phone. It needs none of the training's art.

`python -m benchmarks.film_camera FILE` writes a film, or with a FILE that ends in .jpg, a picture of its first turn.
"""

import argparse
import math
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Final

import cv2
import numpy as np

from benchmarks.film_script import RATE, Lying, Moment, Script
from threesomes.rules.cards import RANKS, SUITS, Card
from threesomes.training.chance import Chance
from threesomes.training.doodles import COURT_INKS, doodle
from threesomes.training.faces import Face, print_pips
from threesomes.training.layouts import Matrix, turned
from threesomes.training.masks import aspect, filled
from threesomes.training.scenes import lay_card
from threesomes.training.strokes import drawn_suit, stroke_glyph
from threesomes.training.surfaces import clouds, tinted
from threesomes.vision.photo import Pixels, as_pixels

HEIGHTS: Final = {13: 28, 25: 28, 40: 22}
"""Each height of the lens, and how far short of the cards it then stands, in centimetres."""

_FACE: Final = (252, 352)
_CARD_LENGTH: Final = 8.8
_TABLE_SIDE, _TABLE_PIXELS = 80, 900
_TABLES: Final = [(68, 104, 30), (58, 82, 140), (110, 150, 190), (40, 40, 44), (120, 70, 40), (190, 195, 200)]
_SKINS: Final = [(165, 190, 235), (125, 160, 215), (90, 125, 180), (55, 80, 120)]
_SMALL_WIDTH: Final = 384
_WITH_COURT_PIPS: Final = 0.8
"""The share of packs that print a large pip beside each court's head, as most real ones do."""


class Camera:
    def __init__(self, seed: int, lens_height: int, width: int = 1920) -> None:
        self._chance = chance = Chance(seed, lens_height)
        self._lens_height, self._width = lens_height, width
        self._field = math.radians(chance.between(66, 78))
        self._roll = chance.about(0.02)
        grain = clouds(_TABLE_PIXELS, chance.pick([5, 200]), 300, chance) * chance.between(0.02, 0.08)
        self._table = tinted(chance.near(chance.pick(_TABLES), 8), grain + clouds(_TABLE_PIXELS, 4, 4, chance) * 0.05)
        self._skin, self._sleeve = chance.near(chance.pick(_SKINS), 8), chance.colour()
        self._pack = _Pack(chance)
        self._noise = chance.rng.normal(0, 3, (width * 9 // 16 + 64, width + 64, 3)).astype(np.int8)
        self._bare = lru_cache(maxsize=4)(self._draw_bare)
        self._laid = lru_cache(maxsize=4)(self._draw_laid)
        self._drawn = lru_cache(maxsize=2)(self._draw)

    def frame(self, moment: Moment) -> Pixels:
        """A whole frame, with new noise each time."""
        return self._with_noise(self._drawn(moment, self._width))

    def small_frame(self, moment: Moment) -> Pixels:
        """Enough to tell stillness by, at a fraction of the cost. It trembles as a table does."""
        picture = self._drawn(moment, _SMALL_WIDTH)
        tremble = turned(0, self._chance.about(0.15), self._chance.about(0.15))[:2]
        shaken = cv2.warpAffine(picture, tremble, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        return self._with_noise(as_pixels(shaken))

    def card_width(self) -> float:
        """In pixels, of a card in the middle of the table."""
        half = _CARD_LENGTH * _FACE[0] / _FACE[1] / 2
        ends = cv2.perspectiveTransform(np.array([[(-half, 0), (half, 0)]]), self._view((0, 0, 0), self._width))
        return math.dist(*ends[0])

    def _with_noise(self, picture: Pixels) -> Pixels:
        top, left = self._chance.whole(0, 63), self._chance.whole(0, 63)
        noise = self._noise[top : top + picture.shape[0], left : left + picture.shape[1]]
        return as_pixels(cv2.add(picture, noise, dtype=cv2.CV_8U))

    def _draw(self, moment: Moment, width: int) -> Pixels:
        view = self._view(moment.knocked, width)
        picture = self._laid(moment.cards[:-1], moment.knocked, width).copy()
        self._lay(picture, moment.cards[-1:], view)
        if moment.glare:
            _shine(picture, moment.glare, view)
        if moment.hand:
            self._draw_arm(picture, moment, view)
        blurred = cv2.GaussianBlur(picture, (5, 5), max(0.5, width / 1920))
        return as_pixels(cv2.convertScaleAbs(blurred, alpha=moment.light))

    def _draw_laid(self, cards: tuple[Lying, ...], knocked: tuple[float, float, float], width: int) -> Pixels:
        picture = self._bare(knocked, width).copy()
        self._lay(picture, cards, self._view(knocked, width))
        return picture

    def _draw_bare(self, knocked: tuple[float, float, float], width: int) -> Pixels:
        scale = _TABLE_SIDE / _TABLE_PIXELS
        place = turned(0, -_TABLE_SIDE / 2, 20 - _TABLE_SIDE * 0.75) @ np.diag([scale, scale * 0.75, 1])
        matrix, size = self._view(knocked, width) @ place, (width, width * 9 // 16)
        return as_pixels(cv2.warpPerspective(self._table, matrix, size, borderValue=(52, 56, 60)))

    def _lay(self, picture: Pixels, cards: Iterable[Lying], view: Matrix) -> None:
        layers = np.zeros(picture.shape[:2], np.uint8)
        for lying in cards:
            face = self._pack.face(lying.card, picture.shape[1] <= _SMALL_WIDTH)
            scale = _CARD_LENGTH / face.size[1]
            middle = turned(0, -face.size[0] / 2, -face.size[1] / 2)
            place = turned(lying.turn, *lying.at) @ np.diag([scale, scale, 1]) @ middle
            lay_card(picture, layers, 1, face, view @ place, None, Chance(0))

    def _draw_arm(self, picture: Pixels, moment: Moment, view: Matrix) -> None:
        assert moment.hand
        along = view @ turned(moment.shoulder, *moment.hand)
        hand = [
            (-4, -2.5),
            (-4, 2.5),
            (0, 4.6),
            (8, 4.6),
            (12, 3.4),
            (24, 4),
            (24, -4),
            (12, -3.4),
            (8, -4.6),
            (0, -4.6),
        ]
        sleeve = [(20, 4.8), (60, 5.5), (60, -5.5), (20, -4.8)]
        for outline, colour in ((hand, self._skin), (sleeve, self._sleeve)):
            points = np.array([(x, y, 1) for x, y in outline]) @ along.T
            pixels = points[:, :2] / np.maximum(points[:, 2:], 1)
            cv2.fillPoly(picture, [pixels.astype(np.int32)], colour, cv2.LINE_AA)

    def _view(self, knocked: tuple[float, float, float], width: int) -> Matrix:
        """From the table to the frame."""
        height, short = self._lens_height, HEIGHTS[self._lens_height]
        tilt = math.atan2(short + 2, height) + knocked[0]
        cos, sin, focal = math.cos(tilt), math.sin(tilt), width / 2 / math.tan(self._field / 2)
        lean = np.array([[1, 0, 0], [0, cos, sin], [0, -sin, cos]]) @ np.diag([1, 1, height])
        lens = turned(self._roll + knocked[1], width / 2, width * 9 / 32) @ np.diag([focal, focal, 1])
        return np.asarray(lens @ lean @ turned(knocked[2]) @ turned(0, 0, -short))


def _shine(picture: Pixels, spot: tuple[float, float], view: Matrix) -> None:
    """A patch of glare a little larger than a card, soft at its edge."""
    rim = np.linspace(0, 2 * math.pi, 24)
    outline = np.column_stack([spot[0] + 4.2 * np.cos(rim), spot[1] + 5.6 * np.sin(rim)])
    coarse = np.zeros((picture.shape[0] // 8, picture.shape[1] // 8), np.float32)
    cv2.fillPoly(coarse, [(cv2.perspectiveTransform(outline[None], view) / 8).astype(np.int32)], (0.97,))
    weight = cv2.resize(cv2.GaussianBlur(coarse, (0, 0), picture.shape[1] / 1000), picture.shape[1::-1])
    picture[:] = cv2.blendLinear(np.full_like(picture, 250), picture, weight, 1 - weight)


class _Pack:
    """One style of index, at two corners or at four, for all 52 cards."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self._glyphs = {rank: stroke_glyph(rank, chance.rng) for rank in RANKS}
        self._pips = {suit: drawn_suit(suit, chance.rng) for suit in SUITS}
        self._tall = _FACE[1] * chance.between(0.085, 0.125)
        self._four_corners = chance.happens(0.35)
        self._paper, self._back = chance.near((238, 242, 245), 4), chance.pick([(150, 70, 40), (50, 45, 170)])
        self._red, self._black = chance.near((45, 35, 200), 10), chance.near((32, 30, 30), 5)
        self._has_court_pips = chance.happens(_WITH_COURT_PIPS)
        self.face = lru_cache(maxsize=None)(self._print)

    def _print(self, card: Card | None, small: bool) -> Face:
        if small:
            return Face(as_pixels(cv2.resize(self.face(card, False).pixels, (42, 59), interpolation=cv2.INTER_AREA)))
        face, (width, height), tall = Face(filled(*_FACE, self._paper)), _FACE, self._tall
        if card is None:
            face.pixels[14:-14, 14:-14] = self._back
            return face
        ink, pip = self._red if card.suit in "HD" else self._black, self._pips[card.suit]
        rank_box = (26.0, 16 + tall / 2, tall * (0.8 if card.rank == "10" else 0.62), tall)
        suit_box = (26.0, 16 + tall * 1.55, 0.72 * tall * aspect(pip), 0.76 * tall)
        for mask, box in ((self._glyphs[card.rank], rank_box), (pip, suit_box)):
            for corner in (box, face.mirrored(box)) if self._four_corners else (box,):
                face.print_twice(mask, corner, ink)
        if card.rank.isdigit():
            print_pips(face, card.rank, pip, (82, 72, 52 * aspect(pip), 55), ink)
        elif card.rank == "A":
            face.print(pip, (width / 2, height / 2, 90 * aspect(pip), 90), ink)
        else:
            doodle(face.pixels[36:-36, 52:-52], COURT_INKS, 70, self._chance)
            if self._has_court_pips:
                face.print_twice(pip, (80, 70, 68 * aspect(pip), 72), self._paper)
                face.print_twice(pip, (80, 70, 52 * aspect(pip), 55), ink)
        return face


def write_film(path: Path, script: Script, camera: Camera) -> None:
    """As an AVI file."""
    size = camera.frame(script.moments[0]).shape[1::-1]
    film = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), RATE, size)
    for moment in script.moments:
        film.write(camera.frame(moment))
    film.release()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="ends in .avi or .jpg")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--turns", type=int, default=20)
    parser.add_argument("--height", type=int, choices=HEIGHTS, default=13, help="of the lens, in centimetres")
    parser.add_argument("--width", type=int, default=1920, help="of the frames")
    given = parser.parse_args()
    script, camera = Script(given.seed, given.turns), Camera(given.seed, given.height, given.width)
    if given.file.suffix == ".jpg":
        cv2.imwrite(str(given.file), camera.frame(script.moments[round(script.turns[0].seconds * RATE)]))
    else:
        write_film(given.file, script, camera)


if __name__ == "__main__":
    main()
