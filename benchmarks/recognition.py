"""Time bytes to cards beside two baselines, on the same cores: `python -m benchmarks.recognition DIR [THREADS]`.

It takes the photos of seven cards and 12 MP under DIR. Needs the `train` extra, and Linux for the memory figure.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

import cv2
import numpy as np
import psutil

from benchmarks import detector_baseline
from tests.servers import Server, photo_upload
from threesomes.vision.config import MODELS
from threesomes.vision.evaluation import labelled_photos
from threesomes.vision.networks import open_network
from threesomes.vision.photo import decode
from threesomes.vision.recogniser import Recogniser

_REPEATS = 5


def _milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


def _read(recogniser: Recogniser, data: bytes) -> None:
    recogniser.read(decode(data))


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


def main(folder: Path, threads: int) -> None:
    cv2.setNumThreads(threads)
    photos = labelled_photos(folder)
    files = [photo.path.read_bytes() for photo in photos if len(photo.cards) == 7]
    files = [data for data in files if 11e6 < (photo := decode(data)).width * photo.height < 13e6]
    recogniser = Recogniser(threads)
    with tempfile.TemporaryDirectory() as scratch:
        weights = detector_baseline.write(Path(scratch) / "detector.onnx")
        detector = open_network(Path(scratch) / "detector.onnx", threads)
    rows = []
    for data in files:
        jobs: list[Callable[[], object]] = [
            partial(_read, recogniser, data),
            partial(cv2.imdecode, np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR),
            partial(detector, np.zeros((1, 640, 640, 3), np.uint8)),
        ]
        rows.append(np.median([[_milliseconds(job) for job in jobs] for _ in range(_REPEATS)], axis=0))
    print(f"{len(files)} photos, {threads} thread(s), medians")
    print(f"bytes to cards: {median(row[0] for row in rows):.0f} ms")
    for column, name in ((1, "a full decode"), (2, f"a detector of {weights / 1e6:.1f} M weights at 640 px")):
        ratio = median(row[0] / row[column] for row in rows)
        print(f"{name}: {median(row[column] for row in rows):.0f} ms; bytes to cards takes {ratio:.2f} times that")
    peak = _peak_megabytes([photo.path for photo in photos])
    print(f"a worker's peak memory over all {len(photos)} photos: {peak:.0f} MB")
    print(f"models: {sum(path.stat().st_size for path in MODELS.glob('*.onnx')) / 1e6:.1f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1)
