"""A tidy photo of chosen cards, from our own drawing alone: the app's sample, and the tests' photos.

`python -m threesomes.training.sample FILE` writes the sample.
"""

import math
import sys
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from threesomes.rules.cards import BY_CODE, Card
from threesomes.training.chance import Chance
from threesomes.training.faces import Face, print_pips
from threesomes.training.layouts import Place, turned
from threesomes.training.masks import aspect, filled
from threesomes.training.scenes import lay_card
from threesomes.training.strokes import drawn_suit, stroke_glyph
from threesomes.training.surfaces import clouds, tinted
from threesomes.vision.photo import encode_jpeg

SAMPLE = "5C 9H 3H 5S 8H 4D 6H"
_WIDTH, _HEIGHT = 1400, 1050
_FACE = (420, 590)


def render_hand(cards: Sequence[Card], *, fan: bool = False) -> bytes:
    """A JPEG of up to twelve cards on green felt, in rows or as a fan."""
    chance = Chance(3)
    felt = clouds(_WIDTH, 500, 500, chance) * 0.035 + clouds(_WIDTH, 4, 4, chance) * 0.07
    picture = tinted((68, 104, 30), felt)[:_HEIGHT]
    zoom = 0.95 if fan else 0.66 if len(cards) <= 8 else 0.48
    for card, (x, y, turn) in zip(cards, (_fan if fan else _rows)(len(cards), zoom, chance), strict=True):
        matrix = turned(turn, x, y) @ np.diag([zoom, zoom, 1]) @ turned(0, -_FACE[0] / 2, -_FACE[1] / 2)
        lay_card(picture, np.zeros(picture.shape[:2], np.uint8), 1, plain_face(card), matrix, None, chance)
    return encode_jpeg(np.asarray(cv2.GaussianBlur(picture, (0, 0), 0.6), np.uint8), 80)


def _rows(count: int, zoom: float, chance: Chance) -> list[Place]:
    rows = [row for row in np.array_split(np.arange(count), 1 if count < 4 else 2) if len(row)]
    return [
        (
            _WIDTH / 2 + (column - (len(row) - 1) / 2) * _FACE[0] * zoom * 1.14,
            _HEIGHT / 2 + (number - (len(rows) - 1) / 2) * _FACE[1] * zoom * 1.16 + chance.about(8),
            chance.about(0.04),
        )
        for number, row in enumerate(rows)
        for column in range(len(row))
    ]


def _fan(count: int, zoom: float, chance: Chance) -> list[Place]:
    arm = _FACE[1] * zoom * 0.6
    turns = [(place - (count - 1) / 2) * 0.22 for place in range(count)]
    return [(_WIDTH / 2 + arm * math.sin(turn), _HEIGHT * 0.75 - arm * math.cos(turn), turn) for turn in turns]


def plain_face(card: Card, *, four_indices: bool = False) -> Face:
    """A card of our own pack, which needs no installed art."""
    rng = np.random.default_rng(5)
    face = Face(filled(*_FACE, (244, 249, 251)))
    ink = (45, 35, 200) if card.suit in ("H", "D") else (32, 28, 28)
    if card.is_joker:
        for place, letter in enumerate(card.rank):
            face.print_twice(stroke_glyph(letter, rng), (42, 50 + 50 * place, 32, 42), ink)
        return face
    glyph, pip = stroke_glyph(card.rank, np.random.default_rng(8)), drawn_suit(card.suit, rng)
    for x in (46, _FACE[0] - 46) if four_indices else (46,):
        face.print_twice(glyph, (x, 60, 54 if card.rank == "10" else 42, 66), ink)
        face.print_twice(pip, (x, 128, 46 * aspect(pip), 50), ink)
    if card.rank.isdigit():
        print_pips(face, card.rank, pip, (132, 116, 90 * aspect(pip), 94), ink)
    else:
        face.print(pip, (_FACE[0] / 2, _FACE[1] / 2, 170 * aspect(pip), 170), ink)
    return face


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(render_hand([BY_CODE[code] for code in SAMPLE.split()]))
