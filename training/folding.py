"""The first layer of the finder or the outliner in 8 bits, which makes each up to a quarter quicker on a server.

onnxruntime's 8-bit convolution is slow with only three channels. So each four pixels of a row are *folded* into one
of twelve channels, which moves no byte, and the filters are laid out to give the same sums, two pixels at a time.
"""

from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

Weights = NDArray[np.float32]

_FOLD, _COLOURS = 4, 3
FOLDED_CHANNELS = _FOLD * _COLOURS
_KERNEL, _STRIDE = 4, 2
_AT_A_TIME = _FOLD // _STRIDE
# `Finder.forward` takes (byte - 128) / 64.
_ZERO, _STEP = 128, 1 / 64
_LARGEST_WEIGHT = 63
"""Seven bits, as in the other layers."""


def folded(weights: Weights) -> Weights:
    """From (filters, 3, 4, 4) to (2 × filters, 12, 4, 2). The second half looks one stride further right."""
    shifts = range(0, _FOLD, _STRIDE)
    wide = np.concatenate([np.pad(weights, [(0, 0), (0, 0), (0, 0), (left, _FOLD - left)]) for left in shifts])
    by_pixel = wide.reshape(len(wide), _COLOURS, _KERNEL, -1, _FOLD).transpose(0, 4, 1, 2, 3)
    return by_pixel.reshape(len(wide), FOLDED_CHANNELS, _KERNEL, -1)


def unfolded(weights: Weights, bias: Weights) -> tuple[Weights, Weights]:
    """The layer as it was trained."""
    filters = len(weights) // _AT_A_TIME
    return weights[:filters, ..., 0].reshape(filters, _FOLD, _COLOURS, _KERNEL).transpose(0, 2, 3, 1), bias[:filters]


def fold_first_layer(finder: onnx.ModelProto) -> onnx.ModelProto:
    """Replace all that comes before the first QuantizeLinear, in a finder whose other layers are in 8 bits."""
    graph = finder.graph
    stored = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
    first = next(node for node in graph.node if node.op_type == "Conv")
    rounding = next(node for node in graph.node if node.op_type == "QuantizeLinear")
    weights, bias = folded(stored[first.input[1]]), np.tile(stored[first.input[2]], _AT_A_TIME)
    steps = np.abs(weights).max(axis=(1, 2, 3)).clip(min=1e-6) / _LARGEST_WEIGHT
    constants: dict[str, Any] = {
        "as_rows": np.array([0, 0, -1]),
        "margins": np.array([0, 0, _COLOURS, 0, 0, (_FOLD - 1) * _COLOURS]),
        "as_folded": np.array([0, 0, -1, FOLDED_CHANNELS]),
        "as_unfolded": np.array([0, 0, -1, len(weights) // _AT_A_TIME]),
        "pixel_zero": np.uint8(_ZERO),
        "pixel_step": np.float32(_STEP),
        "weight_counts": np.rint(weights / steps[:, None, None, None]).astype(np.int8),
        "weight_steps": steps,
        "weight_zeros": np.zeros(len(steps), np.int8),
        "bias_counts": np.rint(bias / (steps * _STEP)).astype(np.int32),
        "bias_steps": steps * _STEP,
    }
    node = helper.make_node
    layer = [
        node("Reshape", ["pixels", "as_rows"], ["rows"]),
        node("Pad", ["rows", "margins", "pixel_zero"], ["padded"]),
        node("Reshape", ["padded", "as_folded"], ["folded"]),
        node("Transpose", ["folded"], ["planes"], perm=[0, 3, 1, 2]),
        node("DequantizeLinear", ["planes", "pixel_step", "pixel_zero"], ["picture"]),
        node("DequantizeLinear", ["weight_counts", "weight_steps", "weight_zeros"], ["weights"], axis=0),
        node("DequantizeLinear", ["bias_counts", "bias_steps"], ["bias"], axis=0),
        node("Conv", ["picture", "weights", "bias"], ["sums"], strides=[_STRIDE, 1], pads=[1, 0, 1, 0]),
        # Its range starts at zero, so this is the ReLU too.
        node("QuantizeLinear", ["sums", *rounding.input[1:]], ["counts"]),
        node("Transpose", ["counts"], ["pairs"], perm=[0, 2, 3, 1]),
        node("Reshape", ["pairs", "as_unfolded"], ["unfolded"]),
        node("Transpose", ["unfolded"], rounding.output, perm=[0, 3, 1, 2]),
    ]
    graph.initializer.extend(numpy_helper.from_array(np.asarray(value), name) for name, value in constants.items())
    nodes = [*layer, *(each for each in graph.node if each != rounding)]
    del graph.node[:]
    graph.node.extend(nodes)
    # This leaves out the old layer, which nothing uses now.
    return onnx.utils.Extractor(finder).extract_model(["pixels"], [output.name for output in graph.output])
