"""Give each card in a photo a name of its own, and say how sure that name is."""

import math
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from threesomes.rules.cards import Card
from threesomes.vision.company import presences
from threesomes.vision.config import Config
from threesomes.vision.finding import Floats
from threesomes.vision.joining import Group
from threesomes.vision.languages import NAMES, translate
from threesomes.vision.reading import Letters, SeenCard

_TAKEN = 0.03
"""The weight of a name that a clearer card has. If it wins even so, this is another corner of that card."""
_RULED_OUT = 0.03
_FAINT = 0.12
"""The least presence of a card that is offered when there are fewer than expected."""
_LEGIBLE = 0.3
_ALTERNATIVES = 3
_ROW_GAP = 4
"""In index sizes: about half a card."""


@dataclass(frozen=True)
class Hints:
    expect: int | None = None
    possible: Collection[Card] | None = None
    packs: int = 1
    letters: Letters | None = None


def name_cards(groups: list[Group], config: Config, hints: Hints, scale: float) -> list[SeenCard]:
    """The likeliest distinct cards, in reading order, with positions multiplied by `scale`."""
    if not groups:
        return []
    presence = presences(groups)
    chances = translate(np.stack([group.prints for group in groups]), presence)
    allowed = np.array([hints.possible is None or name in hints.possible for name in NAMES])
    free = np.ones(len(NAMES), np.float32)
    cards: list[SeenCard] = []
    for place in np.argsort(-presence * chances.max(axis=1), kind="stable"):
        group, there, read = groups[place], float(presence[place]), chances[place]
        plain = read.max() * there >= config.sure
        weighed = read * free * (1 if plain else np.where(allowed, 1, _RULED_OUT))
        weighed /= weighed.sum()
        best = int(weighed.argmax())
        short = hints.expect is not None and len(cards) < hints.expect
        likely = there * weighed[best] >= config.report or (there >= config.sure and weighed[best] >= _LEGIBLE)
        if free[best] < 1 or not (there >= _FAINT if short else likely):
            continue
        if hints.expect is not None and not short and not plain:
            continue
        # A name that won only because its rival was taken or ruled out is never passed without asking.
        confidence = there * float(weighed[best] if read[best] > 0.8 else read[best])
        cards.append(_seen(group, weighed * (free == 1), read, confidence, config, not allowed[best], scale))
        free[best] = _TAKEN
    return _in_reading_order(cards)


def _in_reading_order(cards: list[SeenCard]) -> list[SeenCard]:
    """Row by row. Where most cards show one corner, as in a fan, their middles are unknown and there is one row."""
    middles = {card: np.mean(card.at, axis=0) for card in cards}
    has_rows = 2 * sum(len(card.at) > 1 for card in cards) > len(cards)
    rows: list[list[SeenCard]] = []
    for card in sorted(cards, key=lambda card: middles[card][1]):
        if not rows or (has_rows and middles[card][1] - middles[rows[-1][-1]][1] > _ROW_GAP * card.size):
            rows.append([])
        rows[-1].append(card)
    return [card for row in rows for card in sorted(row, key=lambda card: middles[card][0])]


def _seen(
    group: Group, weighed: Floats, read: Floats, confidence: float, config: Config, conflict: bool, scale: float
) -> SeenCard:
    best, *others = np.argsort(-weighed, kind="stable")[: _ALTERNATIVES + 1]
    clearest = group.corners[0]
    whole = 1 - math.prod(1 - corner.whole for corner in group.corners)
    return SeenCard(
        card=NAMES[best],
        confidence=confidence,
        sure=confidence >= config.sure and whole > 0.5,
        alternatives=tuple(NAMES[other] for other in others if weighed[other] > 0),
        at=tuple(
            (round(float(corner.pose[0]) * scale), round(float(corner.pose[1]) * scale))
            for corner in group.corners[:4]
            if corner is clearest or corner.index > 0.5
        ),
        size=clearest.size * scale,
        angle=math.degrees(math.atan2(-clearest.pose[2], clearest.pose[3])),
        raw=NAMES[int(read.argmax())],
        conflict=conflict,
    )
