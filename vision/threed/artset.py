"""A set of 27 art cards, and our 45 trick cards, prepared for matching."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Final, Self

import numpy as np

from threesomes.rules.threed.art import PICTURES
from threesomes.vision.threed.images import Image, panels, resized
from threesomes.vision.threed.matching import Templates

CARD_MM: Final = (63, 88)
PICTURE_ASPECT: Final = 3 * CARD_MM[0] / CARD_MM[1]
PRINT_HEIGHT: Final = 880
"""Of a picture that is to be printed, in pixels."""
FACE_SIZE: Final = (50, 75)
"""Art cards are matched at this size whatever their shape. Its margins are whole pixels."""
FACES_FILE: Final = "threed.npz"


@cache
def printed_faces() -> dict[str, Image]:
    """What `training.threed.faces` drew of the cards that we print, so that a phone need not draw them."""
    with files("threesomes.models").joinpath(FACES_FILE).open("rb") as file:
        return dict(np.load(file))


def faces_of(pictures: Sequence[Image]) -> Image:
    """A stack of the cards of some pictures, at `FACE_SIZE`."""
    return np.stack([resized(panel, *FACE_SIZE) for picture in pictures for panel in panels(picture)])


class ArtSet:
    """Its cards are numbered as in `ART_CARDS`. `aspect` is a card's width over its height."""

    def __init__(self, faces: Image, aspect: float) -> None:
        self.templates, self.aspect = Templates(list(faces)), aspect

    @classmethod
    def learnt(cls, pictures: Sequence[Image]) -> Self:
        """From nine photos, each of three cards side by side."""
        if len(pictures) != len(PICTURES):
            raise ValueError(f"A set has nine pictures, not {len(pictures)}.")
        return cls(faces_of(pictures), float(np.median([each.shape[1] / len(each) for each in pictures])) / 3)

    @classmethod
    def printed(cls, pictures: Sequence[Image]) -> Self:
        """The set that `drawing.sheets` makes of these nine pictures."""
        stored = printed_faces()
        marked = stored["marks"] + faces_of(pictures) * (stored["unmarked"] / 255)
        return cls(marked.clip(0, 255).astype(np.uint8), PICTURE_ASPECT / 3)

    @classmethod
    def built_in(cls) -> Self:
        return cls(printed_faces()["built_in"], PICTURE_ASPECT / 3)


def cropped(image: Image, height: int) -> Image:
    """The largest middle part of any image that has the shape of three printed cards, this many pixels tall."""
    rows, columns = image.shape[:2]
    tall = max(1, min(rows, round(columns / PICTURE_ASPECT)))
    wide = min(columns, round(tall * PICTURE_ASPECT))
    top, left = (rows - tall) // 2, (columns - wide) // 2
    return resized(image[top : top + tall, left : left + wide], round(height * PICTURE_ASPECT), height)
