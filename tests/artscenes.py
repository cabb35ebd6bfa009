"""Rendered photos of the built-in art set, which need nothing installed."""

from functools import cache

import numpy as np

from benchmarks import artphotos
from threesomes.rules.threed.art import HOLE_CODE, PICTURES, Grid
from threesomes.vision.threed import faces
from threesomes.webapp.games.threed.artsets import gallery


@cache
def bare_pictures():
    return [gallery.picture(number, 360) for number in range(len(PICTURES))]


@cache
def printed_pictures():
    return [faces.as_printed(picture, letter) for letter, picture in zip(PICTURES, bare_pictures(), strict=True)]


def grid_photo(grid, *, seed=0, side=0, hidden=(), pictures=None):
    """A JPEG of a grid such as "A1 B2 C3 D1 / E1 . F2 G3 / …", from one of four sides, with some places covered."""
    grid = Grid.parse(str(grid).replace(".", HOLE_CODE))
    rng = np.random.default_rng(seed)
    return artphotos.grid_photo(pictures or printed_pictures(), grid, rng, side=side, hidden=hidden, long_side=1200)


@cache
def pictures_photo(numbers, seed=0):
    """A JPEG of these finished pictures, 0 to 8, without the marks of a printed set."""
    pictures = [bare_pictures()[number] for number in numbers]
    return artphotos.pictures_photo(pictures, np.random.default_rng(seed), long_side=1200)
