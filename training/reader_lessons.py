"""What the reader is shown, and how its answers are marked."""

import math
from collections.abc import Iterator

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from threesomes.training.chance import Chance
from threesomes.training.scenes import ROUND, SIZE, Scene
from threesomes.vision.crops import Pyramid, change_between, moved
from threesomes.vision.finding import Floats, sizes
from threesomes.vision.photo import Pixels, as_pixels
from threesomes.vision.symbols import SYMBOLS

_JITTER = np.array([0.07, 0.08, 0.1, 0.1], np.float32)
_JOKER = SYMBOLS.index("JOKER")
_UNMARKED = -1
_MIRRORED = 0.16
"""The share of indices that are shown as mirror images. The reader is to tell that they are, and need not name them."""
_IN_A_MIRROR = np.array([-1, 1, -1, 1], np.float32)
"""What a mirror does to a change of pose."""

Lesson = tuple[Pixels, list[float]]
"""A crop, and its symbol, suit, is-an-index, is-whole, is-mirrored and four changes to its pose.

Any of the first five may be unmarked.
"""


def lessons(scene: Scene, chance: Chance) -> Iterator[Lesson]:
    pyramid = Pyramid(scene.pixels())

    def crop(pose: Floats) -> Pixels:
        pixels = pyramid.crop(pose, chance.scale(0.85, 1.25), chance.about(0.06))
        tint = np.diag(chance.colour((0.8,) * 3, (1.05,) * 3)) + chance.rng.normal(0, 0.03, (3, 3))
        return as_pixels(cv2.transform(pixels, tint))

    nothing = [_UNMARKED, _UNMARKED, 0, _UNMARKED, _UNMARKED, 0.0, 0.0, 0.0, 0.0]
    for pose, symbol, suit, visible, legible in scene.labels:
        # Scenes hold far more small indices than photos do.
        if not chance.happens((float(sizes(pose)) - 4) / 9 * (1 if legible else 0.5)):
            continue
        aimed = moved(pose, chance.rng.standard_normal(4, np.float32) * _JITTER * chance.pick([0.5, 1, 1, 2]))
        if visible >= 0.4:
            index = 1 if legible and visible >= 0.6 else _UNMARKED
            change, whole = change_between(aimed, pose), visible > 0.9
            if suit == ROUND and chance.happens(0.5):
                # The finder cannot know which way up such an emblem is.
                aimed = moved(aimed, np.array([0, 0, chance.about(1), 0], np.float32))
                change = change_between(aimed, pose) * (1, 1, 0, 1)
            if symbol == _JOKER:
                pixels, marks = crop(aimed), [symbol, _UNMARKED, index, whole, _UNMARKED, *change]
            elif chance.happens(_MIRRORED):
                pixels, marks = crop(aimed)[:, ::-1], [_UNMARKED, suit, index, whole, 1, *change * _IN_A_MIRROR]
            else:
                pixels, marks = crop(aimed), [symbol, suit, index, whole, 0, *change]
            yield pixels, [float(mark) for mark in marks]
        elif visible < 0.25 and chance.happens(0.4):
            yield crop(aimed), nothing
        if symbol != _JOKER and chance.happens(0.05):
            yield crop(moved(aimed, _blunder(chance))), nothing
    anywhere = moved(np.array([*chance.rng.uniform(0, SIZE, 2), 0, 16], np.float32), _blunder(chance))
    decoys = scene.decoys[(np.abs(scene.decoys[:, :2] - SIZE / 2).max(axis=1) < SIZE / 2) & (sizes(scene.decoys) > 7)]
    for pose in [anywhere, *chance.rng.permutation(decoys)[:3], *scene.mistakes]:
        aimed = moved(pose, chance.rng.standard_normal(4, np.float32) * _JITTER / 2)
        if scene.is_clear_of_indices(aimed):
            yield crop(aimed), nothing


def _blunder(chance: Chance) -> Floats:
    """A change that takes a crop right off its index: upside down, sideways, or a whole step along."""
    turn = chance.pick([np.pi, np.pi, chance.between(1.1, 5.2), 0])
    return np.array([0, 0 if turn else chance.pick([-1, 1]), turn, chance.about(0.2)], np.float32)


def loss(reader: nn.Module, batch: list[Tensor]) -> Tensor:
    crops, marks = batch
    symbols, suits, flags, changes, mirrored = (answer.float() for answer in reader(crops))
    names = sum(
        functional.cross_entropy(logits, mark.long(), ignore_index=_UNMARKED, reduction="sum", label_smoothing=0.002)
        for logits, mark in ((symbols, marks[:, 0]), (suits, marks[:, 1]))
    )
    # What is no index should look like no symbol in particular, or its likeness to one would pass for a reading.
    blank = -(symbols.log_softmax(1).mean(1) + math.log(len(SYMBOLS))) * (marks[:, 2] == 0)
    # With the share of mirror images added, what is left to learn is the evidence alone: 0 for a symmetrical index.
    flags = torch.cat([flags, mirrored + math.log(_MIRRORED / (1 - _MIRRORED))], dim=1)
    wanted = marks[:, 2:5]
    weights = (wanted != _UNMARKED) * torch.tensor([2, 0.5, 0.7])
    seen = functional.binary_cross_entropy_with_logits(flags, wanted.clamp(min=0), weights, reduction="sum")
    errors = functional.smooth_l1_loss(changes, marks[:, 5:], reduction="none", beta=0.05)
    total: Tensor = names + 0.05 * blank.sum() + seen + (errors * (marks[:, 3:4] != _UNMARKED)).sum()
    return total / len(crops)
