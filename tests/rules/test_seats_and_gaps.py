"""Turns belong to seats in order, and a game with a gap has no winner."""

import json

from threesomes.rules import GAMES, Game
from threesomes.rules.transcript import read_game, write_game


def played(*entries, players=("Ana", "Bo"), kind="threesomes", **options):
    game = Game.new(GAMES[kind], list(players), options)
    for entry in entries:
        game = game.add({"points": entry} if isinstance(entry, int) else entry)
    return game


def score(game):
    return list(game.position.totals.values()), game.to_play


def test_a_turn_that_is_put_in_passes_the_later_ones_on():
    game = played(1, 1, 1, 1, 3, 1)
    mended = game.insert(6, {"points": 4})
    assert score(mended) == ([6, 6], 1)
    assert [(row.number, row.entry.player) for row in mended.moved_since(game)] == [(7, 0)]
    assert score(mended.undo()) == score(game)


def test_a_doubled_turn_that_is_deleted_passes_the_later_ones_back():
    assert score(played(2, 2, 5, 1).delete(2)) == ([3, 5], 1)


def test_a_turn_that_was_given_to_a_named_player_stays():
    game = played(1, {"points": 5, "player": "Bo"}, 2, players=("Ana", "Bo", "Cy"))
    assert score(game.insert(2, {"points": 3})) == ([1, 8, 2], 0)


def test_an_entry_that_is_sent_back_for_another_player_is_theirs():
    game = played(1, 2)
    assert score(game.edit(2, game.write(game.rows[1].entry) | {"player": "Ana"})) == ([3, 0], 1)


def test_a_gap_keeps_its_seat_and_holds_back_the_winner():
    game = played(3, {"missed": True}, 25)
    assert (score(game), game.winners, [row.id for row in game.gaps]) == (([28, 0], None), (), [2])
    assert not game.has_result
    assert played(3, {"missed": True}, {"end": True}).winners == ()
    filled = game.edit(2, game.write(game.rows[1].entry) | {"points": 4})
    assert (score(filled), filled.winners, filled.gaps) == (([28, 4], None), (0,), [])
    assert game.delete(2).winners == (1,)
    assert read_game(json.loads(json.dumps(write_game(filled)))).changes == filled.changes


def kerala_with_a_player_brought_back(edition):
    game = Game.new(GAMES["kerala"], ["Ana", "Bo", "Cy"], {"out_above": 30})
    for hands in ({"Ana": 1, "Bo": 9, "Cy": 40}, {"Ana": 1, "Bo": 40}):
        game = game.add({"caller": "Ana", "hands": hands}, edition=edition)
    game = game.edit(1, {"caller": "Ana", "hands": {"Ana": 1, "Bo": 9, "Cy": 4}}, edition=edition)
    return game.add({"end": True}, edition=edition)


def test_a_hand_that_lacks_a_player_holds_back_the_winner_but_in_a_game_of_an_earlier_release():
    assert kerala_with_a_player_brought_back(3).winners == ()
    assert kerala_with_a_player_brought_back(2).winners == (0,)


def test_a_clock_put_back_in_a_pause_adds_no_time():
    game = Game.new(GAMES["threesomes"], ["Ana", "Bo"], {"time_limit": 20}, at=10_000)
    game = game.add({"pause": True}, 10_300).add({"resume": True}, 10_310 - 3600)
    assert game.position.seconds_left(10_310 - 3600) == 15 * 60
