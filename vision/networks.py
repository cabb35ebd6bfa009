"""Run an ONNX file on the CPU."""

from collections.abc import Callable
from pathlib import Path

import onnxruntime

from threesomes.vision.finding import Floats
from threesomes.vision.photo import Pixels

Network = Callable[[Pixels], list[Floats]]


def open_network(path: Path, threads: int) -> Network:
    """Load a network, after any fork. The result may be called from several threads at once."""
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
