"""Lays out the chart of totals over a game. The template draws it as SVG."""

import math
from dataclasses import dataclass
from typing import Final

from threesomes.webapp.storage.games import AnyGame

_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 328, 10, 146
_MOST_POINTS: Final = 150
_MOST_GRID_STEPS: Final = 5


@dataclass(frozen=True, slots=True)
class Line:
    name: str
    total: int
    points: list[tuple[float, float]]


@dataclass(frozen=True, slots=True)
class Chart:
    lines: list[Line]
    grid: list[tuple[int, float]]
    """Each level line's total and height."""
    moves: int
    left: int = _LEFT
    right: int = _RIGHT
    bottom: int = _BOTTOM


def chart_of(game: AnyGame) -> Chart | None:
    """None until a move has been played."""
    moves = game.moves()
    if not moves:
        return None
    # The totals before each move and at the end, so that an adjustment shows with the move before it.
    steps = [*(row.before.totals for row, _ in moves), game.position.totals]
    shown = sorted({*range(0, len(steps), math.ceil(len(steps) / _MOST_POINTS)), len(moves)})
    totals = [total for step in shown for total in steps[step].values()]
    levels = _levels(min(0, *totals), max(1, *totals))

    def height(total: int) -> float:
        return round(_BOTTOM - (total - levels[0]) / (levels[-1] - levels[0]) * (_BOTTOM - _TOP), 1)

    lines = [
        Line(
            game.names[player],
            total,
            [
                (round(_LEFT + step / len(moves) * (_RIGHT - _LEFT), 1), height(steps[step][player]))
                for step in shown
                if player in steps[step]
            ],
        )
        for player, total in game.position.totals.items()
    ]
    return Chart(lines, [(level, height(level)) for level in levels], len(moves))


def _levels(low: int, high: int) -> range:
    """A few round numbers that span the totals."""
    sizes = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    size = next(size for size in sizes if high - low <= size * _MOST_GRID_STEPS)
    return range(low // size * size, high + size, size)
