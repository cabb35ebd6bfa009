"""The scrap advice against the published tactic: seeded two-player games to 25, seats alternating.

The scrap with the lowest expectation plays the same deals, to show what the end-game chance adds.
"""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from math import sqrt
from statistics import fmean, stdev

import click

from threesomes.rules.cards import PACK, Card
from threesomes.rules.engine import Game
from threesomes.rules.parsing import in_order
from threesomes.rules.threesomes.advice import rank_scraps
from threesomes.rules.threesomes.game import THREESOMES
from threesomes.rules.threesomes.scoring import SCRAP_SIZE, TABLE_SIZE, find_threesomes
from threesomes.rules.threesomes.turns import Preview, preview

Tactic = Callable[[Preview], Sequence[Card]]
Z_95 = 1.96


def advised(seen: Preview) -> Sequence[Card]:
    return seen.analysis.best.cards


def lowest_expectation(seen: Preview) -> Sequence[Card]:
    return rank_scraps(seen.cards, seen.pack.scrapped, pack_left=seen.pack.left)[0].cards


def published(cards: Sequence[Card], rng: random.Random) -> Sequence[Card]:
    """The three cards that were in most threesomes, ties at random."""
    uses = Counter(card for threesome in find_threesomes(cards) for card in threesome.cards)
    return sorted(cards, key=lambda card: (-uses[card], rng.random()))[:SCRAP_SIZE]


def wins(tactic: Tactic, seed: int) -> bool:
    """Play one game through the app's own rules, with both players spotting everything."""
    shuffles, ties, seat = random.Random(f"pack {seed}"), random.Random(f"ties {seed}"), seed % 2
    game = Game.new(THREESOMES, ["Ana", "Bo"])
    pack: list[Card] = []
    table: list[Card] = []
    while not game.finished:
        pack = pack or [card for card in shuffles.sample(PACK, len(PACK)) if card not in table]
        table = list(in_order(table + [pack.pop() for _ in range(TABLE_SIZE - len(table))]))
        scrap = tactic(preview(game.position, table)) if game.to_play == seat else published(table, ties)
        game = game.add({"cards": table, "scrap": scrap})
        table = [card for card in table if card not in scrap]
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
        won = [wins(tactic, seed) for seed in range(games)]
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
