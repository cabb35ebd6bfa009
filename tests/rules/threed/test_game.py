import json
import random

import pytest

from tests.rules.threed_play import random_entry, random_options
from threesomes.rules.changes import dump, load
from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError
from threesomes.rules.threed.art import ART_CARDS, ArtCard, Place
from threesomes.rules.threed.game import THREED
from threesomes.rules.threed.tricks import RANKS, SUITS, TrickCard

THREE, FOUR = ["Ana", "Bo", "Cy"], ["Ana", "Bo", "Cy", "Di"]
GRID = "A1 A2 I1 A3 / B1 C1 D1 E1 / F1 G1 H1 I2 / B3 C3 D3 I3"
STAY = {"slides": [], "refill": "pile"}


def begin(players=THREE, **options):
    return Game.new(THREED, players, options).add({"grid": GRID}).add({"pile_top": "B2"})


def trick(game, card, winner):
    """A trick that slides nothing, refills from the pile and turns up the next card."""
    game = game.add({"take": card, "winner": winner, "rank": 5})
    return game if game.finished else refill(game)


def refill(game):
    game = game.add(STAY)
    return game.add({"pile_top": str(game.state.unseen[-1])})


def lay(game, text):
    for suit, rank, lane in (step.split() for step in text.split(",")):
        game = game.add({"card": {"suit": suit, "rank": int(rank)}, "lane": int(lane)})
    return game


def test_a_setup_that_already_holds_a_threed_is_redealt():
    with pytest.raises(RuleError, match=r"already holds a Threed, the sun.*lay it again"):
        Game.new(THREED, THREE).add({"grid": GRID.replace("I1 A3", "A3 I1")})


def test_a_threed_in_the_grid_wins_at_once_with_the_team():
    game = begin(FOUR).add({"take": [0, 2], "winner": "Bo", "rank": 9}).add({"slides": [[0, 3]], "refill": None})
    assert (game.winners, game.position.totals) == ((1, 3), {0: 0, 1: 1, 2: 0, 3: 0})


def test_a_threed_in_one_players_own_won_cards_wins_at_once():
    game = trick(trick(trick(begin(), "I1", "Cy"), "I2", "Cy"), "I3", "Cy")
    assert (game.winners, game.state.threed.where) == ((2,), "collection")


@pytest.mark.parametrize(
    ("options", "winners"),
    [({}, ()), ({"pooled": True}, (0, 2)), ({"pooled": True, "partner": "left"}, ())],
)
def test_partners_sit_opposite_and_pool_their_cards_only_by_house_rule(options, winners):
    assert trick(trick(trick(begin(FOUR, **options), "I1", "Ana"), "I2", "Cy"), "I3", "Ana").winners == winners


def test_a_refill_with_a_won_card_gives_it_up_and_leaves_the_pile():
    game = trick(begin(), "I1", "Ana")
    top = game.state.pile_top
    game = game.add({"take": "B1", "winner": "Ana", "rank": 9}).add({"slides": [], "refill": "I1"})
    assert (game.state.won[0], game.state.pile_top, game.state.step) == ((ArtCard("B", 1),), top, "trick")


def test_the_number_of_moves_can_be_changed_at_each_slide():
    game = begin().add({"take": [3, 0], "winner": "Ana", "rank": 9})
    slide = {"slides": [[3, 1], [3, 2], [3, 3]], "refill": "B2"}
    with pytest.raises(RuleError, match="allows at most 2"):
        game.add(slide)
    assert game.add(slide | {"moves": 3}).state.grid[Place(3, 3)] == ArtCard("B", 2)


def test_the_referee_sees_the_crossing_and_the_player_to_the_winners_left_plays_next():
    game = lay(begin(way="refereed"), "red 3 1, red 7 2, blue 9 0, red 1 3, red 2 1")
    assert game.state.step == "card"
    game = lay(game, "green 4 2")
    assert (game.state.step, game.state.crossings) == ("crossing", (Place(2, 1), Place(2, 3)))
    assert game.to_play == 2
    game = game.add({"crossing": [2, 1]})
    assert (game.state.trick.winner, game.state.trick.taken, game.state.position().moves) == (1, ArtCard("G", 1), 3)
    assert [str(laid.card) for laid in game.state.table] == ["blue 9", "red 1", "red 2"]
    assert refill(game).to_play == 2


def test_a_player_with_no_free_place_is_skipped():
    state = begin(way="refereed").state
    for lane in range(4):
        state = state.lay(0, TrickCard("red", lane + 1), lane)
    assert state.lay(2, TrickCard("red", 9), 0).to_play == 1


@pytest.mark.parametrize("stalemate", ["redeal", "draw"])
def test_when_nobody_can_play_the_trick_cards_are_redealt_or_it_is_a_draw(stalemate):
    game = begin(FOUR, way="refereed", stalemate=stalemate)
    pack = [f"{suit} {rank} 3" for suit in SUITS for rank in RANKS]
    for number in range(11):
        game = lay(game, ",".join(pack[4 * number : 4 * number + 4]))
        game = game.add({"slides": [], "refill": str(game.state.position().refills[-1])})
        if game.state.step == "pile_top":
            game = game.add({"pile_top": str(game.state.unseen[-1])})
    if stalemate == "draw":
        assert (game.finished, game.winners) == (True, ())
    else:
        assert (game.state.deal, game.state.cards_left(0), game.state.step) == (2, 11, "card")
        assert "deal again" in game.rows[-1].notes[0]


def test_a_suit_that_was_not_followed_is_noted_when_it_turns_up():
    game = lay(begin(way="refereed"), "red 1 0, blue 2 0, red 3 1, red 4 1, red 5 2")
    assert game.rows[-1].notes == ("Bo did not follow red earlier in this deal, yet had this card.",)


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ({"card": {"suit": "red", "rank": 1}, "lane": 3}, "red 1 has been played"),
        ({"card": {"suit": "red", "rank": 9}, "lane": 0}, "already lies at row 1 on that side"),
        ({"card": {"suit": "purple", "rank": 9}, "lane": 3}, "would be the fifth"),
        ({"card": {"suit": ["red"], "rank": 9}, "lane": 3}, "suit must be red"),
        ({"card": {"suit": "red", "rank": 9}, "lane": 3, "player": "Cy"}, "It is Bo's turn"),
        ({"take": [0, 0], "winner": "Bo", "rank": 1}, "waiting for a trick card"),
        ({"pile_top": "A1"}, "it is in the grid"),
        ({"grid": GRID.replace("A1", "__")}, "needs all 16 cards"),
        ({"grid": GRID, "first_side": "left"}, "cannot change sides"),
        ({"grid": [[1] * 4] * 4}, "no art card"),
        ({"points": 4}, "has one of the fields"),
        ({"join": "Di"}, "Nobody can join"),
    ],
)
def test_an_impossible_step_is_named(entry, fault):
    with pytest.raises(RuleError, match=fault):
        lay(begin(way="refereed"), "red 1 0, blue 2 0, green 3 1, yellow 4 1").add(entry)


def test_a_new_grid_stands_for_the_slide_and_its_refill():
    game = begin().add({"take": "I3", "winner": "Bo", "rank": 1})
    game = game.add({"grid": GRID.replace("D3 I3", "B2 D3")})
    assert (game.state.step, game.rows[-1].notes) == ("pile_top", ())


def test_a_new_grid_beyond_the_moves_allowed_counts_with_a_note():
    game = begin().add({"take": "I3", "winner": "Bo", "rank": 9})
    game = game.add({"grid": GRID.replace("B3 C3 D3 I3", "B2 B3 C3 D3")})
    assert (game.state.step, "more than 2 moves" in game.rows[-1].notes[0]) == ("pile_top", True)


def test_where_a_new_grid_disagrees_with_the_record_the_table_is_right():
    game = begin().add({"grid": GRID.replace("B1", "H3")})
    assert ArtCard("B", 1) in game.state.unseen
    assert [("house 3" in note, "moon 1" in note) for note in game.rows[-1].notes] == [(True, False), (False, True)]


def test_a_corrected_pile_top_runs_on_through_later_steps():
    game = trick(trick(begin(), [0, 2], "Ana"), [0, 2], "Bo")
    assert game.state.won[1] == (ArtCard("B", 2),)
    game = game.edit(game.rows[1].id, {"pile_top": "C2"})
    assert game.state.won[1] == (ArtCard("C", 2),)
    assert not any(row.void for row in game.rows)


def test_ended_early_the_team_with_most_tricks_wins():
    assert trick(begin(FOUR), "I1", "Di").add({"end": True}).winners == (1, 3)


@pytest.mark.parametrize("seed", range(12))
def test_every_art_card_is_in_one_place_and_every_step_is_stored_and_written_faithfully(seed):
    rng = random.Random(seed)
    players = rng.choice([THREE, FOUR])
    game = Game.new(THREED, players, random_options(rng, players))
    while not game.finished:
        game = game.add(random_entry(rng, game))
        state, row = game.state, game.rows[-1]
        everywhere = [*state.grid.cards, state.pile_top, *state.unseen, *sum(state.won, ())]
        assert sorted(filter(None, everywhere)) == list(ART_CARDS)
        assert THREED.read(row.before, game.write(row.move)) == row.move
        assert load(THREED, json.loads(json.dumps(dump(THREED, game.changes[-1])))) == game.changes[-1]
