"""How often the slide adviser beats players who take a win when there is one and otherwise slide at random.

Everybody lays trick cards alike: a random legal card in a random free lane. The adviser has one seat of three, or
one team of two, and the seats rotate.
"""

import random

import click

from benchmarks.scrap_strength import wilson_interval
from threesomes.rules.threed.adviser import Plan, advise, shortest_wins
from threesomes.rules.threed.art import ART_CARDS, PLACES, Grid
from threesomes.rules.threed.slides import Position, SlideRules, play
from threesomes.rules.threed.state import State
from threesomes.rules.threed.tricks import HAND_SIZES, RANKS, SUITS, TrickCard, free_lanes, playable

TABLES = {"three players": ((0,), (1,), (2,)), "four, in teams": ((0, 2), (1, 3))}


def opportunist(position: Position, rng: random.Random) -> Plan:
    """The shortest win, or else a random number of random slides, none straight back, and a random refill."""
    if plans := shortest_wins(position):
        return plans[0]
    holes = [position.hole]
    for _ in range(rng.randint(0, position.moves)):
        holes.append(rng.choice([place for place in PLACES if place.touches(holes[-1]) and place not in holes[-2:]]))
    return Plan(tuple(holes[1:]), rng.choice(position.refills))


def wins(teams: tuple[tuple[int, ...], ...], seed: int) -> bool:
    """Whether the adviser's team wins the game of this seed against opportunists."""
    table, slides = random.Random(f"table {seed}"), random.Random(f"slides {seed}")
    ours = teams[seed % len(teams)]
    while (grid := Grid(tuple(table.sample(ART_CARDS, len(PLACES))))).threed():
        pass
    state = State.new(teams, 0, SlideRules(), refereed=True).with_grid(grid)
    pile = table.sample(state.unseen, len(state.unseen))
    hands: list[list[TrickCard]] = []
    while state.step != "over":
        player = state.to_play
        if state.step == "pile_top":
            state = state.with_pile_top(pile.pop())
        elif state.step == "crossing":
            state = state.cross(table.choice(state.crossings))
        elif state.step == "slide":
            position = state.position()
            plan = advise(position, limit=1)[0] if player in ours else opportunist(position, slides)
            state = state.with_grid(*play(position, plan.slides, plan.refill))
        else:
            if not state.played:
                hands = deal(state.players, table)
            card = table.choice(playable(hands[player], state.table))
            hands[player].remove(card)
            state = state.lay(player, card, table.choice(free_lanes(state.table, state.sides[player])))
    return state.trick is not None and state.trick.winner in ours


def deal(players: int, rng: random.Random) -> list[list[TrickCard]]:
    pack = [TrickCard(suit, rank) for suit in SUITS[: players + 1] for rank in RANKS]
    rng.shuffle(pack)
    return [pack[player::players][: HAND_SIZES[players]] for player in range(players)]


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(min=1), default=3000, show_default=True)
def main(games: int) -> None:
    for name, teams in TABLES.items():
        share = sum(wins(teams, seed) for seed in range(games)) / games
        low, high = wilson_interval(share, games)
        print(
            f"{name}: the adviser wins {share:.1%} of {games:,} games (95% interval {low:.1%} to {high:.1%}); "
            f"an equal share is {1 / len(teams):.1%}"
        )


if __name__ == "__main__":
    main()
