import random
from dataclasses import replace
from itertools import combinations

import pytest

from tests.rules.threed import plain
from tests.rules.threed.dealer import NAMES, TEAMS, THREE, steps
from threesomes.rules.errors import IllegalError
from threesomes.rules.threed.advice import advice_for
from threesomes.rules.threed.adviser import shortest_wins
from threesomes.rules.threed.art import PLACES, ArtCard, Grid, Place
from threesomes.rules.threed.bits import BIT, CARD, bits, cards_in, contest
from threesomes.rules.threed.game import after_move
from threesomes.rules.threed.moves import Lay
from threesomes.rules.threed.playouts import Playouts
from threesomes.rules.threed.slides import SlideRules
from threesomes.rules.threed.stakes import open_tricks, prizes
from threesomes.rules.threed.state import Hand, State
from threesomes.rules.threed.tricks import RANKS, TRICK_CARDS, TrickCard, judge, playable

# The card at row 1, column 3 wins for anybody: the sun 3 is then the refill.
GRID = Grid.parse("A1 A2 B1 C1 / D1 E1 F1 G1 / H1 I1 B3 C3 / D3 E3 F3 G3")


def cards(text):
    return [TrickCard(suit, int(rank)) for suit, rank in (words.split() for words in text.split(","))]


def two_laid(row, column):
    """Cy, on the right, is to play. The sun 3 is on top of the pile."""
    state = State.new(THREE, 0, SlideRules(), refereed=True).with_grid(GRID).with_pile_top(ArtCard.parse("A3"))
    return state.lay(0, TrickCard("red", 5), column).lay(1, TrickCard("red", 3), row)


def test_the_quick_judge_agrees_with_the_plain_one():
    rng = random.Random(0)
    tricks = rng.sample(list(combinations(TRICK_CARDS, 2)), 100) + [rng.sample(TRICK_CARDS, 3) for _ in range(300)]
    for trick in tricks:
        winning, losing = contest(bits(trick))
        quick = {card: card for card in cards_in(winning)}
        quick |= {card: CARD[best] for mask, best in losing for card in cards_in(mask)}
        others = [card for card in TRICK_CARDS if card not in trick]
        assert quick == {card: [*trick, card][judge([*trick, card]).winner] for card in others}


def test_the_prizes_are_the_tricks_that_a_plain_search_wins_with():
    rules = SlideRules(moves=(3, 3, 2, 2, 2, 1, 1, 0, 0), pooled=True)
    states = [state for seed in range(3) for state, *_ in steps(TEAMS, seed, rules=rules) if state.step == "card"]
    found = 0
    for state in states[::12]:
        expected = {}
        for player in state.seats:
            for place in PLACES:
                after = state.take(place, player, 1)
                needed = 0 if after.threed else plain.shortest_win_in(after.position())
                if needed is not None:
                    expected[player, place] = tuple(rank for rank in RANKS if rules.moves_for(rank) >= needed)
        assert {(prize.player, prize.place): prize.ranks for prize in prizes(state)} == expected
        found += len(expected)
    assert found


def test_an_open_trick_names_its_lane_its_art_card_and_what_would_win_it():
    (trick,) = open_tricks(two_laid(row=0, column=2))
    assert (trick.lane, trick.place, str(trick.art)) == (0, Place(0, 2), "B1")
    assert list(trick.winning) == cards("red 6, red 7, red 8, red 9")


def test_a_trick_that_wins_the_game_is_taken():
    best = advice_for(two_laid(row=0, column=2), NAMES, cards("red 1, red 9, blue 2"))[0]
    assert (best.move, best.reason) == (Lay(2, TrickCard("red", 9), 0), "Takes the moon 1 and wins the game.")


def test_a_trick_that_wins_the_game_is_not_handed_over():
    assert advice_for(two_laid(row=0, column=2), NAMES, cards("red 1, blue 2"))[0].move.lane != 0


@pytest.mark.parametrize("teams", [THREE, TEAMS])
def test_all_advice_is_legal_and_the_same_every_time_and_a_win_at_once_comes_first(teams):
    seen = set()
    for state, hand, _, _ in (step for seed in range(9) for step in steps(teams, seed)):
        wins = state.step == "slide" and shortest_wins(state.position())
        if state.step == "pile_top" or (sort := (state.step, bool(wins), len(state.table) > 2)) in seen:
            continue
        seen.add(sort)
        advice = advice_for(state, NAMES, hand)
        assert advice == advice_for(state, NAMES, hand[::-1])
        for each in advice:
            assert bool(after_move(state, each.move).threed) == bool(wins) or state.step != "slide"
            assert not isinstance(each.move, Lay) or each.move.card in playable(hand, state.table)
        assert not wins or len(advice[0].move.slides) == len(wins[0].slides)
    assert {step for step, _, _ in seen} == {"card", "crossing", "slide"}


def test_deals_give_nobody_a_suit_that_they_lack_or_that_is_out():
    state = two_laid(row=0, column=2).with_suit_out("green")
    state = replace(state, hands=(replace(state.hands[0], lacks=frozenset({"blue"})), state.hands[1], Hand()))
    hand = [card for card in TRICK_CARDS if card.suit == "yellow"] + cards("red 1, blue 1, blue 2")
    playouts, rng = Playouts(state, 2, hand), random.Random(0)
    for _ in range(50):
        ana, bo, cy = map(cards_in, playouts.deal(rng).hands)
        assert (len(ana), len(bo), bits(cy)) == (11, 11, sum(BIT[card] for card in hand))
        assert {card.suit for card in ana} <= {"red", "purple"}
        assert "green" not in {card.suit for card in bo}


@pytest.mark.parametrize(
    ("hand", "message"),
    [(None, "needs the hand"), ("red 5", "has been played"), ("red 1, red 1", "twice"), ("green 1", "is out")],
)
def test_a_hand_that_cannot_be_is_refused(hand, message):
    with pytest.raises(IllegalError, match=message):
        advice_for(two_laid(row=0, column=2).with_suit_out("green"), NAMES, hand and cards(hand))
