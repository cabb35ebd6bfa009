"""Tell a mirror image from the cards in it. Some front cameras and webcams save them."""

import math
from dataclasses import replace

from threesomes.vision.joining import SHARED_PLATE, Group
from threesomes.vision.order import in_reading_order
from threesomes.vision.reading import SeenCard, UnreadCard

_PRIOR = 0.03
_MOST_A_CARD = 9.0
"""The most log odds that one card can give, so that one odd typeface cannot outvote the rest."""


def evidence(groups: list[Group]) -> float:
    """The log of how much likelier the indices are to look so in a mirror. An A or an 8 gives next to none."""
    return sum(_evidence(group) for group in groups if not group.is_joker)


def _evidence(group: Group) -> float:
    """A card's corners are one piece of print, so two count as less than double."""
    weights = [corner.belief * corner.whole for corner in group.corners]
    total = sum(weight * corner.mirrored for weight, corner in zip(weights, group.corners, strict=True))
    return max(-_MOST_A_CARD, min(_MOST_A_CARD, total / max(1, sum(weights)) ** SHARED_PLATE))


def chance_of_mirror(log_ratio: float) -> float:
    return 0.5 + 0.5 * math.tanh((log_ratio + math.log(_PRIOR / (1 - _PRIOR))) / 2)


def flipped_back(cards: list[SeenCard], width: int) -> list[SeenCard]:
    """Cards that were read in a flipped photo, at their places in the photo as it was given."""
    return in_reading_order(
        [replace(seen, at=tuple((width - 1 - x, y) for x, y in seen.at), angle=-seen.angle) for seen in cards]
    )


def unread_flipped_back(card: UnreadCard, width: int) -> UnreadCard:
    at, *corners = ((width - 1 - x, y) for x, y in (card.at, *card.corners))
    return replace(card, at=at, corners=(corners[1], corners[0], corners[3], corners[2]))


def hedged(cards: list[SeenCard], otherwise: list[SeenCard], chance: float, sure: float) -> list[SeenCard]:
    """The cards of the way round that has this `chance`. Any that reads differently the other way is only so likely."""
    either_way = {seen.card for seen in otherwise}
    weighed = []
    for seen in cards:
        confidence = seen.confidence * (1 if seen.card in either_way else chance)
        stands = confidence >= sure
        legible = seen.legible and (seen.card in either_way or chance >= sure)
        weighed.append(replace(seen, confidence=confidence, sure=seen.sure and stands, legible=legible))
    return weighed
