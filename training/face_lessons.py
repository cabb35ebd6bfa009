"""What the reader of whole faces is shown, and how its answers are marked."""

import math
from collections.abc import Iterator

import cv2
import numpy as np
from torch import Tensor, nn
from torch.nn import functional

from threesomes.training.card_scenes import SIZE, UNMARKED, CardScene
from threesomes.training.chance import Chance
from threesomes.vision.crops import Pyramid
from threesomes.vision.faces import FACE_MARGIN, FACE_SIZE
from threesomes.vision.finding import Floats
from threesomes.vision.outlines import KINDS, card_sizes, shifted, shifts_between, upright
from threesomes.vision.photo import Pixels, as_pixels

_NO_CARD = len(KINDS)
_MOSTLY_SEEN = 0.62
_UPRIGHT = np.array([(-0.35, -0.5), (0.35, -0.5), (0.35, 0.5), (-0.35, 0.5)])

Lesson = tuple[Pixels, list[float]]
"""A crop, and its symbol, suit, kind, whether it lies sideways, and the eight shifts to its true corners."""


def lessons(scene: CardScene, chance: Chance) -> Iterator[Lesson]:
    tint = np.diag(chance.colour((0.8,) * 3, (1.05,) * 3)) + chance.rng.normal(0, 0.02, (3, 3))
    pyramid = Pyramid(as_pixels(cv2.transform(scene.pixels(), tint)))
    for corners, kind, symbol, suit, visible in scene.cards:
        if visible < _MOSTLY_SEEN or (KINDS[kind] != "face" and chance.happens(0.65)):
            continue
        sideways = chance.happens(0.04)
        true = np.roll(corners, chance.pick([0, 2]) + sideways, axis=0)
        jitter = chance.rng.normal(0, 0.7, (4, 2)) + chance.rng.normal(0, 0.7, 2)
        aimed = shifted(true, (jitter * chance.pick([0.012, 0.012, 0.025, 0.06])).astype(np.float32))
        names = [UNMARKED, UNMARKED] if sideways else [symbol, suit]
        marks = [*names, kind, sideways, *shifts_between(aimed, true).ravel()]
        yield upright(pyramid, aimed, FACE_SIZE, FACE_MARGIN), [float(mark) for mark in marks]
    if (no_card := _beside_the_cards(scene, chance)) is not None:
        yield upright(pyramid, no_card, FACE_SIZE, FACE_MARGIN), [UNMARKED, UNMARKED, _NO_CARD, *[0.0] * 9]


def _beside_the_cards(scene: CardScene, chance: Chance) -> Floats | None:
    """The corners of something that is no one card: bare table, or the gap between two."""
    cards = scene.cards["corners"]
    if len(cards) and chance.happens(0.4):
        turn = chance.between(0, math.tau)
        aimed = shifted(
            chance.pick(list(cards)), chance.between(0.45, 1.2) * np.array([math.cos(turn), math.sin(turn)])
        )
    else:
        axes = cv2.getRotationMatrix2D((0, 0), chance.between(0, 360), chance.scale(30, 150))[:, :2]
        aimed = np.asarray(_UPRIGHT @ axes.T + chance.rng.uniform(0.15, 0.85, 2) * SIZE, np.float32)
    apart = np.hypot(*(cards.mean(axis=1) - aimed.mean(axis=0)).T)
    return aimed if (apart > 0.35 * card_sizes(cards)).all() else None


def loss(network: nn.Module, batch: list[Tensor]) -> Tensor:
    crops, marks = batch
    symbols, suits, kinds, sideways, shifts = (answer.float() for answer in network(crops))
    names = sum(
        functional.cross_entropy(logits, mark.long(), ignore_index=UNMARKED, reduction="sum", label_smoothing=0.002)
        for logits, mark in ((symbols, marks[:, 0]), (suits, marks[:, 1]), (kinds, marks[:, 2]))
    )
    is_card = marks[:, 2:3] != _NO_CARD
    lie = functional.binary_cross_entropy_with_logits(sideways, marks[:, 3:4], is_card.float(), reduction="sum")
    errors = functional.smooth_l1_loss(shifts, marks[:, 4:], reduction="none", beta=0.01)
    total: Tensor = names + 0.3 * lie + 2 * (errors * is_card).sum()
    return total / len(crops)
