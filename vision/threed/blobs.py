"""Guesses at where pictures lie on a table: the patches that differ from it, by colour or by edges.

No one cue holds on every table, so each is tried at several thresholds.
"""

from collections.abc import Iterator
from typing import Final

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from threesomes.vision.threed.images import UNIT_SQUARE, Array, Image, blurred, lab_of

_DEVIATIONS: Final = (2.5, 4, 7, 12)
_EDGE_STRENGTHS: Final = (2.5, 5, 10, 18)
_GAPS: Final = (1, 5)
_THINNEST: Final = 5
_LEAST_AREA: Final = 0.012
_RIM: Final = 0.93
_MOST_SWEEPS: Final = 8
_ANGLES: Final = np.radians(np.arange(0, 90, 1.5))


def quadrilaterals(small: Image) -> Iterator[Array]:
    """Four corners round each patch, in a picture of some 500 pixels. Most patches come many times."""
    lab = blurred(lab_of(small).transpose(2, 0, 1), 0.7).transpose(1, 2, 0)
    distance = _unlike_table(lab)
    change = np.sqrt(sum((gradient**2).sum(axis=-1) for gradient in np.gradient(lab, axis=(0, 1))))
    for mask in [*(distance > level for level in _DEVIATIONS), *(change > level for level in _EDGE_STRENGTHS)]:
        for gap in _GAPS:
            labels = _labelled(_solid(mask, gap))
            for label in np.flatnonzero(np.bincount(labels.ravel()) > _LEAST_AREA * labels.size):
                if label:
                    yield from _round(labels == label)


def _unlike_table(lab: Image) -> Array:
    """How far each pixel is from the table's colour, in deviations. The photo's rim is taken to be mostly table."""
    height, width = lab.shape[:2]
    x, y = np.meshgrid(np.linspace(-1, 1, width, dtype=np.float32), np.linspace(-1, 1, height, dtype=np.float32))
    terms = np.stack([np.ones_like(x), x, y, x * y], axis=-1)
    rim = np.maximum(np.abs(x), np.abs(y)) > _RIM
    known, colours = terms[rim][::3], lab[rim][::3]
    table = np.ones(len(known), bool)
    for _ in range(3):
        light = np.linalg.lstsq(known[table], colours[table])[0]
        errors = colours - known @ light
        # Shadows change lightness far more than colour.
        whiten = np.linalg.cholesky(np.linalg.inv(np.cov(errors[table].T) + np.diag([9, 1, 1])))
        distances = np.linalg.norm(errors @ whiten, axis=1)
        table = distances <= max(3, np.median(distances))
    return np.asarray(np.linalg.norm((lab - terms @ light) @ whiten.astype(np.float32), axis=-1))


def _solid(mask: Image, gap: int) -> Image:
    """The mask with gaps closed, holes filled and thin lines, such as the joints of a table, taken away."""
    spaces = _labelled(_dilated(~_dilated(mask, gap), gap))
    is_outside = np.zeros(spaces.size + 1, bool)
    is_outside[np.concatenate([spaces[0], spaces[-1], spaces[:, 0], spaces[:, -1]])] = True
    is_outside[0] = False
    return _dilated(~_dilated(is_outside[spaces], _THINNEST), _THINNEST)


def _dilated(mask: Image, size: int) -> Image:
    padded = np.pad(mask, size // 2)
    for axis in (0, 1):
        padded = np.logical_or.reduce(np.moveaxis(sliding_window_view(padded, size, axis=axis), -1, 0).copy())
    return padded


def _labelled(mask: Image) -> Array:
    """A number for each patch, and 0 between them. The highest spreads along rows and down columns by turns."""
    labels = np.arange(1, mask.size + 1, dtype=np.int32).reshape(mask.shape) * mask
    starts = [np.flatnonzero(np.diff(way, axis=1, prepend=~way[:, :1])) for way in (mask, mask.T)]
    for _ in range(_MOST_SWEEPS):
        before = labels
        for runs in starts:
            highest = np.maximum.reduceat(labels.ravel(), runs)
            labels = np.repeat(highest, np.diff(runs, append=mask.size)).reshape(labels.shape).T
        if np.array_equal(labels, before):
            break
    return np.asarray(labels)


def _round(patch: Image) -> tuple[Array, Array]:
    """A patch's four outermost points; and its least rectangle, for when part of a picture looks like the table."""
    rows = np.flatnonzero(patch.any(axis=1))
    lefts, rights = patch[rows].argmax(axis=1), patch.shape[1] - patch[rows, ::-1].argmax(axis=1)
    points = np.column_stack([np.append(lefts, rights), np.tile(rows + 0.5, 2)])
    turns = np.array([[np.cos(_ANGLES), -np.sin(_ANGLES)], [np.sin(_ANGLES), np.cos(_ANGLES)]]).transpose(2, 0, 1)
    turn = turns[np.ptp(points @ turns, axis=1).prod(axis=1).argmin()]
    turned = points @ turn
    low, size = turned.min(axis=0), np.ptp(turned, axis=0)
    outermost = ((turned - low) / size @ (UNIT_SQUARE * 2 - 1).T).argmax(axis=0)
    return points[outermost], (low + UNIT_SQUARE * size) @ turn.T
