"""The scrap advice against the published tactic: seeded two-player games to 25, seats alternating.

The scrap with the lowest expectation plays the same deals, to show what the end-game chance adds.
"""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev

import click

from threesomes.rules.cards import Card
from threesomes.rules.engine import Game
from threesomes.rules.threesomes.advice import rank_scraps
from threesomes.rules.threesomes.dealing import deal
from threesomes.rules.threesomes.game import THREESOMES
from threesomes.rules.threesomes.opponents import Strength, advised, play_as, published
from threesomes.rules.threesomes.turns import Preview

Z_95 = 1.96
PUBLISHED = Strength("The published tactic", 1, published)


def lowest_expectation(seen: Preview, rng: Random) -> Sequence[Card]:
    return rank_scraps(seen.cards, seen.pack.scrapped, pack_left=seen.pack.left)[0].cards


def wins(ours: Strength, theirs: Strength, seed: int) -> bool:
    """Play one game through the app's own rules and dealing."""
    game, seat = Game.new(THREESOMES, ["Ana", "Bo"], at=seed), seed % 2
    while not game.finished:
        game = game.add(play_as(ours if game.to_play == seat else theirs, game, deal(game)).entry())
    return game.winners == (seat,)


def wilson_interval(share: float, games: int) -> tuple[float, float]:
    spread = Z_95**2 / games
    half = Z_95 * sqrt(share * (1 - share) / games + spread / (4 * games))
    return (share + spread / 2 - half) / (1 + spread), (share + spread / 2 + half) / (1 + spread)


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(min=2), default=3000, show_default=True)
def main(games: int) -> None:
    results = []
    for label, tactic in {"The advice": advised, "The lowest expectation": lowest_expectation}.items():
        won = [wins(Strength(label, 1, tactic), PUBLISHED, seed) for seed in range(games)]
        low, high = wilson_interval(fmean(won), games)
        print(f"{label} won {sum(won):,} of {games:,} games: {fmean(won):.1%} (95% interval {low:.1%} to {high:.1%})")
        results.append(won)
    gains = [ours - theirs for ours, theirs in zip(*results, strict=True)]
    print(
        f"On the same deals only the advice won {gains.count(1)}, and only the lowest expectation {gains.count(-1)}: "
        f"{100 * fmean(gains):+.2f} ± {100 * Z_95 * stdev(gains) / sqrt(games):.2f} percentage points"
    )


if __name__ == "__main__":
    main()
