"""What all games share, shown on Threesomes with bare points."""

import pytest

from threesomes.rules import engine
from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError
from threesomes.rules.games import GAMES


def play(*points, players=("Ana", "Bo"), **options):
    game = Game.new(GAMES["threesomes"], players, options)
    for each in points:
        game = game.add({"points": each})
    return game


def totals(game):
    return {game.names[player]: total for player, total in game.position.totals.items()}


def winners(game):
    return [game.names[player] for player in game.winners]


def test_the_first_player_starts_unless_another_is_chosen():
    assert play().to_play == 0
    assert Game.new(GAMES["threesomes"], ["Ana", "Bo"], starter="bo").to_play == 1


def test_undo_takes_back_the_winning_turn():
    won = play(3, 25)
    assert (winners(won), won.undo().finished, totals(won.undo())) == (["Bo"], False, {"Ana": 3, "Bo": 0})


def test_undo_goes_back_through_edits_and_deletes_and_is_itself_a_change():
    game = play(3, 4).edit(1, {"points": 9}).delete(2)
    assert totals(game) == {"Ana": 9, "Bo": 0}
    assert totals(game.undo()) == {"Ana": 9, "Bo": 4}
    assert (totals(game.undo().undo()), game.undo().undo().version) == ({"Ana": 3, "Bo": 4}, 6)


def test_an_edit_that_ends_the_game_earlier_keeps_and_greys_what_follows():
    game = play(3, 4, 5).edit(1, {"points": 30})
    assert (winners(game), totals(game)) == (["Ana"], {"Ana": 30, "Bo": 0})
    assert [row.void for row in game.rows] == [None, "The game was over by then.", "The game was over by then."]
    assert totals(game.edit(1, {"points": 1})) == {"Ana": 6, "Bo": 4}


def test_an_adjustment_takes_no_turn_and_can_win():
    game = play(20).add({"adjust": {"player": "Ana", "points": -2, "reason": "miscounted"}})
    assert (totals(game), game.to_play) == ({"Ana": 18, "Bo": 0}, 1)
    assert game.describe(game.rows[-1].entry) == "2 points taken from Ana: miscounted"
    assert winners(game.add({"adjust": {"player": "Ana", "points": 7}})) == ["Ana"]


def test_a_rename_holds_throughout_the_history_and_can_be_undone():
    game = play(3, 4).rename("Ana", "Anaïs")
    assert (totals(game), game.write(game.rows[0].entry)["player"]) == ({"Anaïs": 3, "Bo": 4}, "Anaïs")
    assert totals(game.undo()) == {"Ana": 3, "Bo": 4}


def test_a_late_joiner_sits_last_and_starts_at_nothing():
    game = play(3, 4).add({"join": "Cy"})
    assert (totals(game), game.names[game.to_play]) == ({"Ana": 3, "Bo": 4, "Cy": 0}, "Cy")


def test_one_who_left_is_skipped_cannot_win_and_may_come_back():
    game = play(1, 20, 2, 3, players=("Ana", "Bo", "Cy")).add({"leave": "Bo"})
    assert game.names[game.to_play] == "Cy"
    assert winners(game.add({"end": True})) == ["Ana"]
    assert winners(game.add({"join": "bo"}).add({"end": True})) == ["Bo"]


def test_deleting_a_join_greys_that_players_turns():
    game = play(3, 4).add({"join": "Cy"}).add({"points": 5, "player": "Cy"}).delete(3)
    assert totals(game) == {"Ana": 3, "Bo": 4}
    assert "Cy" in game.rows[-1].void


def test_ending_early_the_leader_wins_and_ties_share():
    assert winners(play(3, 4).add({"end": True})) == ["Bo"]
    assert winners(play(4, 4).add({"end": True})) == ["Ana", "Bo"]


def test_when_time_is_up_the_turn_is_finished_and_the_highest_total_wins():
    game = play(time_limit=1).add({"points": 30}, at=59)
    assert not game.finished
    assert not game.add({"adjust": {"player": "Bo", "points": 1}}, at=61).finished
    assert winners(game.add({"points": 31}, at=61)) == ["Bo"]


def test_names_in_any_script_are_tidied_but_kept():
    game = play(players=["  Zoe\u0308 \n B ", "अनन्‍या", "\u202e王\x00伟", "👨‍👩‍👧"])
    assert list(game.names.values()) == ["Zoë B", "अनन्‍या", "王伟", "👨‍👩‍👧"]


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: play(players=["Ana"]), "2 to 20 players, not 1"),
        (lambda: play(players=["Ana", "ANA"]), "Two players are called"),
        (lambda: play(players=["Ana", "\u200b"]), "cannot be empty"),
        (lambda: play(players=["Ana", "B" * 41]), "at most 40 characters"),
        (lambda: play(players="AnaBo"), "list of names"),
        (lambda: play().undo(), "nothing to undo"),
        (lambda: play(25, 1), "game is over"),
        (lambda: play(1).edit(2, {"points": 1}), "not in the game"),
        (lambda: play().rename("Ana", "bo"), "already has a player called bo"),
        (lambda: play().rename("Cy", "Di"), "Nobody called “Cy”"),
        (lambda: play().add({"join": "ana"}), "Ana is already playing"),
        (lambda: play().add({"leave": "Ana"}), "needs at least 2 players"),
        (lambda: play().add({"join": "Cy"}).edit(1, {"points": 1}), "join cannot be edited"),
        (lambda: play().add({"adjust": {"player": "Ana", "points": 0}}), "changes nothing"),
        (lambda: play().add({"adjust": {"player": "Ana", "points": True}}), "whole number"),
        (lambda: play().add({"end": True, "points": 3}), "no field “points”"),
        (lambda: play().add({"end": False}), "To end the game"),
        (lambda: Game.new(GAMES["threed"], ["A", "B", "C"]).add({"join": "D"}), "Nobody can join"),
    ],
)
def test_a_refusal_names_the_cause(attempt, words):
    with pytest.raises(RuleError, match=words):
        attempt()


def test_a_game_has_a_limit_on_entries_and_on_changes(monkeypatch):
    monkeypatch.setattr(engine, "MAX_ENTRIES", 2)
    monkeypatch.setattr(engine, "MAX_CHANGES", 3)
    with pytest.raises(RuleError, match="at most 2 entries"):
        play(1, 1, 1)
    with pytest.raises(RuleError, match="at most 3 changes"):
        play(1, 1).undo().undo()
