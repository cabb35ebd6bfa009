"""Cards of other games: a piece of any picture, a plain sky, a drawing, or one large figure."""

import cv2
import numpy as np

from threesomes.training import lettering
from threesomes.training.art import Art
from threesomes.training.chance import Chance
from threesomes.training.doodles import doodle
from threesomes.training.faces import Face
from threesomes.training.masks import aspect, filled, resize
from threesomes.vision.photo import Pixels, as_pixels

_PAPER = (240, 243, 245)


def print_picture(size: tuple[int, int], border: float, art: Art, chance: Chance) -> Face:
    """`border` is the white margin, as a share of the card's height."""
    face, edge = Face(filled(*size, chance.near(_PAPER, 6))), round(size[1] * border)
    inner = (size[0] - 2 * edge, size[1] - 2 * edge)
    paint = chance.pick([_piece] * 5 + [_drawing, _drawing, _sky, _figure, _figure])
    face.pixels[edge : size[1] - edge, edge : size[0] - edge] = paint(inner, art, chance)
    return face


def print_across_three(size: tuple[int, int], border: float, art: Art, chance: Chance) -> list[Face]:
    """One picture, cut into three cards."""
    whole = chance.pick([_piece, _piece, _piece, _drawing, _drawing, _sky])((3 * size[0], size[1]), art, chance)
    faces, edge = [], round(size[1] * border)
    for panel in np.hsplit(whole, 3):
        inner = np.s_[edge : size[1] - edge, edge : size[0] - edge]
        faces.append(Face(filled(*size, chance.near(_PAPER, 6))))
        faces[-1].pixels[inner] = panel[inner]
    return faces


def _piece(size: tuple[int, int], art: Art, chance: Chance) -> Pixels:
    courts = chance.pick(list(chance.pick(art.decks).courts.values()))
    whole = chance.pick(chance.pick([art.pictures, art.clutter, art.clutter, courts]))
    tall = round(min(len(whole), whole.shape[1] * size[1] / size[0]) * chance.between(0.3, 0.95))
    wide = round(tall * size[0] / size[1])
    top, left = chance.whole(0, len(whole) - tall), chance.whole(0, whole.shape[1] - wide)
    piece = resize(whole[top : top + tall, left : left + wide], *size)
    return as_pixels(piece[..., chance.rng.permutation(3)]) if chance.happens(0.5) else piece


def _sky(size: tuple[int, int], art: Art, chance: Chance) -> Pixels:
    colour = chance.colour()
    corners = np.array([chance.near(colour, 35) for _ in range(4)], np.uint8).reshape(2, 2, 3)
    return as_pixels(cv2.resize(corners, size))


def _drawing(size: tuple[int, int], art: Art, chance: Chance) -> Pixels:
    picture = _sky(size, art, chance)
    if chance.happens(0.6):
        picture[round(size[1] * chance.between(0.4, 0.85)) :] = chance.colour()
    doodle(picture, [chance.colour() for _ in range(4)], chance.whole(2, 14), chance)
    return picture


def _figure(size: tuple[int, int], art: Art, chance: Chance) -> Pixels:
    face, (width, height) = Face(filled(*size, chance.near(_PAPER, 6))), size
    glyph, ink = lettering.rank_glyph(str(chance.whole(2, 9)), art, chance), chance.colour(high=(220, 220, 220))
    tall = height * chance.between(0.2, 0.45)
    face.print(glyph, (width / 2, height * chance.between(0.3, 0.5), tall * aspect(glyph), tall), ink)
    face.print_twice(glyph, (height * 0.1, height * 0.12, height * 0.1 * aspect(glyph), height * 0.1), ink)
    middle, reach = (width // 2, round(height * 0.72)), round(height * chance.between(0.06, 0.14))
    outline = cv2.ellipse2Poly(middle, (reach, reach), chance.whole(0, 90), 0, 360, chance.pick([10, 72, 90, 120]))
    cv2.fillPoly(face.pixels, [np.array(outline)], ink, cv2.LINE_AA)
    return face.pixels
