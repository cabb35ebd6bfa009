"""Give each card in a photo a name that the packs have to spare, and say how sure that name is."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from threesomes.rules.cards import JOKER, Card
from threesomes.vision.config import Config
from threesomes.vision.finding import Floats
from threesomes.vision.hands import hands
from threesomes.vision.joining import MOST_CORNERS_A_CARD, Group
from threesomes.vision.languages import NAMES, printed_for, translate
from threesomes.vision.links import SQUARELY, link_between
from threesomes.vision.order import in_reading_order
from threesomes.vision.presence import presences
from threesomes.vision.reading import Letters, SeenCard

# What a name's chance is multiplied by.
_TAKEN = 0.03
_RULED_OUT = 0.03

_FAINT = 0.12
"""The least presence of a card that is offered when there are fewer than expected."""
_LEGIBLE = 0.3
"""The least chance of its name at which a card that is surely there is offered."""
_UNAIDED = 0.8
"""The chance that a name must have had by itself, for the loss of its rivals to add to the confidence."""
_ALTERNATIVES = 3
_JOKERS_A_PACK = 2


@dataclass(frozen=True)
class Hints:
    expect: int | None = None
    possible: Collection[Card] | None = None
    packs: int = 1
    letters: Letters | None = None
    jokers: int | None = None

    def stock(self) -> NDArray[np.int64]:
        """How many times each of NAMES may be listed."""
        usual_jokers = 1 if self.packs == 1 else _JOKERS_A_PACK * self.packs
        return np.array([(self.jokers or usual_jokers) if name == JOKER else self.packs for name in NAMES])


@dataclass(frozen=True)
class _Candidate:
    group: Group
    presence: float
    """The chance that it is a card."""
    read: Floats
    """The chance of each of NAMES, from its corners and the pack's language."""

    @property
    def strength(self) -> float:
        return self.presence * float(self.read.max())


def name_cards(groups: list[Group], config: Config, hints: Hints, scale: float) -> list[SeenCard]:
    """The likeliest cards, in reading order, with positions multiplied by `scale`. The clearest choose first."""
    allowed = np.array([hints.possible is None or name in hints.possible for name in NAMES])
    stock = hints.stock()
    named: dict[Group, SeenCard] = {}
    for candidate in _candidates(groups, hints.letters):
        plain = candidate.strength >= config.sure
        weighed = candidate.read * np.where(stock > 0, 1, _TAKEN) * np.where(allowed | plain, 1, _RULED_OUT)
        weighed /= weighed.sum()
        best = int(weighed.argmax())
        if stock[best] == 0:
            if candidate.group.corners[0].is_plain:
                named = {group: _twice_if(seen, NAMES[best]) for group, seen in named.items()}
        elif plain or _is_offered(candidate, float(weighed[best]), len(named), hints.expect, config):
            seen = _seen(_on_its_own(candidate, named, stock), np.where(stock > 0, weighed, 0), config, scale)
            named[candidate.group] = replace(seen, conflict=not allowed[best])
            stock[best] -= 1
    numbers = hands(list(named))
    return in_reading_order([replace(seen, group=number) for seen, number in zip(named.values(), numbers, strict=True)])


def _candidates(groups: list[Group], letters: Letters | None) -> list[_Candidate]:
    if not groups:
        return []
    presence = presences(groups)
    reads = translate(np.stack([group.prints for group in groups]), presence, letters)
    return sorted(map(_Candidate, groups, presence.tolist(), reads), key=lambda candidate: -candidate.strength)


def _on_its_own(candidate: _Candidate, named: Mapping[Group, SeenCard], stock: NDArray[np.int64]) -> _Candidate:
    """Less the chance that a lone corner is a misread one of a card beside it, whose name is used up."""
    corner, *more = candidate.group.corners
    if more or candidate.group.face:
        return candidate
    links = {seen.card: link_between(corner, group.corners[0], SQUARELY) for group, seen in named.items()}
    beside = [NAMES.index(card) for card, link in links.items() if link]
    chance = sum(float(candidate.read[name]) for name in beside if not stock[name])
    return replace(candidate, presence=candidate.presence * (1 - chance))


def _twice_if(seen: SeenCard, card: Card) -> SeenCard:
    return replace(seen, twice=True) if seen.card == card else seen


def _is_offered(candidate: _Candidate, chance: float, so_far: int, expect: int | None, config: Config) -> bool:
    """Whether a doubtful card is reported. `chance` is that of its best name."""
    if expect is not None:
        return so_far < expect and candidate.presence >= _FAINT
    if candidate.presence >= config.sure:
        return chance >= _LEGIBLE
    return candidate.presence * chance >= config.report


def _seen(candidate: _Candidate, weighed: Floats, config: Config, scale: float) -> SeenCard:
    best, *others = np.argsort(-weighed, kind="stable")[: _ALTERNATIVES + 1]
    corners, read = candidate.group.corners, candidate.read
    # A name that won only because its rival was taken or ruled out is never passed without asking.
    confidence = candidate.presence * float(weighed[best] if read[best] > _UNAIDED else read[best])
    whole = 1 - math.prod(1 - corner.whole for corner in corners)
    clearest = corners[0]
    shown = [corner for corner in corners[:MOST_CORNERS_A_CARD] if corner is clearest or corner.index > 0.5]
    return SeenCard(
        card=NAMES[best],
        confidence=confidence,
        sure=confidence >= config.sure and whole > 0.5,
        alternatives=tuple(NAMES[other] for other in others if weighed[other] > 0),
        at=tuple((round(corner.centre.real * scale), round(corner.centre.imag * scale)) for corner in shown),
        size=clearest.size * scale,
        angle=math.degrees(math.atan2(-clearest.step.real, clearest.step.imag)),
        raw=NAMES[int(read.argmax())],
        printed=printed_for(NAMES[best], candidate.group.prints),
        legible=candidate.presence * float(candidate.group.prints.max()) >= config.sure and whole > 0.5,
    )
