"""What lies at each end of each row and column: one of our trick cards, something else, or nothing."""

from collections import Counter
from typing import Final

import numpy as np

from threesomes.rules.threed.art import SIZE
from threesomes.rules.threed.tricks import SIDES, TrickCard
from threesomes.vision.threed.artset import PICTURE_ASPECT
from threesomes.vision.threed.images import Array
from threesomes.vision.threed.lattice import Lattice
from threesomes.vision.threed.poses import QUARTER_TURNS, turning
from threesomes.vision.threed.surface import is_bare
from threesomes.vision.threed.survey import Survey, near
from threesomes.vision.threed.table import SeenTrickCard, UnreadLane

_LANES: Final = tuple((side, lane) for side in SIDES for lane in range(SIZE))
_OUTWARDS: Final = np.repeat([(0, 1), (-1, 0), (0, -1), (1, 0)], SIZE, axis=0)
_MIDDLE: Final = (SIZE - 1) / 2
_EDGES: Final = np.where(_OUTWARDS, _MIDDLE + _OUTWARDS * SIZE / 2, np.tile(range(SIZE), len(SIDES))[:, None])
"""Where each lane leaves the grid, on the lattice."""

# From the grid's edge to a trick card's middle, in card heights.
_USUAL_DEPTH: Final = 0.62
_SURE_DEPTH: Final = 1.3
_MOST_DEPTH: Final = 1.6
_SURE_OFFSET: Final = 0.35
"""From the middle of the lane, in lanes."""


def read_lanes(
    survey: Survey, lattice: Lattice, art_beside: Array
) -> tuple[tuple[SeenTrickCard, ...], tuple[UnreadLane, ...]]:
    """Our trick cards, and the lanes that are not plainly empty. `art_beside` has the poses of other known cards."""
    height = lattice.card[1] * np.array([lattice.card[0] / lattice.card[1] / survey.art.aspect, 1])
    points = _EDGES + _OUTWARDS * _USUAL_DEPTH * height
    pointing = np.stack([turning(90 * SIDES.index(side), survey.art.aspect) for side, _ in _LANES])
    expected = lattice.poses(points) @ pointing @ np.diag([PICTURE_ASPECT / 3 / survey.art.aspect, 1, 1])

    def located(poses: Array) -> tuple[Array, Array]:
        """For each lane and each pose, whether it lies in that lane, and whether plainly so."""
        steps = lattice.points(poses) - _EDGES[:, None]
        depths = (steps / height * _OUTWARDS[:, None]).sum(axis=2)
        offsets = np.abs((steps * _OUTWARDS[:, None, ::-1]).sum(axis=2))
        inside = (offsets < 0.5) & (depths > 0) & (depths < _MOST_DEPTH)
        return inside, inside & (offsets < _SURE_OFFSET) & (depths < _SURE_DEPTH)

    settled = located(survey.trick_poses[[match.sure for match in survey.trick_cards]])[0].any(axis=1)
    survey.search_trick_cards(expected[~settled, None] @ QUARTER_TURNS[::2], (3, 4))
    inside, plainly = located(survey.trick_poses)
    strangers = survey.outlines[~near(survey.outlines, np.concatenate([survey.trick_poses, art_beside]), 0.6)]
    strange = located(strangers)[1]
    empty = survey.in_view(expected, 0.4) & (is_bare(survey, lattice, points) | near(expected, art_beside, 0.9))

    found = {number: int(inside[number].argmax()) for number in range(len(_LANES)) if inside[number].any()}
    copies = Counter(survey.trick_cards[match].ranking[0] for match in found.values())
    cards: dict[int, SeenTrickCard] = {}
    taken: set[TrickCard] = set()
    for number in sorted(found, key=found.__getitem__):
        match = survey.trick_cards[found[number]]
        card, *others = (card for card in match.ranking if card not in taken)
        taken.add(card)
        alone = inside[number].sum() == 1 and copies[match.ranking[0]] == 1 and card == match.ranking[0]
        sure = bool(match.sure and alone and plainly[number, found[number]])
        cards[number] = SeenTrickCard(
            card, *_LANES[number], sure, tuple(others[:3]), corners=survey.corners(match.pose)
        )

    unread = []
    for number, (side, lane) in enumerate(_LANES):
        other_design = bool(strange[number].any())
        if number not in found and not empty[number]:
            pose = strangers[strange[number].argmax()] if other_design else expected[number]
            unread.append(UnreadLane(side, lane, other_design, corners=survey.corners(pose)))
    return tuple(cards[number] for number in sorted(cards)), tuple(unread)
