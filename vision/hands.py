"""Which cards lie together as one hand, from the gaps between their outlines.

Points are complex numbers here: x + yj.
"""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from threesomes.vision.corners import Corner
from threesomes.vision.joining import Group
from threesomes.vision.links import PARALLEL, link_between
from threesomes.vision.packs import USUAL_SHAPE, Pack, believed

Points = NDArray[np.complex128]

# From the centre of an index to the card's edges, in index sizes.
_MARGIN_BESIDE, _MARGIN_ABOVE = 0.6, 1.25

_TOUCHING = -0.1
"""Gaps are in card widths. Below this, one card lies on the other."""
_WIDEST_GAPS = np.array([0.5, 0.42, 0.3])
"""The widest gap within a hand between two cards of which none, one or both lie in a heap or a fan."""
_WIDEST_GAP_ASKEW = 0.4
"""The same between cards that are not parallel."""
_REACH_OF_A_COVER = 0.6
"""In card widths: how quickly a farther card counts for less."""
_TOP_CARD_PULL = 2
"""A card that lies whole is likelier to be the cover than one that is itself covered."""
_SAME_ROW = 1.2
"""The farthest apart that the edges of two overlapping cards look, in widths between indices."""


@dataclass(frozen=True)
class _Frame:
    """The parallelogram of a card's indices, from the clearest one. What was not seen is as in the rest of the pack."""

    start: complex
    step: complex
    across: complex
    down: complex
    either_side: bool = False
    """Only one edge shows, and the card may lie to its left as well as to its right."""

    def outline(self) -> Points:
        beside = self.across / abs(self.across) * abs(self.step) * _MARGIN_BESIDE
        above = self.step * _MARGIN_ABOVE
        across, down = self.across + 2 * beside, self.down + 2 * above
        return np.array([0, across, across + down, down], np.complex128) + (self.start - beside - above)


def hands(cards: list[Group]) -> list[int]:
    """A number for each card, the same for those that lie together."""
    if not cards:
        return []
    pack = Pack.shown_by(cards)
    frames = [_frame(card, pack) for card in cards]
    outlines = np.array([_under_its_cover(frame, frames).outline() for frame in frames])
    gaps = np.minimum(_gaps(outlines), _gaps_between_edges(frames))
    np.fill_diagonal(gaps, np.inf)
    heaped = (gaps < _TOUCHING).any(axis=1).astype(int)
    widest = _WIDEST_GAPS[heaped[:, None] + heaped]
    steps = np.array([frame.step for frame in frames])
    askew = np.abs(np.sin(np.angle(steps[:, None] / steps))) > PARALLEL
    numbers = np.arange(len(cards))
    for one, other in np.argwhere(gaps < np.where(askew, widest.clip(max=_WIDEST_GAP_ASKEW), widest)):
        numbers[numbers == numbers[other]] = numbers[one]
    return [int(number) for number in numbers]


def _frame(card: Group, pack: Pack) -> _Frame:
    first = card.corners[0]
    partners = {link.kind: each for each in believed(card) if (link := link_between(first, each))}
    to = {kind: each.centre - first.centre for kind, each in partners.items()}
    step, shape = _upright(first, list(partners.values())), pack.shape_near(first) or USUAL_SHAPE
    if "diagonal" in to:
        squarely = step * (to["diagonal"] / step).real
        down = to.get("below", to["diagonal"] - to["beside"] if "beside" in to else squarely)
        return _Frame(first.centre, step, to["diagonal"] - down, down)
    either_side = "beside" not in to and not pack.has_two_indices
    across = to.get("beside", -1j * step * shape.across)
    return _Frame(first.centre, step, across, to.get("below", step * shape.down), either_side)


def _under_its_cover(frame: _Frame, frames: list[_Frame]) -> _Frame:
    """A card that shows one edge lies on the side where the nearest cards are, for something covers it."""
    if not frame.either_side:
        return frame
    pull = 0.0
    for other in frames:
        for edge in _edges(other):
            way = (edge - _edges(frame)[0]) / frame.across
            pull += way.real * math.exp(-abs(way) / _REACH_OF_A_COVER) * (1 if other.either_side else _TOP_CARD_PULL)
    return frame if pull >= 0 else replace(frame, across=-frame.across)


def _edges(frame: _Frame) -> list[complex]:
    """The middle of each long side whose place is known."""
    middle = frame.start + frame.down / 2
    return [middle] if frame.either_side else [middle, middle + frame.across]


def _gaps_between_edges(frames: list[_Frame]) -> NDArray[np.float64]:
    """Two cards that each show one edge, less than a card apart, overlap whichever side each lies on."""
    middles = np.array([_edges(frame)[0] for frame in frames])
    widths = np.array([abs(frame.across) for frame in frames])
    unsided = np.array([frame.either_side for frame in frames])
    overlap = (
        unsided[:, None] & unsided & (np.abs(middles[:, None] - middles) < _SAME_ROW * (widths[:, None] + widths) / 2)
    )
    return np.where(overlap, -1.0, np.inf)


def _upright(first: Corner, partners: list[Corner]) -> complex:
    """The step from rank to suit at the first corner, steadied by the others."""
    steps = [each.step if (each.step / first.step).real > 0 else -each.step for each in (first, *partners)]
    return sum(steps) / len(steps)


def _gaps(outlines: Points) -> NDArray[np.float64]:
    """For every two cards, the widest strip along an edge of either that parts them. Negative if they overlap."""
    edges = np.roll(outlines, -1, axis=1) - outlines
    normals = 1j * edges / np.abs(edges)
    normals *= np.sign(((outlines - outlines.mean(axis=1, keepdims=True)) / normals).real)
    # By card, its edge, the other card, and that card's corner.
    beyond = ((outlines[None, None] - outlines[:, :, None, None]) / normals[:, :, None, None]).real
    strips = beyond.min(axis=3).max(axis=1)
    widths = np.abs(edges[:, 0])
    return np.asarray(np.maximum(strips, strips.T) / ((widths[:, None] + widths) / 2), np.float64)
