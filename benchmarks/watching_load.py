"""Do watching tables slow the others? `python -m benchmarks.watching_load [--tables N] [--rounds R] [--seconds S]`.

A server with its default settings, on loopback, shares the machine with the phones. One table enters turns by hand and
one by photo, while spells with no watchers and with all of them alternate. Each watching table plays a turn every ten
seconds, and sends frames and reloads as the page does. Meanwhile, `--stall` clients leave uploads half sent.
"""

import argparse
import http.client
import json
import random
import re
import socket
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count, cycle
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlencode

import psutil

from benchmarks.film_camera import Camera
from benchmarks.film_script import SLOTS, Lying, Moment
from tests.servers import Server, Upload, photo_upload, stalled_upload
from threesomes.rules.cards import PACK, Card
from threesomes.rules.parsing import codes
from threesomes.training.sample import render_hand
from threesomes.vision.photo import encode_jpeg

MOST_SLOWING = 3
MOST_MEGABYTES = 450
_TURN_SECONDS = 10
_FIRST_RETRY, _LONGEST_RETRY = 0.3, 2.4
_TURNS_A_GAME = 16


class _Phone:
    def __init__(self, server: Server) -> None:
        self._server, self._connection, self._cookie = server, server.connect(), ""
        self.new_game()

    def new_game(self) -> None:
        body = {"kind": "threesomes", "players": ["Ana", "Bo"], "options": {"target": None}}
        self.table = f"/games/{self._server.call('/games', body)[1]['id']}"

    def ask(self, path: str, upload: Upload | None = None, expect: tuple[int, ...] = (200, 303)) -> tuple[int, str]:
        try:
            reply = self._exchange(path, upload)
        except ConnectionError:
            # As a browser does when the server has closed an idle connection.
            self._connection.close()
            reply = self._exchange(path, upload)
        if reply.status not in expect:
            raise RuntimeError(f"{path.rpartition('/')[2]} was answered {reply.status}")
        self._cookie = self._cookie or (reply.getheader("Set-Cookie") or "").partition(";")[0]
        return reply.status, reply.read().decode()

    def _exchange(self, path: str, upload: Upload | None) -> http.client.HTTPResponse:
        headers = {"Cookie": self._cookie} | ({"Content-Type": upload[0]} if upload else {})
        self._connection.request("POST" if upload else "GET", path, upload[1] if upload else None, headers)
        return self._connection.getresponse()


def _seven(turn: int) -> tuple[Card, ...]:
    """The three oldest cards go at each turn."""
    return PACK[3 * turn : 3 * turn + 7]


def _form(**fields: str) -> Upload:
    return "application/x-www-form-urlencoded", urlencode(fields).encode()


def _film() -> list[list[bytes]]:
    """For each turn, the table at each rest: with the scraps gone, dealt, and with a hand on it."""
    camera = Camera(0, 13)

    def rest(cards: tuple[Card, ...], hand: tuple[float, float] | None = None) -> bytes:
        lying = tuple(Lying(card, SLOTS[PACK.index(card) % 7]) for card in cards)
        return encode_jpeg(camera.frame(Moment(lying, hand)), 88)

    return [[rest(_seven(turn)[:4]), rest(_seven(turn)), rest(_seven(turn), (12, 6))] for turn in range(_TURNS_A_GAME)]


class _Watcher:
    def __init__(self, server: Server, film: list[list[bytes]], seed: int) -> None:
        self._phone, self._film, self._chance = _Phone(server), film, random.Random(seed)
        self._memory = self._shows = ""
        self._turns = cycle(range(_TURNS_A_GAME))
        self.counts: Counter[str] = Counter()
        self.waits: list[float] = []

    def play(self, until: float) -> None:
        self._reload()
        self._wait(self._chance.uniform(0, _TURN_SECONDS))
        while time.monotonic() < until:
            if (turn := next(self._turns)) == 0 and self.counts["turns dealt"]:
                self._phone.new_game()
                self._memory = ""
            started, shown = time.monotonic(), self._shows
            for number, frame in enumerate(self._film[turn]):
                self._wait(started + _TURN_SECONDS * number / 3 - time.monotonic())
                rested = time.monotonic()
                if self._rest(frame):
                    self.waits.append(time.monotonic() - rested)
            self.counts.update({"turns dealt": 1, "turns recorded": self._shows != shown})
            self._wait(min(started + _TURN_SECONDS, until) - time.monotonic())

    def _rest(self, frame: bytes) -> bool:
        """Send a frame for as long as it is wanted. Says whether the game changed."""
        unrest, failures, shown = 2, 0, self._shows
        while True:
            upload = photo_upload(frame, memory=self._memory, seconds=str(time.monotonic()), unrest=str(unrest))
            status, text = self._phone.ask(f"{self._phone.table}/threesomes/watch/frame", upload, (200, 429))
            self.counts["frames read" if status == 200 else "frames refused"] += 1
            if status == 429:
                time.sleep(min(_FIRST_RETRY * 2**failures, _LONGEST_RETRY) * self._chance.uniform(0.5, 1.5))
                failures += 1
                continue
            reply, unrest, failures = json.loads(text), 0, 0
            self._memory = reply["memory"]
            if reply["shows"] != self._shows:
                self._reload()
            if reply["again"] is None:
                return self._shows != shown
            time.sleep(reply["again"])

    def _reload(self) -> None:
        page = self._phone.ask(f"{self._phone.table}/threesomes/watch")[1]
        self._shows = re.findall('data-shows="(.*?)"', page)[0]

    def _wait(self, seconds: float) -> None:
        time.sleep(max(0, seconds))


class _Others:
    """Two tables that do not watch. A turn is timed from sending its cards to having the table's page again."""

    def __init__(self, server: Server) -> None:
        self._phones = {way: _Phone(server) for way in ("by hand", "by photo")}
        self._photos = [photo_upload(render_hand(_seven(turn))) for turn in range(_TURNS_A_GAME)]
        self._numbers = count()

    def play(self, until: float, times: dict[str, list[float]]) -> None:
        while time.monotonic() < until:
            number = next(self._numbers)
            cards = " ".join(codes(_seven(turn := number % _TURNS_A_GAME)))
            for way, phone in self._phones.items():
                if turn == 0:
                    phone.new_game()
                started, steps = time.perf_counter(), f"{phone.table}/threesomes"
                if way == "by photo":
                    phone.ask(f"{steps}/photo", self._photos[turn])
                else:
                    phone.ask(f"{steps}/cards?all", _form(cards=cards))
                phone.ask(f"{steps}/turn")
                phone.ask(f"{steps}/turn", _form(cards=cards, key=f"turn-{number}"))
                phone.ask(phone.table)
                times[way].append(time.perf_counter() - started)
                time.sleep(0.5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=30, help="of each spell with watchers")
    parser.add_argument("--stall", type=int, default=75)
    given = parser.parse_args()
    alone: dict[str, list[float]] = defaultdict(list)
    watched: dict[str, list[float]] = defaultdict(list)
    # Every phone has the same address here, so the limit for one address is off.
    with tempfile.TemporaryDirectory() as folder, Server(folder, rate_limit=0) as server:
        film, others = _film(), _Others(server)
        watchers = [_Watcher(server, film, seed) for seed in range(given.tables)]
        others.play(time.monotonic() + 5, defaultdict(list))
        for _ in range(given.rounds):
            others.play(time.monotonic() + given.seconds / 2, alone)
            until = time.monotonic() + given.seconds
            with ExitStack() as stalled, ThreadPoolExecutor(given.tables) as pool:
                for _ in range(given.stall):
                    stalled.enter_context(socket.create_connection(("127.0.0.1", server.port))).sendall(
                        stalled_upload()
                    )
                playing = [pool.submit(watcher.play, until) for watcher in watchers]
                # The tables start at different times, and all are playing after one turn's length.
                time.sleep(_TURN_SECONDS)
                others.play(until, watched)
            for table in playing:
                table.result()
        statuses = [
            Path(f"/proc/{worker.pid}/status").read_text() for worker in psutil.Process(server.process.pid).children()
        ]
        megabytes = max(int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) for status in statuses) * 1024 / 1e6

    slowing = {way: median(watched[way]) / median(alone[way]) for way in alone}
    for way, ratio in slowing.items():
        spells = [
            f"{median(times) * 1e3:.0f} ms (p90 {quantiles(times, n=10)[8] * 1e3:.0f})"
            for times in (alone[way], watched[way])
        ]
        print(f"A turn {way}: {spells[0]} with no watchers, {spells[1]} with {given.tables}: {ratio:.1f} times")
    print(
        ", ".join(
            f"{number} {name}" for name, number in sum((each.counts for each in watchers), Counter[str]()).items()
        )
    )
    print(
        f"A watched turn was shown after a median of {median(wait for each in watchers for wait in each.waits):.1f} s"
    )
    print(f"The largest worker’s peak was {megabytes:.0f} MB, with {given.stall} uploads stalled")
    if max(slowing.values()) > MOST_SLOWING or megabytes > MOST_MEGABYTES:
        sys.exit("That falls short.")


if __name__ == "__main__":
    main()
