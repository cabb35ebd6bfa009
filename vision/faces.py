"""Read a card by its whole face, as a person does from across the table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from threesomes.rules.cards import SUITS
from threesomes.vision.crops import Pyramid
from threesomes.vision.finding import Floats, softmax
from threesomes.vision.imaging import Pixels
from threesomes.vision.networks import Ask, Steps
from threesomes.vision.outlines import Outline, is_convex, shifted, upright
from threesomes.vision.symbols import SYMBOLS, print_chances

FACE_SIZE = (48, 64)
FACE_MARGIN = 0.07
_MOST_SHIFT = 0.2
_TEMPERATURE = 1.2
_COURTS = [SYMBOLS.index(letter) for letter in "JQKRDVBH"]


@dataclass(frozen=True, eq=False)
class Face:
    outline: Outline
    """With its corners and its kind judged again from close by."""
    presence: float
    """The chance that it is a card at all."""
    prints: Floats
    """As in `Corner`: the chance of each symbol in each suit, then of the joker."""

    @property
    def face_up(self) -> float:
        """The chance that it is a playing card, face up."""
        return self.presence * float(self.outline.kinds[0])

    @property
    def prints_beside_a_sharp_index(self) -> Floats:
        """`prints`, allowing that a plain pack's courts show one large pip, as an ace does. The index tells which."""
        by_symbol = self.prints[:-1].reshape(-1, len(SUITS)).copy()
        by_symbol[_COURTS] += by_symbol[SYMBOLS.index("A")]
        return np.append(by_symbol, self.prints[-1])


def read_faces(pyramid: Pyramid, outlines: Sequence[Outline]) -> Steps[list[Face]]:
    """A face for each outline. One look mends its corners, and another reads it."""
    if not outlines:
        return []
    *_, sideways, shifts = yield Ask("faces", _crops(pyramid, [outline.corners for outline in outlines]))
    mended = [
        np.roll(_mended(outline.corners, shift), int(turned > 0), axis=0)
        for outline, shift, (turned,) in zip(outlines, shifts, sideways, strict=True)
    ]
    symbols, suits, kinds, _, shifts = yield Ask("faces", _crops(pyramid, mended))
    judged = [
        replace(outline, corners=_mended(corners, shift), kinds=softmax(kind[:-1]))
        for outline, corners, shift, kind in zip(outlines, mended, shifts, kinds, strict=True)
    ]
    presences = 1 - softmax(kinds)[:, -1]
    prints = print_chances(symbols / _TEMPERATURE, suits / _TEMPERATURE)
    return list(map(Face, judged, presences.tolist(), prints))


def _crops(pyramid: Pyramid, cards: list[Floats]) -> Pixels:
    return np.stack([upright(pyramid, corners, FACE_SIZE, FACE_MARGIN) for corners in cards])


def _mended(corners: Floats, shifts: Floats) -> Floats:
    moved = shifted(corners, shifts.reshape(4, 2).clip(-_MOST_SHIFT, _MOST_SHIFT))
    return moved if is_convex(moved) else corners
