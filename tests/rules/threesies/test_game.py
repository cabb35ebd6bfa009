"""A test for each rule of Threesies that the app applies. How cards are dealt is in the rules page's tests."""

import pytest

from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError
from threesomes.rules.parsing import codes, parse_cards
from threesomes.rules.threesies.game import THREESIES
from threesomes.rules.threesies.plays import legal_plays, ordinary_ranks

EVERY_RANK = "2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC AC"


def plays(pile, hand, **options):
    return legal_plays([card.rank for card in parse_cards(pile)], parse_cards(hand), THREESIES.read_options(options))


def playable(pile, **options):
    return " ".join(play.cards[0].rank for play in plays(pile, EVERY_RANK, **options))


def play(*orders, **options):
    game = Game.new(THREESIES, ["A", "B", "C"], options)
    for order in orders:
        game = game.add({"order": list(order)} if isinstance(order, str) else order)
    return game


@pytest.mark.parametrize(("allowed", "refused"), [("AB", "A"), ("ABCDE", "ABCDEF")])
def test_two_to_five_players(allowed, refused):
    assert Game.new(THREESIES, list(allowed))
    with pytest.raises(RuleError, match="2 to 5 players"):
        Game.new(THREESIES, list(refused))


def test_whoever_holds_the_lowest_ordinary_card_from_4_up_starts():
    assert ordinary_ranks(THREESIES.read_options({}))[0] == "4"
    assert ordinary_ranks(THREESIES.read_options({"mirror": "8"}))[0] == "3"


def test_play_one_or_more_cards_of_one_rank_equal_to_or_above_the_pile_s_top_ace_high():
    assert playable("QS") == "2 3 10 Q K A"
    assert playable("AS") == "2 3 10 A"
    assert [(codes(one.cards), one.fewest) for one in plays("5S", "8H 4D 8D")] == [(["8H", "8D"], 1)]


def test_a_player_who_cannot_play_takes_the_pile():
    assert plays("KS", "4D 7H QC") == ()


def test_2_goes_on_anything_and_resets_the_pile():
    assert "anything goes on it" in plays("AS", "2H")[0].effect
    assert playable("AS 2H") == playable("") == EVERY_RANK.replace("C", "")


def test_3_goes_on_anything_and_stands_for_the_card_under_it():
    assert "stands for the card under it" in plays("AS", "3H")[0].effect
    assert playable("KS 3H 3D") == playable("KS")
    assert playable("7S 3H") == playable("7S")


def test_3_on_an_empty_pile_stands_for_nothing():
    assert playable("3H") == playable("")


def test_7_is_played_in_normal_order():
    assert ("7" in playable("6S"), "7" in playable("8S")) == (True, False)


def test_after_a_7_the_next_card_must_be_7_or_lower_or_a_2_3_or_10():
    assert playable("7S") == "2 3 4 5 6 7 10"


def test_10_goes_on_anything_removes_the_pile_and_its_player_goes_again():
    (ten,) = plays("AS", "10H")
    assert ten.removes_pile
    assert ten.goes_again
    assert playable("AS 10H") == playable("")


def test_10_goes_on_a_7_too_by_default_and_an_option_forbids_it():
    assert playable("7S", burn_on_lower=False) == playable("7S 3H", burn_on_lower=False) == "2 3 4 5 6 7"
    assert "10" in playable("7S")


def test_four_of_one_rank_in_a_row_from_one_player_or_several_remove_the_pile():
    def removals(pile, hand):
        return [(one.fewest, len(one.cards), one.removes_pile) for one in plays(pile, hand)]

    assert removals("5S", "9S 9H 9D 9C") == [(1, 3, False), (4, 4, True)]
    assert removals("9S 9H", "9D 9C") == [(1, 1, False), (2, 2, True)]
    assert removals("9S 9H 9D", "9C") == removals("3S 3H 3D", "3C") == [(1, 1, True)]
    assert playable("KS 7D 9S 9H 9D 2S 2H 2D") == playable("")
    assert plays("9S 9H 9D 9C", "4C")


def test_the_player_of_the_fourth_goes_again_by_default():
    assert plays("9S 9H 9D", "9C")[0].goes_again
    assert not plays("9S 9H 9D", "9C", four_goes_again=False)[0].goes_again


def test_a_3_in_between_breaks_the_row_by_default():
    assert not plays("9S 9H 3S 9D", "9C")[0].removes_pile
    assert not plays("9S 9H 9D", "3C")[0].removes_pile
    assert plays("9S 9H 3S 9D", "9C", mirror_breaks_row=False)[0].removes_pile


def test_first_out_wins():
    assert play("BCA", target=1).winners == (1,)


def test_there_are_no_points_so_tally_first_out_and_last_out():
    game = play("ABC", "BAC", "ACB")
    assert (dict(game.position.totals), game.state.last_outs) == ({0: 2, 1: 1, 2: 0}, {2: 2, 1: 1})


def test_the_total_is_first_outs_by_default_to_3():
    assert (play("CAB", "CAB").finished, play("CAB", "CAB", "CBA").winners) == (False, (2,))


def test_options_say_which_ranks_reset_mirror_force_lower_and_burn():
    options = {"reset": "4", "mirror": "8", "lower": "5", "burn": "J"}
    assert playable("KS", **options) == "4 8 J K A"
    assert playable("5S 8H", **options) == "2 3 4 5 8 J"
    assert playable("KS 4H", **options) == playable("")
    assert playable("7S", lower=None) == "2 3 7 8 9 10 J Q K A"


def test_one_rank_cannot_have_two_jobs():
    with pytest.raises(RuleError, match="ten has two special jobs"):
        THREESIES.read_options({"mirror": 10})


def test_a_rank_can_skip_a_player_or_turn_the_order_round_and_is_played_in_normal_order():
    options = {"skip": "8", "reverse": "9"}
    assert [play.effect for play in plays("8S", "8H 9H 5H", **options)] == [
        "The next player misses their turn.",
        "Play goes the other way round the table.",
    ]
    assert {"8", "9"}.isdisjoint(ordinary_ranks(THREESIES.read_options(options)))


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("AB", "C is missing"),
        ("A", "B and C are missing"),
        ("ABB", "B is in the order twice"),
        ("ABZ", "Z"),
        ({}, "list"),
    ],
)
def test_an_impossible_order_is_named(entry, message):
    with pytest.raises(RuleError, match=message):
        play(entry)


def test_an_order_outlives_a_change_in_who_was_playing():
    game = play({"join": "D"}, "DABC", {"leave": "B"}, "CDA")
    without_d = game.delete(game.rows[0].id)
    assert dict(without_d.position.totals) == {0: 1, 1: 0, 2: 1}
    assert "D was not in the game" in without_d.rows[0].notes[0]
    assert game.delete(game.rows[2].id).rows[-1].missing == (1,)


def test_an_adjustment_changes_the_total_but_not_the_count_of_first_outs():
    game = play("BAC", {"adjust": {"player": "B", "points": 1}})
    assert (game.position.totals[1], game.state.first_outs[1]) == (2, 1)


def test_the_last_one_out_deals():
    assert [THREESIES.dealer(game.position) for game in (play(), play("ACB"), play("ACB", {"leave": "B"}))] == [0, 1, 2]


def test_with_two_packs_the_card_on_the_pile_can_be_in_the_hand_too():
    assert codes(plays("9S", "9S 4D", packs=2)[0].cards) == ["9S"]
