"""Sharp, busy detail that is no index: what engraved courts, ornaments and clutter look like from close by."""

import math

import cv2
import numpy as np

from threesomes.rules.cards import SUITS
from threesomes.training import lettering
from threesomes.training.art import Art
from threesomes.training.chance import Chance, Colour
from threesomes.training.masks import aspect, stamp
from threesomes.vision.photo import Pixels

COURT_INKS: list[Colour] = [(30, 30, 30), (40, 35, 205), (30, 205, 235), (160, 70, 30), (245, 245, 245)]


def doodle(picture: Pixels, inks: list[Colour], count: int, chance: Chance) -> None:
    """Overlapping shapes from large to small, each repeated along a line as a border's motif is."""
    height, width = picture.shape[:2]
    for number in range(count):
        reach = max(2, round(max(height, width) * 0.2 * 0.07 ** (number / count) * chance.scale(0.6, 1.5)))
        x, y = chance.whole(0, width), chance.whole(0, height)
        right, down, turn = chance.about(1.5 * reach), chance.about(1.5 * reach), chance.between(0, 360)
        ink, line, kind = chance.pick(inks), max(1, round(reach * chance.between(0.05, 0.3))), chance.whole(0, 3)
        outline = chance.rng.integers(-reach, reach, (chance.whole(3, 6), 2))
        axes = (reach // 2 + 1, round(reach * chance.between(0.2, 1)))
        for step in range(chance.pick([1, 1, 3, 6])):
            centre = (round(x + step * right), round(y + step * down))
            if kind == 0:
                cv2.fillPoly(picture, [(outline + centre).astype("int32")], ink, cv2.LINE_AA)
            elif kind == 1:
                cv2.polylines(picture, [(outline + centre).astype("int32")], False, ink, line, cv2.LINE_AA)
            else:
                cv2.ellipse(
                    picture, centre, axes, turn, 0, 260 if kind == 2 else 360, ink, line if kind == 2 else -1, 16
                )


def embroider(picture: Pixels, art: Art, chance: Chance) -> None:
    """Rows of small suit shapes on bands of colour, as on a court's robes."""
    height, width = picture.shape[:2]
    for _ in range(chance.whole(1, 5)):
        tall, turn = height * chance.scale(0.015, 0.06), chance.between(0, 2 * math.pi)
        x, y, count = chance.between(0.2, 0.8) * width, chance.between(0.15, 0.85) * height, chance.whole(2, 5)
        pitch = tall * chance.between(1.1, 2)
        right, down = pitch * math.cos(turn), pitch * math.sin(turn)
        ends = [(round(x + step * right), round(y + step * down)) for step in (0, count - 1)]
        cv2.line(picture, ends[0], ends[1], chance.pick(COURT_INKS), max(1, round(tall * 1.7)), cv2.LINE_AA)
        motif = np.rot90(chance.pick(art.decks).pips[chance.pick(SUITS)], chance.whole(0, 3)).copy()
        ink = chance.pick(COURT_INKS)
        for step in range(count):
            stamp(picture, motif, (x + step * right, y + step * down, tall, tall), ink)


def any_text(chance: Chance, longest: int) -> str:
    capitals = "AABCDEEFGHIIJKLMNNOOPQRRSSTTUVWXYZ"
    letters = chance.pick(
        [capitals, capitals, "aeinorstlcdhmupgbvy", "0123456789", capitals + "0123456789" * 3, "AJQK23456789vo"]
    )
    return "".join(chance.pick(letters) for _ in range(chance.whole(1, longest)))


def keys(picture: Pixels, art: Art, chance: Chance) -> None:
    """A keyboard, or tiles: one or two characters on each rounded square."""
    side, font = round(chance.scale(24, 90)), lettering.any_font(art, chance)
    cap, ink = chance.pick([((235, 235, 235), (50, 50, 50))] * 2 + [((35, 35, 35), (225, 225, 225))])
    left, top, tall = chance.whole(0, 250), chance.whole(0, 250), side * chance.between(0.2, 0.36)
    for y in range(top, top + 4 * side, side):
        for x in range(left, left + 6 * side, side):
            cv2.rectangle(picture, (x, y), (round(x + side * 0.88), round(y + side * 0.88)), cap, cv2.FILLED)
            for line, letter in enumerate(any_text(chance, 2)):
                box = (x + side * 0.3, y + side * 0.25 + line * tall * 1.25, tall * aspect(font[letter]), tall)
                stamp(picture, font[letter], box, ink)
