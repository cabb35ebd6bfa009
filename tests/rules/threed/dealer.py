"""Whole refereed games with real hands and a real pile, for the tests and the benchmarks."""

import random

from threesomes.rules.threed.adviser import advise
from threesomes.rules.threed.art import ART_CARDS, PLACES, Grid
from threesomes.rules.threed.game import after_move
from threesomes.rules.threed.moves import Cross, Lay, Slide, TurnUp
from threesomes.rules.threed.slides import SlideRules
from threesomes.rules.threed.state import State
from threesomes.rules.threed.tricks import HAND_SIZES, SUITS, TRICK_CARDS, free_lanes, playable

THREE = ((0,), (1,), (2,))
TEAMS = ((0, 2), (1, 3))
NAMES = dict(enumerate(("Ana", "Bo", "Cy", "Di")))


def at_random(state, hand, rng):
    """Any legal move; a slide that wins is always taken."""
    if state.step == "crossing":
        return Cross(rng.choice(state.crossings))
    if state.step == "slide":
        plan = rng.choice(advise(state.position(), limit=None))
        return Slide(plan.slides, plan.refill)
    lane = rng.choice(free_lanes(state.table, state.sides[state.to_play]))
    return Lay(state.to_play, rng.choice(playable(hand, state.table)), lane)


def opening(teams, rng, rules=None):
    """A table that is laid, with the pile's top still to be turned up."""
    rules = rules or SlideRules()
    while (grid := Grid(tuple(rng.sample(ART_CARDS, len(PLACES))))).threed(columns=rules.columns):
        pass
    suit_out = rng.choice(SUITS) if teams == THREE else None
    return State.new(teams, 0, rules, refereed=True).with_suit_out(suit_out).with_grid(grid)


def steps(teams, seed, players=None, rules=None):
    """Each step of a game: the state before it, the hand of the player to play, the move, and the state after it.

    `players` has a function like `at_random` for each seat. It is shown no hand but its own.
    """
    cards, choices = random.Random(f"cards {seed}"), random.Random(f"choices {seed}")
    state = opening(teams, cards, rules)
    pile = cards.sample(state.unseen, len(state.unseen))
    hands, deal = [], 0
    while state.step != "over":
        if state.deal != deal:
            pack = [card for card in TRICK_CARDS if card.suit in state.suits]
            cards.shuffle(pack)
            hands = [pack[seat :: state.players][: HAND_SIZES[state.players]] for seat in state.seats]
            deal = state.deal
        seat = state.to_play
        hand = tuple(hands[seat])
        if state.step == "pile_top":
            move = TurnUp(pile.pop())
        else:
            move = (players[seat] if players else at_random)(state, hand, choices)
        if isinstance(move, Lay):
            assert move.card in playable(hand, state.table)
            hands[seat].remove(move.card)
        before, state = state, after_move(state, move)
        yield before, hand, move, state
