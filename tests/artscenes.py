"""Rendered photos of the built-in art set, which need nothing installed."""

from dataclasses import replace
from functools import cache

import numpy as np

from benchmarks import artphotos
from threesomes.rules.threed.art import HOLE_CODE, PICTURES, PLACES, Grid
from threesomes.vision.recogniser import Recogniser
from threesomes.vision.threed.drawing import faces, gallery


@cache
def bare_pictures():
    return [gallery.picture(number, 360) for number in range(len(PICTURES))]


@cache
def printed_pictures():
    return [faces.as_printed(picture, letter) for letter, picture in zip(PICTURES, bare_pictures(), strict=True)]


def table_photo(grid, laid=(), top=None, won=None, *, seed=0, side=0, hidden=(), pictures=None):
    """A JPEG of a table from one of four sides, with the places `hidden` covered.

    The grid may be written "A1 B2 C3 D1 / E1 . F2 G3 / …". `won` has the art cards won on each side.
    """
    grid = Grid.parse(str(grid).replace(".", HOLE_CODE))
    table = artphotos.Table(pictures or printed_pictures(), seed=seed, side=side, long_side=1400, room=1.3 * bool(won))
    cards = table.lay(grid, laid, top, won)
    for place in (PLACES[number] for number in hidden):
        cards.append(replace(table.in_grid(grid[place], place), face=np.full((70, 52, 3), (120, 150, 215), np.uint8)))
    return table.jpeg(cards)


def run(steps):
    """The result of a reading's steps."""
    return _networks().run(steps)


@cache
def _networks():
    return Recogniser().networks


@cache
def pictures_photo(numbers, seed=0):
    """A JPEG of these finished pictures, 0 to 8, without the marks of a printed set."""
    pictures = [bare_pictures()[number] for number in numbers]
    return artphotos.pictures_photo(pictures, np.random.default_rng(seed), long_side=1200)


def photo_of(state, *, seed=0, side=0):
    """A JPEG of a game as it stands. While a slide is due, the trick still lies there as it was won."""
    grid, laid = state.grid, state.table
    if grid.hole and not state.threed:
        grid, laid = grid.put(grid.hole, state.trick.taken), (*laid, *state.trick.cards)
    return table_photo(grid, laid, state.pile_top, seed=seed, side=side)
