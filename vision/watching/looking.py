"""A frame to a sight: straighten the table, read it as from above, and see which places are bare."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Final, Generic, TypeVar

import numpy as np

from threesomes.vision.imaging import Pixels, Size, imaging
from threesomes.vision.networks import Steps
from threesomes.vision.photo import Photo
from threesomes.vision.reading import Reading, SeenCard
from threesomes.vision.watching import plane
from threesomes.vision.watching.advice import advice
from threesomes.vision.watching.bare_table import bare_places
from threesomes.vision.watching.enlarging import crisply_warped
from threesomes.vision.watching.places import steadied
from threesomes.vision.watching.plane import Matrix, Outline, Points, project
from threesomes.vision.watching.sight import Glimpse, Sight
from threesomes.vision.watching.stillness import WHOLE_FRAME, Area
from threesomes.vision.watching.tracking import Tracking, View

Memory = TypeVar("Memory", bound=Tracking)
Read = Callable[..., Steps[Reading]]
"""`Recogniser.steps`, with whatever hints the game can give."""

# In diagonals of a card, from index to index.
_MARGIN, _WIDE_MARGIN = 1.2, 3.0
_HALF_WIDTH, _INDEX_INSET, _HALF_LENGTH = 0.4, 0.3, 0.4
_DIAGONAL_IN_INDICES: Final = 7.5
"""A guess, for when no card shows two corners."""

_LONG_SIDE: Final = 1152
_MOST_ENLARGED: Final = 2.25
_FAR: Final = 1.75
"""The enlargement from which cards are so small that each of their pixels counts."""
_ZOOMS: Final = (1.0, 0.88, 1.15, 0.95)
"""Each look at a table at rest is at another scale, so that it is not the last one's mistake over again."""
_LEANING: Final = math.radians(62)
"""The tilt to try when a frame as it stands shows no cards."""


@dataclass(frozen=True)
class Look(Generic[Memory]):
    sight: Sight
    memory: Memory
    """With the view as it is now known."""
    size: tuple[int, int]
    """The frame's width and height."""
    picture: Photo
    """What was read: the table as from above, once its plane is known."""
    reading: Reading
    """In the pixels of `picture`."""

    @property
    def advice(self) -> str | None:
        return advice(self.memory.view, self.reading.problems)


def look(read: Read, frame: Pixels, memory: Memory, seconds: float, unrest: float, count: int) -> Steps[Look[Memory]]:
    """Read one frame of a table on which `count` cards should lie."""
    size = (frame.shape[1], frame.shape[0])
    if memory.view and memory.view.size != size:
        memory = replace(memory, view=None, places=())
    earlier_looks = 0 if unrest else memory.looks
    pixels, to_frame = _picture(frame, memory, earlier_looks, count)
    picture = Photo(pixels, pixels.shape[1], pixels.shape[0])
    enlarged = _enlargement(to_frame, (picture.width, picture.height))
    reading = yield from read(picture, expect=count if earlier_looks else None, enlarged=enlarged)

    cards = [seen for seen in reading.cards if not seen.card.is_joker]
    outlines = [_outline(seen).through(to_frame) for seen in cards]
    view = _view(memory, [outline for outline, seen in zip(outlines, cards, strict=True) if seen.sure], size, count)
    mirrored = reading.mirrored != bool(memory.view and memory.view.mirrored)
    view = view and replace(view, mirrored=mirrored)
    glimpses = _glimpses(cards, outlines, _to_table(view) if view else plane.to_table(size, 0, 0), mirrored)
    bare = bare_places(frame, glimpses, steadied(memory.places, glimpses))
    return Look(Sight(seconds, glimpses, bare, unrest), replace(memory, view=view), size, picture, reading)


def area(memory: Tracking) -> Area:
    """The part of the frame in which movement matters. Players may fidget outside it."""
    if (view := memory.view) is None:
        return WHOLE_FRAME
    left, top, right, bottom = _surroundings(view, _MARGIN)
    corners = np.array([(left, top), (right, top), (left, bottom), (right, bottom)])
    shares = (project(corners, plane.inverse(_to_table(view))) / view.size).clip(0, 1).round(3)
    return (*shares.min(axis=0).tolist(), *shares.max(axis=0).tolist())


def _picture(frame: Pixels, memory: Tracking, earlier_looks: int, count: int) -> tuple[Pixels, Matrix]:
    """What to read, and the homography from it to the frame."""
    view = memory.view
    if view is None and earlier_looks % 2 == 0:
        return frame, np.eye(3)
    view = view or View((frame.shape[1], frame.shape[0]), _LEANING, 0, (-0.9, -3.2, 0.9, -1.4), 0.5)
    searching = earlier_looks % 2 == 1 and len(memory.places) < count and memory.view is not None
    zoom = _ZOOMS[earlier_looks % len(_ZOOMS)]
    left, top, right, bottom = _surroundings(view, _WIDE_MARGIN if searching else _MARGIN / zoom**3)
    pixel = max(right - left, bottom - top) / (min(_LONG_SIDE, _MOST_ENLARGED * max(frame.shape)) * zoom)
    to_frame = plane.inverse(_to_table(view)) @ np.array([[pixel, 0, left], [0, pixel, top], [0, 0, 1]])
    size = (max(32, round((right - left) / pixel)), max(32, round((bottom - top) / pixel)))
    if view.mirrored:
        to_frame = to_frame @ np.array([[-1, 0, size[0] - 1], [0, 1, 0], [0, 0, 1]])
    warp = crisply_warped if _enlargement(to_frame, size) >= _FAR else imaging().warp_perspective
    return warp(frame, to_frame, size), to_frame


def _enlargement(to_frame: Matrix, size: Size) -> float:
    """How many of the picture's pixels one of the frame's has become, at its middle."""
    middle, right, below = project(np.array([(0, 0), (1, 0), (0, 1)]) + np.divide(size, 2), to_frame)
    return float(abs(np.linalg.det([right - middle, below - middle])) ** -0.5)


def _surroundings(view: View, margin: float) -> tuple[float, float, float, float]:
    """The cards' box and so many diagonals around it, as far as the camera sees."""
    width, height = view.size
    seen = project(np.array([(0, 0), (width, 0), (0, height), (width, height)]), _to_table(view))
    start = np.maximum(np.array(view.box[:2]) - margin * view.diagonal, seen.min(axis=0))
    end = np.minimum(np.array(view.box[2:]) + margin * view.diagonal, seen.max(axis=0))
    return (*start.tolist(), *np.maximum(end, start + view.diagonal).tolist())


def _to_table(view: View) -> Matrix:
    return plane.to_table(view.size, view.tilt, view.roll)


def _outline(seen: SeenCard) -> Outline:
    angle = math.radians(seen.angle)
    return Outline(np.array(seen.at, np.float64), seen.size * np.array([-math.sin(angle), math.cos(angle)]))


def _view(memory: Tracking, sure: Sequence[Outline], size: tuple[int, int], count: int) -> View | None:
    """Learn the view afresh from each full table, so that a knock needs no noticing. Forget it if no card is there."""
    if not sure and not any(place.known for place in memory.places if place.seen_at == _latest(memory)):
        return None
    if memory.view and len(sure) < count - 1 and memory.settled and _still_fits(memory.view, sure):
        return memory.view
    if (angles := plane.learn(sure, size)) is None:
        return memory.view
    to_table = plane.to_table(size, *angles)
    outlines = [outline.through(to_table) for outline in sure]
    diagonal = _diagonal(outlines)
    corners = np.concatenate([outline.corners for outline in outlines])
    # Room for the cards that are not there yet.
    room = diagonal * min(1.5, 0.5 * max(0, count - len(sure)))
    box = np.concatenate([corners.min(axis=0) - room, corners.max(axis=0) + room])
    return View(size, *angles, tuple(box.round(3).tolist()), round(diagonal, 4))


def _latest(memory: Tracking) -> float:
    return max((place.seen_at for place in memory.places), default=0)


def _still_fits(view: View, outlines: Sequence[Outline]) -> bool:
    """Whether these cards lie where the view expects cards."""
    left, top, right, bottom = _surroundings(view, _MARGIN / 2)
    corners = [corner for outline in outlines for corner in project(outline.corners, _to_table(view))]
    return all(left <= x <= right and top <= y <= bottom for x, y in corners)


def _diagonal(outlines: Sequence[Outline]) -> float:
    spans = [np.hypot(*(each.corners - each.corners[0]).T).max() for each in outlines if len(each.corners) > 1]
    return float(np.median(spans or [_DIAGONAL_IN_INDICES * np.hypot(*each.step) for each in outlines]))


def _glimpses(cards: list[SeenCard], outlines: list[Outline], to_table: Matrix, mirrored: bool) -> tuple[Glimpse, ...]:
    if not cards:
        return ()
    to_frame = plane.inverse(to_table)
    outlines = [outline.through(to_table) for outline in outlines]
    diagonal = _diagonal(outlines)
    # A lone index is at the top left, unless the pack has one in every corner.
    inwards = 0 if any(len(seen.at) > 2 for seen in cards) else -1 if mirrored else 1
    circle = _HALF_WIDTH * diagonal * np.array([(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)])
    glimpses = []
    for seen, outline in zip(cards, outlines, strict=True):
        middle, *around = project(_middle(outline, diagonal, inwards) + circle, to_frame)
        (x, y), (across, down) = middle.round().tolist(), np.maximum(np.ptp(around, axis=0) / 2, 1).tolist()
        glimpses.append(
            Glimpse(seen.card, (x, y), (across, down), seen.confidence, seen.sure, len(seen.at), seen.alternatives)
        )
    return tuple(glimpses)


def _middle(outline: Outline, diagonal: float, inwards: int) -> Points:
    """The middle of a card on the table, from however many of its corners were seen."""
    down = outline.step / max(float(np.hypot(*outline.step)), 1e-9)
    axes = np.array([(down[1], -down[0]), down])
    offsets = (outline.corners - outline.corners[0]) @ axes.T
    farthest = offsets[np.abs(offsets).argmax(axis=0), (0, 1)]
    guess = diagonal * np.array([inwards * _INDEX_INSET, _HALF_LENGTH])
    return np.asarray(outline.corners[0] + np.where(np.abs(farthest) > 0.3 * diagonal, farthest / 2, guess) @ axes)
