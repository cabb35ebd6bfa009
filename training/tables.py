"""Photos of a whole table, with every player's hand laid down, and the hands that they hold."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from threesomes.rules.cards import PACK, Card
from threesomes.training.chance import Chance
from threesomes.training.layouts import Matrix, Place, seen_from, turned
from threesomes.training.sample import plain_face
from threesomes.training.scenes import lay_card
from threesomes.training.surfaces import clouds, tinted
from threesomes.vision.photo import Pixels, as_pixels, encode_jpeg

_SIDE = 1600
_CARD_WIDTH = 0.71
"""Lengths on the table are in card heights."""
_OUTLINE = np.array([(x * _CARD_WIDTH / 2, y / 2, 1) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))])
_TALLEST_CARD = 330
_CLOTHS = [(68, 104, 30), (50, 80, 130), (110, 60, 30), (150, 175, 200)]


@dataclass(frozen=True)
class Table:
    jpeg: bytes
    hands: list[list[Card]]


def render_table(seed: int, packs: int = 1) -> Table:
    """Three to six hands of one to seven cards round a table, seen from up to 35° off the vertical.

    Each is fanned, overlapped or side by side, and faces its player or the camera. The nearest two are from half a
    card's width to two widths apart.
    """
    chance = Chance(seed, 3)
    stock = [PACK[number % len(PACK)] for number in chance.rng.permutation(packs * len(PACK))]
    hands = [
        [stock.pop() for _ in range(chance.pick([1, 2, 3, 3, 4, 4, 5, 5, 5, 7]))] for _ in range(chance.whole(3, 6))
    ]
    places = _seated([chance.pick([_fanned, _overlapped, _side_by_side])(len(hand), chance) for hand in hands], chance)
    view = _view([place for hand in places for place in hand], chance)
    picture = tinted(chance.pick(_CLOTHS), clouds(_SIDE, 5, 5, chance) * 0.06)
    topmost, four = np.zeros((_SIDE, _SIDE), np.uint8), chance.happens(0.4)
    for hand, hand_places in zip(hands, places, strict=True):
        for card, place in zip(hand, hand_places, strict=True):
            face = plain_face(card, four_indices=four)
            width, height = face.size
            to_table = place @ np.diag([1 / height, 1 / height, 1]) @ turned(0, -width / 2, -height / 2)
            face.pixels = _softened(face.pixels)
            lay_card(picture, topmost, 1, face, view @ to_table, None, chance)
    return Table(encode_jpeg(picture, 85), hands)


def _softened(pixels: Pixels) -> Pixels:
    """A face is laid at a third of its size, where sharp print would break up."""
    return as_pixels(cv2.blur(pixels, (3, 3)))


def _fanned(count: int, chance: Chance) -> list[Place]:
    arm, step = chance.between(0.4, 0.9), chance.between(0.2, 0.3)
    turns = [(place - (count - 1) / 2) * step for place in range(count)]
    return [(arm * math.sin(turn), arm - arm * math.cos(turn), turn) for turn in turns]


def _overlapped(count: int, chance: Chance) -> list[Place]:
    return _row(count, chance.between(0.22, 0.55), chance)


def _side_by_side(count: int, chance: Chance) -> list[Place]:
    return _row(count, _CARD_WIDTH * chance.between(1.03, 1.25), chance) if count <= 5 else _overlapped(count, chance)


def _row(count: int, pitch: float, chance: Chance) -> list[Place]:
    return [((place - (count - 1) / 2) * pitch, chance.about(0.03), chance.about(0.03)) for place in range(count)]


def _seated(hands: list[list[Place]], chance: Chance) -> list[list[Matrix]]:
    """Each card's place on the table. The hands move out from the middle until they are far enough apart."""
    start, facing_players = chance.between(0, math.tau), chance.happens(0.7)
    seats = [start + math.tau * (seat + chance.about(0.08)) / len(hands) for seat in range(len(hands))]
    turns = [(seat if facing_players else 0) + chance.about(0.15) for seat in seats]
    gap, radius = _CARD_WIDTH * chance.between(0.5, 2), 0.8
    while True:
        places = [
            [turned(turn, -radius * math.sin(seat), radius * math.cos(seat)) @ turned(own, x, y) for x, y, own in hand]
            for hand, seat, turn in zip(hands, seats, turns, strict=True)
        ]
        if _least_gap(places) >= gap:
            return places
        radius += 0.1


def _least_gap(hands: list[list[Matrix]]) -> float:
    points = [_outlines(hand).astype(np.float32) for hand in hands]
    hulls = [cv2.convexHull(each) for each in points]
    return min(
        -cv2.pointPolygonTest(hull, point, True)
        for hull in hulls
        for other in hulls
        if other is not hull
        for point in other[:, 0].tolist()
    )


def _outlines(places: list[Matrix]) -> Matrix:
    return np.vstack([(_OUTLINE @ place.T)[:, :2] for place in places])


def _view(places: list[Matrix], chance: Chance) -> Matrix:
    """Table to picture, with every card in the frame."""
    points = _outlines(places)
    tilt = math.radians(chance.between(0, 35))
    view = seen_from(float(np.ptp(points, axis=0).max()), tilt, chance.about(0.2), 0)
    seen = cv2.perspectiveTransform(points[None], view)[0]
    zoom = min(_TALLEST_CARD, _SIDE * 0.94 / float(np.ptp(seen, axis=0).max()))
    x, y = (seen.min(axis=0) + seen.max(axis=0)) / 2
    return np.asarray(turned(0, _SIDE / 2, _SIDE / 2) @ np.diag([zoom, zoom, 1]) @ turned(0, -x, -y) @ view, np.float64)
