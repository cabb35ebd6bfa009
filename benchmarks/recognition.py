"""Time bytes to cards beside two baselines, on the same cores: `python -m benchmarks.recognition DIR [THREADS]`.

One baseline, the detector, needs the `train` extra and is left out without it. The last release is timed too.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import median

import click
import cv2
import numpy as np
import psutil

from benchmarks import releases
from tests.servers import Server, photo_upload
from threesomes.vision.config import MODELS
from threesomes.vision.evaluation import ManifestError, labelled_photos
from threesomes.vision.networks import open_network
from threesomes.vision.photo import decode
from threesomes.vision.recogniser import Recogniser

_REPEATS = 5
_READER = """
import pathlib, time, cv2
from threesomes.vision import Recogniser, decode
cv2.setNumThreads(1)
recogniser = Recogniser()
for line in sys.stdin:
    data, started = pathlib.Path(line.strip()).read_bytes(), time.process_time()
    recogniser.read(decode(data))
    print(time.process_time() - started, flush=True)
"""


def _milliseconds(work: Callable[[], object], clock: Callable[[], float]) -> float:
    started = clock()
    work()
    return (clock() - started) * 1000


def _read(recogniser: Recogniser, data: bytes) -> None:
    recogniser.read(decode(data))


def _beside_the_release(paths: list[Path]) -> float:
    """This code's CPU time over the release's. Each has a process, and they read each photo turn about."""

    def seconds(reader: subprocess.Popen[str], path: Path) -> float:
        assert reader.stdin
        assert reader.stdout
        print(path, file=reader.stdin, flush=True)
        return float(reader.stdout.readline())

    start = partial(subprocess.Popen, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    with (
        releases.checked_out() as release,
        start([*releases.python(release), _READER]) as then,
        start([*releases.python(Path(__file__).parents[1]), _READER]) as now,
    ):
        return median(seconds(now, path) / seconds(then, path) for path in paths * _REPEATS)


def _peak_megabytes(paths: list[Path]) -> float:
    """Of a real worker that is sent every photo, three at a time, with a second look forced."""
    with tempfile.TemporaryDirectory() as folder, Server(folder, workers=1) as server:
        server.call("/openapi.json")

        def send(path: Path) -> int:
            kind, body = photo_upload(path.read_bytes(), expect="52")
            with closing(server.connect()) as connection:
                connection.request("POST", "/api/v1/recognise", body, {"Content-Type": kind})
                return connection.getresponse().status

        with ThreadPoolExecutor(3) as pool:
            assert set(pool.map(send, paths)) == {200}
        (worker,) = psutil.Process(server.process.pid).children()
        return int(Path(f"/proc/{worker.pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1.024e-3


def _detector(threads: int) -> tuple[str, Callable[[], object]]:
    from benchmarks import detector_baseline

    with tempfile.TemporaryDirectory() as scratch:
        weights = detector_baseline.write(Path(scratch) / "detector.onnx")
        detector = open_network(Path(scratch) / "detector.onnx", threads)
    picture = np.zeros((1, 640, 640, 3), np.uint8)
    return f"a detector of {weights / 1e6:.1f} M weights at 640 px", partial(detector, picture)


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("threads", type=click.IntRange(min=1), default=1)
@click.option("--models", type=click.Path(exists=True, file_okay=False, path_type=Path), default=MODELS)
@click.option("--memory/--no-memory", default=True, help="Also measure a worker's peak memory, on Linux.")
def main(folder: Path, threads: int, models: Path, memory: bool) -> None:
    """Time the photos of seven cards and 12 MP under FOLDER."""
    cv2.setNumThreads(threads)
    try:
        photos = labelled_photos(folder)
    except ManifestError as error:
        raise click.ClickException(str(error)) from None
    of_seven = {photo.path: decode(photo.path.read_bytes()) for photo in photos if len(photo.cards) == 7}
    paths = [path for path, photo in of_seven.items() if 11e6 < photo.width * photo.height < 13e6]
    files = [path.read_bytes() for path in paths]
    if not files:
        raise click.ClickException(f"No photo under {folder} has seven cards and 12 MP.")
    detectors = dict([_detector(threads)]) if find_spec("torch") and find_spec("onnx") else {}
    if not detectors:
        print('The detector is left out, as it needs more packages: pip install ".[train]"')
    # One thread's CPU time is its time on an idle machine, and holds on a busy one too.
    clock = time.process_time if threads == 1 else time.perf_counter
    recogniser, rows = Recogniser(threads, models), []
    for data in files:
        whole = partial(cv2.imdecode, np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
        jobs: list[Callable[[], object]] = [partial(_read, recogniser, data), whole, *detectors.values()]
        rows.append(np.median([[_milliseconds(job, clock) for job in jobs] for _ in range(_REPEATS)], axis=0))
    print(f"{len(files)} photos, {threads} thread(s), medians")
    print(f"bytes to cards: {median(row[0] for row in rows):.0f} ms")
    for column, name in enumerate(["a full decode", *detectors], start=1):
        ratio = median(row[0] / row[column] for row in rows)
        print(f"{name}: {median(row[column] for row in rows):.0f} ms; bytes to cards takes {ratio:.2f} times that")
    print(f"the last release: bytes to cards takes {_beside_the_release(paths):.2f} times what it does there")
    print(f"models: {sum(path.stat().st_size for path in models.glob('*.onnx')) / 1e6:.1f} MB")
    if memory and sys.platform == "linux":
        peak = _peak_megabytes([photo.path for photo in photos])
        print(f"a worker's peak memory over all {len(photos)} photos: {peak:.0f} MB")


if __name__ == "__main__":
    main()
