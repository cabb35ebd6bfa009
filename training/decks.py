"""Take the drawn decks apart into rank glyphs, suit shapes, court pictures, jokers and backs."""

import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np

from threesomes.rules.cards import RANKS
from threesomes.training.masks import resize, standard
from threesomes.training.sources import DECKS
from threesomes.vision.photo import Pixels, as_pixels, decode_own

Box = tuple[int, int, int, int]
"""Left, top, right, bottom."""

_ENGLISH, _GERMAN, _FRENCH, _CYRILLIC = "AJQK", "ABDK", "1VDR", "????"
DECK_LETTERS = {
    "ancient_french": _FRENCH,
    "anglo": _ENGLISH,
    "anglo_bitmap": _ENGLISH,
    "anglo_modern": _ENGLISH,
    "anglo_poker": _ENGLISH,
    "atlasnye": _ENGLISH,
    "bellot": _ENGLISH,
    "berlin": _GERMAN,
    "dondorf": _ENGLISH,
    "gnomangelo_bitmap": _ENGLISH,
    "lattmann": _GERMAN,
    "neoclassical": _ENGLISH,
    "orell": _ENGLISH,
    "paris": _ENGLISH,
    "plastic": _ENGLISH,
    "rheinland": _GERMAN,
    "simplistic": _ENGLISH,
    "slavic_costumes": _CYRILLIC,
    "tarocco": "A?DR",
    "tigullio": _ENGLISH,
}
"""The decks with ordinary indices, and what each prints for ace, jack, queen and king ("?": no symbol of ours)."""

_ROWS = "CDHS"
_CARD_WIDTH = 360
_EDGE = 4


@dataclass
class DeckArt:
    glyphs: dict[str, Pixels] = field(default_factory=dict)
    suits: dict[str, Pixels] = field(default_factory=dict)
    pips: dict[str, Pixels] = field(default_factory=dict)
    courts: dict[str, list[Pixels]] = field(default_factory=dict)
    """By suit, on white, with the indices painted out."""
    jokers: list[Pixels] = field(default_factory=list)
    backs: list[Pixels] = field(default_factory=list)


def take_apart(name: str) -> DeckArt:
    sheet = _draw(name)
    art = DeckArt()
    letters = dict(zip("AJQK", DECK_LETTERS[name], strict=True))
    paper = np.median(_cell(sheet, 0, 1).reshape(-1, 3), axis=0)

    def face(row: int, column: int) -> Pixels:
        return as_pixels(np.clip(_cell(sheet, row, column) * (255 / paper), 0, 255))

    for row, suit in enumerate(_ROWS):
        # A three has no pips at its sides, so the two marks at its top left are the index.
        three = _ink(face(row, 2))
        height, width = three.shape
        marks = list(_marks(three))
        rank_box, suit_box = sorted((box for box in marks if box[2] < width / 3), key=lambda box: box[1])[:2]
        art.suits[suit] = _lift(three, suit_box)
        art.pips[suit] = _lift(three, next(box for box in marks if box[0] < width / 2 < box[2] and box[1] > height / 3))
        column = max(rank_box[2], suit_box[2])
        art.courts[suit] = [_court(face(row, place), column, suit_box[3]) for place in (10, 11, 12)]
        for place, rank in enumerate(RANKS):
            symbol = letters.get(rank, rank)
            if symbol != "?" and symbol not in art.glyphs:
                glyph = _rank_glyph(_ink(face(row, place)), rank_box, suit_box)
                if glyph is not None:
                    art.glyphs[symbol] = glyph
    joker = face(4, 0)
    art.jokers.append(resize(joker[height // 6 : -height // 6, width // 5 : -width // 5], 200, 320))
    art.backs.append(resize(_cell(sheet, 4, 2), 300, 440))
    return art


def _draw(name: str) -> Pixels:
    command = ["rsvg-convert", "-b", "white", "-w", str(13 * _CARD_WIDTH), str(DECKS / f"{name}.svgz")]
    png = subprocess.run(command, capture_output=True, check=True).stdout
    return decode_own(png)


def _cell(sheet: Pixels, row: int, column: int) -> Pixels:
    height = sheet.shape[0] / 5
    left, top = column * _CARD_WIDTH, round(row * height)
    return sheet[top + _EDGE : top + int(height) - _EDGE, left + _EDGE : left + _CARD_WIDTH - _EDGE]


def _ink(card: Pixels) -> Pixels:
    return as_pixels(np.clip((235 - card.min(axis=2).astype(np.int16)) * 1.9, 0, 255))


def _marks(ink: Pixels) -> Iterator[Box]:
    """The boxes of the separate marks, without specks and what is left of the card's outline."""
    for left, top, width, height, area in cv2.connectedComponentsWithStats((ink > 80).astype(np.uint8))[2][1:]:
        if area > 60 and left > 0 and area > 0.15 * width * height and height > 14:
            yield int(left), int(top), int(left + width), int(top + height)


def _lift(ink: Pixels, box: Box) -> Pixels:
    return standard(ink[box[1] : box[3], box[0] : box[2]])


def _rank_glyph(ink: Pixels, like: Box, suit: Box) -> Pixels | None:
    """The marks that stand where the three's rank does, unless they run into the picture."""
    tall = like[3] - like[1]
    boxes = [
        box
        for box in _marks(ink[:, : ink.shape[1] // 2])
        if box[0] < like[2] and box[1] < like[1] + tall / 3 and like[3] - tall / 3 < box[3] <= suit[1] + 4
    ]
    if not boxes:
        return None
    left, top, _, _ = np.min(boxes, axis=0)
    _, _, right, bottom = np.max(boxes, axis=0)
    return _lift(ink, (left, top, right, bottom)) if right - left < 1.4 * tall else None


def _court(card: Pixels, column: int, bottom: int) -> Pixels:
    for view in (card, card[::-1], card[:, ::-1], card[::-1, ::-1]):
        ink = _ink(view[:, : card.shape[1] // 2])
        for left, top, right, end in _marks(ink):
            if right <= column + 14 and end <= bottom + 6:
                view[max(0, top - 3) : end + 3, max(0, left - 3) : right + 3] = 255
    inner = card[8:-8, 8:-8]
    x, y, width, height = cv2.boundingRect((_ink(inner) > 128).astype(np.uint8))
    return resize(inner[y : y + height, x : x + width], 300, 480)
