"""What the worst requests cost: `python -m benchmarks.limits [--every N]`.

Every field of every route is sent values that are far too long or too wide, which must be refused, and values just
inside the limits, which must not fail. None may take longer than reading a photo, or take the worker past its stated
memory. `--every` takes only each Nth route.
"""

import argparse
import io
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from PIL import Image

from benchmarks.memory import STATED_MB, PeakMemory
from tests import oversize
from tests.servers import Server, photo_upload
from threesomes.rules.cards import PACK
from threesomes.training.sample import render_hand
from threesomes.webapp.app import create_app
from threesomes.webapp.http import limits
from threesomes.webapp.settings import Settings

_REFUSALS = (400, 413, 414)
_KINDS = ("threed", "kerala", "threesies", "president", "threesomes")
# Just under the limit on a form, and just under or well over that on a body.
_TIMES_OVER = (8, 150)
_LONGEST_ADDRESS = 60_000


def _timed(server: Server, method: str, path: str, sent: oversize.Sending) -> tuple[float, int]:
    with closing(server.connect()) as connection:
        started = time.perf_counter()
        connection.request(method, f"{path}?{sent.query}", sent.body, {"Content-Type": sent.content_type})
        reply = connection.getresponse()
        reply.read()
        return time.perf_counter() - started, reply.status


def _photo_seconds(server: Server) -> float:
    """Of 12 megapixels, as a phone takes it."""
    jpeg = io.BytesIO()
    Image.open(io.BytesIO(render_hand(PACK[:7]))).resize((4032, 3024)).save(jpeg, "JPEG", quality=92)
    content_type, body = photo_upload(jpeg.getvalue())
    sent = oversize.Sending("a photo", "", content_type, body)
    return median(_timed(server, "POST", "/api/v1/recognise", sent)[0] for _ in range(7))


def _just_inside(route: oversize.Route, rng: random.Random) -> Iterator[oversize.Sending]:
    way = "query" if route.method == "GET" else "json" if route.rule.startswith("/api/") else "form"
    for field in route.fields:
        yield oversize.sending(way, f"the longest {field}", {field: [oversize.filling(rng, limits.MAX_TEXT)]})
        yield oversize.sending(way, f"the widest {field}", {field: ["as"] * limits.MAX_ITEMS})


def _fresh_path(server: Server, route: oversize.Route) -> str:
    kind = next((kind for kind in _KINDS if f"/{kind}" in route.rule), "threesomes")
    _, game = server.call("/games", {"kind": kind, "players": ["Ana", "Bo", "Cy"]})
    return route.path(game_id=game["id"], session_id=game["session"], kind="" if "any(" in route.rule else kind)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1)
    every, rng = parser.parse_args().every, random.Random(15)
    results: dict[str, list[tuple[float, str]]] = {"past the limits": [], "just inside them": []}
    faults = []
    with tempfile.TemporaryDirectory() as folder, Server(folder, workers=1, rate_limit=0) as server:
        routes = oversize.routes(create_app(Settings(data_dir=Path(folder, "routes"))))[::every]
        photo = _photo_seconds(server)
        with PeakMemory(server) as memory:
            for route in routes:
                path = _fresh_path(server, route)
                too_much = [sent for times in _TIMES_OVER for sent in oversize.too_much(route, rng, times=times)]
                for name, sendings in zip(results, (too_much, _just_inside(route, rng)), strict=True):
                    for sent in (sent for sent in sendings if len(sent.query) < _LONGEST_ADDRESS):
                        seconds, status = _timed(server, route.method, path, sent)
                        if seconds > photo / 2:
                            # It may have been the first use of a template, or another program's turn.
                            seconds = min(_timed(server, route.method, path, sent)[0] for _ in range(3))
                        about = f"{route.method} {route.rule}, {sent.about}: {status}"
                        results[name].append((seconds, about))
                        if seconds > photo or status >= 500 or (sendings is too_much and status not in _REFUSALS):
                            faults.append(f"{about} in {seconds * 1e3:.0f} ms")
    print(f"{len(routes)} routes. A photo takes {photo * 1e3:.0f} ms.")
    for name, timings in results.items():
        seconds, about = max(timings)
        print(f"  {len(timings):,} requests {name}; the slowest took {seconds / photo:.2f} of that ({about})")
    print(f"  The worker's peak: {memory.megabytes} MB, of {STATED_MB}", *faults, sep="\n")
    sys.exit(bool(faults) or memory.megabytes > STATED_MB)


if __name__ == "__main__":
    main()
