"""Ranks and suits drawn from skeletons. The ranks have the square shoulders that card makers use and fonts lack."""

import cv2
import numpy as np

from threesomes.training.masks import standard
from threesomes.vision.photo import Pixels

# Each symbol has one or more forms. A form is strokes parted by "|"; a point is "x,y" on a 10 by 10 grid, with
# "r" after it where the stroke turns in a curve. Strokes after "+" are serifs.
_RING = "0,5 0,0r 10,0r 10,10r 0,10r 0,5"
_SKELETONS = {
    "A": ["1,10 5,0 9,10|2.3,7 7.7,7+-1,10 3,10|7,10 11,10"],
    "2": ["0,2.8 0,0r 10,0r 10,4.2r 0,6.5r 0,10 10,10+10,10 10,8", "0,2.8 0,0r 10,0r 10,4r 0,10 10,10+10,10 10,8"],
    "3": [
        "0,0 10,0 4,4 10,4r 10,10r 0,10r 0,7.6+0,0 0,2",
        "0,2.2 0,0r 9.5,0r 9.5,4.6r 3.5,4.6|3.5,4.6 10,4.6r 10,10r 0,10r 0,7.6",
    ],
    "4": ["7.5,10 7.5,0 0,7 10.5,7+5,10 10,10"],
    "5": ["9.5,0 0.5,0 0,4.8|0,4.8 2,3.7r 10,3.7r 10,10r 0,10r 0,7.8+9.5,0 9.5,1.2"],
    "6": ["9.5,1.8 9.5,0r 0,0r 0,10r 10,10r 10,4r 0,4r 0,7", "7.5,0 0,0r 0,10r 10,10r 10,4r 0,4"],
    "7": ["0,0 10,0 4.5,6r 4,10+0,0 0,2.2", "0,0 10,0 3.5,10+0,0 0,2|1.5,10 6,10"],
    "8": ["5,4.5 0.6,4.5r 0.6,0r 9.4,0r 9.4,4.5r 5,4.5|5,4.5 0,4.5r 0,10r 10,10r 10,4.5r 5,4.5"],
    "9": ["0.5,8.2 0.5,10r 10,10r 10,0r 0,0r 0,6r 10,6r 10,3", "2.5,10 10,10r 10,0r 0,0r 0,6r 10,6"],
    "10": ["-1,0 -1,10|4,5 4,0r 12,0r 12,10r 4,10r 4,5"],
    "J": ["8,0 8,10r 0,10r 0,6.8+4.5,0 11,0"],
    "Q": [
        f"{_RING}|5,7 11,11",
        f"{_RING}|-1.5,7 6,7r 8,10.6r 12,10.6",
        f"{_RING}|5,10 6,11.6r 10,11.6",
        # The tail starts as a loop, inside the ring or through its side.
        f"{_RING}|0.5,8.5 1,6r 6,6r 8,11r 12,11r 12.5,9.5",
        f"{_RING}|3,9.6 -3,9.6r -3,6.6r 5,6.6r 8,10.4r 13,10.4",
        f"{_RING}|-3,7.6 -1,6r 5,7r 9,10.6r 13,9.4",
        # Or as an arch right across the ring, which leaves it much like an 8.
        f"{_RING}|-3.5,8.4 0,6.4r 8,6.4r 12.5,10.4",
        f"{_RING}|-3,7.8 1,6.6r 7,6.8r 9.5,9.6r 12,10",
        f"{_RING}|-3,7.4 2,6r 9,7r 11,10r 14,9",
    ],
    "K": ["1,0 1,10|9,0 1,6.2|4,4 9,10+-1,0 3.5,0|-1,10 3.5,10|6.5,0 11,0|6.5,10 11,10"],
    "1": ["2,2 5,0 5,10+2,10 8,10"],
    "R": ["1,10 1,0 9,0r 9,5r 1,5|5,5 9.5,10+-1,0 1,0|-1,10 3.5,10|8,10 11,10"],
    "D": ["1,10 1,0 10,0r 10,10r 1,10+-1,0 1,0|-1,10 1,10"],
    "V": ["1,0 5,10 9,0+-1,0 3,0|7,0 11,0"],
    "B": ["1,4.6 10,4.6r 10,10r 1,10 1,0 9.3,0r 9.3,4.6r 1,4.6+-1,0 1,0|-1,10 1,10"],
    "H": ["1,0 1,10|9,0 9,10|1,5 9,5+-1,0 3,0|-1,10 3,10|7,0 11,0|7,10 11,10"],
    "O": [_RING],
    "E": ["9,0 1,0 1,10 9,10|1,5 7,5"],
}


def stroke_glyph(symbol: str, rng: np.random.Generator) -> Pixels:
    forms = _SKELETONS[symbol]
    body, _, serifs = forms[rng.integers(len(forms))].partition("+")
    strokes = body.split("|") + (serifs.split("|") if serifs and rng.random() < 0.8 else [])
    scale = np.array([rng.uniform(3.8 if symbol == "Q" else 4.6, 7), 10])
    radius, thickness = rng.uniform(14, 36), int(rng.integers(7 if symbol == "Q" else 9, 20))
    mask = np.zeros((170, 150), np.uint8)
    for stroke in strokes:
        points = _curve(stroke, scale, radius) + 30
        cv2.polylines(mask, [points.round().astype(np.int32)], False, (255,), thickness, cv2.LINE_AA)
    return standard(mask)


def drawn_suit(suit: str, rng: np.random.Generator) -> Pixels:
    mask = np.zeros((240, 240), np.uint8)
    t = np.linspace(0, 2 * np.pi, 120)

    def fill(x: np.ndarray, y: np.ndarray) -> None:
        cv2.fillPoly(mask, [(np.column_stack([x, y]) * 100 + 120).astype(np.int32)], (255,), cv2.LINE_AA)

    if suit == "D":
        pinch = rng.uniform(2, 2.7)
        fill(*(np.sign(wave) * abs(wave) ** pinch * reach for wave, reach in ((np.cos(t), 0.78), (np.sin(t), 1))))
    elif suit == "C":
        leaf = rng.uniform(0.37, 0.44)
        for left, top, radius in ((0, -0.55, leaf), (-0.5, 0.17, leaf), (0.5, 0.17, leaf), (0, -0.05, 0.2)):
            fill(left + radius * np.cos(t), top + radius * np.sin(t))
    else:
        x = np.sign(np.sin(t)) * abs(np.sin(t)) ** rng.uniform(1.7, 2.4)
        y = (13 * np.cos(t) - 5 * np.cos(2 * t) - 2 * np.cos(3 * t) - np.cos(4 * t) + 2.5) / 14.5
        fill(*((0.9 * x, -y) if suit == "H" else (0.82 * x, 0.8 * y - 0.2)))
    if suit in "SC":
        down = np.linspace(0, 1, 20)
        flare = 0.04 + rng.uniform(0.18, 0.32) * down**3
        fill(np.r_[flare, -flare[::-1]], np.r_[down, down[::-1]])
    return standard(mask)


def _curve(stroke: str, scale: np.ndarray, radius: float) -> np.ndarray:
    words = stroke.split()
    corners = [np.array([float(part) for part in word.rstrip("r").split(",")]) * scale for word in words]
    t = np.linspace(0, 1, 8)[:, None]
    points = []
    for place, (word, corner) in enumerate(zip(words, corners, strict=True)):
        if not word.endswith("r"):
            points.append(corner[None])
            continue
        ends = []
        for other in (place - 1, place + 1):
            leg = corners[other] - corner
            reach = 0.5 if words[other].endswith("r") else 1.0
            ends.append(corner + leg * min(reach, radius / float(np.hypot(*leg))))
        points.append((1 - t) ** 2 * ends[0] + 2 * t * (1 - t) * corner + t**2 * ends[1])
    return np.vstack(points)
