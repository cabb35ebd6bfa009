"""How much patches of a photo look like cards, by their detail and by their colours.

Everything is compared in logarithms, where brighter or warmer light adds a constant that is easy to take away.
"""

from dataclasses import dataclass, fields
from typing import Final, Self

import numpy as np

from threesomes.vision.threed.images import Array, Image, blurred, unit_rows

LOOK_SIZE: Final = (36, 48)
INNER: Final = 0.84
"""The share of a card's width and height that is compared. Round it, a learnt panel may show its neighbour."""

_NOISE: Final = 0.005
_LOGS: Final = np.log(np.arange(256, dtype=np.float32) + 24)


def tones(patches: Image) -> Array:
    """For each of a stack of images, three planes: log lightness, redness and blueness."""
    blue, green, red = (_LOGS.take(patches[..., channel]) for channel in range(3))
    return np.stack([0.2 * blue + 0.5 * green + 0.3 * red, red - green, blue - 0.5 * (green + red)], axis=-3)


def details(lightness: Array) -> tuple[Array, Array]:
    """The fine light and dark in each plane: as it is, and evened out."""
    detail = blurred(lightness, 0.7) - blurred(lightness, 2.6)
    return detail, detail / (np.sqrt(blurred(detail**2, 3.5)) + 0.01)


@dataclass(frozen=True, eq=False)
class Looks:
    """What is compared of cards, or of places in a photo where they may lie. Every field has a row for each."""

    detail: Array
    """Fine light and dark, evened out so that neither a shadow nor one bold edge decides."""
    pattern: Array
    """Where the card is redder or bluer than its mean."""
    colours: Array
    """Redness and blueness, in two coarse planes."""
    contrast: Array
    plainness: Array
    """Near 1 where there is no detail but the camera's noise, as in a clear sky; near 0 elsewhere."""

    @classmethod
    def of(cls, patches: Image) -> Self:
        """From the inner parts of cards, at `LOOK_SIZE`."""
        toned = tones(patches)
        detail, evened = details(toned[:, 0])
        rows = toned[:, 1:, 0::3] + toned[:, 1:, 1::3] + toned[:, 1:, 2::3]
        colours = (rows[..., 0::3] + rows[..., 1::3] + rows[..., 2::3]) / 9
        sparse = detail[:, ::2, ::2].reshape(len(detail), LOOK_SIZE[0] * LOOK_SIZE[1] // 4)
        plainness = 1 / (1 + (np.median(np.abs(sparse), axis=1) / _NOISE) ** 4)
        return cls(unit_rows(evened), unit_rows(colours), colours, detail.std(axis=(1, 2)), plainness)

    def __add__(self, other: Self) -> Self:
        return type(self)(*(np.concatenate([getattr(self, f.name), getattr(other, f.name)]) for f in fields(self)))

    @property
    def colour(self) -> Array:
        return np.asarray(self.colours.mean(axis=(2, 3)))


@dataclass(frozen=True, eq=False)
class Light:
    """What the lamp, the camera and the printer have done to a set's colours in one photo."""

    cast: Array
    saturation: float

    @classmethod
    def fitted(cls, known: Array, seen: Array) -> Self:
        """From the `colours` of some cards, and those that the photo shows of each."""
        before, after = (colours.swapaxes(0, 1).reshape(2, -1).T for colours in (known, seen))
        spread = before - before.mean(axis=0)
        saturation = float(np.clip((spread * after).sum() / ((spread**2).sum() + 1e-6), 0.4, 1.5))
        return cls(np.median(after - saturation * before, axis=0), saturation)


def evidence(seen: Looks, cards: Looks, light: Light) -> Array:
    """For each patch seen and each card, roughly the log of the odds that the one is the other."""
    # Strong colours vary most from one camera, printer or lamp to the next.
    tolerance = 0.25 + 0.3 * np.linalg.norm(cards.colour, axis=1)
    expected = light.cast + light.saturation * cards.colour
    off_colour = np.linalg.norm(seen.colour[:, None] - expected, axis=2) / tolerance
    off_contrast = np.abs(np.log((seen.contrast[:, None] + 0.01) / (cards.contrast + 0.01)))
    by_detail = 16 * seen.detail @ cards.detail.T
    # Where both are plain, that itself is a match, and it is for colour to tell one plain card from another.
    by_plainness = 12 * seen.plainness[:, None] * cards.plainness - 3 * off_colour
    by_colour = 6 * seen.pattern @ cards.pattern.T - 2.5 * off_colour
    return np.asarray(np.maximum(by_detail, by_plainness) + by_colour - 2 * off_contrast - 9)
