import random
import re

import pytest

from threesomes.rules.cards import PACK
from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError
from threesomes.rules.parsing import codes, parse_cards
from threesomes.rules.threesomes.analysis import analyse
from threesomes.rules.threesomes.game import THREESOMES
from threesomes.rules.threesomes.turns import preview, records

FIRST = "3H 4D 5C 5S 6H 8H 9H"
SECOND = "4D 5C 5S 8H KD QC 2S"  # after the best scrap, 3H 6H 9H


def play(*entries, players=("Ana", "Bo"), starter=None, **options):
    game = Game.new(THREESOMES, list(players), options, starter=starter)
    for entry in entries:
        game = game.add(
            {"points": entry} if isinstance(entry, int) else {"cards": entry} if isinstance(entry, str) else entry
        )
    return game


def totals(game):
    return list(game.position.totals.values())


def past_sixteen_turns(last):
    return play(*[0] * 15, last, target=100)


def test_play_goes_clockwise_from_the_starter():
    games = [play(*[1] * turns, players=("Ana", "Bo", "Cy"), starter="Bo") for turns in range(4)]
    assert [game.names[game.to_play] for game in games] == ["Bo", "Cy", "Ana", "Bo"]


def test_a_turn_may_name_its_player_and_play_goes_on_from_them():
    game = play({"points": 3, "player": "Bo"})
    assert (totals(game), game.to_play) == ([0, 3], 0)


def test_one_who_has_left_is_skipped():
    assert play({"leave": "Ana"}, players=("Ana", "Bo", "Cy")).to_play == 1


def test_threesomes_that_survive_the_scrap_score_again():
    assert totals(play("7S 7H 7D 2C 9C JD KS", "7S 7H 7D KS 2H 4D 10C")) == [1, 1]


def test_points_go_to_what_is_spotted():
    assert totals(play({"cards": FIRST, "points": 5}, {"cards": SECOND, "claims": []})) == [5, 0]


@pytest.mark.parametrize("worth", [1, 2])
def test_a_run_in_one_suit_is_one_claim(worth):
    game = play({"cards": "4H 5H 6H 9S JD KC 2D", "claims": ["4H 5H 6H"]}, suited_run_points=worth)
    assert totals(game) == [worth, 0]


def test_a_wrong_or_repeated_claim_is_no_point_and_no_penalty():
    game = play({"cards": FIRST, "claims": ["3H 4D 5C", "5C 4D 3H", "3H 4D 9H", "AS 2S 3S"]})
    assert totals(game) == [1, 0]
    assert len(game.rows[0].notes) == 3
    assert len(records(game)[0].missed) == 7


def test_the_game_ends_at_once_at_the_target():
    assert not play(24).finished
    assert play(25).winners == (0,)


def test_finishing_the_round_gives_all_equal_turns():
    options = {"finish_round": True, "players": ("Ana", "Bo", "Cy"), "starter": "Bo"}
    assert not play(25, 3, **options).finished
    assert play(25, 3, 26, **options).winners == (0,)
    assert play(25, 25, 0, **options).winners == (1, 2)


def test_when_time_is_up_that_turn_is_finished_and_ties_share_the_win():
    game = play(30, time_limit=10)
    assert not game.finished
    assert game.add({"points": 30}, at=601).winners == (0, 1)


def test_the_pack_is_used_up_after_turn_16_and_again_after_32():
    left = [row.after.state.pack.left for row in play(*[0] * 33).rows]
    assert left == [*range(45, -1, -3), *range(45, -1, -3), 45]


def test_the_game_can_end_when_the_pack_is_used_up():
    assert not play(*[0] * 14, 1, empty_pack="end").finished
    assert play(*[0] * 15, 1, empty_pack="end").winners == (1,)


def test_the_next_cards_show_the_scrap():
    game = play(FIRST, SECOND)
    assert [codes(record.scrap) for record in records(game)] == [["3H", "6H", "9H"], []]
    assert game.state.pack.out == set(parse_cards("3H 6H 9H"))
    assert game.rows[1].notes == ()


def test_a_recorded_scrap_leaves_four_cards_and_cannot_come_next():
    pack = play({"cards": FIRST, "scrap": "3H 6H 9H"}).state.pack
    assert codes(pack.kept) == ["4D", "5C", "5S", "8H"]
    assert len(pack.possible) == 49


def test_cards_that_left_during_a_turn_of_bare_points_are_out_but_nobody_s_scrap():
    game = play(FIRST, 2, "4D 5C KD QC 2S JS 10S")
    assert game.state.pack.out == set(parse_cards("3H 5S 6H 8H 9H"))
    assert not any(record.scrap or record.row.notes for record in records(game))


def test_after_a_reshuffle_a_card_just_scrapped_may_be_back_and_the_scrap_stays_unknown():
    game = past_sixteen_turns(FIRST).add({"cards": "4D 5C 5S 8H 3H QC 2S"})
    assert (game.rows[-1].notes, records(game)[-2].scrap, game.state.pack.out) == ((), (), set())


def test_after_a_reshuffle_a_recorded_scrap_stands_though_one_of_it_is_back():
    game = past_sixteen_turns({"cards": FIRST, "scrap": "3H 6H 9H"})
    assert game.state.pack.out == set()
    game = game.add({"cards": "4D 5C 5S 8H 3H QC 2S"})
    assert (game.rows[-1].notes, codes(records(game)[-2].scrap)) == ((), ["3H", "6H", "9H"])


@pytest.mark.parametrize(
    ("entries", "warning"),
    [
        ((FIRST, SECOND, "4D 5C 5S 8H 3H AS AD"), "The three of hearts was scrapped earlier"),
        ((FIRST, FIRST), "same photo twice"),
        ((FIRST, "4D KD QC 2S JS 10S AS"), "Only 1 of the last cards stayed.*not have been recorded"),
        ((FIRST, "3H 4D 5C 5S 6H AS AD"), "5 cards have stayed"),
        (({"cards": FIRST, "scrap": "3H 6H 8H"}, SECOND), "has the eight of hearts, still on the table"),
    ],
)
def test_where_the_table_disagrees_the_turn_counts_with_a_warning(entries, warning):
    game = play(*entries)
    row, cards = game.rows[-1], parse_cards(entries[-1])
    assert row.void is None
    assert row.notes == preview(row.before, cards).warnings
    assert re.search(warning, *row.notes)
    assert game.state.pack.out.isdisjoint(cards)


def test_the_table_corrects_a_scrap_that_was_recorded_wrongly():
    game = play({"cards": FIRST, "scrap": "3H 6H 8H"}, SECOND)
    assert set(records(game)[0].scrap) == game.state.pack.out == set(parse_cards("3H 6H 9H"))


@pytest.mark.parametrize("seed", range(10))
def test_a_game_with_a_real_pack_raises_no_warning_and_never_rules_out_a_card_that_comes(seed):
    rng = random.Random(seed)
    pack, table, scraps, game = rng.sample(PACK, 52), [], [], play(target=10_000)
    for _ in range(40):
        if not pack:
            assert game.state.pack.reshuffle_due
            pack, scraps = rng.sample(scraps, 48), []
        table += [pack.pop() for _ in range(7 - len(table))]
        assert game.state.pack.out <= set(scraps)
        scrap = rng.sample(table, 3)
        game = game.add(rng.choice([{"points": 1}, {"cards": table}, {"cards": table, "scrap": scrap}]))
        assert (game.rows[-1].notes, game.state.pack.left) == ((), len(pack))
        assert set(records(game)[-1].scrap) <= set(scrap)
        table, scraps = [card for card in table if card not in scrap], scraps + scrap


@pytest.mark.parametrize("seed", range(10))
def test_advice_is_there_however_little_the_table_agrees_with_the_record(seed):
    rng, game = random.Random(seed), play(target=10_000)
    for _ in range(20):
        cards = rng.sample(PACK, 7)
        assert len(preview(game.position, cards).analysis.scraps) == 35
        game = game.add(rng.choice([{"points": 1}, {"cards": cards}, {"cards": cards, "scrap": cards[:3]}]))


def test_advice_uses_the_cards_really_left_and_what_the_next_player_needs():
    seen = preview(play(FIRST, target=12).position, parse_cards(SECOND))
    assert seen.analysis == analyse(SECOND, scrapped="3H 6H 9H", needs=4)
    assert seen.reason.startswith("Leaves Ana the least chance")


def test_there_is_no_advice_when_it_is_off_or_the_turn_ends_the_game():
    cards = parse_cards(FIRST)
    assert preview(play(target=8).position, cards).advises(7)
    assert not preview(play(target=8).position, cards).advises(8)
    assert not preview(play(advice=False).position, cards).advises(8)
    assert not preview(play(*[0] * 15, empty_pack="end").position, cards).advises(0)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({}, "needs its seven"),
        ({"points": -1}, "from 0 to 40"),
        ({"points": 41}, "from 0 to 40"),
        ({"points": 2, "scrap": "3H 6H 9H"}, "alone"),
        ({"points": 2, "player": "Zed"}, "Zed"),
        ({"cards": "3H"}, "should be 7"),
        ({"cards": FIRST, "points": 9}, "hold 8 points"),
        ({"cards": FIRST, "points": 1, "claims": []}, "not both"),
        ({"cards": FIRST, "claims": "3H 4D 5C"}, "list"),
        ({"cards": FIRST, "claims": [["3H", "4D"]]}, "claim 1"),
        ({"cards": FIRST, "scrap": "3H 4D"}, "three cards, not 2"),
        ({"cards": FIRST, "scrap": "3H 4D AS"}, "ace of spades"),
    ],
)
def test_an_impossible_turn_is_named(entry, message):
    with pytest.raises(RuleError, match=message):
        play(entry)


def test_in_the_last_round_the_advice_guards_against_catching_the_leader():
    position = play(24, 24, finish_round=True).position
    seen = preview(position, parse_cards(FIRST), scored=7)
    assert seen.needs == 7
    assert "the 7 points they need to draw level" in seen.reason
    assert preview(position, parse_cards(FIRST)).needs == 8
    assert preview(position, parse_cards(FIRST), scored=0).needs == 1


def test_a_reshuffle_that_the_players_report_starts_the_count_again():
    game = play(*[0] * 13, FIRST, {"cards": SECOND, "reshuffled": True}, target=100)
    assert game.state.pack.out == set()
    game = game.add({"cards": "4D 5C 5S 8H 3H 6H AS"})
    assert (game.rows[-1].notes, game.state.pack.left, game.state.pack.reshuffle_due) == ((), 45, False)
    assert game.write(game.rows[-2].entry)["reshuffled"] is True


def test_a_pack_that_is_reported_empty_ends_a_game_that_ends_with_the_pack():
    assert play({"points": 1, "reshuffled": True}, empty_pack="end").winners == (0,)


def test_each_player_spots_or_is_counted_for():
    ways = {way: play(way=way, spotters=[2]).options for way in ("count", "spot", "mixed")}
    spotting = {way: [THREESOMES.spots(options, player) for player in (0, 1)] for way, options in ways.items()}
    assert spotting == {"count": [False, False], "spot": [True, True], "mixed": [False, True]}


def test_a_chance_under_one_in_a_hundred_is_never_quoted():
    for needs in range(1, 20):
        assert "under 1%" not in analyse(FIRST, needs=needs).reason()


def test_in_a_rematch_the_same_people_spot_though_the_seats_have_changed():
    changes = ({"leave": "Ana"}, {"seats": ["Cy", "Bo"]})
    game = play(*changes, players=("Ana", "Bo", "Cy"), way="mixed", spotters=[1, 3])
    again = Game.new(THREESOMES, ["Cy", "Bo"], THREESOMES.rematch_options(game.position))
    assert [THREESOMES.spots(again.options, player) for player in again.position.seated] == [True, False]
