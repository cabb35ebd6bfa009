"""Threed when time is up, when nothing was played, and when the way of playing changes."""

from threesomes.rules.engine import Game
from threesomes.rules.threed.adviser import Plan
from threesomes.rules.threed.game import THREED

GRID = "A1A2I1A3-B1C1D1E1-F1G1H1I2-B3C3D3I3"
LATE = 3_600


def laid_out(**options):
    return Game.new(THREED, ["Ana", "Bo", "Cy"], options).add({"grid": GRID}).add({"pile_top": "B2"})


def test_when_time_is_up_the_winner_of_a_trick_still_slides_and_may_win_by_it():
    game = laid_out(time_limit=5).add({"take": "I3", "winner": "Ana", "rank": 5}).add({"slides": [], "refill": "pile"})
    game = game.add({"pile_top": "H2"}).add({"take": "I1", "winner": "Cy", "rank": 9}, LATE)
    assert not game.finished
    assert game.add({"slides": [[0, 3]]}, LATE).winners == (2,)
    assert game.add({"slides": [], "refill": "pile"}, LATE).winners == (0, 2)


def test_a_game_that_was_only_laid_out_has_no_winner():
    assert laid_out().add({"end": True}).winners == ()


def test_the_way_of_playing_changes_from_here_on():
    refereed = laid_out().add({"options": {"way": "refereed"}}).add({"card": {"suit": "red", "rank": 3}, "lane": 0})
    light = refereed.add({"options": {"way": "light"}})
    assert (refereed.state.step, light.state.step, light.state.table) == ("card", "trick", ())


def test_a_chance_under_one_in_a_hundred_is_not_given_as_a_figure():
    assert "%" not in Plan((), None, danger=0.004, chance=0.009).reason
    assert Plan((), None, danger=0.02, chance=0.03).reason.count("%") == 2
