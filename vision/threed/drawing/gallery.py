"""The nine built-in pictures, one for each symbol.

People keep the cards they have printed, and photos of those are matched against these drawings: do not change them.
Each is about 215 units wide, so its panels meet near x = 72 and x = 143, and every panel has a subject of its own.
"""

import math
from collections.abc import Callable
from typing import Final

import numpy as np

from threesomes.vision.threed.artset import PICTURE_ASPECT
from threesomes.vision.threed.drawing.canvas import Canvas
from threesomes.vision.threed.images import Image, resized
from threesomes.vision.threed.symbols import SYMBOLS

_CREAM: Final = "#fff6e0"
_INK: Final = "#232640"
_HEART, _FIR, _DROP, _BOLT = (SYMBOLS[letter] for letter in "DEFG")


def _cloud(c: Canvas, colour: str, x: float, y: float, size: float) -> None:
    for offset, radius in ((-0.6, 0.4), (0, 0.62), (0.62, 0.46)):
        c.oval(colour, x + offset * size, y, radius * size, radius * size, dome=True)


def _birds(c: Canvas, colour: str, count: int, top: float, bottom: float) -> None:
    for x, y in c.scatter(count, top, bottom):
        wing = c.between(2, 3.4)
        c.line(
            colour,
            0.7,
            (x - wing, y - 1),
            (x - wing / 2, y - 1.4),
            (x, y),
            (x + wing / 2, y - 1.6),
            (x + wing, y - 1.4),
        )


def _peak(c: Canvas, rock: str, shade: str, x: float, top: float, base: float) -> None:
    half = (base - top) * 0.95
    c.shape(rock, [(x - half, base), (x, top), (x + half, base)])
    c.shape(shade, [(x, top), (x + half, base), (x + half * 0.3, base), (x - 2, top + half * 0.5)])
    snow = ((0, 0), (0.3, 0.316), (0.14, 0.26), (0.04, 0.38), (-0.08, 0.25), (-0.3, 0.316))
    c.shape("#eef1ff", [(x + u * half, top + v * half) for u, v in snow])


def _desert(c: Canvas) -> None:
    c.wash("#d9486b", "#f88a4b", "#ffd277", "#ffe3a0")
    for radius, colour in ((36, "#fba85c"), (29, "#ffc96e"), (22, "#fff3c4")):
        c.disc(colour, 106, 48, radius)
    _birds(c, "#6b2443", 9, 16, 38)
    for x, top in ((160, 38), (190, 48)):
        c.shape("#e08a4c", [(x - 32, 76), (x, top), (x + 32, 76)])
        c.shape("#a5473c", [(x, top), (x + 32, 76), (x + 8, 76)])
    for colour, level in (("#e9974e", 72), ("#cf663f", 81), ("#93383e", 92)):
        c.hills(colour, level, 3, 110)
    for x, top, arm in ((28, 36, 11), (56, 64, 6), (128, 70, 5), (196, 74, 4.5)):
        c.line("#3d2440", arm * 0.6, (x, top), (x, 100))
        c.line("#3d2440", arm * 0.45, (x - arm, top + arm), (x - arm, top + arm * 2.4), (x, top + arm * 2.7))
        c.line("#3d2440", arm * 0.45, (x + arm, top + arm * 0.6), (x + arm, top + arm * 1.7), (x, top + arm * 2))
    for stone in c.scatter(22, 86, 98):
        c.oval("#5c2a40", *stone, c.between(1, 3), c.between(1, 2), dome=True)


def _night(c: Canvas) -> None:
    c.wash("#12163f", "#35408c", "#8a78b8", "#8a78b8")
    for x, y in c.scatter(80, 2, 56):
        c.disc(_CREAM, x, y, c.between(0.25, 0.8))
    c.disc("#3b4489", 178, 29, 19)
    c.disc("#fff3c9", 178, 29, 15)
    for x, y, radius in ((173, 24, 3), (184, 32, 3.8), (174, 36, 2), (182, 21, 1.5)):
        c.disc("#e3d29e", x, y, radius)
    for x, top in ((58, 42), (146, 48), (104, 24), (18, 50)):
        _peak(c, "#6468ad", "#3f4486", x, top, 76)
    c.wash("#2c4a8c", "#152252", top=75)
    for y in range(78, 96, 3):
        x, half = 178 + c.between(-4, 4), c.between(3, 11)
        c.line("#fff3c9", 1, (x - half, y), (x + half, y))
    c.oval("#0d1230", 30, 101, 92, 17, dome=True)
    for x, size in ((9, 44), (24, 30), (63, 34), (78, 22)):
        c.symbol("#0d1230", _FIR, x, 90 - size / 2, size)
    c.shape("#ffb13d", [(28, 92), (43, 70), (58, 92)])
    c.shape("#b8452f", [(38, 92), (43, 76), (48, 92)])
    c.shape("#ff8a5c", [(106, 82), (134, 82), (129, 86), (111, 86)])
    c.line(_CREAM, 2.4, (120, 77), (120, 81))
    c.line(_CREAM, 0.7, (115, 75), (127, 88))


def _regatta(c: Canvas) -> None:
    c.wash("#58b7e8", "#d8f3f7", "#d8f3f7")
    for x, y in c.scatter(6, 16, 42):
        _cloud(c, "#ffffff", x, y, c.between(8, 14))
    _birds(c, _INK, 7, 12, 34)
    c.wash("#1f9cc4", "#0f5c9c", top=62)
    for x, y in c.scatter(26, 66, 98):
        c.line("#bfeaf5", 0.7, (x, y), (x + 2, y - 1), (x + 4, y))
    for x, y, size, sail in (
        (38, 78, 42, "#ffc23c"),
        (104, 84, 68, "#e8483f"),
        (164, 70, 26, _INK),
        (192, 82, 36, "#f27fa5"),
    ):
        c.shape(sail, [(x, y - size), (x + size * 0.45, y - 3), (x, y - 3)])
        for band in (0.5, 0.72):
            edges = [(size * 0.45 * share, y - size + (size - 3) * share) for share in (band, band + 0.09)]
            c.shape(_CREAM, [(x, edges[0][1]), *((x + u, v) for u, v in edges), (x, edges[1][1])])
        c.shape("#ffffff", [(x - 1.5, y - size * 0.85), (x - 1.5, y - 3), (x - size * 0.36, y - 3)])
        c.line(_INK, 0.8, (x, y - size - 2), (x, y))
        hull = ((-0.42, 0), (0.48, 0), (0.34, 0.14), (-0.28, 0.14))
        c.shape("#5a2f2a", [(x + u * size, y - 1 + v * size) for u, v in hull])
    c.hills("#0d4f8c", 93, 1.5, 18)


def _balloons(c: Canvas) -> None:
    c.wash("#f7a8c4", "#ffdcd2", "#fff3d6")
    for x, y in c.scatter(7, 20, 70):
        _cloud(c, "#fffaf5", x, y, c.between(8, 15))
    for colour, level in (("#c5a3d6", 80), ("#8fbf9a", 88), ("#4f9a78", 95)):
        c.hills(colour, level, 3, 80)
    flying = ((36, 42, 20, "#2f9e8f"), (108, 38, 26, "#d92b50"), (163, 52, 12, "#3f6fd1"), (192, 32, 15, "#ff8a3c"))
    for x, y, radius, colour in flying:
        for side in (-1, 1):
            c.line(_INK, 0.5, (x + side * radius * 0.3, y + radius * 1.2), (x + side * radius * 0.15, y + radius * 1.6))
        c.box("#7a4a2e", x - radius * 0.19, y + radius * 1.55, radius * 0.38, radius * 0.28)
        for share, gore in ((1, colour), (0.74, _CREAM), (0.46, colour)):
            crown = [(math.cos(angle), math.sin(angle)) for angle in np.linspace(2.5, 6.925, 50)]
            c.shape(gore, [(x + u * radius * share, y + v * radius) for u, v in ((-0.28, 1.25), *crown, (0.28, 1.25))])
        c.symbol(_CREAM, _HEART, x, y, radius * 0.62)
    for x, y in c.scatter(30, 89, 98):
        c.disc(c.one_of(_CREAM, "#ffc23c", "#d92b50"), x, y, c.between(0.6, 1.3))


def _forest(c: Canvas) -> None:
    c.wash("#f6edbb", "#cfe3a4")
    c.hills("#a9cc8f", 52, 5, 120)
    for x, y in c.scatter(20, 48, 60):
        c.symbol("#74ad7f", _FIR, x, y, c.between(18, 30))
    c.hills("#4f9460", 74, 3, 100)
    for x, y, size in ((152, 58, 50), (200, 62, 44), (177, 52, 72), (68, 64, 36)):
        c.symbol("#1c5a48", _FIR, x, y, size)
    c.line("#5a3524", 6, (34, 92), (34, 50))
    c.line("#5a3524", 3, (20, 50), (34, 68), (50, 48))
    for _ in range(70):
        angle, reach = c.between(0, math.tau), math.sqrt(c.between(0, 1))
        leaf = c.one_of("#e8732f", "#f5a733", "#c9452c")
        c.disc(leaf, 35 + 24 * reach * math.cos(angle), 38 + 18 * reach * math.sin(angle), c.between(2.5, 5.5))
    c.hills("#2f7049", 90, 2, 70)
    c.oval("#e0642a", 121, 85, 14, 5.5)
    c.oval(_CREAM, 131, 84.5, 5, 3.6)
    c.shape("#e0642a", [(94, 91), (99, 62), (108, 62), (118, 91)])
    c.shape(_CREAM, [(98, 66), (108, 66), (103, 83)])
    c.shape("#f07a35", [(90, 60), (93, 44), (100, 51), (106, 51), (113, 44), (116, 60), (103, 69)])
    for side in (-1, 1):
        c.shape(_CREAM, [(103 + side * 13, 60), (103 + side * 4, 61), (103, 69)])
        c.disc(_INK, 103 + side * 5, 58, 1.1)
    c.disc(_INK, 103, 68, 1.5)
    for x, y in c.scatter(9, 90, 95):
        c.line(_CREAM, 1.5, (x, y), (x, y + 2.5))
        c.oval("#d9352f", x, y, 3, 3, dome=True)


def _rain(c: Canvas) -> None:
    c.wash("#7fa8b5", "#d5e6e2")
    for band, colour in enumerate(("#e8645a", "#ffa14d", "#ffdc66", "#6fc08a", "#5f8fdb", "#b4cdcf")):
        c.oval(colour, 150, 84, 70 - band * 4, 70 - band * 4, dome=True)
    c.wash("#58798c", "#35506b", top=82)
    for x, y in c.scatter(60, 8, 78):
        c.symbol("#f2fbff", _DROP, x, y, c.between(2, 4))
    for x, y in c.scatter(9, 86, 97):
        c.oval("#9cc3d1", x, y, c.between(5, 10), 1.4)
    for x, y, radius, canopy, coat in (
        (36, 46, 24, "#e8483f", _INK),
        (96, 56, 17, "#ffc23c", "#2f7f74"),
        (126, 68, 11, "#7a4fb5", "#ff8a3c"),
        (178, 54, 19, "#23407c", "#ffc23c"),
    ):
        tall = 92 - y
        for side in (-1, 1):
            c.line(_INK, radius / 9, (x + side * radius / 8, y + tall * 0.7), (x + side * radius / 6, 91))
        c.shape(
            coat, [(x + u * radius, y + v * tall) for u, v in ((-0.2, 0.14), (0.2, 0.14), (0.42, 0.75), (-0.42, 0.75))]
        )
        c.disc("#c98d68", x, y + tall * 0.07, radius / 5)
        c.line(_INK, 1, (x, y - radius * 0.85), (x, y - 1))
        for share, gore in ((1, canopy), (0.6, _CREAM), (0.25, canopy)):
            c.oval(gore, x, y, radius * share, radius * 0.72, dome=True)


def _storm(c: Canvas) -> None:
    c.wash("#2a1f47", "#6b4a8c", "#b07fa8")
    c.shape("#c2a0b0", [(38, 31), (216, 50), (216, 72)])
    c.symbol("#ffe45c", _BOLT, 176, 46, 56)
    c.symbol("#ffe45c", _BOLT, 116, 28, 22)
    for colour, level in (("#54457a", 22), ("#3a2e5e", 13)):
        for x, y in c.scatter(14, level - 16, level - 6):
            c.oval(colour, x, y, c.between(11, 17), c.between(6, 10))
    for x, y in c.scatter(50, 22, 72):
        c.line("#cdbbe6", 0.4, (x, y), (x - 2, y + 5))
    c.hills("#2a6478", 76, 3, 42)
    c.shape(_INK, [(90, 70), (132, 66), (126, 82), (96, 82)])
    c.shape(_CREAM, [(102, 69), (101, 60), (118, 58), (119, 67.4)])
    c.line("#e8483f", 4, (109, 58), (108.4, 52))
    for x in (105, 110, 115):
        c.disc(_INK, x, 64 - (x - 105) / 10, 1.3)
    for band in range(5):
        top, half = 36 + band * 9, 5.5 + band
        c.shape(
            (_CREAM, "#e8483f")[band % 2],
            [(38 - half, top), (38 + half, top), (39 + half, top + 9), (37 - half, top + 9)],
        )
    c.box("#ffe45c", 34, 27, 8, 8)
    c.box(_INK, 30, 34.5, 16, 2)
    c.shape("#e8483f", [(31, 27), (38, 20), (45, 27)])
    c.shape(_INK, [(4, 100), (16, 82), (28, 78), (50, 79), (62, 86), (70, 100)])
    for colour, level in (("#d8f0ee", 86), ("#1b4a63", 88), ("#8fc7cc", 95), ("#123349", 97)):
        c.hills(colour, level, 2.4, 30)


def _town(c: Canvas) -> None:
    c.wash("#9edbd4", "#fdf0cf", "#fdf0cf")
    for x, y in c.scatter(5, 12, 26):
        _cloud(c, "#ffffff", x, y, c.between(7, 11))
    c.wash("#3c8f9c", "#215d78", top=84)
    walls = ("#d9503f", "#f2b13d", "#2f5d8a", "#f0e2c4", "#7a3b4f", "#3f8f6f", "#ee8f5a", "#4a4468", "#e88fa0")
    for number, (wall, top) in enumerate(zip(walls, (42, 32, 50, 46, 26, 40, 52, 34, 44), strict=True)):
        x = 1 + number * 23.7
        c.box(wall, x, top, 23, 84 - top)
        if number % 4 == 1:
            for step in (1, 2, 3):
                c.box(wall, x + step * 3, top - step * 3.5, 23 - step * 6, 4)
        elif number % 4 == 3:
            c.oval(wall, x + 11.5, top, 9, 10, dome=True)
        else:
            c.shape("#59323a", [(x - 1, top), (x + 11.5, top - c.between(9, 16)), (x + 24, top)])
        c.disc(_CREAM, x + 11.5, top - 4, 1.9)
        panes = 2 + number % 2
        for y in range(top + 4, 67, 10):
            for pane in range(panes):
                c.box(c.one_of(_CREAM, "#ffe07a", _INK), x + 23 * (pane + 1) / (panes + 1) - 2, y, 4, 6)
        c.oval(_INK, x + c.between(6, 17), 84, 3, 9, dome=True)
        for y in (89, 92, 95):
            c.line(wall, 1, (x + c.between(2, 9), y), (x + c.between(14, 21), y))
    c.box("#5c4a45", 0, 83, c.width, 3)


def _reef(c: Canvas) -> None:
    c.wash("#3fd0c9", "#1287a8", "#0b4678")
    for x, y in c.scatter(34, 4, 70):
        c.disc("#b8f2ee", x, y, c.between(0.4, 1.5))
    c.hills("#e8cd8f", 92, 2.5, 90)
    for x, top in c.scatter(20, 62, 84):
        sway = c.between(0, 6)
        stalk = [(x + 2 * math.sin(y / 3.5 + sway), y) for y in np.linspace(top, 99, 14)]
        c.line(c.one_of("#1f9e6b", "#7ed06f", "#f2708f"), 2.2, *stalk)
    shoal = [(156 + row % 3 * 19 + c.between(-3, 4), 20 + row * 7, 6, "#ffe45c") for row in range(8)]
    for x, y, size, colour in ((32, 38, 15, "#f27fa5"), (42, 62, 10, "#fff6e0"), (103, 46, 25, "#ff7a2f"), *shoal):
        c.shape(colour, [(x + size * 0.7, y), (x + size * 1.45, y - size / 2), (x + size * 1.45, y + size / 2)])
        c.shape(colour, [(x - size * 0.3, y - size / 2), (x + size * 0.4, y - size * 0.85), (x + size / 2, y)])
        c.oval(colour, x, y, size, size * 0.58)
        for offset, reach in ((-0.2, 0.55), (0.35, 0.52)):
            c.oval(_CREAM if size > 20 else _INK, x + offset * size, y, size * 0.1, size * reach)
        c.disc("#ffffff", x - size * 0.6, y - size * 0.12, size * 0.14)
        c.disc(_INK, x - size * 0.62, y - size * 0.12, size * 0.08)


_SCENES: Final[tuple[Callable[[Canvas], None], ...]] = (
    _desert, _night, _regatta, _balloons, _forest, _rain, _storm, _town, _reef,
)  # fmt: skip


def picture(number: int, height: int) -> Image:
    """Built-in picture 0 to 8, this many pixels tall. It is drawn at twice the size, so thin strokes stay thin."""
    width = round(height * PICTURE_ASPECT)
    canvas = Canvas(np.zeros((height * 2, width * 2, 3), np.uint8), seed=number)
    _SCENES[number](canvas)
    return resized(canvas.pixels, width, height)
