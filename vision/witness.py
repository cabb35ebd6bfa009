"""The second witness: where the corners leave doubt, or show no card at all, the whole face is read too."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from threesomes.vision.corners import Corner
from threesomes.vision.crops import Pyramid
from threesomes.vision.faces import Face, read_faces
from threesomes.vision.finding import Floats
from threesomes.vision.joining import Group
from threesomes.vision.languages import NAMES, translate
from threesomes.vision.networks import Steps
from threesomes.vision.outlines import (
    PLAIN_SCORE,
    USUAL_CARD,
    Outline,
    find_at_best_size,
    find_outlines,
    from_square,
    projected,
)
from threesomes.vision.reading import SeenCard, UnreadCard

_CARD_IN_INDICES = 7.0
"""The size of a usual card, in sizes of its index."""
_LONGEST_LOOK, _BLIND_LOOK = 640, 320
"""The long sides at which outlines are sought: at most, and when no index gives the cards' size."""
_LEAST_SCORE = 0.35
_LONE_SCORE = 0.85
"""The outline of a card that lies by itself usually scores more, and one that is drawn over a fan less."""
_MOST_FACES = 16
_CLEAR = 0.8
"""The visible share from which a card is read by its face."""
_SHARP_INDEX, _SMUDGE = 7.5, 1.5
"""Sizes of an index in the camera's own pixels. At the first it is trusted in full, and at the second hardly."""
_LEAST_TRUST = 0.4
_LEGIBLE, _PLAIN, _SETTLED = 0.75, 0.9, 0.995
_INDEX_INSET = (0.1, 0.13)
"""Where a usual card has the centre of its index, as shares of its width and height."""
_CORNER_ZONE = 0.36
_REACH = 0.62
"""How far from an outline's middle its card's index may lie, where 0.5 is its edge. Outlines are rough."""
_FACE_UP = 0.9
_JOKER_FACE_UP = 0.98
_NAMED_BY_FACE = 0.9
"""The chance of its name from which a card with no index is offered, and not just listed as unread."""
_MOST_PRESENCE = 0.985
"""A face alone never makes a card sure."""
_GUESSES = 3


def witnessed(
    pyramid: Pyramid, groups: list[Group], expect: int | None, enlarged: float
) -> Steps[tuple[list[Group], list[Face]]]:
    """The groups with their faces, and all the faces that were read. The picture is `enlarged` from the camera's."""
    groups = [_trusted(group, enlarged) for group in groups]
    likely = [group for group in groups if group.presence > 0.5]
    if len(likely) == expect and all(map(_is_settled, likely)):
        return groups, []
    sizes = [group.corners[0].size for group in groups if group.corners[0].is_legible]
    index_size = float(np.median(sizes)) if sizes else None
    outlines = yield from _outlines(pyramid, index_size)
    settled = [corner for group in groups if _is_settled(group) for corner in group.corners]
    doubtful = [outline for outline in outlines if _lies_clear(outline) and not _in_a_corner(settled, outline)]
    faces = [face for face in (yield from read_faces(pyramid, doubtful[:_MOST_FACES])) if face.face_up > _FACE_UP]
    has_playing_cards = any(group.corners[0].is_plain for group in groups)
    has_too_many = expect is not None and len(likely) > expect
    for face in faces:
        own = [group for group in groups if _in_a_corner(group.corners, face.outline) and group.face is None]
        if _are_neighbours(own, face.outline, has_too_many):
            continue
        with_face = _with_face(groups, own, face, index_size)
        if not any(_is_false_joker(group, face, has_playing_cards) for group in with_face if group.face is face):
            groups = with_face
    return groups, faces


def unread(faces: list[Face], cards: list[SeenCard], scale: float) -> list[UnreadCard]:
    """The faces on which none of these cards has an index. The cards' positions are `scale` times the faces'."""
    indices = np.reshape([point for card in cards for point in card.at], (-1, 2)).astype(np.float32) / scale
    found = []
    for face in faces:
        outline = face.outline
        if outline.score > PLAIN_SCORE and not (np.abs(outline.on_card(indices) - 0.5) < _REACH).all(axis=1).any():
            chances = translate(face.prints[None], np.ones(1, np.float32))[0]
            (x, y), *corners = np.rint(np.vstack([outline.middle, outline.corners]) * scale).astype(int).tolist()
            likely = tuple(NAMES[name] for name in np.argsort(-chances)[:_GUESSES])
            found.append(UnreadCard((x, y), tuple(map(tuple, corners)), likely))
    return found


def _outlines(pyramid: Pyramid, index_size: float | None) -> Steps[list[Outline]]:
    if index_size is None:
        return (yield from find_at_best_size(pyramid, _BLIND_LOOK))
    ratio = min(USUAL_CARD / (_CARD_IN_INDICES * index_size), _LONGEST_LOOK / max(pyramid.level(0).shape[:2]))
    return (yield from find_outlines(pyramid, ratio))


def _trusted(group: Group, enlarged: float) -> Group:
    """The group, trusted as far as its index's size in the camera's own pixels allows."""
    sharpness = (group.corners[0].size / enlarged - _SMUDGE) / (_SHARP_INDEX - _SMUDGE)
    return group if sharpness >= 1 else replace(group, trust=max(_LEAST_TRUST, sharpness))


def _is_settled(group: Group) -> bool:
    return _chance(group) > _SETTLED and group.trust == 1


def _chance(group: Group) -> float:
    """That it is a card, and prints what it most seems to."""
    return group.presence * float(group.prints.max())


def _from_middle(corners: Sequence[Corner], outline: Outline) -> Floats:
    """How far each index is from a card's middle, across and down, where 0.5 is its edge."""
    places: Floats = outline.on_card(np.reshape([corner.pose[:2] for corner in corners], (-1, 2))) - 0.5
    return np.abs(places)


def _in_a_corner(corners: Sequence[Corner], outline: Outline) -> bool:
    """Whether any of these indices lies in one of the card's corners."""
    offsets = _from_middle(corners, outline)
    return bool(((offsets < 0.5) & (offsets > 0.5 - _CORNER_ZONE)).all(axis=1).any())


def _lies_clear(outline: Outline) -> bool:
    """Whether a card seems to lie uncovered and face up."""
    return outline.score > _LEAST_SCORE and outline.visible > _CLEAR and float(outline.kinds[0]) > 1 - _FACE_UP


def _with_face(groups: list[Group], own: list[Group], face: Face, index_size: float | None) -> list[Group]:
    """The groups, with this card's `own` made one that has its face; or with a new one, if the face names it."""
    if any(map(_is_settled, own)):
        return groups  # The outline has been mended onto a card that needs no witness, or across two.
    strays = {
        corner
        for group in own
        for corner, offset in zip(group.corners, _from_middle(group.corners, face.outline), strict=True)
        if offset.max() > _REACH
    }
    if any(strays & set(group.corners) and group.corners[0].is_plain and group.trust == 1 for group in own):
        return groups  # Its indices lie on two cards, so this outline or that join is wrong.
    others = [group for group in groups if group not in own]
    if own:
        # Small indices of two kings look alike, and may have been joined across the table.
        parted = [tuple(corner for corner in group.corners if corner in strays) for group in own]
        others += [replace(group, corners=corners) for group, corners in zip(own, parted, strict=True) if corners]
        merged = Group.of(corner for group in own for corner in group.corners if corner not in strays)
        return [*others, replace(merged, face=face, trust=own[0].trust)]
    if face.prints.max() < _NAMED_BY_FACE or face.outline.score < PLAIN_SCORE:
        return groups
    return [*others, Group(_stand_ins(face, index_size), face, trust=0)]


def _are_neighbours(under: list[Group], outline: Outline, has_too_many: bool) -> bool:
    """Whether the indices under an outline are of several cards, as in a fan, and not one card's, misread."""
    if outline.score < _LONE_SCORE and not has_too_many:
        return sum(_chance(replace(group, trust=1)) > _LEGIBLE for group in under) > 1
    return sum(_chance(group) > _PLAIN for group in under) > 1


def _is_false_joker(group: Group, face: Face, has_playing_cards: bool) -> bool:
    """Any figure looks like a joker. A true one lies among playing cards, and has an index or is plainly a card."""
    is_plainly_a_card = not group.corners[0].stands_in or face.face_up >= _JOKER_FACE_UP
    return group.is_joker and not (has_playing_cards and is_plainly_a_card)


def _stand_ins(face: Face, index_size: float | None) -> tuple[Corner, ...]:
    """Two corners that say where a card's indices would be, and nothing of what they print."""
    across, down = _INDEX_INSET
    points = np.array([(across, down), (1 - across, 1 - down), (across, 1 - down)])
    first, second, below = projected(points, from_square(face.outline.corners))
    step = (below - first) / np.hypot(*(below - first)) * (index_size or face.outline.size / _CARD_IN_INDICES)
    index = 1 - (1 - min(face.face_up, _MOST_PRESENCE)) ** 0.5
    anything = np.full_like(face.prints, 1 / len(face.prints))
    poses = np.array([[*first, *step], [*second, *-step]], np.float32)
    return tuple(Corner(pose, found=1, index=index, whole=1, prints=anything, stands_in=True) for pose in poses)
