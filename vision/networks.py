"""Running the networks.

Recognition is written as *steps*: a generator that yields a network's input and is sent its output. A server answers
at once, with `Networks.run`; a browser can only answer asynchronously, and has a driver of its own.
"""

import os
import threading
from collections.abc import Callable, Generator
from pathlib import Path
from typing import NamedTuple, TypeVar

from threesomes.vision.finding import Floats
from threesomes.vision.imaging import Pixels

_Result = TypeVar("_Result")

Network = Callable[[Pixels], list[Floats]]


class Ask(NamedTuple):
    """A batch for the input "pixels" of the file `network`.onnx. The answer is all of its outputs, in order."""

    network: str
    pixels: Pixels


Steps = Generator[Ask, list[Floats], _Result]


class Networks:
    """The networks in a folder, each loaded when it is first asked. Threads may share them."""

    def __init__(self, folder: Path, threads: int) -> None:
        self._folder, self._threads = folder, threads
        self._loaded: dict[str, Network] = {}
        self._loading = threading.Lock()

    def answer(self, ask: Ask) -> list[Floats]:
        with self._loading:
            if ask.network not in self._loaded:
                self._loaded[ask.network] = open_network(self._folder / f"{ask.network}.onnx", self._threads)
        return self._loaded[ask.network](ask.pixels)

    def run(self, steps: Steps[_Result]) -> _Result:
        try:
            ask = next(steps)
            while True:
                ask = steps.send(self.answer(ask))
        except StopIteration as finished:
            result: _Result = finished.value
            return result


def open_network(path: Path, threads: int) -> Network:
    """Load a network, after any fork. The result may be called from several threads at once."""
    # onnxruntime reads this when it is imported, and reports usage unless it is set.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.inter_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Photos come in every shape, and a plan of memory would be kept for each.
    options.enable_mem_pattern = False
    # Its arena would hold the largest photo's memory for good, out of reach of the decoder.
    options.enable_cpu_mem_arena = False
    session = onnxruntime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])
    return lambda pixels: session.run(None, {"pixels": pixels})
