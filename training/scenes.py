"""Render a photo of cards on a table, with exact labels."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from threesomes.rules.cards import SUITS
from threesomes.training import camera, surfaces
from threesomes.training.art import Art
from threesomes.training.chance import Chance, Colour
from threesomes.training.faces import Face, print_back, print_face, print_other
from threesomes.training.layouts import Matrix, lay_out, seen_from, turned
from threesomes.training.masks import Box
from threesomes.vision.crops import Pyramid, change_between
from threesomes.vision.finding import Floats, sizes
from threesomes.vision.photo import Pixels, decode_own
from threesomes.vision.symbols import SYMBOLS

SIZE = 512
LABEL = np.dtype(
    [("pose", np.float32, 4), ("symbol", np.int8), ("suit", np.int8), ("visible", np.float32), ("legible", np.bool_)]
)
"""A pose is the index's centre and the step from its rank to its suit. `visible` is the less visible one's share."""
ROUND = -1
"""The suit in the label of a joker whose emblem has no top or bottom."""

_LEGIBLE = 6.5
"""An index can be told from a smudge if its size is this many deviations of the blur."""
_UNREADABLE = 0.1
"""A visible share at which an index is taught as none."""
SYMBOL_DRAWS = [*SYMBOLS[:13] * 5, "J", "Q", "K", "10", *SYMBOLS[13:19] * 2, *["JOKER"] * 13]
_SAMPLES = np.array([(x, y) for x in np.linspace(-0.42, 0.42, 5) for y in np.linspace(-0.42, 0.42, 5)])


@dataclass
class Scene:
    jpeg: bytes
    labels: NDArray[np.void]
    decoys: Floats
    """Poses that could be taken for an index."""
    mistakes: tuple[Floats, ...] = ()
    """Poses that a half-trained finder did take for one."""

    def pixels(self) -> Pixels:
        return decode_own(self.jpeg)

    def is_clear_of_indices(self, pose: Floats) -> bool:
        """Whether a crop at this pose shows no index that could fairly be read."""
        off = np.abs(change_between(self.labels["pose"], pose))
        # A joker's word is an index wherever along it one looks, and its emblem whichever way it is turned.
        reach = np.where(self.labels["symbol"] == SYMBOLS.index("JOKER"), 5, 0.7)
        upright = (off[:, 2] < 0.7) | (self.labels["suit"] == ROUND)
        return not np.any((off[:, 0] < 0.7) & (off[:, 1] < reach) & upright & (off[:, 3] < 0.55))


def render(art: Art, seed: int, number: int) -> Scene:
    chance = Chance(seed, number)
    card = chance.scale(*chance.pick([(62, 130)] * 3 + [(130, 330)] * 9 + [(330, 900)]))
    tilt = math.radians(chance.between(25, 65) if chance.happens(0.4) else chance.between(0, 25))
    filmed = chance.happens(0.15)
    if filmed:
        # A phone that is propped up on the table looks along it.
        card, tilt = chance.scale(110, 280), math.radians(chance.between(40, 70))
    view = seen_from(SIZE, tilt, chance.between(0, 6.3), chance.between(0, 6.3))
    picture = surfaces.surface(SIZE, art, chance)
    topmost = np.zeros((SIZE, SIZE), np.uint8)
    shape = chance.between(0.62, 0.73)
    sleeve = chance.pick([chance.colour(), (20, 20, 20), (225, 225, 225)]) if chance.happens(0.08) else None
    curled = chance.happens(0.2)
    laid = []
    for layer, (x, y, turn) in enumerate([] if chance.happens(0.1) else lay_out(SIZE, card, chance), start=1):
        # Printed larger than it will appear, so that its small print is smooth.
        height = round(card * (1.7 if card < 130 else 1.25 if card < 330 else 1))
        size = (round(height * shape), height)
        symbol, suit = chance.pick(SYMBOL_DRAWS), chance.pick(SUITS)
        if chance.happens(0.07):
            face = chance.pick([print_back, print_other])(size, art, chance)
        else:
            face = print_face(symbol, suit, size, art, chance)
        place = turned(turn, x, y) @ np.diag([card / height, card / height, 1]) @ turned(0, -size[0] / 2, -height / 2)
        if curled:
            place = place @ _curl(size, chance)
        lay_card(picture, topmost, layer, face, view @ place, sleeve, chance)
        laid.append((layer, face, view @ place, SYMBOLS.index(symbol), ROUND if face.round else SUITS.index(suit)))
    for _ in range(chance.pick([0] * 8 + [1, 4])):
        surfaces.lay_chip(picture, topmost, round(card * 0.22), art, chance)
    if chance.happens(0.12):
        surfaces.lay_fingers(picture, topmost, round(card * 0.2), chance)
    picture, glare = camera.light(picture, chance)
    topmost[glare > 0.85] = 0
    picture, blur = camera.film(picture, chance) if filmed else (picture, 0.0)
    picture, lens_blur = camera.blur(picture, min(card, 330) * (0.04 if filmed else 0.1), chance)
    blur = math.hypot(blur, lens_blur)

    labels, decoys = [], []
    for layer, face, matrix, symbol_number, suit_number in laid:
        for boxes in face.indices:
            visible = min(_visible(box, matrix, topmost, layer) for box in boxes)
            if visible > 0:
                pose = _pose(boxes[0][:2], boxes[1][:2], matrix).astype(np.float32)
                visible = min(visible, _UNREADABLE) if face.halved else visible
                labels.append((pose, symbol_number, suit_number, visible, sizes(pose) > _LEGIBLE * blur))
        decoys += [_decoy(face, matrix, chance) for _ in range(round(card / 40) * (1 if face.pips else 2))]
    scene = Scene(
        camera.photograph(picture, chance), np.array(labels, LABEL), np.array(decoys, np.float32).reshape(-1, 4)
    )
    _strike_washed_out(scene)
    return scene


def _strike_washed_out(scene: Scene) -> None:
    """Exposure can take away a rank or a suit. A reader that is asked to name it even so learns to make things up."""
    pyramid = Pyramid(scene.pixels())
    for label in scene.labels:
        if label["symbol"] != SYMBOLS.index("JOKER"):
            crop = cv2.blur(pyramid.crop(label["pose"]), (3, 3))
            contrast = min(np.ptp(crop[rows, 13:27], axis=(0, 1)).max() for rows in (slice(10, 28), slice(31, 47)))
            if contrast < max(5, 0.07 * crop[10:47, 13:27].mean()):
                label["visible"] = min(label["visible"], _UNREADABLE)


def lay_card(
    picture: Pixels, topmost: Pixels, layer: int, face: Face, matrix: Matrix, sleeve: Colour | None, chance: Chance
) -> None:
    """Draw a face through `matrix`, with rounded corners and a shadow, and record in `topmost` what it covers."""
    width, height = face.size
    outline = _project(_rounded(width, height, height * chance.between(0.02, 0.05)), matrix)
    span = float(np.ptp(outline, axis=0).max())
    left, top = np.maximum(outline.min(axis=0) - span * 0.06, 0).astype(int)
    right, bottom = np.minimum(outline.max(axis=0) + span * 0.06, picture.shape[1::-1]).astype(int)
    if right - left < 2 or bottom - top < 2:
        return
    area = picture[top:bottom, left:right]
    mask = np.zeros(area.shape[:2], np.uint8)
    polygon = [((outline - (left, top)) * 16).astype(np.int32)]
    cv2.fillPoly(mask, polygon, (255,), cv2.LINE_AA, shift=4)
    blur = max(2, round(span * chance.between(0.008, 0.04)))
    shade = cv2.convertScaleAbs(cv2.blur(mask, (blur, blur)), alpha=-chance.between(0.1, 0.7), beta=255)
    area[:] = cv2.multiply(area, cv2.merge([shade] * 3), scale=1 / 255)
    size = (area.shape[1], area.shape[0])
    warped = cv2.warpPerspective(face.pixels, turned(0, -left, -top) @ matrix, size, borderMode=cv2.BORDER_REPLICATE)
    weight = mask.astype(np.float32) / 255
    area[:] = cv2.blendLinear(cv2.convertScaleAbs(warped, alpha=chance.between(0.92, 1)), area, weight, 1 - weight)
    topmost[top:bottom, left:right][mask > 127] = layer
    if sleeve is not None:
        cv2.polylines(area, polygon, True, sleeve, max(1, round(span * 0.012)), cv2.LINE_AA, shift=4)


def _curl(size: tuple[int, int], chance: Chance) -> Matrix:
    """A card that is bent or held up leans its own way, which squashes it along some line through its middle."""
    frame = turned(chance.between(0, math.pi), size[0] / 2, size[1] / 2)
    return np.asarray(frame @ np.diag([1, chance.between(0.7, 1), 1]) @ np.linalg.inv(frame), np.float64)


def _rounded(width: int, height: int, radius: float) -> Matrix:
    centres = [(width - radius, height - radius), (radius, height - radius), (radius, radius), (width - radius, radius)]
    return np.array(
        [
            (x + radius * math.cos(angle), y + radius * math.sin(angle))
            for quarter, (x, y) in enumerate(centres)
            for angle in (math.pi / 2 * (quarter + step / 4) for step in range(5))
        ]
    )


def _project(points: Matrix, matrix: Matrix) -> Matrix:
    return np.asarray(cv2.perspectiveTransform(points[None], matrix)[0], np.float64)


def _pose(rank: tuple[float, float], suit: tuple[float, float], matrix: Matrix) -> Matrix:
    start, end = _project(np.array([rank, suit]) - 0.5, matrix)
    return np.concatenate([(start + end) / 2, end - start])


def _visible(box: Box, matrix: Matrix, topmost: Pixels, layer: int) -> float:
    points = _project(_SAMPLES * box[2:] + box[:2], matrix).round().astype(int)
    inside = points[((points >= 0) & (points < SIZE)).all(axis=1)]
    return float((topmost[inside[:, 1], inside[:, 0]] == layer).sum() / len(points))


def _decoy(face: Face, matrix: Matrix, chance: Chance) -> Matrix:
    """A pip with whatever stands above or below it; a word, along or across; part of an index; or any spot."""
    width, height = face.size
    if face.words and chance.happens(0.6):
        x, y, wide, tall = chance.pick(face.words)
        x += chance.between(-0.5, 0.5) * max(0, wide - tall)
        right, down = chance.pick([(1.2, 0), (-1.2, 0), (0, 1.1)])
        return _pose((x, y), (x + right * tall, y + down * tall), matrix)
    if face.pips and chance.happens(0.5):
        x, y, _, tall = chance.pick(face.pips)
        return _pose((x, y + tall * chance.between(0.6, 1.5) * chance.pick([-1, 1])), (x, y), matrix)
    if face.indices and face.pips and chance.happens(0.25):
        x, y, _, _ = chance.pick(face.indices)[0]
        return _pose((x, y), min((pip[:2] for pip in face.pips), key=lambda at: math.dist(at, (x, y))), matrix)
    if face.indices and chance.happens(0.15):
        # A rank, with a piece of picture taken for its suit.
        (x, y, _, tall), (suit_x, suit_y, _, _) = chance.pick(face.indices)
        inwards = tall * math.copysign(chance.between(0.9, 1.8), width / 2 - x)
        return _pose((x, y), (suit_x + inwards, y + (suit_y - y) * chance.between(0, 0.7)), matrix)
    if face.indices and chance.happens(0.2):
        x, y, _, tall = chance.pick(chance.pick(face.indices))
        reach = tall * chance.between(0.15, 0.3)
    else:
        x, y, reach = chance.between(0, width), chance.between(0, height), height * chance.scale(0.015, 0.12)
    turn = chance.between(0, 2 * math.pi)
    right, down = reach * math.cos(turn), reach * math.sin(turn)
    return _pose((x - right, y - down), (x + right, y + down), matrix)
