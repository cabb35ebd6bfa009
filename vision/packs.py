"""What the cards that lie whole in a photo show of their pack: its proportions, and how many indices a card has."""

import math
from dataclasses import dataclass
from itertools import combinations
from statistics import median

from threesomes.vision.corners import Corner
from threesomes.vision.joining import Group
from threesomes.vision.links import Link, LinkKind, link_between

_BELIEVED = 0.5
_EQUALLY_WIDE = 1.25


@dataclass(frozen=True)
class Shape:
    """From a card's index to the one diagonally opposite, in index sizes."""

    across: float
    down: float


USUAL_SHAPE = Shape(6.0, 8.0)


@dataclass(frozen=True)
class _WholeCard:
    group: Group
    shape: Shape
    size: float

    def distance(self, corner: Corner) -> float:
        return min(abs(each.centre - corner.centre) for each in self.group.corners)


def believed(group: Group) -> list[Corner]:
    """The corners that would be taken for this card even without the others."""
    name = int(group.prints.argmax())
    return [corner for corner in group.corners if corner.belief * corner.prints[name] > _BELIEVED]


def card_links(corners: list[Corner]) -> dict[tuple[Corner, Corner], Link] | None:
    """The link between every two of the corners, or None if no card has indices lying so."""
    links = {}
    filled: set[tuple[Corner, LinkKind]] = set()
    for pair in combinations(corners, 2):
        link = link_between(*pair)
        if link is None or filled & (places := {(corner, link.kind) for corner in pair}):
            return None
        links[pair] = link
        filled |= places
    return links


@dataclass(frozen=True)
class Pack:
    whole: list[_WholeCard]
    with_four_indices: list[Group]

    @classmethod
    def shown_by(cls, groups: list[Group]) -> "Pack":
        pack = cls([], [])
        for group in groups:
            corners = [] if group.is_joker else believed(group)
            links = (card_links(corners) or {}).values()
            if diagonal := next((link for link in links if link.kind == "diagonal"), None):
                size = median(corner.size for corner in corners)
                pack.whole.append(_WholeCard(group, Shape(diagonal.across, diagonal.down), size))
            if any(link.kind != "diagonal" for link in links):
                pack.with_four_indices.append(group)
        return pack

    def without(self, group: Group) -> "Pack":
        """As the other cards show it."""
        return Pack(
            [card for card in self.whole if card.group is not group],
            [other for other in self.with_four_indices if other is not group],
        )

    @property
    def has_two_indices(self) -> bool:
        """Whether it is seen to print only at the top left and the bottom right."""
        return bool(self.whole) and not self.with_four_indices

    def shape_near(self, corner: Corner) -> Shape | None:
        """That of the nearest whole card."""
        return min(self.whole, key=lambda card: card.distance(corner)).shape if self.whole else None

    def diagonal_near(self, corner: Corner) -> float | None:
        """That of the nearest whole card, in pixels."""
        card = min(self.whole, key=lambda card: card.distance(corner), default=None)
        return math.hypot(card.shape.across, card.shape.down) * card.size if card else None

    @property
    def is_seen_squarely(self) -> bool:
        """Whether several whole cards look equally wide, which they do not under a steep perspective."""
        widths = [card.shape.across for card in self.whole]
        return len(widths) > 1 and max(widths) < _EQUALLY_WIDE * min(widths)
