"""The static site in Chromium: how soon it starts, how fast it reads, how large it is and how much memory it takes.

The two sides of each ratio are measured turn about. It needs npm, and an otherwise idle machine.
"""

import argparse
import base64
import gzip
import io
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Any, Final, Self

import psutil
from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tests.phone.games import Game
from tests.phone.handsets import Handset, started, visit
from tests.phone.hosting import Host, built_site
from tests.scenes import photo_of
from threesomes.webapp.phone import bundles, downloads
from threesomes.webapp.phone.building import default_cache

HAND: Final = "3H 4D 5C 5S 6H 8H 9H"
PHOTO_SIDE: Final = 2000

_BARE_PAGE: Final = """<script>
    const worker = new Worker("worker.js", { type: "module" });
    window.ready = new Promise((resolve) => { worker.onmessage = () => resolve(performance.now()); });
</script>"""
_BARE_WORKER: Final = """import { loadPyodide } from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));"""
# The turn is sent as the page loads, so its reply marks the first moment at which one could be saved.
_FIRST_TURN: Final = """async (api) => {
    const reply = await fetch(`${api}/entries`, { method: "POST", body: '{"points": 1}' });
    if (!reply.ok) throw new Error(await reply.text());
    return [performance.now(), performance.getEntriesByName("first-contentful-paint")[0]?.startTime ?? 0];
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


def bare_pyodide(folder: Path) -> Path:
    """Pyodide as npm has it, in a worker that does nothing."""
    pyodide = downloads.npm_files(downloads.PYODIDE, default_cache())
    bundles.write_all(folder, pyodide | {"index.html": _BARE_PAGE.encode(), "worker.js": _BARE_WORKER.encode()})
    return folder


def fresh_tab(handset: Handset, url: str) -> Page:
    handset.close()
    page: Page = handset.tab()
    page.wait_for_timeout(1000)
    page.goto(url, wait_until="domcontentloaded")
    return page


def time_starts(handset: Handset, host: Host, game: Game, rounds: int) -> None:
    bare, ours, painted = [], [], []
    for _ in range(rounds):
        bare.append(fresh_tab(handset, f"{host.origin}/bare/").evaluate("ready"))
        page = fresh_tab(handset, game.table)
        saved, paint = page.evaluate(_FIRST_TURN, game.api)
        visit(started(page), game.table)
        ours.append(saved)
        painted.append(paint)
    show("A bare Pyodide starts", bare)
    show("The last scores are painted", painted)
    show("A turn is saved", ours, f"{median(ours) / median(bare):.2f} × the bare start; the aim is 1.7")


def read_once(page: Page, url: str, photo: str) -> dict[str, float]:
    whole, cards = page.evaluate(_READ, [url, photo])
    assert cards == len(HAND.split())
    times = {"request": whole, "job": 0.0, "decode": 0.0, "network": 0.0}
    for worker in page.workers:
        for name, duration in worker.evaluate(_MEASURES):
            times[name] += duration
    return times | {"read": times["job"] - times["decode"]}


def time_reads(page: Page, url: str, photo: str, rounds: int) -> None:
    reads = [read_once(page, url, photo) for _ in range(rounds + 2)][2:]

    def ratio(part: str) -> str:
        return f"{median(read[part] / read['network'] for read in reads):.2f} × the networks"

    show("The networks alone", [read["network"] for read in reads])
    show("A read, from pixels to cards", [read["read"] for read in reads], f"{ratio('read')}; the aim is 1.5")
    show("The request, with decoding", [read["request"] for read in reads], ratio("request"))


def sample_photo() -> str:
    picture, file = Image.open(io.BytesIO(photo_of(HAND))), io.BytesIO()
    picture.resize((PHOTO_SIDE, PHOTO_SIDE * picture.height // picture.width)).save(file, "JPEG", quality=88)
    return base64.b64encode(file.getvalue()).decode()


def compressed_megabytes(site: Path) -> float:
    contents = bundles.files_in(site).values()
    return sum(min(len(content), len(gzip.compress(content))) for content in contents) / 1e6


def show(label: str, milliseconds: list[Any], remark: str = "") -> None:
    spread = f"({min(milliseconds):.0f} to {max(milliseconds):.0f})"
    print(f"{label:<32}{median(milliseconds):7.0f} ms {spread:<18}{remark}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=5)
    parser.add_argument("--reads", type=int, default=20)
    arguments = parser.parse_args()
    site, photo = built_site(), sample_photo()
    print(f"{'The whole site, compressed':<32}{compressed_megabytes(site):7.1f} MB {'':<18}the aim is under 25")
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        Host(site) as host,
        Handset(playwright, Path(folder, "profile")) as handset,
    ):
        host.folders["/bare/"] = bare_pyodide(Path(folder, "bare"))
        page = handset.open(host.url)
        game = Game(page, host.url)
        visit(page, game.table)
        if arguments.starts:
            time_starts(handset, host, game, arguments.starts)
        page = handset.only_tab(host.url)
        time_reads(page, host.url, photo, arguments.reads)
        # Apart from the timing, which watching would disturb.
        with PeakMemory(handset) as peak:
            for _ in range(5):
                read_once(page, host.url, photo)
        print(f"{'Peak memory while reading':<32}{peak.bytes / 1e6:7.0f} MB")


if __name__ == "__main__":
    main()
