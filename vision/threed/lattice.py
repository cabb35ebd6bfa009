"""From sighted cards to the rows and columns that they lie in."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import compress
from typing import Final

import cv2
import numpy as np

from threesomes.rules.threed.art import PLACES, SIZE
from threesomes.vision.threed.images import UNIT_SQUARE, Array, mapped
from threesomes.vision.threed.sightings import Sighting

Cell = tuple[int, int]
"""Column and row, counted from any one card."""

LEAST_CARDS: Final = 3

_SAME_WAY: Final = np.radians(22)
_PITCHES: Final = (0.85, 1.85)
"""From one card's centre to the next, in cards."""
_OFF_CENTRE: Final = 0.27


@dataclass(frozen=True, eq=False)
class Lattice:
    """Endless rows and columns, of which the grid is some four by four."""

    to_photo: Array
    card: Array
    """A card's width and height, as shares of a cell's."""
    sighted: dict[Cell, Sighting]

    def corners(self, cell: Cell) -> Array:
        """Where a card laid squarely in this cell would be in the photo."""
        return mapped((UNIT_SQUARE - 0.5) * self.card + cell, self.to_photo)

    def windows(self) -> list[list[Cell]]:
        return _windows(self.sighted.keys())


def lattices(sightings: Sequence[Sighting]) -> Iterator[Lattice]:
    """A lattice for each way up that many of the cards share. There is usually one."""
    if len(sightings) < LEAST_CARDS:
        return
    level = _levelling(sightings)
    flat = np.stack([mapped(sighting.corners, level) for sighting in sightings])
    across = (flat[:, 1] + flat[:, 2] - flat[:, 0] - flat[:, 3]) / 2
    down = (flat[:, 2] + flat[:, 3] - flat[:, 0] - flat[:, 1]) / 2
    heading = across @ (1, 1j)
    alike = (np.abs(np.angle(heading[:, None] / heading)) < _SAME_WAY) & (np.abs(heading[:, None] / heading - 1) < 0.5)
    enough = max(LEAST_CARDS, 0.5 * alike.sum(axis=0).max())
    while alike.sum(axis=0).max() >= enough:
        group = alike[:, alike.sum(axis=0).argmax()].copy()
        alike[group] = alike[:, group] = False
        axes = np.stack([np.median(across[group], axis=0), np.median(down[group], axis=0)])
        in_cards = flat[group].mean(axis=1) @ np.linalg.inv(axes)
        if lattice := _fitted(list(compress(sightings, group)), in_cards):
            yield lattice


def _levelling(sightings: Sequence[Sighting]) -> Array:
    """The homography that undoes the camera's tilt.

    All cards are one size, so under perspective the cube root of a card's area is linear in its place in the photo.
    """
    centres = np.array([sighting.centre for sighting in sightings])
    roots = np.cbrt([cv2.contourArea(sighting.corners) for sighting in sightings])
    middle, unit = np.median(centres, axis=0), np.median(roots) ** 1.5
    terms = np.column_stack([(centres - middle) / unit, np.ones(len(centres))])
    roots, weights = roots / np.median(roots), np.ones(len(centres))
    for _ in range(4):
        weighted = terms.T * weights
        plane = np.linalg.solve(weighted @ terms + np.diag([0.1, 0.1, 0]), weighted @ roots)
        weights = 1 / (1 + ((terms @ plane - roots) / 0.02) ** 2)
    return np.asarray(np.vstack([np.eye(3)[:2], plane]) @ [[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, unit]])


def _fitted(sightings: Sequence[Sighting], in_cards: Array) -> Lattice | None:
    """The lattice that most of these upright cards lie on, given their centres in card widths and heights."""
    pitch = _pitch(in_cards)
    offsets = (in_cards[None] - in_cards[:, None]) / pitch
    misses = np.abs(offsets - offsets.round()).max(axis=2)
    near = np.abs(offsets).max(axis=2) < SIZE - 0.5
    at = offsets[(np.exp(-((misses / 0.2) ** 2)) * near).sum(axis=1).argmax()]
    centres = np.array([sighting.centre for sighting in sightings])
    for _ in range(3):
        sighted: dict[Cell, Sighting] = {}
        for sighting, place in zip(sightings, at, strict=True):
            if np.abs(place - place.round()).max() < _OFF_CENTRE and np.abs(place).max() < SIZE - 0.5:
                sighted.setdefault((round(place[0]), round(place[1])), sighting)
        if len(sighted) < LEAST_CARDS:
            return None
        # Stray cards that happen to lie in line with the grid must not bend it.
        inside = {cell: sighted[cell] for cell in _windows(sighted.keys())[0] if cell in sighted}
        ideal = np.vstack([(UNIT_SQUARE - 0.5) / pitch + cell for cell in inside])
        to_photo, _ = cv2.findHomography(ideal, np.vstack([sighting.corners for sighting in inside.values()]))
        if to_photo is None:
            return None
        at = mapped(centres, np.linalg.inv(to_photo))
    return Lattice(to_photo, 1 / pitch, sighted)


def _windows(cells: Set[Cell]) -> list[list[Cell]]:
    """Each four by four that holds the most of these cells, or one fewer: its cells row by row, the fullest first."""
    columns, rows = (range(min(axis) - SIZE + 1, max(axis) + 1) for axis in zip(*cells, strict=True))
    every = [[(left + place.column, top + place.row) for place in PLACES] for top in rows for left in columns]
    every.sort(key=lambda window: -len(cells & set(window)))
    return [window for window in every if len(cells & set(window)) >= len(cells & set(every[0])) - 1]


def _pitch(in_cards: Array) -> Array:
    """From one card's centre to the next, across and down, by the cards that lie next to each other."""
    steps = (in_cards[None] - in_cards[:, None]).reshape(-1, 2)
    found = {}
    for axis in (0, 1):
        along, aside = steps[:, axis], np.abs(steps[:, 1 - axis])
        neighbours = along[(aside < 0.3) & (along > _PITCHES[0]) & (along < _PITCHES[1])]
        if len(neighbours):
            found[axis] = np.median(neighbours)
    usual = next(iter(found.values()), 1.12)
    return np.array([found.get(axis, usual) for axis in (0, 1)])
