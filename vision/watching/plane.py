"""Learn how the camera leans over the table, from the cards being rectangles of one shape and size.

Points on the table are in heights of the lens, from the spot under it. Only their proportions matter.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
"""The last axis is x and y."""
Matrix = NDArray[np.float64]

FEWEST_CARDS: Final = 3
"""A plane is learnt only from so many cards that show two corners or more."""

_FOCAL_LENGTH: Final = 0.5 / math.tan(math.radians(68) / 2)
"""In long sides of the frame, for a usual phone. Another lens leaves the cards a little stretched, and no worse."""
_MOST_TILT: Final = 80
_NEAR_HORIZON: Final = 0.05

# How much the cards of one pack seem to differ when the plane is right: the logs of two lengths, and radians.
_DIAGONAL_SPREAD, _INDEX_SPREAD, _SLANT_SPREAD = 0.025, 0.08, 0.06
_USUAL_SLANT, _SLANT_RANGE = 0.62, 0.12
"""The angle between a card's side and the line between its opposite indices, and how much packs differ in it."""
_TILT_COST, _ROLL_COST = 0.5, 3.0
"""Where the cards leave it open, the camera is taken to look straight down, and to be level."""


@dataclass(frozen=True)
class Outline:
    """What was seen of one card, in any one system of coordinates."""

    corners: Points
    """The centre of each index, the clearest first."""
    step: Points
    """From the rank to the suit of the first."""

    def through(self, matrix: Matrix) -> "Outline":
        rank, suit = project(self.corners[0] + np.outer([-0.5, 0.5], self.step), matrix)
        return Outline(project(self.corners, matrix), suit - rank)


def project(points: Points, matrix: Matrix) -> Points:
    """Points through a homography. With a stack of matrices, a stack of results."""
    moved = points @ np.swapaxes(matrix[..., :2], -1, -2) + matrix[..., None, :, 2]
    return np.asarray(moved[..., :2] / np.maximum(moved[..., 2:], _NEAR_HORIZON))


def to_table(size: tuple[int, int], tilt: float | Points, roll: float | Points) -> Matrix:
    """From a frame of this width and height, for a camera `tilt` radians off the vertical. Arrays give a stack."""
    width, height = size
    focal = _FOCAL_LENGTH * max(size)
    rays = np.array([[1 / focal, 0, -width / 2 / focal], [0, 1 / focal, -height / 2 / focal], [0, 0, 1]])
    return np.asarray(_turn(tilt, 1, 2) @ _turn(roll, 0, 1) @ rays)


def inverse(matrix: Matrix) -> Matrix:
    return np.asarray(np.linalg.inv(matrix), np.float64)


def learn(outlines: Sequence[Outline], size: tuple[int, int]) -> tuple[float, float] | None:
    """The tilt and roll under which these cards, in a frame's pixels, come out most alike."""
    outlines = [outline for outline in outlines if len(outline.corners) > 1]
    if len(outlines) < FEWEST_CARDS:
        return None
    # For each card: its rank, its suit and four corners, the first standing in for any that were not seen.
    points = np.array(
        [
            [*(each.corners[0] + np.outer([-0.5, 0.5], each.step)), *each.corners, *each.corners[[0, 0]]][:6]
            for each in outlines
        ]
    )
    tilt, roll = _best(points, size, np.arange(0, _MOST_TILT + 1, 8), np.arange(-180, 180, 15))
    tilt, roll = _best(points, size, np.arange(tilt - 8, tilt + 9, 2).clip(0), np.arange(roll - 14, roll + 15, 2))
    return math.radians(tilt), math.radians(roll)


def _best(points: Points, size: tuple[int, int], tilts: NDArray[np.int_], rolls: NDArray[np.int_]) -> tuple[int, int]:
    """The best pair of these angles, in degrees."""
    tilt, roll = (grid.ravel() for grid in np.meshgrid(tilts, rolls))
    matrices = to_table(size, np.radians(tilt), np.radians(roll))
    flat = points.reshape(-1, 2)
    on_table = (project(flat, matrices) @ np.array([1, 1j])).reshape(len(matrices), -1, 6)
    step, spans = on_table[..., 1] - on_table[..., 0], on_table[..., 3:] - on_table[..., 2:3]
    diagonal = np.take_along_axis(spans, np.abs(spans).argmax(axis=2)[..., None], axis=2)[..., 0] + 1e-9
    slant = np.abs(np.angle(diagonal / (step + 1e-9)))
    cost = (
        _unlikeness(np.log(np.abs(diagonal)), _DIAGONAL_SPREAD)
        + _unlikeness(np.log(np.abs(step + 1e-9)), _INDEX_SPREAD)
        + _unlikeness(slant, _SLANT_SPREAD)
        + np.log1p(((np.median(slant, axis=1) - _USUAL_SLANT) / _SLANT_RANGE) ** 2)
        + np.sin(np.radians(tilt)) * (_TILT_COST + _ROLL_COST * np.abs(np.sin(np.radians(roll) / 2)))
    )
    depths = matrices[:, 2, :2] @ flat.T + matrices[:, 2, 2:]
    best = int(np.where(depths.min(axis=1) > 2 * _NEAR_HORIZON, cost, np.inf).argmin())
    return int(tilt[best]), int(roll[best])


def _unlikeness(measures: Points, spread: float) -> Points:
    """For each row, how far its measures are from their median. One wild card counts for little."""
    off = (measures - np.median(measures, axis=1, keepdims=True)) / spread
    return np.asarray(np.log1p(off**2).sum(axis=1))


def _turn(angle: float | Points, first: int, second: int) -> Matrix:
    """A rotation that carries one axis towards another."""
    matrix = np.broadcast_to(np.eye(3), (*np.shape(angle), 3, 3)).copy()
    matrix[..., first, first] = matrix[..., second, second] = np.cos(angle)
    matrix[..., first, second], matrix[..., second, first] = -np.sin(angle), np.sin(angle)
    return matrix
