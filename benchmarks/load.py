"""A club night on loopback: `python -m benchmarks.load [--tables N] [--seconds S] [--flood N] [--stall N]`.

Each table has three phones that poll as the pages do and reload when the game changes. One of them enters a turn
every 20 s, a fifth of the turns by photo. `--flood` adds clients that send photos without a pause, and `--stall`
clients whose uploads stop half way. The server has its default settings, and shares the machine with the phones.
"""

import argparse
import http.client
import random
import re
import socket
import sys
import tempfile
import threading
import time
from collections import Counter, defaultdict
from statistics import quantiles
from urllib.parse import urlencode

from tests.servers import Server, Upload, photo_upload, stalled_upload
from threesomes.rules.cards import PACK
from threesomes.rules.parsing import codes
from threesomes.training.sample import render_hand
from threesomes.webapp.storage.games import new_id

_POLL_SECONDS = 1.2
_TURN_SECONDS = 20
_FORM = "application/x-www-form-urlencoded"


class _Night:
    """What all the phones share: the server, the photos, the clock and the results."""

    def __init__(self, server: Server, seconds: float) -> None:
        rng = random.Random(1)
        self.server = server
        self.photos = [photo_upload(render_hand(rng.sample(PACK, 7))) for _ in range(5)]
        self.seconds = seconds
        self.start = self.end = 0.0
        self.times: defaultdict[str, list[float]] = defaultdict(list)
        self.errors: list[str] = []
        self.flood: list[int] = []
        self.stalled: list[float] = []
        self.entered: list[str] = []


class _Phone:
    def __init__(self, night: _Night) -> None:
        self._night, self._connection, self._cookie = night, night.server.connect(), ""

    def ask(self, kind: str, path: str, expect: tuple[int, ...], upload: Upload | None = None) -> tuple[int, str]:
        """One timed request. Any status but those expected is an error, "busy" included."""
        started = time.perf_counter()
        try:
            try:
                status, text = self._exchange(path, upload)
            except ConnectionError:
                # As a browser does when the server has closed an idle connection.
                self._connection.close()
                status, text = self._exchange(path, upload)
        except (OSError, http.client.HTTPException) as error:
            self._connection.close()
            status, text = 0, repr(error)
        if time.monotonic() >= self._night.start:
            self._night.times[kind].append(time.perf_counter() - started)
        if status not in expect:
            self._night.errors.append(f"{kind}: {status or text}")
        return status, text

    def _exchange(self, path: str, upload: Upload | None) -> tuple[int, str]:
        headers = {"Cookie": self._cookie} | ({"Content-Type": upload[0]} if upload else {})
        self._connection.request("POST" if upload else "GET", path, upload[1] if upload else None, headers)
        reply = self._connection.getresponse()
        self._cookie = self._cookie or (reply.getheader("Set-Cookie") or "").partition(";")[0]
        return reply.status, reply.read().decode()


def _form(**fields: str) -> Upload:
    return _FORM, urlencode(fields).encode()


def _take_turn(night: _Night, phone: _Phone, table: str, rng: random.Random, by_photo: bool) -> None:
    cards = " ".join(codes(rng.sample(PACK, 7)))
    # Only in a flood may a photo be told "busy", and the player then enters the cards by hand.
    fair = (303, 429) if night.flood else (303,)
    if not by_photo or phone.ask("photos", f"{table}/threesomes/photo", fair, rng.choice(night.photos))[0] != 303:
        phone.ask("pages", f"{table}/threesomes/cards?all", (200,))
        phone.ask("entries", f"{table}/threesomes/cards?all", (303,), _form(cards=cards))
    phone.ask("pages", f"{table}/threesomes/turn", (200,))
    if phone.ask("entries", f"{table}/threesomes/turn", (303,), _form(cards=cards, key=new_id()))[0] == 303:
        night.entered.append(table)


def _sit(night: _Night, table: str, number: int, seat: int) -> None:
    rng, phone = random.Random(f"{number} {seat}"), _Phone(night)
    time.sleep(rng.uniform(0, max(0.0, night.start - time.monotonic())))
    next_turn, turns, poll = night.start + rng.uniform(0, _TURN_SECONDS), number, None
    while time.monotonic() < night.end:
        if seat == 0 and time.monotonic() >= next_turn:
            _take_turn(night, phone, table, rng, by_photo=turns % 5 == 0)
            next_turn, turns, poll = next_turn + _TURN_SECONDS, turns + 1, None
        if poll is None or phone.ask("polls", poll, (200, 204))[0] == 200:
            found = re.search(r'hx-get="([^"]*/poll[^"]*)"', phone.ask("pages", table, (200,))[1])
            poll = found[1] if found else None
        time.sleep(_POLL_SECONDS)


def _flood(night: _Night) -> None:
    phone = _Phone(night)
    time.sleep(max(0.0, night.start - time.monotonic()))
    while time.monotonic() < night.end:
        night.flood.append(phone.ask("flood", "/api/v1/recognise", (200, 429), night.photos[0])[0])
        time.sleep(0.1)


def _stall(night: _Night) -> None:
    time.sleep(max(0.0, night.start - time.monotonic()))
    with socket.create_connection(("127.0.0.1", night.server.port), timeout=60) as connection:
        connection.sendall(stalled_upload())
        try:
            connection.recv(1000)
        except TimeoutError:
            night.errors.append("a stalled upload was still open after a minute")
    night.stalled.append(time.monotonic() - night.start)


def _report(night: _Night, tables: list[str]) -> None:
    print(f"{len(tables)} tables for {night.seconds:.0f} s; a photo is {len(night.photos[0][1]) // 1000} kB")
    for kind, times in sorted(night.times.items()):
        cuts = quantiles(times * 2, n=20, method="inclusive")
        print(f"  {kind:8}{len(times):7,} requests   median {cuts[9] * 1e3:6.0f} ms   p95 {cuts[18] * 1e3:6.0f} ms")
    if night.flood:
        print(f"  of the flood, {night.flood.count(200):,} were read and {night.flood.count(429):,} told “busy”")
    if night.stalled:
        print(f"  {len(night.stalled)} stalled uploads were closed within {max(night.stalled):.0f} s")
    stored = sum(len(night.server.call(table)[1]["entries"]) for table in tables)
    print(f"  {len(night.entered):,} turns acknowledged, {stored:,} stored; errors: {dict(Counter(night.errors)) or 0}")
    if stored != len(night.entered) or night.errors:
        sys.exit(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=100)
    parser.add_argument("--flood", type=int, default=0)
    parser.add_argument("--stall", type=int, default=0)
    parser.add_argument("--database-url", help="a throw-away PostgreSQL; the games are left in it")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Server(folder, arguments.database_url) as server:
        night = _Night(server, arguments.seconds)
        new_game = {"kind": "threesomes", "players": ["Ana", "Bo", "Cy"], "options": {"target": None}}
        tables = [f"/games/{server.call('/games', new_game)[1]['id']}" for _ in range(arguments.tables)]
        # The phones arrive over some seconds, which are not timed.
        night.start = time.monotonic() + 10
        night.end = night.start + arguments.seconds
        threads = [threading.Thread(target=_flood, args=[night]) for _ in range(arguments.flood)]
        threads += [threading.Thread(target=_stall, args=[night]) for _ in range(arguments.stall)]
        for number, table in enumerate(tables):
            threads += [threading.Thread(target=_sit, args=[night, table, number, seat]) for seat in range(3)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        _report(night, tables)


if __name__ == "__main__":
    main()
