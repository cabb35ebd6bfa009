"""Find whole cards by their outlines, whatever their faces, and cut them out upright.

The outliner network gives five sets of maps at stride 8: the logits of a card's middle and of its visible share; of
each of KINDS; of the DIRECTIONS in which its long sides may run; its log size; and for each
direction its four corners, from the cell's centre and in units of that size.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from threesomes.vision.crops import Pyramid, level_for
from threesomes.vision.finding import STRIDE, Floats, finder_input, sigmoid, softmax
from threesomes.vision.imaging import Matrix, Pixels, Size, imaging
from threesomes.vision.networks import Ask, Steps

Kind = Literal["face", "back", "picture"]
KINDS: tuple[Kind, ...] = ("face", "back", "picture")
"""A playing card face up, a back, and any other card."""
DIRECTIONS = np.array([(math.sin(turn), -math.cos(turn)) for turn in np.radians([0, 45, 90, 135])], np.float32)
USUAL_CARD = 48.0
"""The size at which cards are found best, in the pixels that the outliner sees. From 18 to 130 will do."""
MOST_OUTLINES = 120
PLAIN_SCORE = 0.5

_MULTIPLE = 32
_CANDIDATE = 0.25
_GOOD_SIZES = (29, 85)
_MOST_ZOOM = 2.5
_SAME_CARD = 0.3
"""Cells whose cards' middles are closer than this, in card sizes, speak of one card."""
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float64)
_TURNED = np.array([(0, 1, 2, 3), (1, 2, 3, 0), (2, 3, 0, 1), (3, 0, 1, 2)])
"""Four corners in order, starting from each in turn."""


@dataclass(frozen=True, eq=False)
class Outline:
    """A card of which most is in view."""

    corners: Floats
    """Four rows of x and y, clockwise from the top left. Which of the two short sides is the top is not known."""
    score: float
    """From 0 to 1. Most cards score over PLAIN_SCORE."""
    kinds: Floats
    """The chance of each of KINDS."""
    visible: float
    """The share of it that nothing covers."""

    @property
    def kind(self) -> Kind:
        return KINDS[int(self.kinds.argmax())]

    @property
    def middle(self) -> Floats:
        return np.asarray(self.corners.mean(axis=0), np.float32)

    @property
    def size(self) -> float:
        return float(card_sizes(self.corners))

    def on_card(self, points: Floats) -> Floats:
        """Points of the picture as shares of the card's width and height, so from 0 to 1 where they lie on it."""
        return projected(points, self._to_square)

    @cached_property
    def _to_square(self) -> NDArray[np.floating]:
        return np.linalg.inv(from_square(self.corners))


def find_outlines(pyramid: Pyramid, ratio: float, least_score: float = _CANDIDATE) -> Steps[list[Outline]]:
    """Search the picture at `ratio` times its size. Returns the best first, in pixels of the whole picture."""
    answers = yield Ask("outliner", finder_input(pyramid.scaled(ratio), _MULTIPLE))
    flags, kinds, directions, log_sizes, offsets = (maps[0].transpose(1, 2, 0) for maps in answers)
    heat = sigmoid(flags[..., 0])
    cells = np.nonzero(heat > least_score / 2)
    scores, sizes = heat[cells], USUAL_CARD * np.exp(log_sizes[cells].clip(-2, 2))
    chosen = offsets[cells].reshape(-1, len(DIRECTIONS), 4, 2)[np.arange(len(scores)), directions[cells].argmax(axis=1)]
    centres = (np.stack(cells[::-1], axis=1) + 0.5) * STRIDE
    corners = (centres[:, None] + chosen * sizes[..., None] + 0.5) / ratio - 0.5
    middles, free = corners.mean(axis=1), np.ones(len(scores), bool)
    is_peak = scores == sliding_window_view(np.pad(heat, 1), (3, 3))[cells].max(axis=(1, 2))
    outlines: list[Outline] = []
    for best in np.argsort(-scores, kind="stable"):
        if scores[best] < least_score or len(outlines) == MOST_OUTLINES:
            break
        if free[best] and is_peak[best]:
            same = free & (np.hypot(*(middles - middles[best]).T) < _SAME_CARD * sizes[best] / ratio)
            free &= ~same
            weights = scores[same] ** 2 / (scores[same] ** 2).sum()
            mean = np.tensordot(weights, _in_order_of(corners[best], corners[same]), axes=1).astype(np.float32)
            kind = softmax(weights @ kinds[cells][same])
            if is_convex(mean):
                outlines.append(Outline(mean, float(scores[best]), kind, float(sigmoid(flags[cells][best, 1]))))
    return outlines


def find_at_best_size(pyramid: Pyramid, first_side: int) -> Steps[list[Outline]]:
    """Search with the picture's long side at `first_side`, and again if the cards were then too small or too large."""
    ratio = first_side / max(pyramid.level(0).shape[:2])
    outlines = yield from find_outlines(pyramid, ratio)
    sizes = [outline.size * ratio for outline in outlines if outline.score > PLAIN_SCORE]
    usual = float(np.median(sizes)) if sizes else USUAL_CARD / _MOST_ZOOM
    if _GOOD_SIZES[0] < usual < _GOOD_SIZES[1]:
        return outlines
    return (yield from find_outlines(pyramid, ratio * min(USUAL_CARD / usual, _MOST_ZOOM)))


def _in_order_of(model: Floats, cards: Floats) -> Floats:
    """Each card's corners, starting from the one that makes them most like those of `model`."""
    orders = cards[:, _TURNED]
    return np.asarray(orders[np.arange(len(cards)), np.abs(orders - model).sum(axis=(2, 3)).argmin(axis=1)], np.float32)


def is_convex(corners: Floats) -> bool:
    """Whether the corners turn clockwise all the way round, as a card's do from any side."""
    edges = corners[_TURNED[1]] - corners
    return bool((_cross(edges, edges[_TURNED[1]]) > 0).all())


def card_sizes(corners: Floats) -> Floats:
    """The root of the area within each four corners."""
    area = _cross(corners[..., 2, :] - corners[..., 0, :], corners[..., 3, :] - corners[..., 1, :]) / 2
    return np.asarray(np.sqrt(np.abs(area)), np.float32)


def _cross(one: Floats, other: Floats) -> Floats:
    return one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]


def from_square(corners: Floats) -> Matrix:
    """The homography that takes (0, 0), (1, 0), (1, 1) and (0, 1) to the corners."""
    first, second, third, fourth = np.column_stack([corners, np.ones(4)])
    to_second, to_fourth, to_first = np.linalg.solve(np.column_stack([second, fourth, -first]), third)
    origin = to_first * first
    return np.column_stack([to_second * second - origin, to_fourth * fourth - origin, origin])


def projected(points: NDArray[np.floating], matrix: NDArray[np.floating]) -> Floats:
    """Rows of x and y, through a homography."""
    mapped = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:], np.float32)


def upright(pyramid: Pyramid, corners: Floats, size: Size, margin: float = 0) -> Pixels:
    """The card as from straight above, with `margin` of its width and height to spare on each side."""
    across, down = (1 + 2 * margin) / np.array(size)
    number = level_for(float(card_sizes(corners)) * math.sqrt(across * down))
    to_square = np.array([[across, 0, across / 2 - margin], [0, down, down / 2 - margin], [0, 0, 1]])
    matrix = from_square((corners + 0.5) / 2**number - 0.5) @ to_square
    return imaging().warp_perspective(pyramid.level(number), matrix, size)


def shifted(corners: Floats, shifts: Floats) -> Floats:
    """The corners, each moved by shares of the card's own width and height."""
    return projected(_SQUARE + shifts, from_square(corners))


def shifts_between(start: Floats, end: Floats) -> Floats:
    """The shifts for which `shifted(start, shifts)` is `end`."""
    return np.asarray(projected(end, np.linalg.inv(from_square(start))) - _SQUARE, np.float32)
