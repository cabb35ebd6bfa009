"""Everything that scenes are composed from, gathered once from the installed packages."""

import re
import string
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from threesomes.training.decks import DECK_LETTERS, DeckArt, take_apart
from threesomes.training.masks import standard
from threesomes.training.sources import CLUTTER, FONTS, PICTURES
from threesomes.vision.photo import Pixels, as_pixels, shrink

Font = dict[str, Pixels]

_CHARACTERS = string.ascii_letters + string.digits
_UNFIT = re.compile(
    r"ital|ita$|obl|slant|thin|hair|light|extended|wide|math|symbolsps|d050000l|unsl|dunh|_k$|_i$|_r.?i$", re.IGNORECASE
)
_SUIT_FONTS = ("DejaVuSans", "FreeSerif", "FreeSans", "LiberationSerif-Regular", "Symbola_hint", "NimbusSans-Regular")
_SMALLEST_CLUTTER = 200
_SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


@dataclass
class Art:
    decks: list[DeckArt]
    families: list[list[Font]]
    """Fonts by package, so that a family of forty weights is no likelier than one of two."""
    suit_fonts: list[Font]
    pictures: list[Pixels]
    clutter: list[Pixels]
    """Rooms, objects, diagrams and print, with no card among them."""


def gather(limit: int | None = None) -> Art:
    """Load the art; `limit` keeps only so many decks, font families and pictures."""
    files = [sorted(folder.rglob("*.[ot]tf")) for folder in FONTS.values()]
    by_name = {path.stem: path for family in files for path in family}
    return Art(
        decks=[take_apart(name) for name in list(DECK_LETTERS)[:limit]],
        families=[
            [_font(path, {c: c for c in _CHARACTERS}) for path in family if not _UNFIT.search(path.stem)]
            for family in files[:limit]
        ],
        suit_fonts=[_font(by_name[name], _SUIT_SIGNS) for name in _SUIT_FONTS],
        pictures=[
            shrink(as_pixels(cv2.imread(str(path), cv2.IMREAD_REDUCED_COLOR_2)), 1000)
            for path in [*sorted(PICTURES.glob("nature/*.jpg")), PICTURES / "abstract" / "Elephants.jpg"][:limit]
        ],
        clutter=list(islice(_clutter(), limit)),
    )


def _clutter() -> Iterator[Pixels]:
    for path in sorted(CLUTTER.glob("*.jpg")):
        picture = cv2.imread(str(path))
        if picture is not None and min(picture.shape[:2]) >= _SMALLEST_CLUTTER:
            yield shrink(as_pixels(picture), 800)


def _font(path: Path, signs: dict[str, str]) -> Font:
    face = ImageFont.truetype(path, 100)
    glyphs = {}
    for name, sign in signs.items():
        image = Image.new("L", (180, 180))
        ImageDraw.Draw(image).text((30, 130), sign, fill=255, font=face, anchor="ls")
        glyphs[name] = standard(np.asarray(image))
    return glyphs
