"""The command that follows a game of Threesomes in a film, or through a webcam."""

import json
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Final

import click

from threesomes.rules.engine import Game
from threesomes.rules.parsing import codes
from threesomes.rules.threesomes.game import THREESOMES
from threesomes.rules.threesomes.scoring import find_threesomes

if TYPE_CHECKING:
    from cv2 import VideoCapture

    from threesomes.vision.threesomes.deciding import Decision

_USUAL_RATE: Final = 30.0
_MOST_LOST_SECONDS: Final = 1.0
"""A whole film may end this much sooner than its file says."""
_LONG_SIDE: Final = 1920
_CAMERA_SIZE: Final = (1920, 1080)


@click.command()
@click.argument("source")
@click.option("--json", "as_json", is_flag=True, help="One line of JSON a turn.")
def watch(source: str, as_json: bool) -> None:
    """Follow a game of Threesomes in the video file SOURCE, or through the camera of that number."""
    from threesomes.vision.photo import as_pixels, shrink
    from threesomes.vision.recogniser import Recogniser
    from threesomes.vision.threesomes.following import Follower
    from threesomes.vision.watching.stillness import grey_copy

    game = Game.new(THREESOMES, ["First", "Second"], {"target": None})
    follower, report = Follower(game, Recogniser(threads=min(os.cpu_count() or 1, 4))), _Report(as_json)
    for capture, seconds in _moments(source):
        if follower.stillness.due(seconds) and (frame := capture.retrieve()[1]) is not None:
            pixels = shrink(as_pixels(frame), _LONG_SIDE)
            if decision := follower.show(grey_copy(pixels), pixels.view, seconds):
                report.decided(decision, follower.advice, seconds)
            report.waited(seconds)
    if not follower.game.rows:
        report.line(None, {"note": "No turn was seen. All seven cards must lie still, with their corners in view."})


def _moments(source: str) -> Iterator[tuple["VideoCapture", float]]:
    """The capture with each frame in turn ready to be retrieved, and that frame's time."""
    import cv2

    live = source.isascii() and source.isdigit() and len(source) < 4
    capture, started = _open(int(source) if live else source), time.monotonic()
    rate = capture.get(cv2.CAP_PROP_FPS)
    stated = capture.get(cv2.CAP_PROP_FRAME_COUNT)
    interval, count, seconds = 1 / (rate if 0 < rate <= 1000 else _USUAL_RATE), 0, 0.0
    try:
        while capture.grab():
            # A phone's film has no steady rate, so go by each frame's own time where it has one.
            stamp = time.monotonic() - started if live else capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            seconds = stamp if stamp > seconds or not count else seconds + interval
            count += 1
            yield capture, seconds
    finally:
        capture.release()
    if live:
        raise click.ClickException(f"Camera {source} has stopped. Check that it is plugged in, and start again.")
    if count < stated and (length := stated * interval) - seconds > _MOST_LOST_SECONDS + interval:
        raise click.ClickException(
            f"{source}: The film breaks off at {_clock(seconds)} of {_clock(length)}, so later turns are missing. "
            "The file is cut short or damaged: copy it again."
        )
    if count < 2:
        raise click.ClickException(f"{source}: That is not a film. Give a video file, or use `score` for a photo.")


def _open(source: int | str) -> "VideoCapture":
    import cv2

    # OpenCV and FFmpeg would add their own complaints to ours.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    if isinstance(source, int):
        capture = cv2.VideoCapture(source)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, _CAMERA_SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _CAMERA_SIZE[1])
        trouble = f"Camera {source} cannot be opened. The first is 0; close any other program that is using it."
    elif os.path.isfile(source):  # noqa: PTH113 (unlike Path.is_file, this takes any text without raising)
        capture = cv2.VideoCapture(str(Path(source).resolve()))
        trouble = f"{source}: That file cannot be played. Give a video file, such as an MP4."
    else:
        raise click.ClickException(f"{source}: There is no such file. Give a video file, or a camera's number.")
    if not capture.isOpened():
        raise click.ClickException(trouble)
    return capture


def _clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


class _Report:
    """Prints each turn at once, and each doubt once it has lasted."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._turns = 0
        self._topic: str | None = None
        self._doubt = ""
        self._doubt_due: float | None = None

    def decided(self, decision: "Decision", advice: str | None, seconds: float) -> None:
        from threesomes.vision.threesomes import words

        for deal in decision.deals:
            if deal.missed:
                note = words.of_missed(deal.missed) + ("" if deal.certain else " It may have been more.")
                self.line(deal.seconds, {"missed": deal.missed, "note": note})
            elif not deal.certain:
                self.line(deal.seconds, {"note": "The table went unseen, so turns may have been missed."})
            self._turns += 1
            cards, points = codes(deal.cards), len(find_threesomes(deal.cards))
            text = f"Turn {self._turns}: {' '.join(cards)}: {points} {'point' if points == 1 else 'points'}"
            self.line(deal.seconds, {"turn": self._turns, "cards": cards, "points": points}, text)
        if (doubt := decision.doubt) is None or not doubt.pressing:
            self._topic = self._doubt_due = None
            return
        self._doubt = words.of_doubt(doubt, advice)
        if doubt.topic != self._topic or decision.deals:
            self._topic, self._doubt_due = doubt.topic, seconds + doubt.grace

    def waited(self, seconds: float) -> None:
        if self._doubt_due is not None and seconds >= self._doubt_due:
            self._doubt_due = None
            self.line(seconds, {"doubt": self._doubt})

    def line(self, seconds: float | None, fields: dict[str, object], text: str | None = None) -> None:
        """Without a `text`, the last field is the sentence."""
        if self._as_json:
            click.echo(json.dumps(fields if seconds is None else fields | {"seconds": round(seconds, 2)}))
        else:
            clock = "" if seconds is None else f"{_clock(seconds)}  "
            click.echo(f"{clock}{text or list(fields.values())[-1]}")
