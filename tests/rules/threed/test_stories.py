import random
from dataclasses import replace

import pytest

from tests.rules.threed.dealer import TEAMS, THREE, steps
from threesomes.rules.threed.art import ArtCard, Grid, Place
from threesomes.rules.threed.moves import Cross, Lay, Redeal, SetGrid, Slide, Take, TurnUp
from threesomes.rules.threed.slides import SlideRules
from threesomes.rules.threed.state import Hand, State
from threesomes.rules.threed.stories import Sight, explain
from threesomes.rules.threed.tricks import TRICK_CARDS, Laid, TrickCard

card = ArtCard.parse
GRID = Grid.parse("A1 B1 C1 D1 / E1 A2 F1 G1 / H1 I1 D3 C3 / G3 F3 B3 E3")


def table(refereed=True):
    state = State.new(THREE, 0, SlideRules(), refereed=refereed).with_grid(GRID).with_pile_top(card("B2"))
    return replace(state, sides_known=True)


def laid(text):
    """Takes "bottom 0 red 2, left 0 red 9"."""
    cards = (words.split() for words in text.split(","))
    return tuple(Laid(TrickCard(suit, int(rank)), side, int(lane)) for side, lane, suit, rank in cards)


TRICK = laid("bottom 0 red 2, left 0 red 9, right 0 red 4")  # Bo takes the top left card, with two moves
HOLED = GRID.put(Place(0, 0), None)


def won():
    return explain(table(), Sight(GRID, TRICK)).certain.state


def essence(state):
    trick = state.trick and (state.trick.winner, state.trick.rank, state.trick.taken)
    hands = [set(hand.played) for hand in state.hands] if state.refereed else None
    return state.grid, state.won, state.pile_top, set(state.table), trick, state.step, state.threed, hands


def sight_of(state, *, trick_lying, card_taken=True):
    grid = state.grid if card_taken or state.grid.hole is None else state.grid.put(state.grid.hole, state.trick.taken)
    beside = [state.pile_top, *(card for cards in state.won for card in cards)]
    cards = state.table + (state.trick.cards if trick_lying else ())
    return Sight(
        grid, tuple(sorted(cards, key=repr)), tuple(card for card in beside if card and card not in grid.cards)
    )


def photos(teams, seed, when):
    """The true state and the sight at each photo of a random game. Each redeal is yielded with no sight."""
    rng = random.Random(seed)
    rules = SlideRules(columns=rng.random() < 0.3, pooled=rng.random() < 0.3, refill_taken=rng.random() < 0.2)
    trick_lying = False
    for before, _, move, after in steps(teams, seed, rules=rules):
        just_won = after.trick is not before.trick
        trick_lying = just_won or (trick_lying and not isinstance(move, Lay))
        if after.step == "pile_top":
            continue
        if (
            (before.trick is None and isinstance(move, TurnUp))
            or after.deal > before.deal
            or (before.step == "pile_top" and not after.played)
        ):
            yield after, None
        elif when == "trick" and just_won:
            yield after, sight_of(after, trick_lying=True, card_taken=isinstance(move, Cross) or rng.random() < 0.5)
        elif after.step == "over" or (when == "slide" and isinstance(move, Slide | TurnUp)):
            yield after, sight_of(after, trick_lying=trick_lying)
        elif when == "step":
            yield after, sight_of(after, trick_lying=just_won or (trick_lying and rng.random() < 0.5))


@pytest.mark.parametrize("when", ["trick", "slide", "step"])
@pytest.mark.parametrize("teams", [THREE, TEAMS])
def test_what_really_happened_is_always_among_the_stories_and_seldom_needs_a_question(teams, when):
    sights = questions = 0
    for seed in range(12):
        record = None
        for truth, sight in photos(teams, seed, when):
            if sight is None:
                record = truth
                continue
            found = explain(record, sight)
            fitting = [story.state for story in found.stories if essence(story.state) == essence(truth)]
            if not fitting and truth.rules.refill_taken and truth.trick.taken in truth.grid.cards:
                record = truth  # The card won went straight back, which looks as if it had not been taken yet.
                continue
            assert fitting, (seed, found, sight)
            record = fitting[0]
            assert all(ours.lacks <= true.lacks for ours, true in zip(record.hands, truth.hands, strict=True))
            assert [story.moves for story in explain(record, sight).stories] == [()]
            sights, questions = sights + 1, questions + (found.certain is None)
    assert sights > 30
    assert questions <= sights * 0.15


@pytest.mark.parametrize("when", ["trick", "slide"])
def test_in_a_light_game_the_true_trick_is_among_the_stories(when):
    def light(state):
        return replace(state.with_referee(False), sides_known=True)

    sights = 0
    for seed in range(12):
        record = None
        for truth, sight in photos(TEAMS if seed % 2 else THREE, seed, when):
            if sight and not truth.rules.refill_taken:
                found = explain(record, sight)
                if found.problem and (last := record.trick).place == truth.trick.place:
                    # It looks just like the trick before, whose cards might still be lying there.
                    found = explain(record, replace(sight, judged=(last.winner, last.rank)))
                assert essence(light(truth)) in [essence(story.state) for story in found.stories], (seed, found)
                sights += 1
            record = light(truth)
    assert sights > 30


def test_one_photo_gives_the_cards_the_winner_the_slide_the_refill_and_the_new_top():
    after = HOLED.slide(Place(0, 1)).put(Place(0, 1), card("B2"))
    story = explain(table(), Sight(after, TRICK[::-1], (card("A1"), card("H2")))).certain
    lays = tuple(Lay(player, one.card, 0) for player, one in enumerate(TRICK))
    assert story.moves == (*lays, Slide((Place(0, 1),), "pile"), TurnUp(card("H2")))
    assert story.state.won == ((), (card("A1"),), ())


def test_a_slide_under_way_records_nothing():
    assert explain(won(), Sight(HOLED.slide(Place(0, 1)), ())).certain.moves == ()


def test_a_slide_of_too_many_moves_is_noticed_and_counts_only_if_the_players_insist():
    grid = HOLED.slide(Place(0, 1)).slide(Place(0, 2)).slide(Place(0, 3))
    full = grid.put(Place(0, 3), card("B2"))
    for seen in (grid, full):
        problem = explain(won(), Sight(seen, ())).problem
        assert (problem.trouble, problem.message) == (
            "too_many_moves",
            "That slide takes more than the 2 moves allowed.",
        )
    assert explain(won(), Sight(full, (), insist=True)).certain.moves == (SetGrid(full),)


def test_a_wrong_refill_is_named():
    problem = explain(won(), Sight(HOLED.put(Place(0, 0), card("H2")), ())).problem
    assert (problem.trouble, problem.message) == ("wrong_refill", "The house 2 cannot be the refill. Use the moon 2.")


@pytest.mark.parametrize(
    ("cards", "message"),
    [("left 0 red 9", "The red 9 lies out of turn."), ("top 0 red 9", "The red 9 lies out of turn.")],
)
def test_a_card_out_of_turn_is_named(cards, message):
    assert explain(table(), Sight(GRID, laid(cards))).problem.message == message


def test_several_crossings_wait_for_the_art_card_that_is_taken():
    cards = laid("bottom 0 red 1, left 1 red 2, right 2 red 3, bottom 1 red 4, left 2 red 5")
    state = explain(table(), Sight(GRID, cards)).certain.state
    assert state.crossings == (Place(2, 0), Place(2, 1))
    assert explain(state, Sight(GRID.put(Place(2, 1), None), cards)).certain.moves == (Cross(Place(2, 1)),)


def test_a_top_that_does_not_show_is_asked_about_when_cards_follow_it():
    found = explain(won(), Sight(HOLED.put(Place(0, 0), card("B2")), laid("right 1 blue 3")))
    assert {story.state.pile_top for story in found.stories} == set(won().unseen)


def test_a_light_game_asks_who_won_when_suits_tie_or_the_cards_cannot_be_read():
    tied = laid("bottom 0 red 2, left 0 blue 9, right 0 green 4")
    assert len(explain(table(refereed=False), Sight(GRID, tied)).stories) == 3
    problem = explain(table(refereed=False), Sight(HOLED)).problem
    assert (problem.trouble, problem.place) == ("winner_needed", Place(0, 0))
    assert explain(table(refereed=False), Sight(HOLED, judged=(2, 4))).certain.moves == (Take(Place(0, 0), 2, 4),)


def test_a_light_game_names_no_winner_from_seats_that_nobody_gave():
    assert explain(replace(table(refereed=False), sides_known=False), Sight(GRID, TRICK)).certain.moves == ()


def test_a_redeal_that_no_photo_showed_is_offered_and_never_assumed():
    hands = tuple(Hand(TRICK_CARDS[seat:33:3]) for seat in range(3))
    found = explain(replace(table(), hands=hands), Sight(GRID, TRICK))
    assert found.certain is None
    assert [story.moves[0] for story in found.stories] == [Redeal()]
    assert found.stories[0].state.trick.winner == 1
