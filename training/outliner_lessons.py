"""What the outliner is shown, and how its answers are marked."""

from collections.abc import Iterator

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from threesomes.training.card_scenes import SIZE, CardScene
from threesomes.training.chance import Chance
from threesomes.vision.finding import STRIDE, Floats, whiten
from threesomes.vision.outlines import DIRECTIONS, USUAL_CARD, card_sizes
from threesomes.vision.photo import Pixels, as_pixels

PATCH = 192
BATCH = 12
_CELLS = (np.arange(PATCH // STRIDE, dtype=np.float32) + 0.5) * STRIDE
_CENTRES = np.stack(np.meshgrid(_CELLS, _CELLS), axis=-1)
_WAYS = len(DIRECTIONS)
_TARGETS = [1, 1, 1, 1, 1, 1, _WAYS, _WAYS * 8]
"""The heat and its weight; the weight of the rest; the visible share, kind, log size, directions and corners."""
_SMALLEST, _LARGEST = 17, 135
_HIDDEN, _MOSTLY_SEEN = 0.3, 0.62
_DIRECTION_SPREAD = np.radians(22)
_NEARLY_SQUARE = 1.12


def batches(scenes: list[CardScene], chance: Chance) -> Iterator[list[Tensor]]:
    while True:
        lessons = [_patch(chance.pick(scenes), chance) for _ in range(BATCH)]
        yield [torch.from_numpy(np.stack(column)) for column in zip(*lessons, strict=True)]


def _patch(scene: CardScene, chance: Chance) -> tuple[Pixels, Floats]:
    zoom, aim = chance.scale(0.6, 1.1), SIZE / 2 + chance.rng.uniform(-60, 60, 2)
    degrees = chance.pick([90 * chance.whole(0, 3), chance.whole(0, 359)])
    matrix = np.asarray(cv2.getRotationMatrix2D(aim.tolist(), degrees, zoom), np.float64)
    matrix[:, 2] += PATCH / 2 - aim
    beyond = chance.near((chance.whole(0, 200),) * 3, 20)
    patch = cv2.warpAffine(whiten(scene.pixels()), matrix, (PATCH, PATCH), borderValue=beyond)
    patch = cv2.transform(patch, np.diag(chance.colour((0.85,) * 3, (1.1,) * 3)) * chance.between(0.7, 1.1))
    cards = scene.cards.copy()
    cards["corners"] = cards["corners"] @ matrix[:, :2].T + matrix[:, 2]
    return as_pixels(patch), _targets(cards)


def _targets(cards: NDArray[np.void]) -> Floats:
    maps = np.zeros((len(_CELLS), len(_CELLS), sum(_TARGETS)), np.float32)
    heat, heat_weight = maps[..., 0], maps[..., 1]
    heat_weight[:] = 1
    for corners, kind, _, _, visible in cards:
        middle, size = corners.mean(axis=0), float(card_sizes(corners))
        margin = min(*middle, *(PATCH - middle))
        if visible < _HIDDEN or margin < -size / 2:
            continue
        distance = np.hypot(*(_CENTRES - middle).transpose(2, 0, 1))
        if visible < _MOSTLY_SEEN or margin < 0.25 * size or not _SMALLEST < size < _LARGEST:
            # Neither a fair question nor a wrong answer.
            heat_weight[(distance < max(STRIDE, 0.35 * size)) & (heat < 0.5)] = 0
            continue
        own_heat = np.exp(-(distance**2 - distance.min() ** 2) / (2 * max(4.5, 0.14 * size) ** 2))
        own = (own_heat > 0.12) & (own_heat > heat)
        heat[:] = np.maximum(heat, own_heat)
        if own.any():
            chances, ordered = _by_direction(corners)
            heat_weight[own], maps[own, 2] = 1, own_heat[own] / own_heat[own].sum()
            maps[own, 3 : 6 + _WAYS] = [visible, kind, np.log(size / USUAL_CARD), *chances]
            maps[own, 6 + _WAYS :] = (ordered - _CENTRES[own][:, None, None]).reshape(own.sum(), -1) / size
    return maps.transpose(2, 0, 1)


def _by_direction(corners: Floats) -> tuple[Floats, Floats]:
    """How well each of DIRECTIONS fits the card's long sides, and for each its corners from the top left."""
    orders = np.stack([np.roll(corners, turns, axis=0) for turns in range(4)])
    ups = (orders[:, :2] - orders[:, 2:]).sum(axis=1)
    lengths = np.hypot(*ups.T)
    cosines = DIRECTIONS @ ups.T / lengths - 2 * (lengths * _NEARLY_SQUARE < lengths.max())
    fits = np.exp(-((np.arccos(cosines.max(axis=1).clip(-1, 1)) / _DIRECTION_SPREAD) ** 2))
    return fits / fits.sum(), orders[cosines.argmax(axis=1)]


def loss(outliner: nn.Module, batch: list[Tensor]) -> Tensor:
    """A focal loss on the heat, and near each card's middle the errors of all else."""
    pictures, targets = batch
    flags, kinds, directions, log_sizes, offsets = (maps.float() for maps in outliner(pictures))
    heat, heat_weight, weight, visible, kind, log_size, ways, corners = torch.split(targets, _TARGETS, dim=1)
    missed = functional.binary_cross_entropy_with_logits(flags[:, :1], heat, reduction="none")
    focal = (missed * (flags[:, :1].sigmoid() - heat).square() * heat_weight).sum()

    near = weight[:, 0] > 0

    def there(maps: Tensor) -> Tensor:
        return maps.permute(0, 2, 3, 1)[near]

    off = functional.smooth_l1_loss(there(offsets), there(corners), reduction="none", beta=0.02)
    errors = (
        (off.view(-1, _WAYS, 8).sum(dim=2) * (there(ways) > 0.03) * (there(ways) + 0.3)).sum(dim=1)
        + 0.5 * functional.cross_entropy(there(directions), there(ways), reduction="none")
        + 0.3 * functional.cross_entropy(there(kinds), there(kind)[:, 0].long(), reduction="none")
        + 2 * (there(log_sizes) - there(log_size)).abs()[:, 0]
        + 0.5 * functional.binary_cross_entropy_with_logits(there(flags)[:, 1], there(visible)[:, 0], reduction="none")
    )
    total: Tensor = 2 * focal + (errors * weight[:, 0][near]).sum()
    return total / weight.sum().clamp(min=1)
