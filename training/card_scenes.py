"""Render a photo of whole cards, near and far, with any faces, and label each by its outline."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from threesomes.rules.cards import SUITS
from threesomes.training import camera, surfaces
from threesomes.training.art import Art
from threesomes.training.chance import Chance
from threesomes.training.faces import Face, print_back, print_face, print_other
from threesomes.training.layouts import Matrix, Place, grid, lay_out, seen_from, turned
from threesomes.training.masks import resize
from threesomes.training.picture_cards import print_across_three, print_picture
from threesomes.training.scenes import SYMBOL_DRAWS, lay_card
from threesomes.vision.outlines import KINDS, Kind, projected
from threesomes.vision.photo import Pixels, decode_own, encode_jpeg
from threesomes.vision.symbols import SYMBOLS

SIZE = 320
CARD = np.dtype(
    [
        ("corners", np.float32, (4, 2)),
        ("kind", np.int8),
        ("symbol", np.int8),
        ("suit", np.int8),
        ("visible", np.float32),
    ]
)
"""Corners run clockwise from the top left. A symbol or a suit that the card does not show is UNMARKED."""
UNMARKED = -1

_LEAST_PRINT = 120
"""No face is printed less tall than this, in pixels. It is shrunk afterwards."""
_SYMBOL_DRAWS = [*SYMBOL_DRAWS, *"JQK" * 12, *"RDVBH", *"A" * 3]
"""From a distance courts are the hardest to read, so they come up more often."""
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float64)
_SAMPLES = np.array([(x, y) for x in np.linspace(0.06, 0.94, 7) for y in np.linspace(0.06, 0.94, 7)])


_Printed = tuple[Place, Kind, Face, int, int]
"""A card, with the numbers of its symbol and its suit."""


@dataclass
class CardScene:
    jpeg: bytes
    cards: NDArray[np.void]

    def pixels(self) -> Pixels:
        return decode_own(self.jpeg)


def render(art: Art, seed: int, number: int) -> CardScene:
    chance = Chance(seed, 4, number)
    of_courts = chance.happens(0.25)
    heights = [(42, 66)] if of_courts else [(34, 70)] * 4 + [(42, 60)] * 3 + [(70, 110)] * 2 + [(110, 190)]
    card = chance.scale(*chance.pick(heights))
    of_pictures = not of_courts and chance.happens(0.25)
    shape = 1 if of_pictures and chance.happens(0.15) else chance.between(0.62, 0.74)
    tilt = math.radians(chance.between(25, 60) if chance.happens(0.3) else chance.between(0, 25))
    view = seen_from(SIZE, tilt, chance.between(0, 6.3), chance.between(0, 6.3))
    picture, topmost = surfaces.surface(SIZE, art, chance), np.zeros((SIZE, SIZE), np.uint8)
    border = chance.pick([0, 0, 0.03, 0.05])
    laid, height = [], max(_LEAST_PRINT, round(card * 1.3))
    lay = _far_courts if of_courts else _in_threes if of_pictures and chance.happens(0.3) else _one_by_one
    printed = lay(card, (round(height * shape), height), of_pictures, border, art, chance)
    for layer, ((x, y, turn), kind, face, symbol, suit) in enumerate(printed, start=1):
        size = np.round(np.array([shape, 1]) * card * 1.3).astype(int)
        place = view @ turned(turn, x, y) @ np.diag([1 / 1.3, 1 / 1.3, 1]) @ turned(0, *(-size / 2))
        lay_card(picture, topmost, layer, Face(resize(face.pixels, *size)), place, None, chance)
        laid.append((place @ np.diag([*size, 1]), KINDS.index(kind), symbol, suit))
    for _ in range(chance.pick([0] * 8 + [1, 4])):
        surfaces.lay_chip(picture, topmost, round(card * 0.22), art, chance)
    if chance.happens(0.2):
        surfaces.lay_fingers(picture, topmost, round(card * chance.pick([0.2, 0.2, 0.7])), chance)
    picture, glare = camera.light(picture, chance)
    topmost[glare > 0.85] = 0
    # With every harm at once a far court cannot be read at all, and teaches nothing.
    only_filmed = of_courts and chance.happens(0.6)
    if only_filmed or chance.happens(0.5):
        picture, _ = camera.film(picture, chance)
    if not only_filmed:
        picture, _ = camera.blur(picture, card * chance.pick([0.03, 0.06, 0.06, 0.12, 0.3]), chance)
    cards = [
        (projected(_SQUARE, to_photo), *names, _visible(to_photo, topmost, layer))
        for layer, (to_photo, *names) in enumerate(laid, start=1)
    ]
    jpeg = encode_jpeg(picture, 95) if only_filmed else camera.photograph(picture, chance)
    return CardScene(jpeg, np.array(cards, CARD))


def _one_by_one(
    card: float, size: tuple[int, int], of_pictures: bool, border: float, art: Art, chance: Chance
) -> Iterator[_Printed]:
    in_rows = chance.happens(0.85 if of_pictures else 0.6)
    places = grid(SIZE, card, size[0] / size[1], chance) if in_rows else lay_out(SIZE, card, chance)
    usual: Kind = "picture" if of_pictures else "face"
    kinds: list[Kind] = [*[usual] * 20, "picture" if of_pictures else "back", "picture"]
    for place in [] if chance.happens(0.04) else places:
        kind = chance.pick([*kinds, "back"])
        yield place, kind, *_printed(kind, size, border, art, chance)


def _far_courts(
    card: float, size: tuple[int, int], _of_pictures: bool, _border: float, art: Art, chance: Chance
) -> Iterator[_Printed]:
    """A table full of courts that cannot be known by their figures, as those of a new pack cannot."""
    for y in np.arange(0.7 * card - SIZE / 2, SIZE / 2 - 0.6 * card, 1.12 * card):
        for x in np.arange(0.55 * card - SIZE / 2, SIZE / 2 - 0.45 * card, 0.84 * card):
            symbol, suit = chance.pick("JQK" * 8 + "RDVBH"), chance.pick(SUITS)
            face = print_face(symbol, suit, size, art, chance, any_figure=True)
            yield (x, y, chance.about(0.06)), "face", face, SYMBOLS.index(symbol), SUITS.index(suit)


def _in_threes(
    card: float, size: tuple[int, int], _of_pictures: bool, border: float, art: Art, chance: Chance
) -> Iterator[_Printed]:
    """Pictures that each run across three cards, which touch."""
    width = card * size[0] / size[1]
    for x, y, turn in grid(SIZE, card * 1.2, 2.75 * size[0] / size[1], chance):
        if abs(turn) > 1:
            continue
        step = width + card * chance.between(0, 0.025)
        for offset, face in zip((-step, 0, step), print_across_three(size, border, art, chance), strict=True):
            drop = offset * math.sin(turn) + chance.about(card / 120)
            yield (x + offset, y + drop, turn + chance.about(0.008)), "picture", face, UNMARKED, UNMARKED


def _printed(kind: Kind, size: tuple[int, int], border: float, art: Art, chance: Chance) -> tuple[Face, int, int]:
    """A card of that kind, and the numbers of its symbol and its suit."""
    if kind == "back":
        return print_back(size, art, chance), UNMARKED, UNMARKED
    if kind == "picture":
        face = print_other(size, art, chance) if chance.happens(0.1) else print_picture(size, border, art, chance)
        return face, UNMARKED, UNMARKED
    symbol, suit = chance.pick(_SYMBOL_DRAWS), chance.pick(SUITS)
    face = print_face(symbol, suit, size, art, chance)
    return face, SYMBOLS.index(symbol), UNMARKED if symbol == "JOKER" else SUITS.index(suit)


def _visible(to_photo: Matrix, topmost: Pixels, layer: int) -> float:
    points = projected(_SAMPLES, to_photo).round().astype(int)
    inside = points[((points >= 0) & (points < SIZE)).all(axis=1)]
    return float((topmost[inside[:, 1], inside[:, 0]] == layer).sum() / len(points))
