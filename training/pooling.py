"""Batches of crops, mixed from many scenes."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor

from threesomes.training.chance import Chance
from threesomes.vision.photo import Pixels

_BATCH = 96
_POOL = _BATCH * 25

_Scene = TypeVar("_Scene")


def batches(
    lessons: Callable[[_Scene, Chance], Iterable[tuple[Pixels, list[float]]]], scenes: list[_Scene], chance: Chance
) -> Iterator[list[Tensor]]:
    """Endless crops and their marks. `lessons` gives those of one scene."""
    while True:
        pool: list[tuple[Pixels, list[float]]] = []
        while len(pool) < _POOL:
            pool += lessons(chance.pick(scenes), chance)
        for part in chance.rng.permutation(len(pool))[:_POOL].reshape(-1, _BATCH):
            crops, marks = zip(*(pool[place] for place in part), strict=True)
            yield [torch.from_numpy(np.stack(crops)), torch.tensor(marks, dtype=torch.float32)]
