"""Draw the cards that we print, small, into models/threed.npz: `python -m threesomes.training.threed.faces`."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Final

import numpy as np
import pypdfium2

from threesomes.rules.threed.art import PICTURES
from threesomes.rules.threed.tricks import SUITS, TRICK_CARDS, TrickCard
from threesomes.vision.threed.artset import CARD_MM, FACES_FILE, faces_of
from threesomes.vision.threed.drawing import gallery
from threesomes.vision.threed.drawing.faces import as_printed
from threesomes.vision.threed.drawing.sheets import sheets
from threesomes.vision.threed.images import Image, resized

_PIXELS_A_MM: Final = 3
_POINTS_A_MM: Final = 72 / 25.4
_WIDTH, _HEIGHT = (3 * _PIXELS_A_MM * side for side in CARD_MM)
"""Of the nine cards on a sheet."""


@cache
def trick_faces() -> dict[TrickCard, Image]:
    """The 45 trick cards, cut from the PDF that players print."""
    faces = []
    with pypdfium2.PdfDocument(sheets(_plain(0), "A4")) as pdf:
        for page in list(pdf)[-len(SUITS) :]:
            sheet = page.render(scale=_PIXELS_A_MM / _POINTS_A_MM).to_numpy()[..., :3]
            top, left = (sheet.shape[0] - _HEIGHT) // 2, (sheet.shape[1] - _WIDTH) // 2
            rows = np.vsplit(sheet[top : top + _HEIGHT, left : left + _WIDTH], 3)
            faces += [face.copy() for row in rows for face in np.hsplit(row, 3)]
    return dict(zip(TRICK_CARDS, faces, strict=True))


def drawn() -> dict[str, Image]:
    """The file's arrays. Any picture, as printed, is `marks` plus the picture times `unmarked` over 255."""
    on_black, on_white = _printed(_plain(0)), _printed(_plain(255))
    return {
        "built_in": _printed([gallery.picture(number, _HEIGHT // 3) for number in range(len(PICTURES))]),
        "marks": on_black,
        "unmarked": (on_white - on_black)[0],
        "tricks": np.stack([resized(face, *CARD_MM) for face in trick_faces().values()]),
    }


def _plain(grey: int) -> list[Image]:
    return [np.full((_HEIGHT // 3, _WIDTH, 3), grey, np.uint8)] * len(PICTURES)


def _printed(pictures: list[Image]) -> Image:
    return faces_of([as_printed(picture, letter) for letter, picture in zip(PICTURES, pictures, strict=True)])


if __name__ == "__main__":
    np.savez_compressed(Path(str(files("threesomes.models"))) / FACES_FILE, allow_pickle=False, **drawn())
