"""Watch small, compressed films: `python -m benchmarks.small_films`. It needs ffmpeg.

Each film is a plain game with its own made-up pack, which the networks were not trained on. It is drawn so that the
cards are of the given width, and goes through x264. A moving phone drifts and trembles, as one held in a hand does.
"""

import argparse
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from benchmarks.film_camera import Camera
from benchmarks.film_script import RATE, Script
from benchmarks.watching import TURNS_A_FILM, play
from threesomes.training.chance import Chance
from threesomes.training.layouts import turned
from threesomes.vision.photo import Pixels, as_pixels
from threesomes.vision.recogniser import Recogniser

LEAST_WITHOUT_A_TAP = 0.9
USUAL_WIDTH = 34
KINDS = [(34, False, 23), (34, True, 23), (34, False, 30), (34, True, 30), (26, False, 23)]
"""The width of a card in pixels, whether the phone moves, and x264's CRF."""

_LENS_HEIGHT = 40
_FINER = 3
_NOISE = 2
_SWAY_SECONDS = (1.7, 2.3, 2.9)
_DRIFT, _TREMBLE, _ROLL = 0.25, 0.012, 0.015
"""Of a moving phone: the first two in widths of a card, and the last in radians."""


def frames(script: Script, seed: int, card_width: int, moving: bool) -> Iterator[Pixels]:
    """Each pixel is the mean of several that are drawn, as a sensor's is."""
    width = 32 * round(card_width / Camera(seed, _LENS_HEIGHT, 320).card_width() * 10)
    camera, chance = Camera(seed, _LENS_HEIGHT, _FINER * width), Chance(seed)
    # The frame is a whole number of x264's blocks, and the cards are then scaled to their exact width.
    fine_card = _FINER * card_width
    zoom = np.diag([*[fine_card / camera.card_width()] * 2, 1])
    cv2.setRNGSeed(seed)
    last = None
    for number, moment in enumerate(script.moments):
        if moving or moment is not last:
            fine, last = camera.frame(moment), moment
            sway = np.sin(number / RATE / np.array(_SWAY_SECONDS)) * moving
            shift = fine_card * (_DRIFT * sway[:2] + moving * chance.rng.normal(0, _TREMBLE, 2))
            middle = np.divide(fine.shape[1::-1], 2)
            matrix = turned(_ROLL * sway[2], *np.add(middle, shift)) @ zoom @ turned(0, *-middle)
            moved = cv2.warpAffine(fine, matrix[:2], fine.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
            frame = cv2.resize(moved, None, fx=1 / _FINER, fy=1 / _FINER, interpolation=cv2.INTER_AREA)
        noise = cv2.randn(np.empty(frame.shape, np.int16), np.zeros(3), np.full(3, float(_NOISE)))
        yield as_pixels(cv2.add(frame, noise, dtype=cv2.CV_8U))


def compressed(film: Iterator[Pixels], crf: int) -> Iterator[Pixels]:
    first = next(film)
    with tempfile.TemporaryDirectory() as folder:
        path, size = Path(folder, "film.mp4"), "{1}x{0}".format(*first.shape)
        source = ["-f", "rawvideo", "-pix_fmt", "bgr24", "-s", size, "-r", str(RATE), "-i", "-"]
        codec = ["-c:v", "libx264", "-preset", "veryfast", "-crf", str(crf), "-pix_fmt", "yuv420p"]
        with subprocess.Popen(["ffmpeg", "-loglevel", "error", *source, *codec, path], stdin=subprocess.PIPE) as ffmpeg:
            assert ffmpeg.stdin
            ffmpeg.stdin.write(first.tobytes())
            ffmpeg.stdin.writelines(frame.tobytes() for frame in film)
        player = cv2.VideoCapture(str(path))
        while (frame := player.read()[1]) is not None:
            yield as_pixels(frame)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--films", type=int, default=25, help=f"of {TURNS_A_FILM} turns each")
    parser.add_argument("--seed", type=int, default=5000, help="of the first film")
    given = parser.parse_args()
    cv2.setNumThreads(1)
    recogniser, by_kind = Recogniser(), {kind: Counter[str]() for kind in KINDS}
    for seed in range(given.seed, given.seed + given.films):
        kind, script = KINDS[seed % len(KINDS)], Script(seed, TURNS_A_FILM, gentle=True)
        film = compressed(frames(script, seed, *kind[:2]), kind[2])
        counts, _ = play(script, ((frame, frame.copy) for frame in film), recogniser, answers=True)
        by_kind[kind].update(counts)
        print(f"film {seed}, {kind}: {dict(+counts)}", file=sys.stderr)
    for (width, moving, crf), counts in by_kind.items():
        outcome = f"{counts['with no tap']} of {counts['turns']} turns with no tap, {counts['with a tap']} with one"
        print(f"{width} px, {'moving' if moving else 'still'}, CRF {crf}: {outcome}, {counts['wrong']} wrong")
    usual = [counts for kind, counts in by_kind.items() if kind[0] == USUAL_WIDTH]
    is_slow = any(counts["with no tap"] < LEAST_WITHOUT_A_TAP * counts["turns"] for counts in usual)
    if is_slow or any(counts["wrong"] for counts in by_kind.values()):
        sys.exit("That falls short.")


if __name__ == "__main__":
    main()
