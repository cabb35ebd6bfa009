"""The symbol of each picture and the shape of each trick suit, as outlines that pages and print share."""

import math
from dataclasses import dataclass
from typing import Final

Outline = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Symbol:
    """A shape made of filled outlines in a square of side 100, with y downwards."""

    outlines: tuple[Outline, ...]

    @property
    def path(self) -> str:
        """The `d` attribute of an SVG path."""
        return "".join("M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in outline) + "Z" for outline in self.outlines)

    def at(self, x: float, y: float, size: float) -> list[Outline]:
        """The outlines, centred on a point and scaled to a square of this side."""
        scale = size / 100
        return [tuple((x + (u - 50) * scale, y + (v - 50) * scale) for u, v in outline) for outline in self.outlines]


def _polar(x: float, y: float, radius: float, degrees: float) -> tuple[float, float]:
    return x + radius * math.cos(math.radians(degrees)), y + radius * math.sin(math.radians(degrees))


def _arc(x: float, y: float, radius: float, start: float = 0, end: float = 360) -> Outline:
    steps = math.ceil(abs(end - start) / 9)
    return tuple(_polar(x, y, radius, start + (end - start) * step / steps) for step in range(steps + 1))


def _mirrored(half: Outline) -> Outline:
    return half + tuple((100 - x, y) for x, y in reversed(half))


def _symbol(*outlines: Outline) -> Symbol:
    return Symbol(outlines)


_RAYS = [(_polar(50, 50, 31, a - 14), _polar(50, 50, 50, a), _polar(50, 50, 31, a + 14)) for a in range(0, 360, 45)]
_FIR = ((50, 0), (76, 36), (64, 36), (90, 78), (58, 78), (58, 100))
_STAR = tuple(_polar(50, 54, 22 if point % 2 else 52, point * 36 - 90) for point in range(10))
_GABLE = ((50, 4), (98, 50), (85, 50), (85, 94), (60, 94), (60, 62))

SYMBOLS: Final = {
    "A": _symbol(_arc(50, 50, 24), *_RAYS),
    "B": _symbol(_arc(54, 50, 46, 42, 282) + _arc(74, 40, 38, 253, 68)),
    "C": _symbol(
        ((2, 72), (98, 72), (80, 96), (20, 96)), ((48, 2), (88, 65), (48, 65)), ((41, 22), (41, 65), (12, 65))
    ),
    "D": _symbol((*_arc(28, 33, 25, 138, 330), *_arc(72, 33, 25, 210, 402), (50, 94))),
    "E": _symbol(_mirrored(_FIR)),
    "F": _symbol(((50, 1), *_arc(50, 65, 33, -31, 211))),
    "G": _symbol(((66, 0), (16, 58), (44, 58), (34, 100), (84, 38), (55, 38))),
    "H": _symbol(_mirrored(_GABLE)),
    "I": _symbol(_arc(39, 71, 44, 209, 331) + _arc(39, 29, 44, 29, 151), ((70, 50), (100, 24), (100, 76))),
}
"""Sun, moon, boat, heart, tree, drop, bolt, house and fish, by the letter of their picture."""

SUIT_SHAPES: Final = {
    "red": _symbol(_arc(50, 50, 46)),
    "yellow": _symbol(((50, 4), (100, 92), (0, 92))),
    "green": _symbol(((9, 9), (91, 9), (91, 91), (9, 91))),
    "blue": _symbol(((50, 0), (90, 50), (50, 100), (10, 50))),
    "purple": _symbol(_STAR),
}
"""Circle, triangle, square, diamond and star."""
