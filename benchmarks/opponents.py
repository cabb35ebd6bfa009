"""The app's three strengths against each other, in seeded two-player games to 25 with seats alternating."""

from statistics import fmean

import click

from benchmarks.scrap_strength import wilson_interval, wins
from threesomes.rules.threesomes.opponents import STRENGTHS, Strength, published

EASY, MEDIUM, HARD = STRENGTHS.values()
LEARNER = Strength("A player who finds two in three and scraps by the published tactic", 2 / 3, published)


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(min=2), default=2000, show_default=True)
def main(games: int) -> None:
    for ours, theirs in ((MEDIUM, EASY), (HARD, MEDIUM), (LEARNER, EASY)):
        share = fmean(wins(ours, theirs, seed) for seed in range(games))
        low, high = wilson_interval(share, games)
        print(
            f"{ours.name} beat {theirs.name} in {share:.1%} of {games:,} games (95% interval {low:.1%} to {high:.1%})"
        )


if __name__ == "__main__":
    main()
