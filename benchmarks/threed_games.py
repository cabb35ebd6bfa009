"""How often Threed's advice wins seeded refereed games, in which nobody sees another's hand.

The advice has one seat of three, or one team of two, and the seats rotate. The others slide as the adviser does
without trick cards, and lay their cards in one of two ways. *Careful* looks only at the card that it lays: it takes
a trick that wins the game, never hands one over, and otherwise likes to win the trick. *Sampling* tries each card and
lane on 12 deals of the unseen cards, and plays on carefully to the next trick.
"""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import median

import click

from benchmarks.scrap_strength import wilson_interval
from tests.rules.threed.dealer import NAMES, TEAMS, THREE, steps
from threesomes.rules.threed.advice import advice_for
from threesomes.rules.threed.adviser import advise
from threesomes.rules.threed.art import Place
from threesomes.rules.threed.bits import BIT
from threesomes.rules.threed.moves import Cross, Lay, Move, Slide
from threesomes.rules.threed.playouts import GameCards, Playouts, Won
from threesomes.rules.threed.stakes import game_cards, slides_needed
from threesomes.rules.threed.state import Hand, State
from threesomes.rules.threed.tricks import Laid, TrickCard, crossings, free_lanes, judge, playable, trick_at

TABLES = {"three": THREE, "teams": TEAMS}
GAME, TRICK = 10, 1  # what the opponents think each is worth
SAMPLING_DEALS = 12

Player = Callable[[State, Sequence[TrickCard], random.Random], Move]


def worth(state: State, won: Won | None, cards: GameCards) -> float:
    """What a trick is worth to the player to play. One that an opponent takes is shared out against them."""
    if won is None:
        return 0
    points = GAME if won.card & cards[won.winner][won.place] else TRICK
    return points if won.winner in state.team_of(state.to_play) else -points / (len(state.teams) - 1)


def trick_worth(state: State, table: Sequence[Laid], place: Place, cards: GameCards) -> float:
    trick = trick_at(table, place)
    best = trick[judge([laid.card for laid in trick]).winner]
    return worth(state, Won(state.sides.index(best.side), place.number, BIT[best.card]), cards)


def opponent(deals: int) -> Player:
    """Careful with no deals, and sampling with some."""

    def play(state: State, hand: Sequence[TrickCard], rng: random.Random) -> Move:
        if state.step == "slide":
            plan = advise(state.position(), limit=1)[0]
            return Slide(plan.slides, plan.refill)
        cards = game_cards(slides_needed(state), state.rules.moves)
        if state.crossings:
            return Cross(
                max(state.crossings, key=lambda place: (trick_worth(state, state.table, place, cards), rng.random()))
            )
        player = state.to_play
        side = state.sides[player]
        if deals:
            playouts = Playouts(replace(state, hands=tuple(Hand(each.played) for each in state.hands)), player, hand)
            quiet = {lane.number: lane for lane in playouts.lanes[0]}
            guesses = [playouts.deal(rng) for _ in range(deals)]
        worths = {}
        for card in playable(hand, state.table):
            for lane in free_lanes(state.table, side):
                table = (*state.table, Laid(card, side, lane))
                if places := crossings(table, state.players):
                    found = max(trick_worth(state, table, place, cards) for place in places)
                elif deals:
                    tricks = [playouts.after_card(deal, cards, BIT[card], quiet[lane]) for deal in guesses]
                    found = sum(worth(state, won, cards) for won in tricks) / deals
                else:
                    found = 0
                worths[Lay(player, card, lane)] = found, rng.random()
        return max(worths, key=worths.__getitem__)

    return play


OPPONENTS = {"careful": opponent(0), "sampling": opponent(SAMPLING_DEALS)}


def wins(teams: tuple[tuple[int, ...], ...], seed: int, ours: Player, theirs: Player) -> bool:
    team = teams[seed % len(teams)]
    players = [ours if seat in team else theirs for seat in range(sum(map(len, teams)))]
    *_, (_, _, _, end) = steps(teams, seed, players)
    return end.trick.winner in team


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(min=1), default=1000, show_default=True)
@click.option("--first-seed", type=int, default=0, show_default=True)
@click.option("--table", "tables", type=click.Choice(list(TABLES)), multiple=True, default=list(TABLES))
@click.option("--against", type=click.Choice(list(OPPONENTS)), default="careful", show_default=True)
@click.option("--ours", type=click.Choice(["advice", *OPPONENTS]), default="advice", show_default=True)
def main(games: int, first_seed: int, tables: Sequence[str], against: str, ours: str) -> None:
    costs: list[float] = []

    def advised(state: State, hand: Sequence[TrickCard], rng: random.Random) -> Move:
        start = time.process_time()
        move = advice_for(state, NAMES, hand)[0].move
        costs.append(1000 * (time.process_time() - start))
        return move

    for name in tables:
        teams, seeds = TABLES[name], range(first_seed, first_seed + games)
        share = sum(wins(teams, seed, OPPONENTS.get(ours, advised), OPPONENTS[against]) for seed in seeds) / games
        low, high = wilson_interval(share, games)
        print(
            f"{name}: {ours} wins {share:.1%} of {games:,} games against {against} "
            f"(95% interval {low:.1%} to {high:.1%}); an equal share is {1 / len(teams):.1%}",
            flush=True,
        )
    if costs:
        print(f"{len(costs):,} pieces of advice: median {median(costs):.0f} ms of CPU, at most {max(costs):.0f} ms")


if __name__ == "__main__":
    main()
