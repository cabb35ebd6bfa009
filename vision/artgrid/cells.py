"""What lies in one cell of a lattice: every card of the set is tried there, so plain ones are found too."""

from dataclasses import dataclass
from typing import Final

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from threesomes.vision.artgrid.artset import THUMBNAIL, ArtSet
from threesomes.vision.artgrid.images import UNIT_SQUARE, Array, Image, grown, mapped, square_to, straightened
from threesomes.vision.artgrid.lattice import Cell, Lattice
from threesomes.vision.artgrid.likeness import MARGIN, Look, tones

_SHIFT: Final = 5
"""How far a card may lie from the middle of its cell, in pixels of a thumbnail."""
_TURNS: Final = (-6, 0, 6)
_SHORTLIST: Final = 4


@dataclass(frozen=True, eq=False)
class Weighed:
    evidence: Array
    """For each card of the set, roughly the log of the odds that it lies here."""
    corners: Array
    """Where the likeliest one lies."""


class Cells:
    """Weighs the cells of a lattice as they are asked for."""

    def __init__(self, pixels: Image, art: ArtSet, lattice: Lattice) -> None:
        self._pixels, self._art, self._lattice = pixels, art, lattice
        self._cast = np.median([sighting.cast for sighting in lattice.sighted.values()], axis=0)
        self._thumbnails = _unit_rows(art.thumbnails.transpose(0, 3, 1, 2))
        self._weighed: dict[Cell, Weighed] = {}

    def __getitem__(self, cell: Cell) -> Weighed:
        if cell not in self._weighed:
            self._weighed[cell] = self._weigh(cell)
        return self._weighed[cell]

    def in_view(self, cell: Cell) -> bool:
        """Whether most of a card in this cell would be in the photo."""
        middle = grown(self._lattice.corners(cell), -0.3, -0.3)
        return bool(((middle >= 0) & (middle < self._pixels.shape[1::-1])).all())

    def like_table(self, cell: Cell, window: list[Cell]) -> bool:
        """Whether a cell looks like the table round the grid, as a hole does and a hidden or strange card does not."""
        (left, top), (right, bottom) = window[0], window[-1]
        rim = [(x, y) for x in np.arange(left - 0.5, right + 1) for y in (top - 0.7, bottom + 0.7)]
        rim += [(x, y) for y in np.arange(top - 0.5, bottom + 1) for x in (left - 0.7, right + 0.7)]
        here = self._swatch(cell, 0.3)
        differences = [np.abs(self._swatch(point, 0.1) - here) / (0.45, 0.07, 0.09, 0.06) for point in rim]
        return sum(difference.max() < 1 for difference in differences) >= 4

    def _swatch(self, point: tuple[float, float], reach: float) -> Array:
        """Mean tones and roughness round a point of the lattice."""
        corners = mapped((UNIT_SQUARE * 2 - 1) * reach + point, self._lattice.to_photo)
        toned = tones(straightened(self._pixels, corners, *(round(50 * reach),) * 2))
        return np.append(toned.mean(axis=(0, 1)), np.abs(np.diff(toned[..., 0])).mean())

    def _weigh(self, cell: Cell) -> Weighed:
        looks, square = self._art.looks, self._lattice.corners(cell)
        if not self.in_view(cell):
            return Weighed(np.full(len(looks), -np.inf), square)
        sighting = self._lattice.sighted.get(cell)
        corners = sighting.corners if sighting else square
        evidence = self._evidence_at(corners)
        fits, poses = self._search(corners)
        shortlist = {*np.argsort(-fits)[:_SHORTLIST], *np.argsort(-evidence)[:2]}
        if not sighting:
            shortlist |= {*np.argsort(-fits)[: 2 * _SHORTLIST]}
        for card in sorted(shortlist):
            pose = looks[card].aligned(self._pixels, poses[card])
            there = self._evidence_at(pose)
            if there.max() > evidence.max():
                corners = pose
            evidence = np.maximum(evidence, there)
        return Weighed(evidence, corners)

    def _evidence_at(self, corners: Array) -> Array:
        seen = Look.at(self._pixels, corners)
        return np.array([look.evidence(seen, self._cast) for look in self._art.looks])

    def _search(self, corners: Array) -> tuple[Array, list[Array]]:
        """For each card, its best correlation with a thumbnail of the photo near these corners, and where that is."""
        size = np.array(THUMBNAIL)
        arounds, fits = [], []
        for degrees in _TURNS:
            turn = cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2]
            turned = ((UNIT_SQUARE - 0.5) * self._art.size) @ turn.T / self._art.size + 0.5
            around = grown(grown(mapped(turned, square_to(corners)), -MARGIN, -MARGIN), *(_SHIFT / size))
            patch = tones(straightened(self._pixels, around, *(size + 2 * _SHIFT).tolist()))
            windows = sliding_window_view(patch, THUMBNAIL[::-1], axis=(0, 1))  # type: ignore[call-overload]
            fits.append(_unit_rows(windows.reshape(-1, *windows.shape[2:])) @ self._thumbnails.T)
            arounds.append(square_to(around))
        every = np.vstack(fits)
        whole = (UNIT_SQUARE - MARGIN) / (1 - 2 * MARGIN) * size
        best = zip(*np.unravel_index(every.argmax(axis=0), (len(_TURNS), *windows.shape[:2])), strict=True)
        return every.max(axis=0), [mapped((whole + (x, y)) / (size + 2 * _SHIFT), arounds[at]) for at, y, x in best]


def _unit_rows(patches: Array) -> Array:
    """Patches of three channels as vectors whose dot product is their correlation."""
    rows = (patches - patches.mean(axis=(2, 3), keepdims=True)).reshape(len(patches), -1)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-3))
