"""From art cards that were plainly seen to the rows and columns that they lie in."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from typing import Final, Self

import numpy as np

from threesomes.rules.threed.art import PLACES, SIZE
from threesomes.vision.threed.images import Array, homography, mapped
from threesomes.vision.threed.poses import CARD_CORNERS, corners_of, middles_of, poses_of, sizes_of

Cell = tuple[int, int]
"""Column and row."""

LEAST_CARDS: Final = 3
OFF_CENTRE: Final = 0.3
"""How far a card may lie from the middle of its cell, in cells."""

_SAME_WAY: Final = np.radians(22)
_PITCHES: Final = (0.85, 1.85)
"""From one card's middle to the next, in cards."""
_USUAL_PITCH: Final = 1.12


@dataclass(frozen=True, eq=False)
class Lattice:
    """Endless rows and columns on the table, of which the grid is those from 0 to 3."""

    to_photo: Array
    card: Array
    """A card's width and height, as shares of a cell's."""

    def poses(self, points: Array) -> Array:
        """For each point of the lattice, the pose of an art card that lies upright there."""
        return poses_of(mapped(CARD_CORNERS * self.card + np.asarray(points)[..., None, :], self.to_photo))

    def points(self, poses: Array) -> Array:
        """Where on the lattice these cards' middles are."""
        return mapped(middles_of(poses), np.linalg.inv(self.to_photo))

    def shapes(self, poses: Array) -> Array:
        """For each pose, the 2 by 2 matrix that makes it of an upright art card at the same point."""
        return np.asarray(np.linalg.inv(self.poses(self.points(poses))[..., :2, :2]) @ poses[..., :2, :2])

    @staticmethod
    def is_outside(points: Array) -> Array:
        """For each point, whether a card with its middle there lies clear of the grid."""
        return np.asarray(np.abs(points - (SIZE - 1) / 2).max(axis=1) > SIZE / 2 + 0.1)

    @classmethod
    def through(cls, cells: Array, corners: Array, card: Array) -> Self:
        """The lattice that best puts upright cards, with these corners in the photo, in these cells."""
        ideal = CARD_CORNERS * card + cells[:, None]
        return cls(homography(ideal.reshape(-1, 2), corners.reshape(-1, 2)), card)

    def moved(self, columns: int, rows: int) -> Self:
        """The same rows and columns, counted from another cell."""
        return type(self)(self.to_photo @ [[1, 0, columns], [0, 1, rows], [0, 0, 1]], self.card)


def lattices(poses: Array) -> Iterator[Lattice]:
    """Each position of the grid that holds about the most of these cards, for each way up that many share."""
    if len(poses) < LEAST_CARDS:
        return
    flat = poses_of(mapped(corners_of(poses), _levelling(poses)))
    heading = flat[:, 0, 0] + 1j * flat[:, 1, 0]
    turns = heading[:, None] / heading
    alike = (np.abs(np.angle(turns)) < _SAME_WAY) & (np.abs(turns - 1) < 0.5)
    enough = max(LEAST_CARDS, 0.5 * alike.sum(axis=0).max())
    while alike.sum(axis=0).max() >= enough:
        group = alike[:, alike.sum(axis=0).argmax()].copy()
        alike[group] = alike[:, group] = False
        axes = np.median(flat[group, :2, :2], axis=0)
        yield from _fitted(poses[group], middles_of(flat[group]) @ np.linalg.inv(axes).T)


def _levelling(poses: Array) -> Array:
    """The homography that undoes the camera's tilt.

    All cards are one size, so under perspective the cube root of a card's area is linear in its place in the photo.
    """
    middles, roots = middles_of(poses), sizes_of(poses) ** (2 / 3)
    middle, unit = np.median(middles, axis=0), np.median(roots) ** 1.5
    terms = np.column_stack([(middles - middle) / unit, np.ones(len(middles))])
    roots, weights = roots / np.median(roots), np.ones(len(middles))
    for _ in range(4):
        weighted = terms.T * weights
        plane = np.linalg.solve(weighted @ terms + np.diag([0.1, 0.1, 0]), weighted @ roots)
        weights = 1 / (1 + ((terms @ plane - roots) / 0.02) ** 2)
    return np.asarray(np.vstack([np.eye(3)[:2], plane]) @ [[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, unit]])


def _fitted(poses: Array, in_cards: Array) -> list[Lattice]:
    """The lattice that most of these upright cards lie on, given their middles in card widths and heights."""
    pitch = _pitch(in_cards)
    offsets = (in_cards[None] - in_cards[:, None]) / pitch
    misses = np.abs(offsets - offsets.round()).max(axis=2)
    near = np.abs(offsets).max(axis=2) < SIZE - 0.5
    points = offsets[(np.exp(-((misses / 0.2) ** 2)) * near).sum(axis=1).argmax()]
    for _ in range(3):
        in_cell: dict[Cell, Array] = {}
        for corners, point in zip(corners_of(poses), points, strict=True):
            if np.abs(point - point.round()).max() < OFF_CENTRE and np.abs(point).max() < SIZE - 0.5:
                in_cell.setdefault((round(point[0]), round(point[1])), corners)
        if len(in_cell) < LEAST_CARDS:
            return []
        # Stray cards that happen to lie in line with the grid must not bend it.
        origins = _origins(in_cell.keys())
        inside = [cell for cell in _cells(origins[0]) if cell in in_cell]
        lattice = Lattice.through(np.array(inside), np.array([in_cell[cell] for cell in inside]), 1 / pitch)
        points = lattice.points(poses)
    return [lattice.moved(*origin) for origin in origins]


def _cells(origin: Cell) -> list[Cell]:
    return [(origin[0] + place.column, origin[1] + place.row) for place in PLACES]


def _origins(cells: Set[Cell]) -> list[Cell]:
    """The top left of each four by four that holds the most of these cells, or one fewer; the fullest first."""
    columns, rows = (range(min(axis) - SIZE + 1, max(axis) + 1) for axis in zip(*cells, strict=True))
    held = {(left, top): len(cells & set(_cells((left, top)))) for top in rows for left in columns}
    most = max(held.values())
    return sorted((origin for origin in held if held[origin] >= most - 1), key=lambda origin: -held[origin])


def _pitch(in_cards: Array) -> Array:
    """From one card's middle to the next, across and down, by the cards that lie next to each other."""
    steps = (in_cards[None] - in_cards[:, None]).reshape(-1, 2)
    found = {}
    for axis in (0, 1):
        along, aside = steps[:, axis], np.abs(steps[:, 1 - axis])
        neighbours = along[(aside < 0.3) & (along > _PITCHES[0]) & (along < _PITCHES[1])]
        if len(neighbours):
            found[axis] = np.median(neighbours)
    other = next(iter(found.values()), _USUAL_PITCH)
    return np.array([found.get(axis, other) for axis in (0, 1)])
