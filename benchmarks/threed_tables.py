"""How well a whole Threed table is read, from each of its four sides.

Half of the sets are the built-in one, as a home printer dulls it. The others are first learnt from rendered photos.
It needs Debian's mate-backgrounds, gnome-cards-data and librsvg2-bin.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

import click
import cv2
import numpy as np
from numpy.random import Generator

from benchmarks import artphotos, artpictures, releases
from benchmarks.arttables import random_scene
from threesomes.rules.threed.art import PICTURES
from threesomes.vision.photo import PhotoError, decode
from threesomes.vision.recogniser import Recogniser
from threesomes.vision.threed.artset import ArtSet
from threesomes.vision.threed.drawing.faces import as_printed
from threesomes.vision.threed.images import Image
from threesomes.vision.threed.learning import learn
from threesomes.vision.threed.reading import read_table

LEAST_EXACT = 0.97
_LEARNT = (artpictures.nature, artpictures.courts, artpictures.mixed)
_TRIES = 5
_TIMED = 12
_EARLIER_READER = """
import json, sys, time, cv2
from pathlib import Path
from threesomes.vision.artgrid import reading
from threesomes.vision.artgrid.artset import ArtSet
from threesomes.vision.photo import decode
from threesomes.webapp.views.threed.artsets import gallery
cv2.setNumThreads(1)
art, seconds = ArtSet.printed([gallery.picture(number, 600) for number in range(9)]), []
for path in sorted(Path(sys.argv[1]).iterdir()):
    start = time.process_time()
    reading.read_grid(decode(path.read_bytes()), art)
    seconds.append(time.process_time() - start)
print(json.dumps(seconds))
"""


def learnt(cards: list[Image], rng: Generator, counts: Counter[str]) -> ArtSet:
    """Three pictures a photo. As a player would, take a photo again if it gives another number."""
    pictures: list[Image] = []
    for first in range(0, len(cards), 3):
        for _ in range(_TRIES):
            counts["photos to learn from"] += 1
            try:
                found = learn(decode(artphotos.pictures_photo(cards[first : first + 3], rng)).pixels)
            except PhotoError:
                found = []
            if len(found) == 3:
                pictures += found
                break
            counts["taken again"] += 1
        else:
            sys.exit(f"A set could not be learnt in {_TRIES} tries.")
    return ArtSet.learnt(pictures)


def a_set(number: int, rng: Generator, counts: Counter[str]) -> tuple[list[Image], ArtSet]:
    """The cards on the table, and what the reader knows of them."""
    if number % 2 == 0:
        return list(map(as_printed, artpictures.built_in(rng), PICTURES)), ArtSet.built_in()
    pictures = _LEARNT[number // 2 % len(_LEARNT)](rng)
    cards = artpictures.as_cards(pictures, border=rng.random() < 0.5, square=rng.random() < 0.25)
    return cards, learnt(cards, rng, counts)


@click.command(help=__doc__)
@click.option("--sets", type=click.IntRange(min=1), default=50, show_default=True, help="Each gives four tables.")
@click.option("--seed", type=int, default=2027, show_default=True)
@click.option("--misses", type=click.Path(file_okay=False, path_type=Path), help="Keep the inexact photos here.")
@click.option("--beside/--alone", default=True, help="Time the grid reader of release 1.1 on the same photos.")
def main(sets: int, seed: int, misses: Path | None, beside: bool) -> None:
    cv2.setNumThreads(1)
    networks, counts, timed = Recogniser().networks, Counter[str](), dict[bytes, float]()
    for number in range(sets):
        rng = np.random.default_rng([seed, number])
        cards, art = a_set(number, rng, counts)
        for side in range(4):
            scene, start = random_scene(cards, rng, side, ink=rng.uniform(0.7, 1)), time.process_time()
            try:
                marks = scene.marks(networks.run(read_table(decode(scene.jpeg).pixels, art)))
            except PhotoError:
                marks = Counter(refused=1)
            if number % 2 == 0 and len(timed) < _TIMED:
                timed[scene.jpeg] = time.process_time() - start
            counts.update(marks + Counter(tables=1))
            if misses and not marks["exact"]:
                misses.mkdir(exist_ok=True)
                (misses / f"{number}-{side}.jpg").write_bytes(scene.jpeg)
    print(", ".join(f"{name}: {counts[name]}" for name in dict.fromkeys(["tables", "exact", "misleading", *counts])))
    print(f"A read takes {1000 * median(timed.values()):.0f} ms of CPU.")
    if beside:
        earlier = median(earlier_seconds(list(timed)))
        print(
            f"In 1.1 the grid alone takes {1000 * earlier:.0f} ms: a ratio of {median(timed.values()) / earlier:.2f}."
        )
    if counts["misleading"] or counts["exact"] < LEAST_EXACT * counts["tables"]:
        sys.exit("That falls short.")


def earlier_seconds(photos: list[bytes]) -> list[float]:
    with tempfile.TemporaryDirectory() as folder, releases.checked_out() as release:
        for number, photo in enumerate(photos):
            Path(folder, f"{number:02}.jpg").write_bytes(photo)
        command = [*releases.python(release), _EARLIER_READER, folder]
        return list(json.loads(subprocess.check_output(command)))


if __name__ == "__main__":
    main()
