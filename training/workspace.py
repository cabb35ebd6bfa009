"""The folder that holds a run's art, scenes and checkpoints, so that a stopped run can go on."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import cv2

from threesomes.training.art import Art, gather

T = TypeVar("T")
SHARD = 250


def save(path: Path, value: object) -> None:
    """Write whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_bytes(pickle.dumps(value))
    partial.replace(path)


def kept(path: Path, make: Callable[[], T]) -> T:
    """What an earlier start left at `path`, or else what `make` returns, saved there."""
    if not path.exists():
        save(path, make())
    value: T = pickle.loads(path.read_bytes())
    return value


@dataclass(frozen=True)
class Workspace:
    folder: Path
    render: Callable[[Art, int, int], Any]
    """Makes a scene from the art, the seed and its number."""
    seed: int
    scene_count: int
    art_limit: int | None = None

    @property
    def shards(self) -> range:
        return range(-(-self.scene_count // SHARD))

    def art(self) -> Art:
        return kept(self.folder / "art.pickle", lambda: gather(self.art_limit))

    def shard(self, number: int) -> list[Any]:
        def render_shard() -> list[Any]:
            cv2.setNumThreads(1)
            art, first = self.art(), number * SHARD
            return [self.render(art, self.seed, scene) for scene in range(first, min(first + SHARD, self.scene_count))]

        return kept(self.folder / "scenes" / f"{number:04}.pickle", render_shard)

    def scenes(self) -> list[Any]:
        return [scene for number in self.shards for scene in self.shard(number)]
