"""How well Threed's grid is read: `python -m benchmarks.artgrid [--sets N] [--seed N]`.

Each set is learnt from rendered photos, or printed, and then read from other rendered photos, one from each side of
the table. It needs Debian's mate-backgrounds, gnome-cards-data and librsvg2-bin.
"""

import argparse
import shutil
import statistics
import sys
import time
from collections import Counter
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks import artphotos, artpictures
from threesomes.rules.threed.art import PICTURES, PLACES, Grid
from threesomes.training.sources import DECKS
from threesomes.vision.photo import PhotoError, decode
from threesomes.vision.threed import faces, learning
from threesomes.vision.threed.artset import ArtSet
from threesomes.vision.threed.images import Image
from threesomes.vision.threed.reading import read_grid

_LEARNT = {"nature": artpictures.nature, "courts": artpictures.courts, "mixed": artpictures.mixed}
_OTHERS = {"printed": artpictures.nature, "skies": artpictures.skies}
_TRIES = 5


@dataclass
class _Tally:
    counts: Counter[str] = field(default_factory=Counter)
    seconds: list[float] = field(default_factory=list)
    decodes: list[float] = field(default_factory=list)

    def __add__(self, other: "_Tally") -> "_Tally":
        return _Tally(self.counts + other.counts, self.seconds + other.seconds, self.decodes + other.decodes)

    def read(self, jpeg: bytes, art: ArtSet, grid: Grid) -> None:
        """A refused photo counts as 16 wrong places."""
        start = time.process_time()
        photo = decode(jpeg)
        self.decodes.append(time.process_time() - start)
        try:
            pairs = list(zip(read_grid(photo, art).places, grid.cards, strict=True))
        except PhotoError:
            pairs = []
        self.seconds.append(time.process_time() - start)
        right = sum(seen.card == card for seen, card in pairs)
        self.counts.update(
            right=right,
            exact=right == len(PLACES),
            refused=not pairs,
            unsure=sum(not seen.sure for seen, _ in pairs),
            misled=sum(seen.sure and seen.card != card for seen, card in pairs),
        )

    def line(self, name: str) -> str:
        photos, count = len(self.seconds), self.counts
        places, median = photos * len(PLACES), statistics.median(self.seconds)
        return (
            f"{name:10} right {count['right']}/{places} ({count['right'] / places:.2%}), "
            f"unsure {count['unsure'] / places:.1%}, sure and wrong {count['misled']}, "
            f"exact photos {count['exact']}/{photos}, refused {count['refused']}, "
            f"learning retakes {count['retakes']}/{count['lessons']}, "
            f"CPU median {median:.2f} s ({median / statistics.median(self.decodes):.0f} decodes), "
            f"slowest {max(self.seconds):.2f} s"
        )


def _learnt(cards: list[Image], rng: Generator, tally: _Tally) -> ArtSet:
    """Three or nine pictures a photo. As a player would, take a photo again if it gives the wrong number."""
    at_once, pictures = int(rng.choice((3, 3, 9))), []
    for first in range(0, len(cards), at_once):
        for _ in range(_TRIES):
            tally.counts["lessons"] += 1
            try:
                found = learning.learn(decode(artphotos.pictures_photo(cards[first : first + at_once], rng)).pixels)
            except PhotoError:
                found = []
            if len(found) == at_once:
                pictures += found
                break
            tally.counts["retakes"] += 1
        else:
            sys.exit(f"A set could not be learnt in {_TRIES} tries.")
    return ArtSet(pictures)


def _measure(kind: str, sets: int, seed: int) -> _Tally:
    tally = _Tally()
    for number in range(sets):
        rng = np.random.default_rng([seed, number, *kind.encode()])
        pictures = (_LEARNT | _OTHERS)[kind](rng)
        if kind == "printed":
            cards = [faces.as_printed(picture, letter) for letter, picture in zip(PICTURES, pictures, strict=True)]
            art = ArtSet.printed(pictures)
        else:
            cards = artpictures.as_cards(pictures, border=rng.random() < 0.5, square=rng.random() < 0.25)
            art = _learnt(cards, rng, tally)
        for side in range(4):
            grid = artphotos.random_grid(rng, hole=rng.random() < 0.8)
            table = artphotos.Table(cards, seed=int(rng.integers(2**31)), side=side, room=0)
            tally.read(table.jpeg(table.lay(grid)), art, grid)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", type=int, default=10, help="of each learnt kind; the other kinds get half as many")
    parser.add_argument("--seed", type=int, default=2026)
    arguments = parser.parse_args()
    if not (artpictures.NATURE.is_dir() and DECKS.is_dir() and shutil.which("rsvg-convert")):
        sys.exit("First: apt-get install mate-backgrounds gnome-cards-data librsvg2-bin")
    cv2.setNumThreads(1)
    total = _Tally()
    for kind in _LEARNT:
        tally = _measure(kind, arguments.sets, arguments.seed)
        total += tally
        print(tally.line(kind), flush=True)
    print(total.line("all three"), flush=True)
    for kind in _OTHERS:
        print(_measure(kind, max(1, arguments.sets // 2), arguments.seed).line(kind), flush=True)


if __name__ == "__main__":
    main()
