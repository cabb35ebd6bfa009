"""The training loop that the networks share."""

import copy
import math
import pickle
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import cv2
import torch
from torch import Tensor, nn

from threesomes.training import face_lessons, finder_lessons, outliner_lessons, pooling, reader_lessons
from threesomes.training.chance import Chance
from threesomes.training.networks import FaceReader, Finder, Outliner, Reader
from threesomes.training.weights import restore
from threesomes.training.workspace import save

_STINT = 200
"""Steps between checkpoints. Each stint has its own seed, so a resumed run equals one that never stopped."""
_REFINING = 0.3
"""The share of the learning rate for weights that have been trained before."""
_EXAMPLE_BATCHES = 8


@dataclass(frozen=True)
class Course:
    network: Callable[[], nn.Module]
    batches: Callable[[list[Any], Chance], Iterator[list[Tensor]]]
    loss: Callable[[nn.Module, list[Tensor]], Tensor]
    rate: float


COURSES = {
    "finder": Course(Finder, finder_lessons.batches, finder_lessons.loss, 3e-3),
    "reader": Course(Reader, partial(pooling.batches, reader_lessons.lessons), reader_lessons.loss, 2.5e-3),
    "outliner": Course(Outliner, outliner_lessons.batches, outliner_lessons.loss, 5e-3),
    "faces": Course(FaceReader, partial(pooling.batches, face_lessons.lessons), face_lessons.loss, 5e-3),
}


def trained(name: str, folder: Path) -> nn.Module:
    """The running average of the network's weights at its last checkpoint, ready to use."""
    network = COURSES[name].network()
    network.load_state_dict(pickle.loads((folder / f"{name}.pickle").read_bytes())["average"])
    return network.eval()


def examples(name: str, scenes: list[Any], seed: int) -> list[Tensor]:
    """A few batches of the network's inputs, from which to take the statistics of its layers."""
    return [inputs for inputs, _ in islice(COURSES[name].batches(scenes, Chance(seed, 2)), _EXAMPLE_BATCHES)]


def _starting_point(name: str, folder: Path, scenes: list[Any], seed: int) -> nn.Module:
    """The weights of an earlier run's checkpoint, or else of an exported network."""
    if (folder / f"{name}.pickle").exists():
        return trained(name, folder)
    network = COURSES[name].network()
    restore(network, folder / f"{name}.onnx", torch.cat(examples(name, scenes, seed)))
    return network


def fit(
    name: str, scenes: list[Any], folder: Path, seed: int, steps: int, until: int, start_from: Path | None = None
) -> None:
    """Train on one core up to step `until` of a schedule `steps` long, from the last checkpoint if there is one.

    `start_from` is the folder of an earlier run or of ONNX files, whose weights are then refined.
    """
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(seed)
    course = COURSES[name]
    rate = course.rate * (_REFINING if start_from else 1)
    fresh = _starting_point(name, start_from, scenes, seed).train() if start_from else course.network()
    network = fresh.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    average = copy.deepcopy(network)
    groups = [
        {"params": [weights for weights in network.parameters() if weights.ndim > 1], "weight_decay": 0.05},
        {"params": [weights for weights in network.parameters() if weights.ndim == 1], "weight_decay": 0.0},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    parts = {"network": network, "average": average, "optimiser": optimiser}
    # bfloat16 is half as fast again on a CPU that has it, and far slower on one that has not.
    halved = torch.cpu._is_avx512_bf16_supported()
    path, step = folder / f"{name}.pickle", 0
    if path.exists():
        checkpoint = pickle.loads(path.read_bytes())
        step = checkpoint["step"]
        for key, part in parts.items():
            part.load_state_dict(checkpoint[key])
    while step < until:
        started, losses = time.monotonic(), []
        for batch in islice(course.batches(scenes, Chance(seed, 1, step)), min(_STINT, until - step)):
            for group in optimiser.param_groups:
                group["lr"] = rate * _pace(step, steps)
            with torch.autocast("cpu", torch.bfloat16, enabled=halved):
                loss = course.loss(network, batch)
            optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(network.parameters(), 5)
            optimiser.step()
            step += 1
            _follow(average, network, max(0.004, 10 / (step + 9)))
            losses.append(loss.item())
        save(path, {"step": step} | {key: part.state_dict() for key, part in parts.items()})
        left = (time.monotonic() - started) / len(losses) * (steps - step) / 60
        print(f"{name}: step {step} of {steps}, loss {sum(losses) / len(losses):.3f}, {left:.0f} min left", flush=True)


def _pace(step: int, steps: int) -> float:
    """A short warm-up, then a cosine down to nothing."""
    return min(1, (step + 1) / 100) * (1 + math.cos(math.pi * step / steps)) / 2


@torch.no_grad()
def _follow(average: nn.Module, network: nn.Module, share: float) -> None:
    for old, new in zip(average.state_dict().values(), network.state_dict().values(), strict=True):
        if old.is_floating_point():
            old.lerp_(new, share)
