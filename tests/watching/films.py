"""Rendered frames and films for the tests, and what a browser said while it watched one."""

from dataclasses import replace
from functools import cache
from itertools import groupby

from benchmarks.film_camera import Camera
from benchmarks.film_script import RATE, SLOTS, Lying, Moment, Script
from threesomes.rules.parsing import parse_card
from threesomes.rules.threesomes.scoring import find_threesomes
from threesomes.vision.photo import encode_jpeg

LISTEN = """{
    window.spoken = [];
    speechSynthesis.speak = (utterance) => {
        if (utterance.text) spoken.push(utterance.text);
        utterance.dispatchEvent(new Event("start"));
    };
}"""
_CHROMIUM_RATE = 30
_HURRIED = 2
"""Chromium's frames for each moment of movement, so that a test waits less."""


@cache
def camera(lens_height=25, width=1280):
    return Camera(2, lens_height, width)


def moment(row, **fields):
    """A table with a card in each slot, or "-" for none."""
    lying = [Lying(parse_card(code), at, 0.03) for code, at in zip(row.split(), SLOTS, strict=False) if code != "-"]
    return replace(Moment(**fields), cards=(*Moment().cards, *lying))


@cache
def frame_of(row, **fields):
    return encode_jpeg(camera().frame(moment(row, **fields)), 88)


def points(count):
    return f"{count} point{'s' * (count != 1)}"


def film_a_game(path, pause, lead_in=0):
    """Write three turns to be Chromium's camera. Gives the target that the last reaches, and what is said."""
    script = Script(1, 3, gentle=True, pause=pause)
    with path.open("wb") as film:
        for shown, repeats in groupby(script.moments[:1] * lead_in * RATE + script.moments):
            count = len(list(repeats))
            frames = _HURRIED if count == 1 else count * _CHROMIUM_RATE // RATE
            film.write(encode_jpeg(camera(13, 960).frame(shown), 80) * frames)
    first, second, third = (len(find_threesomes(list(turn.cards))) for turn in script.turns)
    assert max(first, second) < first + third
    return first + third, [
        "Watching the table.",
        f"Ann scores {points(first)}. Ann {first}, Bo 0.",
        f"Bo scores {points(second)}. Ann {first}, Bo {second}.",
        f"Ann scores {points(third)}. Ann {first + third}, Bo {second}. Ann wins!",
    ]


def news(page):
    """What was said, without the help in aiming, which depends on how long the deal takes."""
    return [text for text in page.evaluate("spoken") if "in view" not in text and "hard to read" not in text]
