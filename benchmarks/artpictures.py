"""Sets of nine pictures for the benchmark, from Debian's mate-backgrounds and gnome-cards-data."""

import subprocess
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from threesomes.training.sources import DECKS, PICTURES
from threesomes.vision.photo import decode_own
from threesomes.vision.threed.artset import CARD_MM, cropped
from threesomes.vision.threed.drawing import gallery
from threesomes.vision.threed.images import Image, panels, resized

NATURE = PICTURES / "nature"

_DECK_NAMES = ("anglo", "atlasnye", "bellot", "dondorf", "paris", "rheinland")
_HEIGHT = 600
_WIDTH = _HEIGHT * CARD_MM[0] // CARD_MM[1]


@cache
def _photos() -> list[Image]:
    return [cropped(np.asarray(cv2.imread(str(path))), _HEIGHT) for path in sorted(NATURE.glob("*.jpg"))]


@cache
def _courts(deck: str) -> list[Image]:
    """The jack, queen and king of each suit, from a sheet of 13 by 5 cards."""
    size = ["-w", str(13 * _WIDTH), "-h", str(5 * _HEIGHT)]
    png = subprocess.run(
        ["rsvg-convert", "-b", "white", *size, DECKS / f"{deck}.svgz"], capture_output=True, check=True
    )
    sheet = decode_own(png.stdout)
    return [card.copy() for row in np.vsplit(sheet, 5)[:4] for card in np.hsplit(row, 13)[10:]]


def _some(pictures: list[Image], count: int, rng: Generator) -> list[Image]:
    return [pictures[index] for index in rng.permutation(len(pictures))[:count]]


@cache
def _built_in() -> list[Image]:
    return [gallery.picture(number, _HEIGHT) for number in range(9)]


def built_in(_rng: Generator) -> list[Image]:
    return _built_in()


def nature(rng: Generator) -> list[Image]:
    """Nine of the twelve photos. Many panels are plain sky, water or blur."""
    return _some(_photos(), 9, rng)


def courts(rng: Generator) -> list[Image]:
    """The heads of nine court cards of one deck: few colours, and much alike."""
    cards = _some(_courts(rng.choice(_DECK_NAMES)), 9, rng)
    return [cropped(card[_HEIGHT // 12 : _HEIGHT // 2, _WIDTH // 9 : -_WIDTH // 9], _HEIGHT) for card in cards]


def mixed(rng: Generator) -> list[Image]:
    """Five photos, and four rows of jack, queen and king, which look the same upside down."""
    cards = _courts(rng.choice(_DECK_NAMES))
    return _some([*_some(_photos(), 5, rng), *(np.hstack(cards[at : at + 3]) for at in range(0, 12, 3))], 9, rng)


def skies(rng: Generator) -> list[Image]:
    """Six photos, and three clear skies that have nothing but a colour that drifts from one corner to the other."""
    ends = (((235, 160, 70), (120, 200, 250)), ((120, 40, 30), (160, 110, 230)), ((200, 220, 120), (60, 110, 240)))
    y, x = np.mgrid[0 : 1 : _HEIGHT * 1j, 0 : 1 : 3 * _WIDTH * 1j]
    along = (0.75 * x + 0.25 * y)[..., None]
    clear = [(start + along * np.subtract(end, start)).astype(np.uint8) for start, end in ends]
    return _some([*_some(_photos(), 6, rng), *clear], 9, rng)


def as_cards(pictures: list[Image], *, border: bool, square: bool) -> list[Image]:
    """The pictures as someone else's cards might be: with or without a white border, upright or square."""

    def card(panel: Image) -> Image:
        face = resized(panel[: panel.shape[1]], _HEIGHT, _HEIGHT) if square else panel
        return cv2.copyMakeBorder(face, *(18 * border,) * 4, cv2.BORDER_CONSTANT, value=(245, 245, 245))

    return [np.hstack([card(panel) for panel in panels(picture)]) for picture in pictures]
