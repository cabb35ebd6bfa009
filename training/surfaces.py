"""Tables, and what lies on them that is not a card."""

import cv2
import numpy as np
from numpy.typing import NDArray

from threesomes.rules.cards import SUITS
from threesomes.training import emblems, lettering
from threesomes.training.art import Art
from threesomes.training.chance import Chance, Colour
from threesomes.training.doodles import any_text, doodle, keys
from threesomes.training.masks import aspect, filled, resize, stamp
from threesomes.vision.photo import Pixels, as_pixels

_SKINS: list[Colour] = [(165, 190, 235), (125, 160, 215), (90, 125, 180), (55, 80, 120)]
_PALE_SHEET, _DARK_SHEET = ((240, 240, 240), (30, 30, 30)), ((30, 30, 30), (230, 230, 230))
_PAPERS_AND_INKS: list[tuple[Colour, Colour]] = [_PALE_SHEET, _PALE_SHEET, _DARK_SHEET]


def clouds(size: int, across: int, down: int, chance: Chance) -> NDArray[np.float32]:
    """Smooth noise of deviation about 1, with so many blobs in each direction."""
    noise = chance.rng.standard_normal((down, across), dtype=np.float32)
    return np.asarray(cv2.resize(noise, (size, size), interpolation=cv2.INTER_CUBIC), np.float32)


def surface(size: int, art: Art, chance: Chance) -> Pixels:
    table = chance.pick([_wood, _cloth, _cloth, _pale, _stone, _picture, _picture, _picture, _pattern])(
        size, art, chance
    )
    if chance.happens(0.2):
        _speckle(table, chance)
    if chance.happens(0.25):
        _write(table, art, chance)
    elif chance.happens(0.08):
        keys(table, art, chance)
    elif chance.happens(0.2):
        doodle(table, [chance.colour(), chance.colour(), (240, 240, 240), (25, 25, 25)], chance.whole(20, 160), chance)
    for _ in range(chance.pick([0, 0, 2, 6])):
        ends = [(chance.whole(0, size), chance.whole(0, size)) for _ in range(2)]
        cv2.line(table, ends[0], ends[1], chance.colour(), round(chance.scale(1, 60)), cv2.LINE_AA)
    turn = cv2.getRotationMatrix2D((size / 2, size / 2), chance.between(0, 360), chance.between(0.9, 1.3))
    return as_pixels(cv2.warpAffine(table, turn, (size, size), borderMode=cv2.BORDER_REFLECT))


def tinted(colour: Colour, grain: NDArray[np.floating]) -> Pixels:
    return as_pixels(cv2.merge([cv2.convertScaleAbs(grain + 1, alpha=level) for level in colour]))


def _wood(size: int, art: Art, chance: Chance) -> Pixels:
    red = chance.between(60, 235)
    colour = (red * chance.between(0.25, 0.75), red * chance.between(0.55, 0.88), red)
    grain = clouds(size, 4, chance.whole(20, 90), chance) + clouds(size, 30, 250, chance)
    return tinted(colour, grain * chance.between(0.02, 0.13))


def _cloth(size: int, art: Art, chance: Chance) -> Pixels:
    colour = chance.pick([(50, 105, 25), (25, 25, 28), (35, 30, 140), (110, 55, 25), (110, 110, 110), chance.colour()])
    threads = chance.whole(60, 400)
    weave = clouds(size, threads, threads, chance) * chance.scale(0.02, 0.3) + clouds(size, 6, 6, chance) * 0.08
    return tinted(chance.near(colour, 12), weave)


def _pale(size: int, art: Art, chance: Chance) -> Pixels:
    veins = clouds(size, chance.whole(3, 40), chance.whole(3, 40), chance) * chance.scale(0.005, 0.05)
    return tinted(chance.near((chance.between(195, 245),) * 3, 6), veins)


def _stone(size: int, art: Art, chance: Chance) -> Pixels:
    """Granite, cork or carpet: coarse flecks of light and dark."""
    flecks = chance.whole(40, 220)
    noise = clouds(size, flecks, flecks, chance)
    colour = chance.near(chance.pick([(110, 150, 190), (150, 150, 150), (50, 50, 55)]), 20)
    return tinted(colour, (noise**3 * chance.scale(0.02, 0.15)).clip(-0.9, 3))


def _speckle(table: Pixels, chance: Chance) -> None:
    """Dust and crumbs. One speck above another looks much like a far index."""
    colour = chance.near(chance.pick([(220, 220, 220), (25, 25, 25), (40, 40, 150)]), 15)
    for x, y in chance.rng.integers(0, len(table), (round(chance.scale(10, 400)), 2)).tolist():
        axes = (round(chance.scale(0.6, 4)), round(chance.scale(0.6, 5)))
        cv2.ellipse(table, (x, y), axes, chance.between(0, 180), 0, 360, colour, cv2.FILLED, cv2.LINE_AA)


def _picture(size: int, art: Art, chance: Chance) -> Pixels:
    picture = chance.pick(art.clutter if chance.happens(0.8) else art.pictures)
    side = round(min(picture.shape[:2]) * chance.between(0.45, 1))
    top, left = chance.whole(0, picture.shape[0] - side), chance.whole(0, picture.shape[1] - side)
    piece = resize(picture[top : top + side, left : left + side], size, size)
    return np.ascontiguousarray(piece[..., chance.rng.permutation(3)])


def _pattern(size: int, art: Art, chance: Chance) -> Pixels:
    """A printed cloth: one motif, repeated."""
    side = round(chance.scale(20, 160))
    deck = chance.pick(art.decks)
    if chance.happens(0.5):
        tile = resize(chance.pick([deck.backs[0], deck.jokers[0], deck.courts["H"][1]]), side, side)
    else:
        tile = filled(side, side, chance.pick([chance.colour(), (235, 238, 240)]))
        for _ in range(chance.whole(1, 5)):
            motif = chance.pick(
                [deck.pips[chance.pick(SUITS)], emblems.round_emblem(chance), np.full((4, 4), 255, np.uint8)]
            )
            wide = side * chance.between(0.15, 0.5)
            stamp(tile, motif, (chance.between(0, side), chance.between(0, side), wide, wide), chance.colour())
    return np.ascontiguousarray(np.tile(tile, (size // side + 1, size // side + 1, 1))[:size, :size])


def _write(table: Pixels, art: Art, chance: Chance) -> None:
    """Lines of print, on a sheet or straight on the table: score pads, boxes, keyboards."""
    size = table.shape[0]
    font, tall = lettering.any_font(art, chance), chance.scale(7, 40)
    left, y = chance.whole(0, size // 2), chance.between(0, size / 2)
    paper, ink = chance.pick(_PAPERS_AND_INKS)
    if chance.happens(0.7):
        cv2.rectangle(table, (left - 15, round(y - tall)), (left + size // 2, size), paper, cv2.FILLED)
    if chance.happens(0.3):
        ink = chance.colour()
    pitch = tall * chance.between(1.2, 2)
    for line in range(chance.whole(3, 12)):
        text = lettering.word(any_text(chance, 10), font, chance.pick([8, 8, 60]))
        wide = tall * aspect(text) * 0.85
        stamp(table, text, (left + wide / 2, y + line * pitch, wide, tall), ink)


def lay_chip(picture: Pixels, covered: Pixels, radius: int, art: Art, chance: Chance) -> None:
    centre = (chance.whole(0, picture.shape[1]), chance.whole(0, picture.shape[0]))
    cv2.circle(picture, centre, radius, chance.colour(), cv2.FILLED, cv2.LINE_AA)
    cv2.circle(covered, centre, radius, (255,), cv2.FILLED)
    rim, start = round(radius * 0.86), chance.whole(0, 60)
    for angle in range(start, 360 + start, 60):
        cv2.ellipse(picture, centre, (rim, rim), angle, 0, 18, (235, 235, 235), max(1, radius // 6), cv2.LINE_AA)
    cv2.circle(picture, centre, round(radius * 0.58), (235, 235, 235), cv2.FILLED, cv2.LINE_AA)
    value = lettering.word(chance.pick(["1", "5", "10", "25", "50"]), lettering.any_font(art, chance))
    stamp(picture, value, (*centre, radius * 0.5 * aspect(value), radius * 0.55), chance.colour(high=(90, 90, 200)))


def lay_fingers(picture: Pixels, covered: Pixels, thickness: int, chance: Chance) -> None:
    size = picture.shape[0]
    tip = chance.rng.uniform(0.15 * size, 0.85 * size, 2)
    angle = chance.between(0, 2 * np.pi)
    along, across = np.array([np.cos(angle), np.sin(angle)]), np.array([-np.sin(angle), np.cos(angle)])
    skin = np.array(chance.near(chance.pick(_SKINS), 8))
    for finger in range(chance.pick([1, 1, 4])):
        start = tip + across * finger * thickness * 1.05 + along * chance.between(0, thickness)
        ends = [tuple(point.astype(int).tolist()) for point in (start, start + along * size)]
        cv2.line(covered, ends[0], ends[1], (255,), thickness)
        for share, light in ((1, 0.7), (0.85, 0.88), (0.55, 1)):
            cv2.line(picture, ends[0], ends[1], (skin * light).tolist(), max(1, round(thickness * share)), cv2.LINE_AA)
