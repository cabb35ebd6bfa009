"""A club night on loopback, beside the last release: `python -m benchmarks.load [--tables N ...] [--database-url URL]`.

Each table has three phones, which hear of changes as their release's pages do. One enters a turn every 20 s, a fifth
of the turns by photo. A turn is timed from sending it until each other phone has the table's new page. The server has
its default settings but for the limit on one address, and shares the machine with the phones.
"""

import argparse
import asyncio
import gzip
import random
import re
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import quantiles
from urllib.parse import urlencode

import psutil

from benchmarks import releases
from tests.servers import Server, Upload, photo_upload
from threesomes.rules.cards import PACK
from threesomes.rules.parsing import codes
from threesomes.training.sample import render_hand
from threesomes.webapp.storage.games import new_id

_POLL_SECONDS = 1.2
_TURN_SECONDS = 20
_WAIT_SECONDS = 25
_TABLES_OF_THE_RELEASE, _IDLE_TABLES = 50, 200
_ARRIVALS_A_SECOND = 30
_PAGES_TIMED = 300


@dataclass
class _Night:
    """What all the phones share."""

    server: Server
    long_polls: bool
    photos: list[Upload]
    sent: dict[tuple[str, int], float] = field(default_factory=dict)
    """When each version of each table was sent."""
    delays: list[float] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)
    acknowledged: int = 0

    def new_table(self) -> str:
        body = {"kind": "threesomes", "players": ["Ana", "Bo", "Cy"], "options": {"target": None}}
        return f"/games/{self.server.call('/games', body)[1]['id']}"

    def cpu_seconds(self) -> float:
        master = psutil.Process(self.server.process.pid)
        return float(sum(sum(process.cpu_times()[:2]) for process in [master, *master.children(recursive=True)]))


class _Phone:
    def __init__(self, night: _Night) -> None:
        self._night, self._cookie = night, ""
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, path: str, *expect: int, upload: Upload | None = None, headers: str = "") -> tuple[int, str]:
        """Any status but those expected is an error, "busy" included."""
        try:
            status, text = await self._exchange(path, upload, headers)
        except (ConnectionError, asyncio.IncompleteReadError):
            # As a browser does when the server has closed an idle connection.
            self.hang_up()
            status, text = await self._exchange(path, upload, headers)
        if status not in expect:
            self._night.errors[f"{path.rpartition('/')[2][:6]}: {status}"] += 1
        return status, text

    def hang_up(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def _exchange(self, path: str, upload: Upload | None, headers: str) -> tuple[int, str]:
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._night.server.port)
        reader, writer = self._streams
        kind, body = upload or ("", b"")
        headers += f"Content-Type: {kind}\r\nContent-Length: {len(body)}\r\n" if upload else ""
        headers += f"Host: 127.0.0.1\r\nAccept-Encoding: gzip\r\nCookie: {self._cookie}\r\n"
        writer.write(f"{'POST' if upload else 'GET'} {path} HTTP/1.1\r\n{headers}\r\n".encode() + body)
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().splitlines()[:-1]
        fields = {name.lower(): value for name, value in (line.split(": ", 1) for line in lines)}
        self._cookie = self._cookie or fields.get("set-cookie", "").partition(";")[0]
        content = await reader.readexactly(int(fields.get("content-length", 0)))
        return int(first.split()[1]), (gzip.decompress(content) if "content-encoding" in fields else content).decode()


def _form(**fields: str) -> Upload:
    return "application/x-www-form-urlencoded", urlencode(fields).encode()


async def _follow(night: _Night, table: str, is_timed: bool) -> None:
    """Keep a phone's page up to date, until cancelled."""
    phone, version = _Phone(night), 0
    try:
        page = (await phone.ask(table, 200))[1]
        while True:
            poll, stamp, shown = re.findall(r'"([^"]*/poll\?seen=((\d+)\.\d+))"', page)[0]
            if is_timed:
                night.delays += [time.monotonic() - night.sent[table, each + 1] for each in range(version, int(shown))]
            version, status = int(shown), 204
            while status != 200 and night.long_polls:
                waiting = f"Threesomes-Seen: {stamp}\r\nPrefer: wait={_WAIT_SECONDS}\r\n"
                status, page = await phone.ask(table, 200, 204, headers=waiting)
            while status != 200:
                await asyncio.sleep(_POLL_SECONDS)
                if (await phone.ask(poll, 200, 204))[0] == 200:
                    status, page = await phone.ask(table, 200)
    finally:
        phone.hang_up()


async def _play(night: _Night, table: str, number: int, turns: int) -> None:
    rng, phone, steps = random.Random(number), _Phone(night), f"{table}/threesomes"
    await phone.ask(table, 200)
    start = time.monotonic() + rng.uniform(0, _TURN_SECONDS)
    for turn in range(turns):
        await asyncio.sleep(start + turn * _TURN_SECONDS - time.monotonic())
        # The three oldest cards go at each turn.
        cards = " ".join(codes(PACK[3 * turn : 3 * turn + 7]))
        if (number + turn) % 5 == 0:
            await phone.ask(f"{steps}/photo", 303, upload=night.photos[turn])
        else:
            await phone.ask(f"{steps}/cards?all", 200)
            await phone.ask(f"{steps}/cards?all", 303, upload=_form(cards=cards))
        await phone.ask(f"{steps}/turn", 200)
        night.sent[table, turn + 1] = time.monotonic()
        status, _ = await phone.ask(f"{steps}/turn", 303, upload=_form(cards=cards, key=new_id()))
        night.acknowledged += status == 303
    phone.hang_up()


async def _seated(night: _Night, tables: list[str]) -> list[asyncio.Task[None]]:
    phones = []
    for table in tables:
        for seat in range(3):
            phones.append(asyncio.create_task(_follow(night, table, is_timed=seat > 0)))
            await asyncio.sleep(1 / _ARRIVALS_A_SECOND)
    return phones


async def _leave(phones: list[asyncio.Task[None]]) -> None:
    for phone in phones:
        phone.cancel()
        with suppress(asyncio.CancelledError):
            await phone


async def play(night: _Night, count: int, turns: int) -> float:
    """Prints what a night of so many tables was like, and returns the 95th percentile of a turn's delay."""
    tables = [night.new_table() for _ in range(count)]
    phones, began, spent = await _seated(night, tables), time.monotonic(), night.cpu_seconds()
    await asyncio.gather(*(_play(night, table, number, turns) for number, table in enumerate(tables)))
    busy = (night.cpu_seconds() - spent) / (time.monotonic() - began)
    async with asyncio.timeout(60):
        while len(night.delays) < 2 * night.acknowledged:
            await asyncio.sleep(0.1)
    await _leave(phones)
    stored = sum(len(night.server.call(table)[1]["entries"]) for table in tables)
    cuts = quantiles(night.delays, n=20)
    print(
        f"  {count} tables: median {cuts[9] * 1e3:.0f} ms, p95 {cuts[18] * 1e3:.0f} ms, {busy:.2f} cores busy;", end=" "
    )
    print(f"{night.acknowledged} turns acknowledged, {stored} stored; errors: {dict(night.errors) or 0}", flush=True)
    return cuts[18] if stored == night.acknowledged and not night.errors else float("inf")


async def idle_cost(night: _Night) -> float:
    """The share of a core that 600 phones take while nobody plays, over one whole long poll."""
    phones = await _seated(night, [night.new_table() for _ in range(_IDLE_TABLES)])
    await asyncio.sleep(2)
    before = night.cpu_seconds()
    await asyncio.sleep(_WAIT_SECONDS)
    cost = (night.cpu_seconds() - before) / _WAIT_SECONDS
    await _leave(phones)
    return cost


async def page_costs(nights: list[_Night]) -> list[float]:
    """Seconds of each server's CPU for the page of a table that has played ten turns. They are asked turn about."""
    phones = [(_Phone(night), night.new_table()) for night in nights]
    for night, (phone, table) in zip(nights, phones, strict=True):
        for turn in range(10):
            night.server.call(f"{table}/entries", {"cards": codes(PACK[3 * turn : 3 * turn + 7])})
            await phone.ask(table, 200)
    before = [night.cpu_seconds() for night in nights]
    for phone, table in phones * _PAGES_TIMED:
        await phone.ask(table, 200)
    return [(night.cpu_seconds() - spent) / _PAGES_TIMED for night, spent in zip(nights, before, strict=True)]


@contextmanager
def _night(photos: list[Upload], release: Path | None = None, database_url: str | None = None) -> Iterator[_Night]:
    python = releases.python(release) if release else None
    with tempfile.TemporaryDirectory() as folder, Server(folder, database_url, python=python, rate_limit=0) as server:
        night = _Night(server, release is None, photos)
        for _ in range(8):  # Each worker loads its networks and templates.
            asyncio.run(_warm_up(night))
        yield night


async def _warm_up(night: _Night) -> None:
    phone, table = _Phone(night), night.new_table()
    await phone.ask(table, 200)
    await phone.ask(f"{table}/threesomes/photo", 303, upload=night.photos[0])
    await phone.ask(f"{table}/threesomes/turn", 200)
    phone.hang_up()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="*", default=[200], help="the first is compared with the release")
    parser.add_argument("--turns", type=int, default=3, help="at each table")
    parser.add_argument("--database-url", help="also on this throw-away PostgreSQL; the games are left in it")
    parser.add_argument("--costs", action=argparse.BooleanOptionalAction, default=True, help="of a page, and of idling")
    given = parser.parse_args()
    photos = [photo_upload(render_hand(PACK[3 * turn : 3 * turn + 7])) for turn in range(given.turns)]
    ratios: dict[str, tuple[float, float]] = {}
    with releases.checked_out() as release:
        if given.costs:
            with _night(photos, release) as then, _night(photos) as now:
                pages = asyncio.run(page_costs([then, now]))
                idling = [asyncio.run(idle_cost(night)) for night in (then, now)]
            print(f"A table's page: {pages[0] * 1e3:.1f} ms of CPU in the release, and {pages[1] * 1e3:.1f} now")
            print(f"600 idle phones: {idling[0]:.3f} of a core in the release, and {idling[1]:.3f} now")
            ratios |= {"page": (pages[1] / pages[0], 0.5), "idling": (idling[1] / idling[0], 0.05)}
        if given.tables:
            print("The release, on SQLite")
            with _night(photos, release) as night:
                released = asyncio.run(play(night, _TABLES_OF_THE_RELEASE, given.turns))
    for place, count in enumerate(given.tables):
        for url in dict.fromkeys([None, None if place else given.database_url]):
            print("Now, on PostgreSQL" if url else "Now, on SQLite")
            with _night(photos, database_url=url) as night:
                delay = asyncio.run(play(night, count, given.turns))
            ratios.setdefault("delay", (delay / released, 0.5))
    print(*(f"{name}: {ratio:.3f} × the release; the aim is {aim}" for name, (ratio, aim) in ratios.items()), sep="\n")
    if any(ratio > aim for ratio, aim in ratios.values()):
        sys.exit("That falls short.")


if __name__ == "__main__":
    main()
