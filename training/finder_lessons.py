"""What the finder is shown, and how its answers are marked."""

from collections.abc import Iterator

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from threesomes.training.chance import Chance
from threesomes.training.scenes import SIZE, Scene
from threesomes.vision.finding import STRIDE, USUAL_SIZE, Floats, sizes, whiten
from threesomes.vision.photo import Pixels, as_pixels

PATCH = 160
BATCH = 16
_CELLS = (np.arange(PATCH // STRIDE, dtype=np.float32) + 0.5) * STRIDE
_SMALLEST, _LARGEST = 4.5, 56
_MIRRORED = 0.08


def batches(scenes: list[Scene], chance: Chance) -> Iterator[list[Tensor]]:
    while True:
        lessons = [lesson for _ in range(BATCH * 2) for lesson in _patches(chance.pick(scenes), 2, chance)]
        for part in chance.rng.permutation(len(lessons)).reshape(-1, BATCH):
            yield [torch.from_numpy(np.stack([lessons[place][column] for place in part])) for column in range(2)]


def _patches(scene: Scene, count: int, chance: Chance) -> Iterator[tuple[Pixels, Floats]]:
    picture = whiten(scene.pixels())
    poses = scene.labels["pose"]
    # An illegible index is passed over, as a half-covered one is.
    visible = np.where(scene.labels["legible"], scene.labels["visible"], scene.labels["visible"].clip(max=0.5))
    for _ in range(count):
        zoom, aim = chance.scale(0.6, 1.2), chance.rng.uniform(PATCH / 2, SIZE - PATCH / 2, 2)
        if len(poses) and chance.happens(0.7):
            pose = poses[chance.whole(0, len(poses) - 1)]
            zoom = max(zoom, min(1.2, 7 / float(sizes(pose))))
            aim = pose[:2] + chance.rng.uniform(-0.3, 0.3, 2) * PATCH / zoom
        degrees = chance.pick([90 * chance.whole(0, 3), chance.whole(0, 359)])
        matrix = np.asarray(cv2.getRotationMatrix2D(aim.tolist(), degrees, zoom), np.float64)
        matrix[:, 2] += PATCH / 2 - aim
        if chance.happens(_MIRRORED):
            matrix[0] = (0, 0, PATCH - 1) - matrix[0]
        patch = cv2.warpAffine(
            picture, matrix, (PATCH, PATCH), borderValue=chance.near((chance.whole(0, 200),) * 3, 20)
        )
        patch = cv2.transform(patch, np.diag(chance.colour((0.85,) * 3, (1.1,) * 3)) * chance.between(0.65, 1.1))
        turned = np.hstack([poses[:, :2] @ matrix[:, :2].T + matrix[:, 2], poses[:, 2:] @ matrix[:, :2].T])
        yield as_pixels(patch), _targets(turned.astype(np.float32), visible)


def _targets(poses: Floats, visible: Floats) -> Floats:
    """Eight maps: the six that the finder gives, then the weight of the heat and the weight of the pose."""
    maps = np.zeros((8, len(_CELLS), len(_CELLS)), np.float32)
    maps[6] = 1
    nearest = np.full(maps.shape[1:], np.inf, np.float32)
    for (x, y, right, down), size, share in zip(poses, sizes(poses), visible, strict=True):
        margin = min(x, y, PATCH - x, PATCH - y)
        if share < 0.25 or margin < -size:
            continue
        across, along = np.broadcast_arrays((x - _CELLS)[None], (y - _CELLS)[:, None])
        distance = np.hypot(across, along)
        if share < 0.65 or margin < 0.5 * size or not _SMALLEST < size < _LARGEST:
            # Neither a fair question nor a wrong answer.
            maps[6][(distance < max(STRIDE, 0.6 * size)) & (maps[0] < 1)] = 0
            continue
        heat = np.exp(-(distance**2 - distance.min() ** 2) / (2 * max(4.5, 0.25 * size) ** 2))
        maps[0] = np.maximum(maps[0], heat)
        maps[6][heat == 1] = 1
        own = (heat > 0.2) & (distance < nearest)
        nearest[own] = distance[own]
        maps[1][own], maps[2][own] = across[own] / STRIDE, along[own] / STRIDE
        maps[3:6, own] = np.array([[right / size], [down / size], [np.log(size / USUAL_SIZE)]])
        maps[7][own] = heat[own] / heat[own].sum()
    return maps


def loss(finder: nn.Module, batch: list[Tensor]) -> Tensor:
    """A focal loss on the heat, and the absolute error of the pose near each centre."""
    pictures, targets = batch
    maps = finder(pictures).float()
    logits, heat = maps[:, 0], targets[:, 0]
    centre, said = heat == 1, logits.sigmoid()
    hit = (1 - said) ** 2 * functional.softplus(-logits)
    false = (1 - heat) ** 4 * said**2 * functional.softplus(logits)
    focal = (torch.where(centre, hit, false) * targets[:, 6]).sum()
    errors = functional.smooth_l1_loss(maps[:, 1:], targets[:, 1:6], reduction="none", beta=0.05)
    pose = (errors * torch.tensor([0.5, 0.5, 1, 1, 1.5]).view(1, 5, 1, 1) * targets[:, 7:]).sum()
    return (focal + pose) / centre.sum().clamp(min=1)
