"""How long ranking the 35 scraps takes, beside the plain enumeration that the tests keep as their oracle."""

import random
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from statistics import median

from tests.rules.threesomes import oracle
from threesomes.rules.cards import PACK, Card
from threesomes.rules.threesomes.analysis import analyse


def milliseconds(work: Callable[[Sequence[Card]], object], hands: Sequence[Sequence[Card]]) -> list[float]:
    times = []
    for hand in hands:
        start = time.process_time()
        work(hand)
        times.append(1000 * (time.process_time() - start))
    return times


def enumerate_draws(hand: Sequence[Card]) -> list[float]:
    return [oracle.mean(oracle.next_scores(hand, scrap)) for scrap in combinations(hand, 3)]


def main() -> None:
    rng = random.Random(0)
    hands = [rng.sample(PACK, 7) for _ in range(200)]
    # Both sides build their tables before the clock starts.
    analyse(hands[0])
    oracle.points(hands[0])

    plain = median(milliseconds(enumerate_draws, hands[:3]))
    print(f"{'Plain enumeration':<42}{plain:9.1f} ms")
    for label, work in {
        "35 scraps": partial(analyse),
        "With the end-game chance": partial(analyse, needs=5),
        "With the end-game chance, at a reshuffle": partial(analyse, needs=5, pack_left=0),
    }.items():
        times = milliseconds(work, hands)
        print(f"{label:<42}{median(times):9.1f} ms, slowest {max(times):.1f}, {plain / median(times):,.0f}× as fast")


if __name__ == "__main__":
    main()
