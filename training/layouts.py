"""Where cards lie on the table, and the seat that the table is seen from."""

import math

import numpy as np
from numpy.typing import NDArray

from threesomes.training.chance import Chance

Matrix = NDArray[np.float64]
Place = tuple[float, float, float]
"""A card's centre, from the middle of the view, and its turn in radians."""


def lay_out(view: float, card: float, chance: Chance) -> list[Place]:
    """Places for cards of height `card` in a view of side `view`, from the bottom card to the top one."""
    count = min(13, max(3, round(1.25 * (view / card) ** 2)))
    layout = chance.pick([_rows] * 4 + [_strewn] * 4 + [_fans, _fans, _tight_fan, _tight_fan, _columns])
    return layout(count, view, card, chance)


def grid(view: float, card: float, shape: float, chance: Chance) -> list[Place]:
    """Rows and columns of cards that do not overlap, with a few missing, and those at the sides perhaps turned."""
    gap, untidy = chance.pick([chance.between(0.01, 0.12), chance.between(0.05, 0.5)]), chance.scale(0.01, 0.08)
    across, down = card * (shape + gap), card * (1 + gap * chance.between(0.7, 1.3))
    fitting = (min(6, max(1, round(view / step))) for step in (across, down))
    columns, rows = (chance.whole(max(1, most - 2), most) for most in fitting)
    places = [
        (
            (column - (columns - 1) / 2) * across + chance.about(gap * card / 6),
            (row - (rows - 1) / 2) * down + chance.about(gap * card / 6),
            chance.about(untidy),
        )
        for row in range(rows)
        for column in range(columns)
        if chance.happens(0.87)
    ]
    if chance.happens(0.3):
        side = columns * across / 2 + card * 0.6
        places += [(x, (row - (rows - 1) / 2) * down, math.pi / 2) for row in range(rows) for x in (-side, side)][::3]
    return places


def _rows(count: int, view: float, card: float, chance: Chance) -> list[Place]:
    columns = math.ceil(math.sqrt(count * 1.4))
    rows = math.ceil(count / columns)
    across = card * chance.pick([chance.between(0.7, 1.1), chance.between(0.7, 0.8), chance.between(0.2, 0.6)])
    down, untidy = card * chance.between(1.02, 1.25), chance.scale(0.01, 0.2)
    return [
        (
            (place % columns - (columns - 1) / 2) * across + chance.about(untidy * card / 3),
            (place // columns - (rows - 1) / 2) * down + chance.about(untidy * card / 3),
            chance.about(untidy),
        )
        for place in range(count)
    ]


def _strewn(count: int, view: float, card: float, chance: Chance) -> list[Place]:
    reach = min(view * 0.45, card * 2.2)
    return [
        (chance.between(-reach, reach), chance.between(-reach, reach), chance.between(0, 6.3)) for _ in range(count)
    ]


def _fans(count: int, view: float, card: float, chance: Chance) -> list[Place]:
    places = []
    for _ in range(1 if count < 8 else 2):
        held, step, arm = chance.whole(4, 7), chance.between(0.13, 0.36), card * chance.between(0.35, 0.8)
        x, y = chance.about(view * (0.07 if count < 8 else 0.22)), chance.about(view / 9) + arm + card / 5
        for place in range(held):
            turn = (place - (held - 1) / 2) * step + chance.about(0.03)
            places.append((x + arm * math.sin(turn), y - arm * math.cos(turn), turn))
    return places


def _tight_fan(count: int, view: float, card: float, chance: Chance) -> list[Place]:
    """A bridge hand: each card shows its index and no more, and some not all of that."""
    held, arm = chance.whole(7, 13), card * chance.between(0.25, 0.7)
    usual = chance.between(0.085, 0.15) * card / (arm + 0.42 * card)
    turns = np.cumsum([usual * chance.scale(0.7, 1.4) for _ in range(held)])
    x, y = card / 4, arm + card / 3
    return [
        (x + arm * math.sin(turn), y - arm * math.cos(turn) + chance.about(card / 90), turn)
        for turn in (turns - turns.mean()).tolist()
    ]


def _columns(count: int, view: float, card: float, chance: Chance) -> list[Place]:
    """Patience: each card shows its top edge."""
    columns, down = 1 if count < 6 else 2, card * chance.between(0.18, 0.36)
    return [
        (
            (column - (columns - 1) / 2) * card * 0.85 + chance.about(card / 40),
            (row - 2) * down + card / 4 + chance.about(card / 50),
            chance.about(0.03),
        )
        for column in range(columns)
        for row in range(5)
    ]


def turned(angle: float, x: float = 0, y: float = 0) -> Matrix:
    """Turn about the origin, then move it to x, y."""
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


def seen_from(view: float, tilt: float, spin: float, roll: float) -> Matrix:
    """Table to picture, for a camera `tilt` radians off the vertical that looks at the table's origin."""
    lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt) / (view * 1.7), 1]])
    return np.asarray(turned(roll, view / 2, view / 2) @ lean @ turned(spin), np.float64)
