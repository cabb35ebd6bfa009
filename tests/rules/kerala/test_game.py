"""A test for each rule of Kerala 9's that the score depends on. How cards are played is in the rules page's tests."""

import pytest

from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError
from threesomes.rules.kerala.game import KERALA
from threesomes.rules.kerala.scoring import halvings_in_reach, value_of
from threesomes.rules.parsing import parse_cards

NAMES = ("Ana", "Bo", "Cy")


def hand(*held, caller="Ana"):
    return {"caller": caller, "hands": {name: one for name, one in zip(NAMES, held, strict=False) if one is not None}}


def play(*entries, start=(0, 0, 0), **options):
    """A game from these totals. A tuple is the hands of Ana, who called, Bo and Cy."""
    game = Game.new(KERALA, NAMES, options)
    for name, total in zip(NAMES, start, strict=True):
        if total:
            game = game.add({"adjust": {"player": name, "points": total}})
    for entry in entries:
        game = game.add(hand(*entry) if isinstance(entry, tuple) else entry)
    return game


def totals(*entries, **options):
    return list(play(*entries, **options).position.totals.values())


def test_ace_is_1_number_cards_their_number_and_j_q_k_10():
    ranks = "AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS"
    assert [value_of([card], KERALA.read_options({})) for card in parse_cards(ranks)] == [*range(1, 11), 10, 10, 10]


def test_five_cards_each_so_a_larger_hand_gets_a_warning():
    assert play((3, 50, "2S 3S 4S 5S 6S")).rows[-1].notes == ()
    assert len(play((3, 51, "2S 3S 4S 5S 6S 7S")).rows[-1].notes) == 2


def test_then_hands_are_shown_as_a_value_or_as_cards():
    assert totals(("7", ["KH", "3S"], "q♠ 2d")) == [0, 13, 12]


def test_the_lowest_hand_scores_0_and_the_others_score_their_hands():
    assert totals((7, 8, 30)) == [0, 8, 30]


def test_a_caller_who_is_not_lowest_adds_20_to_their_hand():
    game = play((7, 6, 30))
    assert (list(game.position.totals.values()), game.state.failed, game.state.winners) == ([27, 0, 30], True, (1,))


def test_a_total_that_lands_on_exactly_50_or_100_is_halved():
    assert totals((1, 10, 10), start=(0, 40, 90)) == [0, 25, 50]
    assert totals((1, 9, 11), start=(0, 40, 40)) == [0, 49, 51]


def test_a_failed_call_can_land_on_a_halving():
    assert totals((5, 4, 9), start=(25, 0, 0)) == [25, 0, 9]


def test_above_100_is_out():
    game = play((1, 10, 11), start=(0, 90, 90), halving=[])
    assert (KERALA.still_in(game.position), game.finished) == ((0, 1), False)


def test_the_last_player_in_wins():
    assert play((1, 5, 20), (5, 4), start=(80, 80, 90)).winners == (1,)


@pytest.mark.parametrize(("preset", "limit"), [("kerala", 9), ("yaniv", 7)])
def test_call_limit_is_9_or_in_yaniv_7(preset, limit):
    assert not play((limit, 20, 20), preset=preset).rows[-1].notes
    assert play((limit + 1, 20, 20), preset=preset).rows[-1].notes


def test_failed_call_is_hand_plus_20_or_in_yaniv_hand_plus_30():
    assert (totals((5, 4, 9))[0], totals((5, 4, 9), preset="yaniv")[0]) == (25, 35)


def test_the_caller_ties_for_lowest_so_the_call_fails_and_outside_yaniv_the_other_scores_0():
    assert (totals((5, 5, 9)), totals((5, 5, 9), preset="yaniv")) == ([25, 0, 9], [35, 5, 9])


def test_who_beats_or_ties_the_caller_scores_0_if_lowest_all_of_them_if_tied():
    assert (totals((7, 4, 4)), totals((7, 4, 5)), totals((7, 4, 7))) == ([27, 0, 0], [27, 0, 5], [27, 0, 7])


def test_who_beats_or_ties_the_caller_scores_their_hand_in_yaniv():
    assert totals((7, 4, 7), preset="yaniv") == [37, 4, 7]


def test_out_above_200_in_yaniv():
    assert KERALA.still_in(play((1, 9, 11), start=(0, 190, 190), preset="yaniv").position) == (0, 1)


def test_halving_is_once_a_hand_and_only_if_points_were_added():
    assert totals((1, 10, 9), (9, 1, 9), start=(0, 90, 0))[1] == 50


def test_halving_is_on_100_and_200_in_yaniv():
    assert totals((6, 5, 10), start=(14, 95, 190), preset="yaniv") == [50, 50, 100]


def test_jokers_are_none_or_in_yaniv_two_worth_0():
    assert totals(("joker 2S", "joker 3S", 9), preset="yaniv") == [0, 3, 9]
    with pytest.raises(RuleError, match="no jokers"):
        play(("joker 2S", 5, 9))
    with pytest.raises(RuleError, match="more jokers in Ana’s hand and Bo’s hand than the pack has"):
        play(("joker joker", "joker", 9), preset="yaniv")


@pytest.mark.parametrize(("preset", "limit"), [("kerala", 100), ("yaniv", 200)])
def test_all_who_are_left_go_out_together_so_the_lowest_total_wins(preset, limit):
    # Cy went out earlier with the lowest total of all, and does not win.
    game = play((5, 4), start=(limit - 2, limit - 1, limit + 1), preset=preset, lowest_scores_zero=False)
    assert game.winners == (1,)


def test_every_number_here_is_an_option():
    options = {"call_limit": 12, "penalty": 5, "out_above": 30, "halving": [17], "jokers": 1, "joker_value": 15}
    game = play((12, 2, "joker KS 6S"), **options)
    assert (list(game.position.totals.values()), game.rows[-1].notes) == ([8, 0, 31], ())
    assert KERALA.still_in(game.position) == (0, 1)


def test_an_option_overrides_the_preset_and_a_tie_can_go_to_the_caller():
    assert totals((5, 5, 9), preset="yaniv", tie_fails=False) == [0, 5, 9]


def test_a_call_above_the_limit_gets_a_warning_and_can_still_be_recorded():
    row = play((12, 20, 30)).rows[-1]
    assert list(row.after.totals.values()) == [0, 20, 30]
    assert "Ana called with 12, above the limit of 9" in row.notes[0]


def test_a_late_joiner_starts_at_the_highest_total_still_in():
    assert totals({"join": "Dee"}, start=(10, 60, 120))[3] == 60


def test_ended_early_the_lowest_total_wins():
    assert play({"end": True}, start=(30, 10, 20)).winners == (1,)


def test_it_shows_who_can_land_on_a_halving_and_with_what():
    def reach(total):
        found = halvings_in_reach(total, KERALA.read_options({}))
        return [(halving.hand, halving.failed_call, halving.step.after) for halving in found]

    assert [reach(total) for total in (45, 25, 30, 50, 99)] == [
        [(5, None, 25)],
        [(25, 5, 25)],
        [(20, None, 25)],
        [(50, None, 50)],
        [(1, None, 50)],
    ]


def test_an_edit_that_brings_a_player_back_flags_their_missing_hands():
    game = play((1, 5, 45), (1, 5, 45), (1, 5, 20), (2, 6))
    game = game.edit(game.rows[0].id, hand(1, 5, 35))
    assert (game.position.totals[2], game.rows[-1].missing) == (50, (2,))


def test_an_edit_that_puts_the_caller_out_leaves_the_other_hands_counting():
    game = play((1, 5, 40), (1, 5, 45), (1, 5, 10), hand(8, 6, 3, caller="Cy"))
    game = game.edit(game.rows[0].id, hand(1, 5, 49))
    assert list(game.position.totals.values()) == [8, 15, 104]
    assert "their call no longer counts" in game.rows[-1].notes[0]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (("AS 2S", "2S KH"), r"two of spades \(2S\) is in Ana’s hand and Bo’s hand"),
        ((5, -3), "Bo’s hand must be from 0 to 999, not -3"),
        ((5, "-3"), "Bo’s hand must be from 0"),
        ((5, 2.5), "Bo’s hand must be a whole number"),
        ((5, True), "Bo’s hand must be a whole number"),
        ((5, []), "Bo’s hand has no cards"),
        ((5, ["1X"]), "Bo’s hand.*1X"),
        ((5,), "no hand for Bo"),
        ((5, 6, 7), "Cy is out"),
        (hand(5, 6, caller="Cy"), "Cy is out"),
        (hand(5, 6, caller="Zed"), "Zed"),
        (hand(5, 6, caller=None), "who called"),
        ({"caller": "Ana", "hands": {"Ana": 1, "ana": 2, "Bo": 3}}, "Ana has two hands"),
        ({"caller": "Ana", "hands": [1, 2]}, "by name"),
    ],
)
def test_an_impossible_hand_is_named(entry, message):
    with pytest.raises(RuleError, match=message):
        play(entry, start=(0, 0, 101))


def test_with_two_packs_a_card_may_be_shown_twice_but_not_three_times():
    assert totals(("7H", "7H 2S", "KD KD"), packs=2) == [0, 9, 20]
    assert totals(("JOKER JOKER", "JOKER JOKER 2S", 9), preset="yaniv", packs=2) == [0, 2, 9]
    with pytest.raises(RuleError, match="seven of hearts"):
        play(("7H", "7H 7H", 9), packs=2)
    with pytest.raises(RuleError, match="seven of hearts"):
        play(("7H", "7H 2S", 9))


def test_a_hand_of_0_gets_a_warning_unless_a_joker_makes_it_possible():
    assert "Bo’s hand is 0" in play((3, 0, 9)).rows[-1].notes[0]
    assert play((3, 0, 9), preset="yaniv").rows[-1].notes == ()
    assert play((3, 0, 9), preset="yaniv", joker_value=5).rows[-1].notes


def test_the_deal_passes_to_the_left_and_skips_those_who_are_out():
    assert [KERALA.dealer(play(*[(1, 2, 3)] * hands).position) for hands in range(4)] == [0, 1, 2, 0]
    assert [KERALA.dealer(play((1, 9, 3), *[(1, None, 3)] * more, start=(0, 95, 0)).position) for more in range(3)] == [
        2,
        0,
        2,
    ]
