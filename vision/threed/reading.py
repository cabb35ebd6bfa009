"""One photo of a Threed table to all that lies on it. docs/threed-methods.md has the method."""

from contextlib import suppress
from dataclasses import replace
from typing import Final

import numpy as np

from threesomes.rules.messages import _
from threesomes.rules.threed.art import ART_CARDS, PLACES
from threesomes.rules.threed.tricks import TrickCard
from threesomes.vision.crops import Pyramid
from threesomes.vision.networks import Steps
from threesomes.vision.outlines import find_at_best_size, find_outlines
from threesomes.vision.photo import PhotoError
from threesomes.vision.threed.artset import ArtSet
from threesomes.vision.threed.assignment import HOLE, assigned, beyond_doubt
from threesomes.vision.threed.beside import cards_beside
from threesomes.vision.threed.grid import Position, positions
from threesomes.vision.threed.images import Array, Image, too_dark
from threesomes.vision.threed.lanes import read_lanes
from threesomes.vision.threed.lattice import LEAST_CARDS
from threesomes.vision.threed.poses import QUARTER_TURNS, poses_of_outlines
from threesomes.vision.threed.survey import Survey
from threesomes.vision.threed.table import SeenArtCard, SeenPlace, TableReading
from threesomes.vision.threed.trick_cards import find_trick_cards

_FIRST_LOOK: Final = 640
"""The long side at which the outliner first sees a photo."""
_STEP_BACK: Final = 352
_LEAST_KNOWN: Final = 10
_CHOICES: Final = (*ART_CARDS, None)
_IMPOSSIBLE: Final = -1000.0


def read_table(pixels: Image, art: ArtSet) -> Steps[TableReading]:
    """The table in a photo. Raises `PhotoError`, with what to do, unless it shows a whole grid."""
    pyramid = Pyramid(pixels)
    outlines = yield from find_at_best_size(pyramid, _FIRST_LOOK)
    with suppress(PhotoError):
        return read_outlined(pyramid, art, poses_of_outlines(outlines))
    # From close by, the shapes in busy art pass for small cards.
    outlines = yield from find_outlines(pyramid, _STEP_BACK / max(pixels.shape[:2]))
    return read_outlined(pyramid, art, poses_of_outlines(outlines))


def read_hand(pixels: Image) -> Steps[list[TrickCard]]:
    """Those of our trick cards that lie clear in a photo, and are sure."""
    pyramid = Pyramid(pixels)
    poses = poses_of_outlines((yield from find_at_best_size(pyramid, _FIRST_LOOK // 2)))
    matches = find_trick_cards(pyramid, poses[:, None] @ QUARTER_TURNS, (2, 2))
    return list(dict.fromkeys(match.ranking[0] for match in matches if match.sure))


def read_outlined(pyramid: Pyramid, art: ArtSet, outlines: Array) -> TableReading:
    """The table, given the rough poses of its cards. Some may be missing, and some false."""
    survey = Survey(pyramid, art, outlines)
    found = positions(survey)
    _check(pyramid.level(0), found)
    best, *rivals = found
    poses, evidence_beside = cards_beside(survey, best.lattice)
    evidence = np.vstack([best.with_hole(), np.column_stack([evidence_beside, np.full(len(poses), _IMPOSSIBLE)])])
    chosen = assigned(evidence)
    sure = beyond_doubt(evidence, chosen)
    for rival in rivals:
        sure[: len(PLACES)] &= assigned(rival.with_hole()) == chosen[: len(PLACES)]

    places = []
    for row, pose in enumerate(best.poses):
        others = [column for column in np.argsort(-evidence[row]) if column not in (chosen[row], *chosen[sure])]
        alternatives = tuple(_CHOICES[column] for column in others[:3])
        places.append(SeenPlace(_CHOICES[chosen[row]], bool(sure[row]), alternatives, corners=survey.corners(pose)))
    beside = []
    for row, (pose, (x, y)) in enumerate(zip(poses, best.lattice.points(poses).tolist(), strict=True), len(PLACES)):
        # What matched only a card that is plainly elsewhere is no art card.
        if chosen[row] != HOLE and evidence[row, chosen[row]] > -1:
            beside.append(SeenArtCard(ART_CARDS[chosen[row]], bool(sure[row]), (x, y), corners=survey.corners(pose)))
    trick_cards, unread = read_lanes(survey, best.lattice, poses)
    if rivals:
        # Sides and lanes are counted from the grid, so they are no surer than its position.
        trick_cards = tuple(replace(card, sure=False) for card in trick_cards)
        beside = [replace(card, sure=False) for card in beside]
    return TableReading(tuple(places), trick_cards, tuple(beside), unread)


def _check(pixels: Image, found: list[Position]) -> None:
    """Raises `PhotoError`, with what to do, unless a whole grid was found."""
    known = found[0].known if found else 0
    if known >= _LEAST_KNOWN:
        if all(position.in_view for position in found):
            return
        raise PhotoError(_("Part of the grid is outside the photo. Take it again with all of the cards in view."))
    if too_dark(pixels):
        raise PhotoError(_("The photo is too dark to read. Add light and take it again."))
    if known < LEAST_CARDS:
        raise PhotoError(
            _("No grid of this set's cards was found. Check that the right set is chosen, come closer and hold still.")
        )
    raise PhotoError(
        _("Only {count} of the grid's cards could be made out. Take it from above, away from glare.", count=known)
    )
