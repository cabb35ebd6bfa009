"""The phone's NumPy and the server's OpenCV must make the same pixels, and a reading must travel whole."""

import json

import cv2
import numpy as np
import pytest

from tests.scenes import photo_of
from threesomes.vision import crops, finding
from threesomes.vision.imaging import with_numpy, with_opencv
from threesomes.vision.photo import decode
from threesomes.vision.reading import Reading
from threesomes.vision.recogniser import Recogniser


def turned(rng, height, width):
    """Any turn and zoom, about a point that may lie outside the picture."""
    angle, zoom = rng.uniform(0, 6.3), rng.uniform(0.5, 1.7)
    cos, sin = zoom * np.cos(angle), zoom * np.sin(angle)
    return np.array([[cos, -sin, rng.uniform(-30, width + 30)], [sin, cos, rng.uniform(-30, height + 30)]])


ARGUMENTS = {
    "halved": lambda rng, height, width: (),
    "scaled": lambda rng, height, width: (rng.uniform(0.55, 2.5),),
    "shrunk": lambda rng, height, width: ((int(rng.integers(1, width + 1)), int(rng.integers(1, height + 1))),),
    "warp_affine": lambda rng, height, width: (turned(rng, height, width), (40, 56)),
    "warps_affine": lambda rng, height, width: (np.stack([turned(rng, height, width) for _ in range(3)]), (40, 56)),
    "warp_perspective": lambda rng, height, width: (
        np.vstack([turned(rng, height, width), [*rng.uniform(-0.004, 0.004, 2), 1]]),
        (70, 50),
    ),
    "brightened": lambda rng, height, width: (rng.uniform(0.5, 4, 3),),
    "padded": lambda rng, height, width: tuple(int(side) for side in rng.integers(0, 16, 2)),
    "flipped": lambda rng, height, width: (),
}


@pytest.mark.parametrize("operation", ARGUMENTS)
def test_both_give_the_same_pixels(operation):
    rng = np.random.default_rng(0)
    for height, width in [(1, 9), (7, 1), (301, 9), *rng.integers(2, 120, (40, 2))]:
        pixels = cv2.blur(rng.integers(0, 256, (height, width, 3), np.uint8), (3, 3))
        arguments = ARGUMENTS[operation](rng, height, width)
        ours, theirs = (getattr(way, operation)(pixels, *arguments) for way in (with_numpy, with_opencv))
        assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)
        # Some versions of OpenCV place a warp's samples only to a 32nd of a pixel.
        assert np.abs(ours.astype(int) - theirs).max() <= (6 if "warp" in operation else 2)


def test_both_read_the_same_cards(monkeypatch):
    photo, recogniser = decode(photo_of("3H 4D 5C 5S 6H 8H 9H")), Recogniser()
    on_a_server = recogniser.read(photo)
    for module in (crops, finding):
        monkeypatch.setattr(module, "imaging", lambda: with_numpy)
    assert [seen.card for seen in recogniser.read(photo).cards] == [seen.card for seen in on_a_server.cards]
    assert len(on_a_server.cards) == 7


def test_a_reading_goes_to_json_and_back_whole():
    reading = Recogniser().read(decode(photo_of("3H 4D 5C")), expect=7)
    assert len(reading.cards) == 3
    assert Reading.from_json(json.loads(json.dumps(reading.to_json()))) == reading
