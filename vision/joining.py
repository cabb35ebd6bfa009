"""Decide which corners vote together, from where they lie and how well their readings agree.

Corners that plainly print the same are joined wherever they lie. `copies.py` then asks whether they are one card.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from threesomes.vision.corners import Corner
from threesomes.vision.faces import Face
from threesomes.vision.finding import Floats, softmax
from threesomes.vision.links import USUAL, Link, LinkKind, is_between, link_between

MOST_CORNERS_A_CARD = 4
SHARED_PLATE = 0.35
"""The sum of a card's corners' votes is divided by their number to this power."""

# How much likelier two corners are to be one card, for lying as they do.
_ODDS_LIKE_THE_PACK = 60.0
_ODDS = {"diagonal": 2.0, "beside": 0.4, "below": 0.4}
_ODDS_NO_CARD_SHAPE = 0.02

_FACE_WEIGHT = 1.25
"""Large pips tell a spade from a club far better than an index does."""
_FACE_DISTRUST = 0.03
_CLEAR_OUTLINE = 0.7
"""An outline that scores less may take in a neighbour's pips, so its face counts for less against an index."""

_NARROWEST = 0.5
"""Two indices closer than this share of the pack's width are neighbours in a fan."""

# Agreements, on the scale of `_agreement`.
_PLAINLY_AGREE = 60
_MOSTLY_AGREE = 30


@dataclass(frozen=True, eq=False)
class Group:
    """The corners of one card, the clearest first."""

    corners: tuple[Corner, ...]
    face: Face | None = None
    trust: float = 1.0
    """The weight of the corners' vote. An index of a few pixels is misread with great confidence."""

    @classmethod
    def of(cls, corners: Iterable[Corner]) -> "Group":
        return cls(tuple(sorted(corners, key=lambda corner: -corner.clarity)))

    @cached_property
    def prints(self) -> Floats:
        """The corners' joint vote. They share one printing plate and one light, so two count as less than double."""
        votes = []
        for corner in self.corners:
            distrust = min(0.98, 0.001 + (1 - corner.index) / 2 + 0.1 * (1 - corner.whole))
            votes.append(np.log((1 - distrust) * corner.prints + distrust / len(corner.prints)))
        weight = sum(corner.clarity for corner in self.corners)
        vote = self.trust * np.sum(votes, axis=0) / max(1, weight) ** SHARED_PLATE
        if self.face:
            prints = self.face.prints_beside_a_sharp_index if self.trust == 1 else self.face.prints
            clear = 1 if self.corners[0].stands_in else min(1, self.face.outline.score / _CLEAR_OUTLINE)
            vote += _FACE_WEIGHT * clear**3 * np.log((1 - _FACE_DISTRUST) * prints + _FACE_DISTRUST / len(vote))
        return softmax(vote)

    @cached_property
    def presence(self) -> float:
        """The chance that this is a card at all. A crowd of poor corners counts for no more than two."""
        beliefs = sorted(corner.belief for corner in self.corners)[-2:]
        if self.face and not self.corners[0].stands_in:
            beliefs.append(self.face.face_up * (1 - _FACE_DISTRUST))
        return 1 - math.prod(1 - belief for belief in beliefs)

    @property
    def is_joker(self) -> bool:
        return bool(self.prints[-1] > 0.5)


@dataclass(frozen=True)
class _Pair:
    """Two corners whose readings are near enough for them to be of one card."""

    corners: tuple[Corner, Corner]
    agreement: float
    link: Link | None


def join(corners: list[Corner]) -> list[Group]:
    """Merge corners, the best supported pair first, for as long as one card is likelier than two."""
    group_of = {corner: Group((corner,)) for corner in Group.of(corners).corners}
    pairs = _pairs(list(group_of.values()))
    pack_shapes = [pair.link for pair in pairs if pair.link and pair.agreement > _PLAINLY_AGREE]
    odds = {pair: _odds(pair.link, pack_shapes) for pair in pairs}
    # A misread corner must meet its own card before it meets its namesake across the table.
    pairs.sort(key=lambda pair: (pair.link is None, pair.agreement < _MOSTLY_AGREE, -pair.agreement * odds[pair]))

    # A corner has one partner on its diagonal, one beside it and one below.
    filled: set[tuple[Corner, LinkKind]] = set()
    for pair in pairs:
        one, other = (group_of[corner] for corner in pair.corners)
        places = {(corner, pair.link.kind) for corner in pair.corners} if pair.link else set()
        if one is not other:
            together = one.corners + other.corners
            has_room = not places & filled and len(together) <= MOST_CORNERS_A_CARD
            if _agreement(one, other) * (odds[pair] if has_room else _ODDS_NO_CARD_SHAPE) <= 1:
                continue
            group_of.update(dict.fromkeys(together, Group.of(together)))
        filled |= places
    return list(dict.fromkeys(group_of.values()))


def _pairs(singles: list[Group]) -> list[_Pair]:
    """Leaves out the pairs that disagree too much to be joined however they lie, which is nearly all of them."""
    if not singles:
        return []
    prints = np.stack([single.prints for single in singles])
    agreements = prints.shape[1] * prints @ prints.T
    plain = [single.corners[0] for single in singles if single.corners[0].is_plain]
    pairs = []
    for first, second in np.argwhere(np.triu(agreements * _ODDS_LIKE_THE_PACK > 1, 1)).tolist():
        corners = singles[first].corners[0], singles[second].corners[0]
        link = link_between(*corners, USUAL)
        if link and link.kind == "beside" and any(is_between(each, *corners) for each in plain if each not in corners):
            link = None
        pairs.append(_Pair(corners, float(agreements[first, second]), link))
    return pairs


def _odds(link: Link | None, pack_shapes: list[Link]) -> float:
    if link is None:
        return _ODDS_NO_CARD_SHAPE
    if link.kind == "diagonal" and any(link.is_like(shape) for shape in pack_shapes):
        return _ODDS_LIKE_THE_PACK
    widths = [shape.across for shape in pack_shapes if shape.kind == "diagonal"] if link.kind == "beside" else []
    if widths and link.across < _NARROWEST * min(widths):
        return _ODDS_NO_CARD_SHAPE
    return _ODDS[link.kind]


def _agreement(one: Group, other: Group) -> float:
    """How much likelier the two readings are if they are of one card: 1 says nothing, 77 is the most."""
    return float(len(one.prints) * one.prints @ other.prints)
