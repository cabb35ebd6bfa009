"""Glyphs, suit shapes and words for one invented pack."""

import math

import cv2
import numpy as np

from threesomes.training.art import Art, Font
from threesomes.training.chance import Chance
from threesomes.training.masks import GLYPH_HEIGHT, aspect, bend, resize, side_by_side, standard, thicken, thin
from threesomes.training.strokes import drawn_suit, stroke_glyph
from threesomes.vision.photo import Pixels, as_pixels


def any_font(art: Art, chance: Chance) -> Font:
    return chance.pick(chance.pick(art.families))


def rank_glyph(symbol: str, art: Art, chance: Chance) -> Pixels:
    """From a drawn deck, a skeleton or a font; then bent, made heavier or lighter, and narrowed as on a card."""
    drawn = [deck.glyphs[symbol] for deck in art.decks if symbol in deck.glyphs]
    if drawn and chance.happens(0.35 if len(drawn) > 4 else 0.15):
        glyph = chance.pick(drawn)
    elif chance.happens(0.45 if symbol == "Q" else 0.3):
        glyph = stroke_glyph(symbol, chance.rng)
    else:
        font = any_font(art, chance)
        glyph = _ten(font, chance) if symbol == "10" else font[symbol]
    glyph = bend(glyph, chance.between(-0.1, 0.3), chance.between(-0.1, 0.2), chance.about(0.06))
    if symbol == "1":
        shape = aspect(glyph) * chance.between(0.7, 1.2)
    else:
        narrow = chance.between(0.55, 1.2) if symbol == "10" else chance.between(0.36, 0.95)
        shape = narrow + chance.between(0, 0.6) * (aspect(glyph) - narrow)
    glyph = resize(glyph, GLYPH_HEIGHT * shape, GLYPH_HEIGHT)
    if chance.happens(0.15):
        return thin(glyph, chance.pick([2, 4]))
    return thicken(glyph, chance.pick([0, 0, 0, 1, 2, 3, 4]) if glyph.mean() < 115 else 0)


def _ten(font: Font, chance: Chance) -> Pixels:
    one = font["1"] if chance.happens(0.55) else np.full((GLYPH_HEIGHT, chance.whole(8, 17)), 255, np.uint8)
    if chance.happens(0.1):
        one = font["I"]
    return side_by_side([one, font["0"]], chance.whole(1, 12))


def suit_shape(suit: str, art: Art, chance: Chance) -> Pixels:
    deck = chance.pick(art.decks)
    shape = chance.pick([deck.suits, deck.suits, deck.pips, chance.pick(art.suit_fonts)])[suit]
    if chance.happens(0.15):
        shape = drawn_suit(suit, chance.rng)
    shape = bend(shape, chance.between(-0.15, 0.2), chance.between(-0.1, 0.15), chance.about(0.05))
    shape = thicken(shape, chance.pick([0, 0, 1, 2, 4]))
    return resize(shape, GLYPH_HEIGHT * aspect(shape) * chance.between(0.72, 1.2), GLYPH_HEIGHT)


def word(text: str, font: Font, gap: int = 8) -> Pixels:
    return side_by_side([font[letter] for letter in text], gap)


def star(chance: Chance) -> Pixels:
    """A joker's corner mark: plain, ringed, or cut out of a disc."""
    mask = np.zeros((100, 100), np.uint8)
    style, inner = chance.whole(0, 3), chance.between(0.35, 0.5)
    outline = [
        (50 + reach * math.sin(step * math.pi / 5), 50 - reach * math.cos(step * math.pi / 5))
        for step, reach in enumerate([42, 42 * inner] * 5)
    ]
    if style >= 2:
        cv2.circle(mask, (50, 50), 45, (255,), 5 if style == 2 else cv2.FILLED, cv2.LINE_AA)
    cv2.fillPoly(mask, [np.array(outline, np.int32)], (0 if style == 3 else 255,), cv2.LINE_AA)
    return standard(mask)


def ornament(shape: Pixels, art: Art, chance: Chance) -> Pixels:
    """A suit shape engraved with a pattern, as on an ace of spades."""
    shape = resize(shape, 2 * shape.shape[1], 2 * shape.shape[0])
    back = resize(chance.pick(art.decks).backs[0], shape.shape[1], shape.shape[0]).min(axis=2)
    engraved = cv2.erode(shape, np.ones((11, 11), np.uint8), borderValue=(0,)) * (back > back.mean())
    return as_pixels(cv2.subtract(shape, engraved))
