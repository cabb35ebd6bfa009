"""Where each card lies and how well it is known. Evidence adds up from sight to sight."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import Final

from threesomes.rules.cards import Card
from threesomes.rules.game import StoredCard
from threesomes.vision.watching.sight import Glimpse, Point, Sight

LIKELY: Final = 0.3
ONE_READING: Final = 1.0
KNOWN: Final = 2.0
"""The evidence from which some card is taken to be there; that of one sure reading; and that which makes it known."""
MOST_PLACES: Final = 20

_SURE_ODDS: Final = 99
_MOST_FROM_ONE_CORNER: Final = 0.3
"""A lone corner that is partly covered is misread alike in every frame, so such readings must never add up fast."""
_MOST_FROM_UNSURE: Final = 0.8
_CLAIMS_A_PLACE: Final = 0.9
"""The confidence from which a glimpse is taken for a new card, and not for a poor view of the one that lay there."""


@dataclass(frozen=True)
class Place:
    """A card that is believed to lie on the table, whether or not the latest sight showed it."""

    card: StoredCard
    at: Point
    seen_at: float
    evidence: float
    alternatives: tuple[StoredCard, ...] = ()
    moved: bool = False
    """It has changed its place since the table last lay complete."""
    read_as: StoredCard | None = None
    """If a player has said what the card is: what the camera called it."""
    reach: Point = (0, 0)
    """The largest `Glimpse.reach` that the card has had there. A poor view makes a card look too small."""
    corners: int = 0
    """The most corners that it has shown there. From fewer, its middle is only a guess."""
    was_sure: bool = False
    """One look was sure of it. It takes two to make it known: more looks at a poor picture are no more witnesses."""
    just_told: bool = False
    """A player has named it since the table last lay complete."""

    @property
    def known(self) -> bool:
        return self.evidence >= KNOWN

    def settled(self) -> "Place":
        return replace(self, evidence=KNOWN, alternatives=(), moved=False, just_told=False)

    def told(self, card: Card) -> "Place":
        return replace(
            self, card=card, evidence=KNOWN, alternatives=(), read_as=self.read_as or self.card, just_told=True
        )


def knock(places: Iterable[Place], glimpses: Sequence[Glimpse]) -> Point:
    """How far most of the cards in view have shifted in the frame: by that much the phone was knocked."""
    pairs = [(place, seen) for place in places for seen in glimpses if seen.card == place.card and not place.moved]
    if len(pairs) < 2:
        return 0, 0
    right, down = (median(seen.at[axis] - place.at[axis] for place, seen in pairs) for axis in (0, 1))
    agreeing = sum(seen.covers(shifted(place.at, (right, down))) for place, seen in pairs)
    return (right, down) if 2 * agreeing > len(pairs) else (0, 0)


def shifted(point: Point, by: Point) -> Point:
    return point[0] + by[0], point[1] + by[1]


def steadied(places: Sequence[Place], glimpses: Sequence[Glimpse]) -> list[Place]:
    """The places, where they now are in the frame."""
    by = knock(places, glimpses)
    return [replace(place, at=shifted(place.at, by)) for place in places]


def after(places: Sequence[Place], sight: Sight) -> tuple[Place, ...]:
    """The places after one more sight: those in view, and then those that may be hidden."""
    before = {place.card: place for place in steadied(places, sight.glimpses)}
    now = _in_view(before, sight)
    hidden = _hidden([place for place in before.values() if place.card not in now], now.values(), sight)
    return (*sorted(now.values(), key=lambda place: _nearest(sight.glimpses, place.at)), *hidden)[:MOST_PLACES]


def _in_view(before: Mapping[Card, Place], sight: Sight) -> dict[Card, Place]:
    """A place for each glimpse. A poor view of a known card leaves it its name."""
    now: dict[Card, Place] = {}
    others = []
    for seen in sorted(sight.glimpses, key=lambda seen: -seen.confidence):
        earlier = (place for place in before.values() if seen.covers(place.at) and not _is_named(place, sight))
        if same := next((place for place in earlier if _is_poor_view(seen, place, sight)), None):
            now.setdefault(same.card, replace(same, at=seen.at, seen_at=sight.seconds))
        else:
            others.append(seen)
    for seen in others:
        if seen.card in now:
            # Two cards that look alike have been read as each other, and a player has said which the other is.
            free = next((card for card in seen.alternatives if card not in now), seen.card)
            seen = replace(seen, card=free, confidence=0, sure=False)
        now.setdefault(seen.card, _with_glimpse(before.get(seen.card), seen, sight.seconds))
    return now


def _hidden(unseen: Iterable[Place], in_view: Collection[Place], sight: Sight) -> list[Place]:
    """The unseen cards that may still lie there. One is gone once the table or another card shows where it lay."""
    claims = [
        seen for seen in sight.glimpses if seen.confidence >= _CLAIMS_A_PLACE or _is_named_by_a_player(seen, in_view)
    ]
    return [
        place
        for place in unseen
        if place.card not in sight.bare
        and place.evidence >= ONE_READING
        and not any(seen.covers(place.at) for seen in claims)
    ]


def _is_named(place: Place, sight: Sight) -> bool:
    """Whether the sight has its card. A player's word outweighs an unsure reading of that card somewhere else."""
    return any(
        seen.card == place.card
        and (place.read_as is None or seen.covers(place.at) or seen.confidence >= _CLAIMS_A_PLACE)
        for seen in sight.glimpses
    )


def _is_named_by_a_player(seen: Glimpse, now: Iterable[Place]) -> bool:
    return any(place.read_as is not None and seen.covers(place.at) for place in now)


def _nearest(glimpses: Sequence[Glimpse], point: Point) -> int:
    """The number of the glimpse nearest to a point."""
    return min(range(len(glimpses)), key=lambda number: math.dist(glimpses[number].at, point))


def _is_poor_view(seen: Glimpse, place: Place, sight: Sight) -> bool:
    """Whether a glimpse under another name is of the known card in whose place it lies."""
    if seen.card == place.read_as:
        # The camera only guessed at that name before. If it is sure once things have moved, that card has been dealt.
        return place.was_sure or not (seen.sure and sight.unrest)
    return place.known and seen.confidence < _CLAIMS_A_PLACE and place.card in seen.alternatives[:1]


def _with_glimpse(place: Place | None, seen: Glimpse, seconds: float) -> Place:
    """Evidence is for a card in one place: a misreading must not inherit that of its namesake elsewhere."""
    reach = round(seen.reach[0]), round(seen.reach[1])
    if place is None or not seen.covers(place.at):
        return Place(
            seen.card,
            seen.at,
            seconds,
            _evidence(seen),
            seen.alternatives,
            moved=True,
            reach=reach,
            corners=seen.corners,
            was_sure=seen.sure,
        )
    # Among several looks at a poor picture, one may well be sure by luck.
    is_confirmed = place.known or (place.was_sure and seen.sure)
    evidence = min(KNOWN if is_confirmed else ONE_READING, place.evidence + _evidence(seen))
    place = replace(place, was_sure=place.was_sure or seen.sure)
    if seen.corners >= place.corners:
        place = replace(place, at=seen.at, corners=seen.corners, reach=max(reach, place.reach))
    return replace(place, seen_at=seconds, evidence=evidence, alternatives=seen.alternatives)


def _evidence(seen: Glimpse) -> float:
    """The log of the odds, on a scale where a sure reading is 1."""
    if seen.sure:
        return ONE_READING
    odds = seen.confidence / max(1 - seen.confidence, 1 / _SURE_ODDS)
    most = _MOST_FROM_UNSURE if seen.corners > 1 else _MOST_FROM_ONE_CORNER
    return min(most, math.log(max(odds, 1)) / math.log(_SURE_ODDS))
