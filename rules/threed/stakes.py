"""What is at stake before a card is laid, from what everybody at the table can see."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from threesomes.rules.threed.art import PLACES, ArtCard, Place
from threesomes.rules.threed.bits import bits, cards_in, contest, with_moves
from threesomes.rules.threed.next_trick import NextTrick, places_in
from threesomes.rules.threed.state import State
from threesomes.rules.threed.tricks import RANKS, TrickCard, free_lanes, places_along, trick_at


@dataclass(frozen=True, slots=True)
class Prize:
    """An art card that would win a player the game, if they took it with a card of one of these ranks."""

    player: int
    place: Place
    ranks: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class OpenTrick:
    """A trick that the player to play can make, by a card in this lane."""

    lane: int
    place: Place
    art: ArtCard
    winning: tuple[TrickCard, ...]  # the cards not yet played that would take it


def slides_needed(state: State) -> list[list[int]]:
    """[player][place]: the fewest slides with which a player who took that place would win the game."""
    next_trick = NextTrick(np.array([places_in(state.full_grid())]), state.rules)
    return [next_trick.slides_needed(state.holding(player), state.pile_top)[0].tolist() for player in state.seats]


def game_cards(needed: Sequence[Sequence[int]], table_of_moves: tuple[int, ...]) -> list[list[int]]:
    """[player][place]: the trick cards, as bits, that give as many moves as are needed there."""
    return [[with_moves(table_of_moves, slides) for slides in by_place] for by_place in needed]


def prizes(state: State) -> list[Prize]:
    """Every art card that would win somebody the game."""
    found = []
    for player, by_place in enumerate(slides_needed(state)):
        for place, slides in zip(PLACES, by_place, strict=True):
            if ranks := tuple(rank for rank in RANKS if state.rules.moves_for(rank) >= slides):
                found.append(Prize(player, place, ranks))
    return found


def open_tricks(state: State) -> list[OpenTrick]:
    """The tricks that the next card can make."""
    side, played, suits = state.sides[state.to_play], state.played, state.suits
    found = []
    for lane in free_lanes(state.table, side):
        for place in places_along(side, lane):
            cards = [laid.card for laid in trick_at(state.table, place)]
            if len(cards) == state.players - 1:
                winning = cards_in(contest(bits(cards)).winning)
                possible = tuple(card for card in winning if card.suit in suits and card not in played)
                found.append(OpenTrick(lane, place, state.card_at(place), possible))
    return found
