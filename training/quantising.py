"""An exported network in 8 bits: a quarter of the size, and faster both on a server and in a browser."""

from collections.abc import Iterable
from pathlib import Path

import onnx
from onnxruntime.quantization import CalibrationDataReader, QuantFormat, QuantType, quantize_static
from onnxruntime.quantization.shape_inference import quant_pre_process

from threesomes.training.folding import fold_first_layer
from threesomes.vision.photo import Pixels

_WEIGHTED = ("Conv", "MatMul", "Gemm")


class _Examples(CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, batches: Iterable[Pixels]) -> None:
        # The finder takes one picture at a time.
        self._batches = (example[None] for batch in batches for example in batch)

    def get_next(self) -> dict[str, Pixels] | None:
        return next(({"pixels": batch} for batch in self._batches), None)


def quantise(source: Path, examples: Iterable[Pixels], out: Path) -> Path:
    """Write `source` into the folder `out`, with the range of each layer taken from batches of `examples`."""
    out.mkdir(parents=True, exist_ok=True)
    partial = out / f"{source.stem}.partial"
    quant_pre_process(source, partial, skip_optimization=True, skip_symbolic_shape=True)
    nodes = onnx.load(partial).graph.node
    weighted = [place for place, node in enumerate(nodes) if node.op_type in _WEIGHTED]
    # The first layer is slower in 8 bits unless it is folded, and the last, each a Gemm, would round the answers.
    start, end = weighted[1], next((place for place in weighted if nodes[place].op_type == "Gemm"), weighted[-1])
    quantize_static(
        partial,
        partial,
        _Examples(examples),
        quant_format=QuantFormat.QDQ,
        activation_type=QuantType.QUInt8,
        weight_type=QuantType.QInt8,
        per_channel=True,
        # Weights of 7 bits cannot overflow the 16-bit sums of a CPU without VNNI.
        reduce_range=True,
        nodes_to_quantize=[node.name for node in nodes[start:end] if node.op_type != "BatchNormalization"],
    )
    if source.stem in ("finder", "outliner"):
        onnx.save(fold_first_layer(onnx.load(partial)), partial)
    return partial.replace(out / source.name)
