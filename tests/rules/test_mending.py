"""Inserting, redoing, changing a game as it goes, and the edges of its result."""

import json

import pytest

from threesomes.rules import engine
from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError
from threesomes.rules.games import GAMES
from threesomes.rules.transcript import Budget, read_game, write_game

PLAYERS = ("Ana", "Bo", "Cy")


def play(*points, players=("Ana", "Bo"), **options):
    game = Game.new(GAMES["threesomes"], players, options)
    for each in points:
        game = game.add({"points": each})
    return game


def totals(game):
    return {game.names[player]: total for player, total in game.position.totals.items()}


def imported(game, budget=None):
    return read_game(json.loads(json.dumps(write_game(game))), budget=budget)


def test_an_inserted_turn_goes_to_whoever_was_due_and_takes_its_cards_from_the_pack():
    game = play(1).add({"player": "Ana", "points": 2})
    mended = game.insert(2, {"points": 5})
    assert (totals(mended), [row.number for row in mended.rows]) == ({"Ana": 3, "Bo": 5}, [1, 2, 3])
    assert mended.state.pack.left == game.state.pack.left - 3
    assert totals(mended.undo()) == totals(game)


def test_a_turn_inserted_after_time_is_up_is_not_the_last():
    game = play(time_limit=1).add({"points": 1}, 10).add({"player": "Ana", "points": 2}, 70)
    assert totals(game.insert(2, {"points": 5}, 80)) == {"Ana": 3, "Bo": 5}


def test_an_inserted_join_brings_back_the_turns_of_a_deleted_one():
    game = play(1, 2).add({"join": "Cy"}).add({"points": 5, "player": "Cy"}).delete(3)
    assert (game.undercut.id, totals(game.insert(2, {"join": "Cy"}))["Cy"]) == (4, 5)


def test_redo_goes_forward_through_what_was_undone():
    game = play(3, 4).edit(1, {"points": 9})
    assert totals(game.undo().undo().redo()) == {"Ana": 3, "Bo": 4}
    assert totals(game.undo().undo().redo().redo()) == totals(game)


@pytest.mark.parametrize("take_back", [lambda game: game.undo().undo(), lambda game: game.delete(3).delete(2)])
def test_turns_that_are_entered_again_after_time_is_up_end_the_game_where_it_ended(take_back):
    game = play(time_limit=1).add({"points": 1}, 10).add({"points": 2}, 20).add({"points": 3}, 70)
    game = take_back(game).add({"points": 4}, 80)
    assert not game.finished
    assert game.add({"points": 5}, 90).finished


def test_a_pause_moves_the_deadline_on():
    game = play(time_limit=1).add({"pause": True}, 30).add({"points": 1}, 500)
    assert (game.finished, game.position.seconds_left(500)) == (False, 30)
    game = game.add({"resume": True}, 1000)
    assert (game.deadline, game.add({"points": 1}, 1029).finished, game.add({"points": 1}, 1030).finished) == (
        1030,
        False,
        True,
    )


def test_earlier_turns_keep_the_house_rules_that_they_were_played_under():
    game = play(20).add({"options": {"target": 40, "time_limit": None}}).add({"points": 30})
    assert (game.finished, game.options["target"], game.write(game.rows[1].entry)) == (
        False,
        40,
        {"options": {"target": 40}},
    )
    assert game.edit(1, {"points": 25}).winners == (0,)
    assert game.delete(2).winners == (1,)


def test_new_seats_change_who_plays_next_and_one_who_left_keeps_their_place():
    game = play(1, players=(*PLAYERS, "Di")).add({"leave": "Bo"}).add({"seats": ["Ana", "Di", "Cy"]})
    assert (list(totals(game)), game.names[game.to_play]) == (["Ana", "Bo", "Di", "Cy"], "Di")


def test_a_game_with_nothing_played_has_no_winner():
    assert (play().add({"end": True}).winners, play(3).undo().add({"end": True}).played) == ((), False)
    assert play(0).add({"end": True}).winners == (0, 1)


def test_a_deleted_join_gives_up_its_name():
    game = play().add({"join": "cy"}).delete(1)
    assert list(totals(game.add({"join": "Cy"}))) == ["Ana", "Bo", "Cy"]
    renamed = game.rename("Bo", "Cy").add({"player": "Cy", "points": 2})
    assert totals(renamed) == totals(imported(renamed)) == {"Ana": 0, "Cy": 2}


def test_those_who_are_out_rank_by_how_long_they_lasted():
    game = Game.new(GAMES["kerala"], PLAYERS, {"out_above": 30})
    game = game.add({"caller": "Ana", "hands": {"Ana": 1, "Bo": 31, "Cy": 20}})
    game = game.add({"caller": "Ana", "hands": {"Ana": 1, "Cy": 40}})
    assert [game.names[player] for player in game.ranking()] == ["Ana", "Cy", "Bo"]


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: play(1).redo(), "nothing to redo"),
        (lambda: play(1).undo().add({"points": 2}).redo(), "nothing to redo"),
        (lambda: play(1, 2).edit(1, {"points": 25}).insert(2, {"points": 1}), "over by then"),
        (lambda: play(1, time_limit=5).insert(1, {"pause": True}), "only be paused or started now"),
        (lambda: play().add({"pause": True}), "no time limit"),
        (lambda: play(time_limit=5).add({"resume": True}), "not paused"),
        (lambda: play().add({"options": {"suited_run_points": 1}}), "cannot change during a game"),
        (lambda: play().add({"options": {"time_limit": None}}), "house rules already"),
        (lambda: play().add({"options": {"colour": 1}}), "no option “colour”"),
        (lambda: play().add({"seats": ["Ana", "Ana"]}), "Ana and Bo one seat each"),
        (lambda: Game.new(GAMES["threed"], PLAYERS).add({"seats": ["Cy", "Bo", "Ana"]}), "Nobody can change seats"),
    ],
)
def test_a_refusal_names_the_cause(attempt, words):
    with pytest.raises(RuleError, match=words):
        attempt()


def test_a_game_at_its_limits_can_still_be_ended_and_imported(monkeypatch):
    monkeypatch.setattr(engine, "MAX_ENTRIES", 2)
    monkeypatch.setattr(engine, "MAX_CHANGES", 2)
    assert imported(play(1, 2).add({"end": True})).winners == (1,)


def test_undos_and_late_corrections_cost_an_import_little_and_early_ones_cost_every_later_row():
    game = play(*[0] * 200)
    for _ in range(50):
        game = game.undo().redo().edit(200, {"points": 1})
    assert imported(game, Budget(rows=150)).changes == game.changes
    with pytest.raises(RuleError, match="too many corrections"):
        imported(game.edit(1, {"points": 1}), Budget(rows=300))
