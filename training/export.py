"""Trained weights to the ONNX files that the app loads."""

import warnings
from pathlib import Path

import torch

from threesomes.training.fitting import trained
from threesomes.vision.crops import CROP_HEIGHT, CROP_WIDTH
from threesomes.vision.faces import FACE_SIZE


def export(name: str, run: Path, out: Path) -> Path:
    shape, axes, outputs = {
        "finder": ((1, 64, 64, 3), {1: "height", 2: "width"}, ["maps"]),
        "reader": ((2, CROP_HEIGHT, CROP_WIDTH, 3), {0: "crops"}, ["symbols", "suits", "flags", "changes", "mirrored"]),
        "outliner": ((1, 64, 64, 3), {1: "height", 2: "width"}, ["flags", "kinds", "directions", "sizes", "corners"]),
        "faces": ((2, *FACE_SIZE[::-1], 3), {0: "crops"}, ["symbols", "suits", "kinds", "sideways", "shifts"]),
    }[name]
    out.mkdir(parents=True, exist_ok=True)
    partial = out / f"{name}.partial"
    with warnings.catch_warnings():
        # The newer exporter writes this machine's paths into the file, and needs another package.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            trained(name, run),
            (torch.zeros(shape, dtype=torch.uint8),),
            str(partial),
            input_names=["pixels"],
            output_names=outputs,
            dynamic_axes={"pixels": axes},
            opset_version=17,
            dynamo=False,
        )
    return partial.replace(out / f"{name}.onnx")
