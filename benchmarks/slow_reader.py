"""A film of Threesomes through the Watching page, in real time, with a slow reader.

Run: python -m benchmarks.slow_reader FILM --home server|phone. FILM.json beside it lists each turn's `cards`.
All that the page said goes to standard error.
"""

import argparse
import json
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Final

import cv2
from playwright.sync_api import sync_playwright

from tests.browser.actions import tap
from tests.phone.handsets import Handset, call, visit
from tests.phone.hosting import Host, built_site
from tests.servers import Server
from tests.watching.films import LISTEN

PLAYERS: Final = ("Ana", "Bo")
_CAMERA_RATE: Final = 30
"""Frames a second at which Chromium plays a file of JPEGs."""
_LAST_LOOK_SECONDS: Final = 20
_SLOW_DOWN: Final = """(milliseconds) => {
    const send = window.fetch;
    window.fetch = async (address, options) => {
        if (String(address).endsWith("/frame")) await new Promise((resolve) => setTimeout(resolve, milliseconds));
        return send(address, options);
    };
}"""


def write_as_camera(film: Path, camera: Path) -> float:
    """Write the film as Chromium plays it, with its last frame held, and give its length in seconds."""
    source, written = cv2.VideoCapture(str(film)), 0
    with camera.open("wb") as file:
        while (frame := source.read())[0]:
            jpeg = cv2.imencode(".jpg", frame[1], [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()
            due = round(source.get(cv2.CAP_PROP_POS_FRAMES) * _CAMERA_RATE / source.get(cv2.CAP_PROP_FPS))
            file.write(jpeg * (due - written))
            written = due
        file.write(jpeg * _CAMERA_RATE * _LAST_LOOK_SECONDS)
    return written / _CAMERA_RATE + _LAST_LOOK_SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("film", type=Path)
    parser.add_argument("--home", choices=["server", "phone"], default="server")
    parser.add_argument("--delay", type=float, default=1.5, help="seconds added to every frame")
    given = parser.parse_args()
    turns = json.loads(given.film.with_suffix(".json").read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, ExitStack() as running:
        camera = Path(folder, "camera.mjpeg")
        seconds = write_as_camera(given.film, camera)
        flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={camera}"]
        handset = running.enter_context(Handset(playwright, Path(folder, "profile"), flags, permissions=["camera"]))
        if given.home == "phone":
            url = running.enter_context(Host(built_site())).url
            page = handset.open(url)
        else:
            url = f"http://127.0.0.1:{running.enter_context(Server(Path(folder, 'data'), workers=1)).port}/"
            page = handset.tab()
            page.goto(url)
        setup = {"kind": "threesomes", "players": PLAYERS, "options": {"target": None}}
        game = call(page, f"{url}api/v1/games", setup)[1]["id"]
        visit(page, f"{url}games/{game}").evaluate(_SLOW_DOWN, 1000 * given.delay)
        page.evaluate(f"() => {LISTEN}")
        tap(page, "Watch the table")
        page.wait_for_timeout(1000 * (seconds - 2))
        entries = call(page, f"{url}api/v1/games/{game}")[1]["entries"]
        said = page.evaluate("spoken")
    print(*said, sep="\n", file=sys.stderr)
    wanted = [(PLAYERS[number % len(PLAYERS)], sorted(turn["cards"])) for number, turn in enumerate(turns)]
    recorded = [(entry["player"], sorted(entry.get("cards", []))) for entry in entries]
    right = sum(turn in recorded for turn in wanted)
    print(f"{right} of {len(wanted)} turns went to the right players; {len(recorded) - right} other entries")
    sys.exit(recorded != wanted)


if __name__ == "__main__":
    main()
