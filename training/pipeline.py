"""From art to ONNX files: render, train a little, collect the finder's mistakes, train on, export in 8 bits."""

import json
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

import cv2
import torch
from tqdm import tqdm

from threesomes.training import card_scenes, scenes
from threesomes.training.export import export
from threesomes.training.fitting import examples, fit
from threesomes.training.quantising import quantise
from threesomes.training.workspace import Workspace, kept
from threesomes.vision.crops import Pyramid
from threesomes.vision.finding import Floats, finder_input, peaks
from threesomes.vision.networks import open_network

_SCOUTING = 0.2
"""The share of the steps that comes before the finder's mistakes are collected for the reader."""
_MISTAKES_A_SCENE = 5
# glibc otherwise hands each step's tensors back to the system, and faulting them in again takes a third of the step.
_WORKER_SETTINGS = {"MALLOC_TRIM_THRESHOLD_": str(2**31), "MALLOC_MMAP_THRESHOLD_": str(2**30), "OMP_NUM_THREADS": "1"}


PAIRS = {"corners": ("finder", "reader"), "cards": ("outliner", "faces")}
"""In each pair one network searches a picture and the other reads what it finds. The two train on the same scenes."""


class PlanError(ValueError):
    """The settings do not suit the folders that they name."""


@dataclass(frozen=True)
class Plan:
    pair: str
    seed: int
    scenes: int
    finder_steps: int
    reader_steps: int
    art_limit: int | None = None
    start_from: Path | None = None


def train(plan: Plan, folder: Path, out: Path, cores: int = 2) -> None:
    """Run every stage that `folder` does not already hold."""
    if plan.start_from and not all(_holds(plan.start_from, name) for name in PAIRS[plan.pair]):
        raise PlanError(f"{plan.start_from} holds no trained networks. Give models, or a finished run's --work folder.")
    started_as = kept(folder / "plan.pickle", lambda: plan)
    if started_as != plan:
        settings = json.dumps(asdict(started_as), default=str)
        raise PlanError(f"{folder} holds a run of {settings}. Use those or another folder.")
    of_corners = plan.pair == "corners"
    space = Workspace(
        folder, scenes.render if of_corners else card_scenes.render, plan.seed, plan.scenes, plan.art_limit
    )
    print("gathering art and fonts", flush=True)
    space.art()
    steps = dict(zip(PAIRS[plan.pair], (plan.finder_steps, plan.reader_steps), strict=True))
    os.environ.update(_WORKER_SETTINGS)
    with ProcessPoolExecutor(cores, multiprocessing.get_context("spawn")) as pool:
        list(tqdm(pool.map(partial(_render, space), space.shards), "scenes", len(space.shards), mininterval=5))
        if of_corners:
            list(pool.map(partial(_fit, space, plan.start_from, _SCOUTING), steps, steps.values()))
            if not (folder / "scout" / "finder.onnx").exists():
                export("finder", folder, folder / "scout")
            list(tqdm(pool.map(partial(_mistakes, space), space.shards), "mistakes", len(space.shards), mininterval=5))
        list(pool.map(partial(_fit, space, plan.start_from, 1), steps, steps.values()))
    for name in steps:
        batches = [batch.numpy() for batch in examples(name, space.shard(0), plan.seed)]
        print("wrote", quantise(export(name, folder, folder / "float"), batches, out))


def _holds(folder: Path, name: str) -> bool:
    return any((folder / f"{name}.{kind}").exists() for kind in ("pickle", "onnx"))


def _render(space: Workspace, shard: int) -> None:
    space.shard(shard)


def _fit(space: Workspace, start_from: Path | None, share: float, name: str, steps: int) -> None:
    # Tiny weights would otherwise slow the arithmetic. This holds for the whole process, so only a worker sets it.
    torch.set_flush_denormal(True)
    shown = space.scenes()
    if name == "reader" and share > _SCOUTING:
        mistakes = [found for shard in space.shards for found in _mistakes(space, shard)]
        shown = [replace(scene, mistakes=found) for scene, found in zip(shown, mistakes, strict=True)]
    fit(name, shown, space.folder, space.seed, steps, round(steps * share), start_from)


def _mistakes(space: Workspace, shard: int) -> list[tuple[Floats, ...]]:
    def scout() -> list[tuple[Floats, ...]]:
        cv2.setNumThreads(1)
        finder = open_network(space.folder / "scout" / "finder.onnx", threads=1)
        found = []
        for number, scene in enumerate(space.shard(shard)):
            # As in the app, the finder mostly sees a smaller picture than the reader's crops are cut from.
            ratio = 0.5 if number % 3 else 1
            poses, _ = peaks(finder(finder_input(Pyramid(scene.pixels()).scaled(ratio)))[0][0], 0.15)
            poses /= ratio
            found.append(tuple(islice(filter(scene.is_clear_of_indices, poses), _MISTAKES_A_SCENE)))
        return found

    return kept(space.folder / "mistakes" / f"{shard:04}.pickle", scout)
