"""The slide adviser in its worst case: six moves, a centre hole, eleven refills and no win.

Run: python -m benchmarks.threed_speed
"""

import random
import time
from collections.abc import Callable
from functools import partial
from statistics import median

from tests.rules.threed import plain
from threesomes.rules.threed.adviser import advise
from threesomes.rules.threed.art import ART_CARDS, Grid, collected
from threesomes.rules.threed.slides import Position

POSITIONS = 50


def worst_case(rng: random.Random) -> Position:
    while True:
        cards = rng.sample(ART_CARDS, len(ART_CARDS))
        grid, (taken, top, *own) = Grid((*cards[:5], None, *cards[5:15])), cards[15:]
        if not collected([taken, *own]) and not grid.threed():
            position = Position(grid, 6, top, taken, tuple(own), opponents=((), ()), partner=())
            if plain.shortest_win_in(position) is None:
                return position


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    rng = random.Random(0)
    positions = [worst_case(rng) for _ in range(POSITIONS)]
    first = milliseconds(partial(advise, positions[0]))
    times = [milliseconds(partial(advise, position)) for position in positions]
    one_danger = milliseconds(partial(plain.danger, positions[0], advise(positions[0])[0]))
    plans = len(advise(positions[0], limit=None))
    print(f"first call, which builds the tables: {first:.0f} ms")
    print(f"{POSITIONS} worst cases, {plans:,} plans each: median {median(times):.1f} ms, slowest {max(times):.1f} ms")
    print(f"the plain danger of just one plan: {one_danger:.0f} ms, {one_danger / median(times):.0f} times as long")


if __name__ == "__main__":
    main()
