"""A test for each rule of President that the app applies. How a round is played is in the rules page's tests."""

import pytest

from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError
from threesomes.rules.parsing import codes, parse_cards
from threesomes.rules.president.game import PRESIDENT, Swap, next_deal, titles
from threesomes.rules.president.plays import beating, best_cards

A, B, C, D, E = range(5)


def play(*orders, players="ABCD", **options):
    game = Game.new(PRESIDENT, list(players), options)
    for order in orders:
        game = game.add({"order": list(order)} if isinstance(order, str) else order)
    return game


def totals(game):
    return list(game.position.totals.values())


def titles_after(order, **options):
    game = play(order, players=sorted(order), **options)
    return list(titles(game.state.order, game.options).values())


def beats(lead, hand):
    return [" ".join(codes(one.cards)) for one in beating(parse_cards(lead), parse_cards(hand))]


def test_three_or_more_players():
    with pytest.raises(RuleError, match="3 to 20 players"):
        play(players="AB")


def test_ranks_run_3_low_to_k_a_2_high():
    assert beats("3S", "2H AH KH 4H 3H") == ["4H", "KH", "AH", "2H"]
    assert beats("2S", "2H AH") == []


def test_the_dealer_s_left_leads():
    deals = [next_deal(game.position) for game in (play(), play("ACDB"), play("ABCD"))]
    assert [(deal.dealer, deal.leader) for deal in deals] == [(A, B), (B, C), (D, A)]


def test_a_lead_is_a_card_or_a_set_of_one_rank():
    assert beats("", "9S 4H 9D") == ["4H", "9S 9D"]
    with pytest.raises(RuleError, match="fours and nines"):
        beats("9S 4H", "KS KH")


def test_others_beat_it_with_as_many_cards_of_a_higher_rank_or_pass():
    assert beats("8S 8H", "8D 8C 7S 7H 9S JS JH JD AS") == ["JS JH"]
    assert codes(beating(parse_cards("8S 8H"), parse_cards("JS JH JD"))[0].rest) == ["JD"]


def test_first_out_is_president_and_last_is_scum():
    assert titles_after("BCA") == ["President", "Citizen", "Scum"]


def test_from_four_players_second_is_vice_president_and_second_to_last_is_dunce():
    assert titles_after("ABCD") == ["President", "Vice President", "Dunce", "Scum"]
    assert titles_after("ABCDE") == ["President", "Vice President", "Citizen", "Dunce", "Scum"]


def test_scum_deals_the_next_hand_and_gives_the_president_their_two_best_cards_getting_any_two_back():
    deal = next_deal(play("CAB", players="ABC").position)
    assert (deal.dealer, deal.swaps) == (B, (Swap(B, C, 2),))
    assert codes(best_cards(parse_cards("3S KH 2D AS 9C"), 2)) == ["2D", "AS"]


def test_dunce_and_vice_president_swap_one_the_same_way():
    assert next_deal(play("EDCBA", players="ABCDE").position).swaps == (Swap(A, E, 2), Swap(B, D, 1))


def test_when_the_scum_leaves_the_others_close_up():
    deal = next_deal(play("ABCD", {"leave": "D"}, {"join": "E"}).position)
    assert (deal.dealer, deal.leader, deal.swaps) == (C, E, (Swap(C, A, 2),))


def test_no_points_are_published_so_by_default_president_2_vice_president_1():
    assert totals(play("BCAD")) == [0, 2, 1, 0]
    assert totals(play("BCA", players="ABC")) == [0, 2, 0]


def test_first_to_11():
    assert (play(*["ABCD"] * 5).finished, play(*["ABCD"] * 5, "CABD").winners) == (False, (A,))


def test_if_two_get_there_together_the_higher_total_wins():
    head_start = [{"adjust": {"player": name, "points": points}} for name, points in (("A", 10), ("B", 8))]
    game = play(*head_start, "BACD", scoring="beaten")
    assert (totals(game)[:2], game.winners) == ([12, 11], (A,))


def test_if_two_get_there_together_level_the_last_hand_s_order_decides():
    assert play("ABCD", "BACD", target=3).winners == (B,)


def test_an_option_gives_one_point_for_each_player_beaten():
    assert totals(play("BCAD", scoring="beaten")) == [1, 3, 2, 0]


def test_an_option_sets_another_target():
    assert play("BCAD", target=2).winners == (B,)


def test_an_option_sets_a_number_of_hands():
    assert (play(*["ABCD"] * 6, hands=7).finished, play(*["ABCD"] * 7, hands=7).winners) == (False, (A,))


def test_an_option_gives_other_titles():
    assert titles_after("ABC", president="Queen", citizen="Page", scum="Cook") == ["Queen", "Page", "Cook"]


def test_ended_early_level_leaders_share_the_win():
    assert play("ABCD", "BACD", {"end": True}).winners == (A, B)


def test_with_two_packs_a_pair_can_be_one_card_twice():
    hand = parse_cards("KS KS 8H", packs=2)
    assert [codes(one.cards) for one in beating(parse_cards("8H 8S"), hand, packs=2)] == [["KS", "KS"]]


def test_the_label_does_not_promise_three_players_a_point_for_second():
    scoring = next(option for option in PRESIDENT.options if option.name == "scoring")
    assert totals(play("ABC", players="ABC")) == [2, 0, 0]
    assert "with four or more, 1 for second" in scoring.said("titles")
