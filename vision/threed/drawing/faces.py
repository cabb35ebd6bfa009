"""The faces of printed art cards: a picture cut in three, each panel with a top mark, a symbol and its number.

Paper and the reader's templates both come from here, which is why a printed set needs no learning.
"""

from typing import Final

import numpy as np
from PIL import Image as PillowImage
from PIL import ImageDraw, ImageFont

from threesomes.rules.threed.art import PANELS
from threesomes.vision.threed.drawing.canvas import Canvas
from threesomes.vision.threed.images import Image, panels
from threesomes.vision.threed.symbols import SYMBOLS

_PAPER: Final = "#ffffff"
_INK: Final = "#1d2321"
_BORDER: Final = 2.0


def as_printed(picture: Image, letter: str) -> Image:
    """The three cards of picture A to I as they lie side by side."""
    return np.hstack([_face(panel, letter, number) for number, panel in zip(PANELS, panels(picture), strict=True)])


def _face(panel: Image, letter: str, number: int) -> Image:
    card = Canvas(panel.copy())
    middle = card.width / 2
    # A white border forgives uneven scissors.
    for x, y in ((0, 0), (card.width - _BORDER, 100 - _BORDER)):
        card.box(_PAPER, x, 0, _BORDER, 100)
        card.box(_PAPER, 0, y, card.width, _BORDER)
    card.disc(_PAPER, middle, 2.5, 6)
    card.shape(_INK, [(middle, 2), (middle + 3, 6.2), (middle - 3, 6.2)])
    card.box(_PAPER, 0, 0, 25, 11)
    card.line(_PAPER, 8, (0, 11), (21, 11))
    card.symbol(_INK, SYMBOLS[letter], 8.4, 8, 10)

    unit = len(panel) / 100
    face = PillowImage.fromarray(card.pixels)
    font = ImageFont.load_default(12.5 * unit)
    ImageDraw.Draw(face).text(
        (19 * unit, 8 * unit), str(number), (33, 35, 29), font, anchor="mm", stroke_width=0.25 * unit
    )
    return np.asarray(face)
