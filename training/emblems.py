"""The marks that jokers have in their corners in place of an index, as ink masks."""

import math

import cv2
import numpy as np

from threesomes.training import lettering
from threesomes.training.art import Art
from threesomes.training.chance import Chance
from threesomes.training.masks import aspect, resize, standard
from threesomes.vision.photo import Pixels, as_pixels

_SIDE = 100
_MIDDLE = _SIDE // 2
_RIM = 46


def round_emblem(chance: Chance) -> Pixels:
    """A mark that looks the same whichever way it is turned."""
    return lettering.star(chance) if chance.happens(0.45) else rosette(chance)


def rosette(chance: Chance) -> Pixels:
    """Petals, dots or rays about a middle: bare, ringed, or cut out of a disc."""
    mask = np.zeros((_SIDE, _SIDE), np.uint8)
    ground = chance.pick(["bare", "ring", "ring", "disc", "disc"])
    if ground != "bare":
        line = cv2.FILLED if ground == "disc" else chance.whole(3, 8)
        cv2.circle(mask, (_MIDDLE, _MIDDLE), _RIM, (255,), line, cv2.LINE_AA)
    ink = (0 if ground == "disc" else 255,)
    count, start = chance.pick([5, 5, 6, 6, 6, 8, 8, 12]), chance.pick([0, 0.5])
    reach = chance.between(21, 30)
    wide = reach * math.sin(math.pi / count) * chance.between(0.45, 1)
    long = min(40 - reach, wide * chance.scale(0.9, 3))
    if chance.happens(0.3):
        tips = [(step / 2 + start, 42 if step % 2 == 0 else reach * 0.7) for step in range(2 * count)]
        cv2.fillPoly(mask, [np.array([_on_circle(step / count, far) for step, far in tips])], ink, cv2.LINE_AA)
    else:
        for step in range(count):
            share = (step + start) / count
            axes = (round(wide), round(long))
            cv2.ellipse(mask, _on_circle(share, reach), axes, 360 * share, 0, 360, ink, cv2.FILLED, cv2.LINE_AA)
    heart = chance.pick([ink, ink, (255 - ink[0],)])
    cv2.circle(mask, (_MIDDLE, _MIDDLE), chance.whole(4, 13), heart, chance.pick([cv2.FILLED, 4]), cv2.LINE_AA)
    return standard(mask)


def monogram(art: Art, chance: Chance) -> Pixels:
    """A maker's initials laid over each other, as the US of many American jokers, or one in a ring."""
    font, mask = lettering.any_font(art, chance), np.zeros((_SIDE, _SIDE), np.uint8)
    ringed = chance.happens(0.4)
    letters = [(chance.pick("JJJJPSF1"), chance.whole(45, 65))] if ringed else [("U", chance.whole(55, 75)), ("S", 96)]
    if ringed:
        cv2.circle(mask, (_MIDDLE, _MIDDLE), _RIM, (255,), chance.whole(3, 8), cv2.LINE_AA)
    for letter, tall in letters:
        glyph = resize(font[letter], min(90, tall * aspect(font[letter]) * chance.between(0.6, 1.1)), tall)
        top, left = (_SIDE - glyph.shape[0]) // 2, (_SIDE - glyph.shape[1]) // 2
        area = mask[top : top + glyph.shape[0], left : left + glyph.shape[1]]
        area[:] = np.maximum(area, glyph)
    return standard(mask)


def cap(chance: Chance) -> Pixels:
    """A jester's cap or a crown: points that end in bells."""
    mask = np.zeros((_SIDE, _SIDE), np.uint8)
    count, spread, band = chance.pick([3, 3, 5]), chance.between(0.9, 1.5), chance.whole(18, 32)
    line = chance.pick([cv2.FILLED, cv2.FILLED, 4])
    for along in np.linspace(-1, 1, count):
        tip = (round(_MIDDLE + 42 * math.sin(along * spread)), round(62 - 45 * math.cos(along * spread)))
        foot = _MIDDLE + along * band * 0.6
        point = np.array([(foot - band / 2, 80), tip, (foot + band / 2, 80)], np.int32)
        cv2.drawContours(mask, [point], 0, (255,), line, cv2.LINE_AA)
        cv2.circle(mask, tip, 6, (255,), cv2.FILLED, cv2.LINE_AA)
    cv2.line(mask, (_MIDDLE - band, 86), (_MIDDLE + band, 86), (255,), chance.whole(4, 9), cv2.LINE_AA)
    return standard(as_pixels(mask))


def _on_circle(share: float, radius: float) -> tuple[int, int]:
    """The point so far round from the top, clockwise."""
    return round(_MIDDLE + radius * math.sin(math.tau * share)), round(_MIDDLE - radius * math.cos(math.tau * share))
