"""Tell one card with several indices from several cards of one name, by where the indices lie."""

import math
from itertools import combinations

from threesomes.vision.corners import Corner
from threesomes.vision.joining import Group
from threesomes.vision.links import Link, is_between, link_between
from threesomes.vision.packs import USUAL_SHAPE, Pack, Shape, believed, card_links

_STRETCH = {"diagonal": 2.5, "beside": 2.6, "below": 1.6}
"""How much longer or shorter than in the rest of the pack perspective may make each link look."""
_SHRINK_SQUARELY = 1.45
"""How much narrower a card may look, in a photo from above."""
_MOST_SKEW_BESIDE = 0.6

# In diagonals of a card.
_JOKER_REACH = 1.3
_JOKER_NEAREST = 0.3
# In sizes of a joker's index.
_JOKER_DIAGONALS = (8, 18)
"""The shortest and the longest, for when no other card shows the pack's."""
_JOKER_OFF_LINE = 0.7
"""Two readings that are closer than this to one line are parts of one word."""


def split_copies(groups: list[Group]) -> list[Group]:
    """The groups, with each that holds the corners of more than one card taken apart."""
    pack, plain = Pack.shown_by(groups), [corner for group in groups for corner in group.corners if corner.is_plain]
    return [copy for group in groups for copy in _copies(group, pack.without(group), plain)]


def _copies(group: Group, pack: Pack, plain: list[Corner]) -> list[Group]:
    corners = believed(group)
    if len(corners) < 2:
        return [group]
    others = [corner for corner in plain if corner not in group.corners]
    cards = _jokers(corners, pack) if group.is_joker else _cards(corners, pack, others)
    if len(cards) == 1:
        return [group]
    for faint in (corner for corner in group.corners if corner not in corners):
        min(cards, key=lambda card: abs(_middle(card) - faint.centre)).append(faint)
    return [Group.of(card) for card in cards]


def _cards(corners: list[Corner], pack: Pack, others: list[Corner]) -> list[list[Corner]]:
    """Pair off the diagonals, the best fitting first, and then add whatever else a card has room for."""
    if _is_one_card(corners, pack, others):
        return [corners]
    card_of = {corner: [corner] for corner in corners}
    links = {pair: link for pair in combinations(corners, 2) if (link := link_between(*pair))}
    misfits = {pair: _misfit(link, pack.shape_near(pair[0])) for pair, link in links.items()}
    for one, other in sorted(links, key=lambda pair: (links[pair].kind != "diagonal", misfits[pair])):
        together = card_of[one] + card_of[other]
        if card_of[one] is not card_of[other] and _is_one_card(together, pack, others):
            card_of.update(dict.fromkeys(together, together))
    return [card for corner, card in card_of.items() if card[0] is corner]


def _is_one_card(corners: list[Corner], pack: Pack, others: list[Corner]) -> bool:
    links = card_links(corners)
    if links is None:
        return False
    if len(corners) == 2 and pack.has_two_indices and any(link.kind != "diagonal" for link in links.values()):
        return False
    # Shear stretches one diagonal and shortens the other, so the sides are judged where there are any.
    sides = {pair: link for pair, link in links.items() if link.kind != "diagonal"}
    return all(_fits(link, pair, pack, others) for pair, link in (sides or links).items())


def _fits(link: Link, pair: tuple[Corner, Corner], pack: Pack, others: list[Corner]) -> bool:
    if link.kind == "beside" and (link.skew > _MOST_SKEW_BESIDE or any(is_between(each, *pair) for each in others)):
        return False
    narrow = link.kind == "beside" and all(link.across < card.shape.across for card in pack.whole)
    stretch = _SHRINK_SQUARELY if narrow and pack.is_seen_squarely else _STRETCH[link.kind]
    return min((_misfit(link, card.shape) for card in pack.whole), default=0) < math.log(stretch)


def _misfit(link: Link, shape: Shape | None) -> float:
    """The log of how many times too long or too short the link is, along its worse side."""
    if shape is None:
        # Without another card to go by, only the proportions say anything.
        usual = USUAL_SHAPE.across / USUAL_SHAPE.down
        return abs(math.log(link.across / link.down / usual)) if link.kind == "diagonal" else 0
    across = 0 if link.kind == "below" else abs(math.log(link.across / shape.across))
    down = 0 if link.kind == "beside" else abs(math.log(link.down / shape.down))
    return max(across, down)


def _jokers(corners: list[Corner], pack: Pack) -> list[list[Corner]]:
    """An emblem has no upright, so jokers go by distance alone. Each starts from the outermost corner that is left."""
    left, cards = list(corners), []
    while left:
        middle = _middle(left)
        first = max(left, key=lambda corner: abs(corner.centre - middle))
        card: list[Corner] = []
        for corner in sorted(left, key=lambda corner: abs(corner.centre - first.centre)):
            if all(_on_one_joker(corner, other, pack.diagonal_near(first)) for other in card):
                card.append(corner)
        left = [corner for corner in left if corner not in card]
        cards.append(card)
    return cards


def _on_one_joker(one: Corner, other: Corner, diagonal: float | None) -> bool:
    offset = (other.centre - one.centre) / one.step
    shortest, longest = (diagonal / one.size,) * 2 if diagonal else _JOKER_DIAGONALS
    return abs(offset) < _JOKER_REACH * longest and (
        abs(offset) > _JOKER_NEAREST * shortest or abs(offset.imag) < _JOKER_OFF_LINE
    )


def _middle(corners: list[Corner]) -> complex:
    return sum(corner.centre for corner in corners) / len(corners)
