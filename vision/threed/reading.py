"""One photo of the grid to its 16 places.

Features find the cards that have any; those give the rows and columns; then every card is tried in every place.
"""

from dataclasses import dataclass
from typing import Final

import numpy as np

from threesomes.rules.threed.art import ART_CARDS, PLACES, ArtCard, Grid
from threesomes.vision.photo import Photo, PhotoError, encode_jpeg, shrink
from threesomes.vision.threed.artset import ArtSet
from threesomes.vision.threed.cells import Cells
from threesomes.vision.threed.images import Array, Image, grown, straightened, too_dark
from threesomes.vision.threed.lattice import LEAST_CARDS, Cell, lattices
from threesomes.vision.threed.sightings import sight

_PHOTO_SIDE: Final = 2000
_CROP_HEIGHT: Final = 112

_SURE: Final = 2.0
"""The least evidence for a sure card."""
_LEAD: Final = 3.0
"""And its least lead over any other card that could be there."""
_CLEAR: Final = 4.0
"""No card counts for more when one position of the grid is weighed against another."""
_NOT_TABLE: Final = -6.0
"""The evidence for a hole in a place that does not look like the table."""
_LEAST_KNOWN: Final = 10
_RIM: Final = 0.2
"""The share of a photo that a closer look leaves out, on each side."""

_STEPS: Final = ((1, 0), (-1, 0), (0, 1), (0, -1))
_CHOICES: Final = (*ART_CARDS, None)
_HOLE: Final = len(ART_CARDS)


@dataclass(frozen=True)
class SeenPlace:
    card: ArtCard | None
    """None is the hole."""
    sure: bool
    """False means "ask the user"."""
    alternatives: tuple[ArtCard | None, ...]
    """Up to three, the likeliest first."""
    crop: bytes
    """A small upright JPEG of what the photo shows there."""
    at: tuple[float, float] = (0, 0)
    """Its middle, as shares of the photo's width and height."""
    corners: tuple[tuple[float, float], ...] = ()


@dataclass(frozen=True)
class GridReading:
    """The 16 places, row by row with the art upright. No card is there twice, and there is at most one hole."""

    places: tuple[SeenPlace, ...]

    @property
    def grid(self) -> Grid:
        return Grid(tuple(place.card for place in self.places))


class _Layout:
    """One position of the grid in the photo, and the evidence for each card in each of its places."""

    def __init__(self, cells: Cells, window: list[Cell]) -> None:
        self.cells, self.window = cells, window
        self.evidence = np.stack([cells[cell].evidence for cell in window])
        self.known = int((self.evidence.max(axis=1) > 0).sum())
        self.score = float(np.clip(self.evidence.max(axis=1), 0, _CLEAR).sum())
        self.in_view = all(map(cells.in_view, window))

    def with_hole(self) -> Array:
        """The evidence, with a last column for the hole."""
        # A plain card that is the colour of the table cannot be told from the hole, so the two must come out level.
        plain = np.array([self.cells[cell].plainness for cell in self.window])
        hole = np.where(self.cells.like_table(self.window), _CLEAR * plain, _NOT_TABLE)
        return np.column_stack([self.evidence, hole])


def read_grid(photo: Photo, art: ArtSet) -> GridReading:
    """Raises PhotoError, with what to do, if the photo shows no whole grid of this set."""
    whole = shrink(photo.pixels, _PHOTO_SIDE)
    layouts = _layouts(whole, art)
    if (refusal := _refusal(whole, layouts)) is None:
        return _reading(whole, art, layouts)
    # From far away the cards are too small to show their features, so look closer at the middle.
    top, left = (int(side * _RIM) for side in photo.pixels.shape[:2])
    middle = shrink(photo.pixels[top:-top, left:-left], _PHOTO_SIDE)
    layouts = _layouts(middle, art)
    if _refusal(middle, layouts):
        raise PhotoError(f"{refusal}, or enter the grid by hand.")
    return _reading(middle, art, layouts, _RIM)


def _reading(pixels: Image, art: ArtSet, layouts: list[_Layout], rim: float = 0) -> GridReading:
    best, *rivals = layouts
    evidence = best.with_hole()
    chosen = _assigned(evidence)
    sure = _sure(evidence, chosen)
    for rival in rivals:
        sure &= _assigned(rival.with_hole()) == chosen

    places = []
    width = round(_CROP_HEIGHT * art.size[0] / art.size[1])
    for number, cell in enumerate(best.window):
        others = [at for at in np.argsort(-evidence[number]) if at != chosen[number] and at not in chosen[sure]]
        crop = straightened(pixels, grown(best.cells[cell].corners, 0.04, 0.04), width, _CROP_HEIGHT)
        alternatives = tuple(_CHOICES[at] for at in others[:3])
        x, y = (rim + (1 - 2 * rim) * best.cells[cell].corners.mean(axis=0) / pixels.shape[1::-1]).tolist()
        shares = rim + (1 - 2 * rim) * best.cells[cell].corners / pixels.shape[1::-1]
        corners, card = tuple(map(tuple, shares.tolist())), _CHOICES[chosen[number]]
        places.append(SeenPlace(card, bool(sure[number]), alternatives, encode_jpeg(crop, 75), (x, y), corners))
    return GridReading(tuple(places))


def _layouts(pixels: Image, art: ArtSet) -> list[_Layout]:
    """The best position of the grid, then any that is within about one card of it."""
    layouts = []
    for lattice in lattices(sight(pixels, art)):
        cells, windows = Cells(pixels, art, lattice), lattice.windows()
        found = [_Layout(cells, window) for window in windows]
        best = max(found, key=lambda layout: layout.score)
        if best.known < len(PLACES) - 1:
            # Won cards in line with the grid may have outnumbered a row of plain ones.
            beside = [[(x + right, y + down) for x, y in best.window] for right, down in _STEPS]
            found += [_Layout(cells, window) for window in beside if window not in windows]
        layouts += found
    layouts.sort(key=lambda layout: -layout.score)
    return [layout for layout in layouts if layout.score > layouts[0].score - 1.2 * _CLEAR]


def _assigned(evidence: Array) -> Array:
    """A different choice for each place, settling the clearest first."""
    left, chosen = np.maximum(evidence, -1e6), np.empty(len(PLACES), int)
    for _ in PLACES:
        place, choice = np.unravel_index(left.argmax(), left.shape)
        chosen[place] = choice
        left[place] = left[:, choice] = -np.inf
    return chosen


def _sure(evidence: Array, chosen: Array) -> Array:
    places = np.arange(len(PLACES))
    own = evidence[places, chosen]
    rivals = evidence.copy()
    rivals[places, chosen] = -np.inf
    # A card that is plainly somewhere else is no rival here.
    for place in places[own > _SURE]:
        rivals[rivals[:, chosen[place]] < own[place] - _LEAD, chosen[place]] = -np.inf
    cards = (own > _SURE) & (own - rivals.max(axis=1) > _LEAD) & (chosen != _HOLE)
    # A hole is known only by what it lacks, so every other place must show a card.
    hole = (chosen == _HOLE) & (own >= 0) & (rivals.max(axis=1) < 0) & (own[chosen != _HOLE] > 0).all()
    return np.asarray(cards | hole)


def _refusal(pixels: Image, layouts: list[_Layout]) -> str | None:
    """Why there is no reading, and what to do."""
    known = layouts[0].known if layouts else 0
    if known >= _LEAST_KNOWN:
        if all(layout.in_view for layout in layouts):
            return None
        return "Part of the grid is outside the photo. Take it again with all four rows and columns in view"
    if too_dark(pixels):
        return "The photo is too dark to read. Add light and take it again"
    if known < LEAST_CARDS:
        return (
            "No grid of this set's cards was found in the photo. "
            "Check that the right set is chosen, fill the photo with the grid and hold still"
        )
    return (
        f"Only {known} of the grid's cards could be made out. "
        "Take the whole grid from above, with its rows straight and no glare"
    )
