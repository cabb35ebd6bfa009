"""The static site in Chromium: how soon it starts, how fast it reads, how large it is and how much memory it takes.

It is measured turn about with the last release. It needs npm, and an otherwise idle machine.
"""

import argparse
import base64
import gzip
import io
import subprocess
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Final, Self

import psutil
from PIL import Image
from playwright.sync_api import Page, sync_playwright

from benchmarks import releases
from tests.phone.games import Game
from tests.phone.handsets import START_MS, Handset, started
from tests.phone.hosting import Host, built_site
from tests.scenes import photo_of
from threesomes.webapp.phone import bundles

HAND: Final = "3H 4D 5C 5S 6H 8H 9H"
PHOTO_SIDE: Final = 2000
_SETTLING_MS: Final = 10_000

_FIRST_TURN: Final = """async (api) => {
    while (!document.documentElement.hasAttribute("data-started")) await new Promise((go) => setTimeout(go, 10));
    const reply = await fetch(`${api}/entries`, { method: "POST", body: '{"points": 1}' });
    if (!reply.ok) throw new Error(await reply.text());
    return performance.now();
}"""
_READ: Final = """async ([url, photo]) => {
    const body = new FormData();
    body.append("photo", new Blob([Uint8Array.from(atob(photo), (char) => char.charCodeAt(0))]), "photo.jpg");
    body.append("expect", "7");
    const start = performance.now();
    const { cards } = await (await fetch(`${url}api/v1/recognise`, { method: "POST", body })).json();
    return [performance.now() - start, cards.length];
}"""
_MEASURES: Final = """() => {
    const measures = performance.getEntriesByType("measure");
    performance.clearMeasures();
    return measures.map(({ name, duration }) => [name, duration]);
}"""


class PeakMemory:
    """The most that the browser's largest process, which holds the page and its workers, had to itself."""

    def __init__(self, handset: Handset) -> None:
        self.bytes = 0
        self._processes, self._done = handset.processes(), threading.Event()
        self._thread = threading.Thread(target=self._watch)

    def _watch(self) -> None:
        while not self._done.wait(0.05):
            for process in self._processes:
                with suppress(psutil.Error):
                    self.bytes = max(self.bytes, process.memory_full_info().uss)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join()


def site_of_the_release(folder: Path) -> Path:
    with releases.checked_out() as release:
        command = [*releases.python(release), "from threesomes.webapp.cli import main; main()", "site", str(folder)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return folder


def fresh_tab(handset: Handset, url: str) -> Page:
    handset.close()
    page: Page = handset.tab()
    page.wait_for_timeout(1000)
    page.goto(url, wait_until="domcontentloaded")
    return page


def time_starts(handset: Handset, games: list[Game], rounds: int) -> None:
    """From opening a table until a turn is saved, in the release and now."""
    starts = [[fresh_tab(handset, game.table).evaluate(_FIRST_TURN, game.api) for game in games] for _ in range(rounds)]
    then, now = zip(*starts, strict=True)
    show("A start, in the release", then)
    show("A start, now", now, f"{median(now) / median(then):.2f} × the release; the aim is 1")


def read_once(page: Page, url: str, photo: str) -> dict[str, float]:
    whole, cards = page.evaluate(_READ, [url, photo])
    assert cards == len(HAND.split())
    times = {"request": whole, "job": 0.0, "decode": 0.0, "network": 0.0}
    for worker in page.workers:
        for name, duration in worker.evaluate(_MEASURES):
            times[name] += duration
    return times


def time_reads(handset: Handset, urls: list[str], photo: str, rounds: int) -> None:
    pages = {url: handset.open(url) for url in urls}
    reads = [[read_once(page, url, photo) for url, page in pages.items()] for _ in range(rounds + 2)][2:]
    then, now = ([read["request"] for read in side] for side in zip(*reads, strict=True))
    networks = [read["network"] for _, read in reads]
    show("A read, in the release", then)
    show("A read, now", now, f"{median(now) / median(then):.2f} × the release; the aim is 1.25")
    show("Its networks alone", networks, f"the read is {median(now) / median(networks):.2f} × these; the aim is 2")


def measure_memory(handset: Handset, url: str, photo: str) -> None:
    page = started(fresh_tab(handset, url))
    page.wait_for_timeout(_SETTLING_MS)
    with PeakMemory(handset) as idle:
        page.wait_for_timeout(1000)
    with PeakMemory(handset) as reading:
        for _ in range(5):
            read_once(page, url, photo)
    print(f"{'Memory, with no camera':<32}{idle.bytes / 1e6:7.0f} MB {'':<18}the aim is 400")
    print(f"{'Memory, while reading':<32}{reading.bytes / 1e6:7.0f} MB {'':<18}the aim is 550")


def sample_photo() -> str:
    picture, file = Image.open(io.BytesIO(photo_of(HAND))), io.BytesIO()
    picture.resize((PHOTO_SIDE, PHOTO_SIDE * picture.height // picture.width)).save(file, "JPEG", quality=88)
    return base64.b64encode(file.getvalue()).decode()


def compressed_megabytes(site: Path) -> float:
    contents = bundles.files_in(site).values()
    return sum(min(len(content), len(gzip.compress(content))) for content in contents) / 1e6


def show(label: str, milliseconds: Sequence[float], remark: str = "") -> None:
    spread = f"({min(milliseconds):.0f} to {max(milliseconds):.0f})"
    print(f"{label:<32}{median(milliseconds):7.0f} ms {spread:<18}{remark}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=5)
    parser.add_argument("--reads", type=int, default=20)
    arguments = parser.parse_args()
    site, photo = built_site(), sample_photo()
    print(f"{'The whole site, compressed':<32}{compressed_megabytes(site):7.1f} MB {'':<18}the aim is 24")
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        Host(site) as host,
        Handset(playwright, Path(folder, "profile")) as handset,
    ):
        host.folders["/release/"] = site_of_the_release(Path(folder, "release"))
        urls, games = [f"{host.origin}/release/", host.url], []
        for url in urls:
            page = handset.tab()
            page.goto(url)
            page.locator("html[data-started]").wait_for(state="attached", timeout=START_MS)
            games.append(Game(page, url))
        time_starts(handset, games, arguments.starts)
        handset.close()
        time_reads(handset, urls, photo, arguments.reads)
        measure_memory(handset, host.url, photo)


if __name__ == "__main__":
    main()
