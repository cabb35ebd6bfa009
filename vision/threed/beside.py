"""Art cards that lie outside the grid: the pile's top, and cards won."""

from typing import Final

import numpy as np

from threesomes.rules.threed.art import ART_CARDS, PLACES
from threesomes.vision.threed.grid import NO_EVIDENCE
from threesomes.vision.threed.images import Array
from threesomes.vision.threed.lattice import Lattice
from threesomes.vision.threed.poses import QUARTER_TURNS, turning
from threesomes.vision.threed.survey import BEYOND_DOUBT, Survey, near
from threesomes.vision.threed.sweep import likely_poses

_LEAST_EVIDENCE: Final = -1.0
_OVERLAPPING: Final = 0.72
"""Cards whose middles are closer than this, in card sizes, lie one on the other."""
_OFF_SHAPE, _OFF_SHAPE_IF_CLEAR = 0.25, 0.35
"""Alignment may shear a card along its stripes."""
_TURNS: Final = (0, -8, 8)
_MOST: Final = len(ART_CARDS) - len(PLACES)


def cards_beside(survey: Survey, lattice: Lattice) -> tuple[Array, Array]:
    """The poses of the art cards that show whole outside the grid, and for each the evidence for every card."""
    known = _known(survey, lattice)
    doubtful = survey.outlines[_outside(lattice, survey.outlines) & ~near(survey.outlines, known)]
    if len(doubtful):
        turns = np.stack([turning(degrees, survey.art.aspect) for degrees in _TURNS])
        ways = _true_to_shape(lattice, doubtful[:, None] @ QUARTER_TURNS, survey.art.aspect)
        survey.search_art((ways[:, :, None] @ turns).reshape(len(ways), -1, 3, 3), (2, 2))
    unseen = np.flatnonzero(survey.evidence.max(axis=0) < BEYOND_DOUBT)
    survey.search_near(likely_poses(survey, lattice, unseen, _known(survey, lattice)))

    poses, leading = survey.views.poses, survey.evidence.max(axis=1)
    possible = _outside(lattice, poses) & ~near(poses, survey.trick_poses) & survey.in_view(poses, 0.9)
    leeway = np.where(leading > BEYOND_DOUBT, _OFF_SHAPE_IF_CLEAR, _OFF_SHAPE)
    possible &= _off_shape(lattice, poses, survey.art.aspect) < leeway
    # Bare table can look like a plain card, so a faint match needs an outline too.
    possible &= (leading > BEYOND_DOUBT) | near(poses, survey.outlines, 0.3)
    kept: list[int] = []
    for view in np.argsort(-leading):
        if possible[view] and leading[view] > _LEAST_EVIDENCE and not near(poses[[view]], poses[kept], _OVERLAPPING):
            kept.append(view)
    kept = kept[:_MOST]
    rows = [survey.evidence[near(poses, poses[[view]], 0.25)].max(axis=0, initial=NO_EVIDENCE) for view in kept]
    return poses[kept], np.reshape(rows, (-1, len(ART_CARDS)))


def _known(survey: Survey, lattice: Lattice) -> Array:
    """The poses of the cards that need no more searching."""
    clear = survey.clear_poses
    return np.concatenate(
        [clear[_off_shape(lattice, clear, survey.art.aspect) < _OFF_SHAPE_IF_CLEAR], survey.trick_poses]
    )


def _outside(lattice: Lattice, poses: Array) -> Array:
    return lattice.is_outside(lattice.points(poses))


def _on_table(lattice: Lattice, poses: Array, aspect: float) -> Array:
    """Each pose's shape as seen from straight above. For a real card, that is a rotation."""
    return np.asarray(np.diag([aspect, 1]) @ lattice.shapes(poses) @ np.diag([1 / aspect, 1]))


def _off_shape(lattice: Lattice, poses: Array, aspect: float) -> Array:
    """By what share each pose is stretched or shrunk, beside the cards of the grid."""
    return np.asarray(np.abs(np.linalg.svd(_on_table(lattice, poses, aspect), compute_uv=False) - 1).max(axis=-1))


def _true_to_shape(lattice: Lattice, poses: Array, aspect: float) -> Array:
    """The poses of cards with the same middles and headings, but of the grid's own size and shape."""
    shapes = _on_table(lattice, poses, aspect)
    headings = np.degrees(np.arctan2(shapes[..., 1, 0] - shapes[..., 0, 1], shapes[..., 0, 0] + shapes[..., 1, 1]))
    turns = np.reshape([turning(degrees, aspect) for degrees in headings.ravel()], poses.shape)
    return np.asarray(lattice.poses(lattice.points(poses)) @ turns)
