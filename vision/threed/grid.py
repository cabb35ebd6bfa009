"""Which four by four is the grid, and the evidence for each art card in each of its places."""

from typing import Final

import numpy as np

from threesomes.rules.threed.art import PLACES
from threesomes.vision.threed.images import Array
from threesomes.vision.threed.lattice import OFF_CENTRE, Lattice, lattices
from threesomes.vision.threed.poses import corners_of, turning
from threesomes.vision.threed.surface import is_bare
from threesomes.vision.threed.survey import BEYOND_DOUBT, Survey

CELLS: Final = np.array([(place.column, place.row) for place in PLACES])
NO_EVIDENCE: Final = -30.0

_CLEAR: Final = 4.0
"""No card counts for more when one position of the grid is weighed against another."""
_NOT_TABLE: Final = -6.0
"""The evidence for a hole in a place that does not look like the table."""
_ASKEW: Final = 0.4
"""How far a view's shape may be from that of a card laid squarely."""
_STRAYED: Final = 0.1
"""In cells."""
_TURNS: Final = (0, -6, 6)
_REACH: Final = (3, 3)
_MOST_POSITIONS: Final = 8
_STEPS: Final = ((1, 0), (-1, 0), (0, 1), (0, -1))


class Position:
    """One position of the grid in the photo. `evidence` has a row for each place and a column for each card."""

    def __init__(self, survey: Survey, lattice: Lattice, searched: list[Array]) -> None:
        """`searched` has the poses of the cells that other positions have searched. This one's are added."""
        self._survey, self.lattice = survey, lattice
        squarely = lattice.poses(CELLS)
        visible = survey.in_view(squarely, 0.4)
        doubtful = visible & (self._weighed()[0].max(axis=1) < BEYOND_DOUBT)
        doubtful &= [all(np.abs(pose - other).max() > 1 for other in searched) for pose in squarely]
        if doubtful.any():
            turns = np.stack([turning(degrees, survey.art.aspect) for degrees in _TURNS])
            survey.search_art(squarely[doubtful, None] @ turns, _REACH)
            searched += list(squarely[doubtful])
        self.evidence, self._views = self._weighed()
        self.in_view = bool(visible.all())
        leading = self.evidence.max(axis=1)
        self.known, self.score = int((leading > 0).sum()), float(leading.clip(0, _CLEAR).sum())
        self.poses = np.where(leading[:, None, None] > 0, survey.views.poses[self._views], squarely)

    def refitted(self, searched: list[Array]) -> "Position":
        """Fitted to all of its clear cards, since a lattice through a few strays at the far side of the grid."""
        clear = self.evidence.max(axis=1) > BEYOND_DOUBT
        if clear.sum() < len(PLACES) / 2:
            return self
        lattice = Lattice.through(CELLS[clear], corners_of(self.poses[clear]), self.lattice.card)
        has_strayed = np.abs(lattice.points(self.lattice.poses(CELLS)) - CELLS).max() > _STRAYED
        return Position(self._survey, lattice, searched) if has_strayed else self

    def with_hole(self) -> Array:
        """The evidence, with a last column for the hole."""
        survey = self._survey
        bare = is_bare(survey, self.lattice, CELLS)
        # A plain card that is the colour of the table cannot be told from the hole, so the two must come out level.
        hole = np.where(bare, _CLEAR * survey.views.looks.plainness[self._views], _NOT_TABLE)
        return np.column_stack([self.evidence, hole])

    def _weighed(self) -> tuple[Array, Array]:
        """The best evidence in each place from the upright views there, and the number of its best view."""
        poses = self._survey.views.poses
        upright = np.abs(self.lattice.shapes(poses) - np.eye(2)).max(axis=(1, 2)) < _ASKEW
        here = (np.abs(self.lattice.points(poses) - CELLS[:, None]).max(axis=2) < OFF_CENTRE) & upright
        each = np.where(here[..., None], self._survey.evidence, NO_EVIDENCE)
        return each.max(axis=1), each.max(axis=2).argmax(axis=1)


def positions(survey: Survey) -> list[Position]:
    """The best position of the grid, and then any that is within about one card of it."""
    searched: list[Array] = []
    found = [Position(survey, lattice, searched) for lattice in list(lattices(survey.landmarks))[:_MOST_POSITIONS]]
    found = [position.refitted(searched) for position in found]
    if not found:
        return []
    best = max(found, key=lambda position: position.score)
    if best.known < len(PLACES) - 1:
        # Won cards in line with the grid may have outnumbered a row of plain ones.
        for lattice in (best.lattice.moved(*step) for step in _STEPS):
            if not any(np.allclose(lattice.to_photo, other.lattice.to_photo) for other in found):
                found.append(Position(survey, lattice, searched))
    found.sort(key=lambda position: -position.score)
    return [position for position in found if position.score > found[0].score - 1.2 * _CLEAR]
