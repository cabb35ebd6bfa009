"""The chance that a Kerala call fails, as advised, against how often it does fail in seeded play with a real pack."""

import random
from collections import defaultdict
from statistics import fmean

import click

from tests.rules.kerala.simulation import play_hand
from threesomes.rules.kerala.calling import advise_call
from threesomes.rules.kerala.game import KERALA

BANDS = (0.05, 0.1, 0.2, 0.4, 1.0)
TABLES = {
    "Kerala 9's, players as assumed": ("kerala", 0),
    "Yaniv, players as assumed": ("yaniv", 0),
    "Kerala 9's, players who pick up a discard of 3 or less": ("kerala", 3),
}


def summary(calls: list[tuple[float, bool]]) -> str:
    advised, failed = map(fmean, zip(*calls, strict=True))
    return f"{len(calls):6,} calls: advised {advised:5.1%}, failed {failed:5.1%}"


@click.command(help=__doc__)
@click.option("--hands", type=click.IntRange(min=1), default=1500, show_default=True, help="For each kind of table.")
def main(hands: int) -> None:
    for label, (preset, picks_up) in TABLES.items():
        rng, options = random.Random(label), KERALA.read_options({"preset": preset})
        bands = defaultdict(list)
        for _ in range(hands):
            call = play_hand(rng, rng.randint(2, 5), options, picks_up)
            chance = advise_call(call.cards, call.opponents, options).chance
            bands[next(top for top in BANDS if chance <= top)].append((chance, call.failed))
        print(label)
        for top in sorted(bands):
            print(f"  advised up to {top:4.0%}{summary(bands[top])}")
        print(f"  {'all':<18}{summary([call for band in bands.values() for call in band])}")


if __name__ == "__main__":
    main()
