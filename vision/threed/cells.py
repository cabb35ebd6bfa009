"""What lies in one cell of a lattice: every card of the set is tried there, so plain ones are found too."""

from dataclasses import dataclass
from typing import Final

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from threesomes.vision.threed.artset import THUMBNAIL, ArtSet
from threesomes.vision.threed.images import UNIT_SQUARE, Array, Image, grown, mapped, square_to, straightened
from threesomes.vision.threed.lattice import Cell, Lattice
from threesomes.vision.threed.likeness import MARGIN, Light, Look, tones, tones_round

_SHIFT: Final = 5
"""How far a card may lie from the middle of its cell, in pixels of a thumbnail."""
_BEYOND_DOUBT: Final = 8
"""Evidence at which, with no rival, a cell is not searched further."""
_OUTLINE: Final = (44, 52)
_TABLE_VARIES: Final = (0.45, 0.07, 0.09, 0.06)
"""From one part of a table to another: in lightness, redness, blueness and roughness."""


@dataclass(frozen=True, eq=False)
class Weighed:
    evidence: Array
    """For each card of the set, roughly the log of the odds that it lies here."""
    corners: Array
    """Where the likeliest one lies."""
    plainness: float


class Cells:
    """Weighs the cells of a lattice as they are asked for."""

    def __init__(self, pixels: Image, art: ArtSet, lattice: Lattice) -> None:
        self._pixels, self._art, self._lattice = pixels, art, lattice
        sighted = lattice.sighted.values()
        self._light = Light.fitted([art.looks[one.card] for one in sighted], [one.seen for one in sighted])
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

    def like_table(self, window: list[Cell]) -> Array:
        """Which cells look like the table round the grid, as a hole does and a hidden or strange card does not."""
        (left, top), (right, bottom) = window[0], window[-1]
        rim = [(x, y) for x in np.arange(left - 0.5, right + 1) for y in (top - 0.7, bottom + 0.7)]
        rim += [(x, y) for y in np.arange(top - 0.5, bottom + 1) for x in (left - 0.7, right + 0.7)]
        table = np.array([self._swatch(point, 0.1) for point in rim])
        inside = np.array([self._swatch(cell, 0.3) for cell in window])
        alike = (np.abs(inside[:, None] - table) < _TABLE_VARIES).all(axis=2)
        return np.asarray(alike.sum(axis=1) >= len(rim) // 5)

    def _swatch(self, point: tuple[float, float], reach: float) -> Array:
        """Mean tones and roughness round a point of the lattice."""
        corners = mapped((UNIT_SQUARE * 2 - 1) * reach + point, self._lattice.to_photo)
        toned = tones(straightened(self._pixels, corners, *(round(50 * reach),) * 2))
        return np.append(toned.mean(axis=(0, 1)), np.abs(np.diff(toned[..., 0])).mean())

    def _weigh(self, cell: Cell) -> Weighed:
        looks, square = self._art.looks, self._lattice.corners(cell)
        if not self.in_view(cell):
            return Weighed(np.full(len(looks), -np.inf), square, 0)
        sighting = self._lattice.sighted.get(cell)
        corners = sighting.corners if sighting else self._by_edges(square)
        seen = sighting.seen if sighting else Look.at(self._pixels, corners)
        evidence = self._art.scales.evidence(seen, self._light)
        runner_up, leader = np.sort(evidence)[-2:]
        if leader > _BEYOND_DOUBT and runner_up < 0:
            return Weighed(evidence, corners, seen.plainness)
        tries = [(card, corners) for card in np.argsort(-evidence)[:2]]
        tries += self._by_thumbnails(corners if sighting else square)[: 2 if sighting else 5]
        for card, start in tries:
            if sighting and card == sighting.card:
                continue
            pose = looks[card].aligned(self._pixels, start)
            there = self._art.scales.evidence(Look.at(self._pixels, pose), self._light)
            if there.max() > evidence.max():
                corners = pose
            evidence = np.maximum(evidence, there)
        return Weighed(evidence, corners, seen.plainness)

    def _by_edges(self, corners: Array) -> Array:
        """Where near these corners the photo has the outline of a card. A faint card has little else to go by."""
        width, height = _OUTLINE
        fits, frames = [], []
        for degrees in (-6, -3, 0, 3, 6):
            patch, frame = tones_round(self._pixels, self._turned(corners, degrees), _OUTLINE, 2 * _SHIFT)
            across, down = (np.linalg.norm(cv2.Sobel(patch, -1, *order), axis=2) for order in ((1, 0), (0, 1)))
            sides = sliding_window_view(across / (across + 0.5), height, axis=0).mean(axis=2)
            ends = sliding_window_view(down / (down + 0.5), width, axis=1).mean(axis=2)
            # A product, since a neighbour's edge can stand in for one side but not for all four.
            fits.append(sides[:, : 1 - width] * sides[:, width - 1 :] * ends[: 1 - height] * ends[height - 1 :])
            frames.append(frame)
        turn, y, x = np.unravel_index(np.argmax(fits), np.shape(fits))
        return mapped(UNIT_SQUARE * _OUTLINE + np.array([x, y]), frames[turn])

    def _by_thumbnails(self, corners: Array) -> list[tuple[int, Array]]:
        """Each card, and where near these corners its thumbnail fits the photo best; the best fit first."""
        fits, frames = [], []
        for degrees in (-6, 0, 6):
            patch, frame = tones_round(
                self._pixels, grown(self._turned(corners, degrees), -MARGIN, -MARGIN), THUMBNAIL, _SHIFT
            )
            windows = sliding_window_view(patch, THUMBNAIL[::-1], axis=(0, 1))
            fits.append(_unit_rows(windows.reshape(-1, *windows.shape[2:])) @ self._thumbnails.T)
            frames.append(frame)
        every = np.vstack(fits)
        turns, ys, xs = np.unravel_index(every.argmax(axis=0), (len(frames), *windows.shape[:2]))
        whole = (UNIT_SQUARE - MARGIN) / (1 - 2 * MARGIN) * THUMBNAIL
        return [
            (card, mapped(whole + np.array([xs[card], ys[card]]), frames[turns[card]]))
            for card in np.argsort(-every.max(axis=0)).tolist()
        ]

    def _turned(self, corners: Array, degrees: float) -> Array:
        turn = cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2]
        return mapped(((UNIT_SQUARE - 0.5) * self._art.size) @ turn.T / self._art.size + 0.5, square_to(corners))


def _unit_rows(patches: Array) -> Array:
    """Patches of three channels as vectors whose dot product is their correlation."""
    rows = (patches - patches.mean(axis=(2, 3), keepdims=True)).reshape(len(patches), -1)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-3))
