"""A set of 27 art cards, prepared for matching."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Self

import cv2
import numpy as np

from threesomes.rules.threed.art import PICTURES
from threesomes.vision.threed.faces import as_printed
from threesomes.vision.threed.images import Array, Image, panels, resized
from threesomes.vision.threed.likeness import MARGIN, Look, Scales, inner, tones

THUMBNAIL: Final = (18, 22)

_CARD_HEIGHT: Final = 200
_FEATURES_A_CARD: Final = 160


@dataclass(frozen=True, eq=False)
class Features:
    """SIFT features, a row each."""

    points: Array
    sizes: Array
    angles: Array
    """In radians."""
    descriptors: Array
    """Square roots of unit length, so that a dot product compares two."""

    @classmethod
    def of(cls, pixels: Image, most: int) -> Self:
        grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY).astype(np.float32)
        # Dividing by the local mean finds features in dark cards and dim photos too.
        even = cv2.convertScaleAbs((grey + 24) / (cv2.blur(grey, (61, 61)) + 24), alpha=110)
        found, described = cv2.SIFT.create(most, contrastThreshold=0.016).detectAndCompute(even, None)
        rows = np.array([(*point.pt, point.size, point.angle) for point in found], np.float32).reshape(-1, 4)
        described = np.asarray(described) if found else np.empty((0, 128), np.float32)
        roots = np.sqrt(described / (described.sum(axis=1, keepdims=True) + 1e-6))
        return cls(rows[:, :2], rows[:, 2], np.radians(rows[:, 3]), roots)


class ArtSet:
    """Made from nine pictures, each three cards side by side. Cards are numbered as in `ART_CARDS`."""

    def __init__(self, pictures: Sequence[Image]) -> None:
        if len(pictures) != len(PICTURES):
            raise ValueError(f"A set has nine pictures, not {len(pictures)}.")
        width = round(_CARD_HEIGHT * np.median([picture.shape[1] / len(picture) for picture in pictures]) / 3)
        cards = [resized(panel, width, _CARD_HEIGHT) for picture in pictures for panel in panels(picture)]
        self.size = np.array([width, _CARD_HEIGHT])
        self.looks = [Look.of_card(card) for card in cards]
        self.scales = Scales(self.looks)
        self.thumbnails = np.stack([tones(inner(card, *THUMBNAIL)) for card in cards])

        each = [Features.of(card, _FEATURES_A_CARD) for card in cards]
        points = np.vstack([features.points for features in each])
        keep = (np.abs(points / self.size - 0.5) < 0.5 - MARGIN / 2).all(axis=1)
        self.features = Features(
            points[keep],
            np.hstack([features.sizes for features in each])[keep],
            np.hstack([features.angles for features in each])[keep],
            np.vstack([features.descriptors for features in each])[keep],
        )
        self.owners = np.repeat(range(len(cards)), [len(features.points) for features in each])[keep]
        """The card that each feature is on."""

    @classmethod
    def printed(cls, pictures: Sequence[Image]) -> Self:
        """The set that `printing.sheets` makes of these pictures."""
        return cls([as_printed(picture, letter) for letter, picture in zip(PICTURES, pictures, strict=True)])
