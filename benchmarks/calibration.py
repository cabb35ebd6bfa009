"""Whether confidence means what it says: `python -m benchmarks.calibration DIR`.

Good photos give too few wrong cards to tell, so those under DIR are spoilt until many cards are barely legible.
"""

import sys
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import cv2

from threesomes.vision.conditions import CONDITIONS
from threesomes.vision.config import load_config
from threesomes.vision.evaluation import labelled_photos
from threesomes.vision.photo import Photo, Pixels, as_pixels, decode, shrink
from threesomes.vision.recogniser import Recogniser


def spoilt(pixels: Pixels) -> list[Pixels]:
    small = shrink(pixels, 640)
    return [
        CONDITIONS["chat"](shrink(small, 400)),
        CONDITIONS["chat"](shrink(small, 300)),
        CONDITIONS["dim"](shrink(small, 400)),
        as_pixels(cv2.GaussianBlur(small, (0, 0), 2.2)),
        as_pixels(cv2.blur(small, (9, 1))),
    ]


def main(folder: Path) -> None:
    recogniser, labelled = Recogniser(), 0
    answers: list[tuple[float, bool, bool]] = []
    for photo in labelled_photos(folder):
        for pixels in spoilt(decode(photo.path.read_bytes()).pixels):
            labelled += len(photo.cards)
            cards = recogniser.read(Photo(pixels, *pixels.shape[1::-1])).cards
            answers += [(seen.confidence, seen.sure, seen.card in photo.cards) for seen in cards]
    print(f"{labelled:,} cards, {sum(right for _, _, right in answers) / labelled:.1%} found")
    for low, high in pairwise((0, 0.7, 0.9, load_config().sure, 1)):
        if band := [(confidence, right) for confidence, _, right in answers if low < min(confidence, 1) <= high]:
            said, right = map(fmean, zip(*band, strict=True))
            print(f"confidence {low:.2f} to {high:.2f}: {len(band):5,} cards, said {said:.1%}, right {right:.1%}")
    sure = [right for _, is_sure, right in answers if is_sure]
    print(f"sure: {len(sure):,} cards, {sure.count(False)} wrong")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
