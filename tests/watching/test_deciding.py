"""What is a turn and what is not, from readings alone."""

from dataclasses import replace

import pytest

from tests.watching.tables import FIRST, FOURTH, SECOND, THIRD, Watched, cards, unsure
from threesomes.rules.cards import PACK
from threesomes.rules.parsing import codes, parse_card, parse_cards
from threesomes.vision.threesomes.deciding import MOST_LOOKS, insist
from threesomes.vision.threesomes.memory import Memory
from threesomes.vision.threesomes.record import Record
from threesomes.vision.threesomes.scene import JUMP_PATIENCE, LONG_PATIENCE, PATIENCE


@pytest.fixture
def table():
    return Watched().see(FIRST)


def at_the_end_of_the_pack(missing=()):
    """Sixteen turns, in each of which the three oldest cards go. The last seven are the pack's last."""
    table = Watched()
    for turn in range(16):
        if turn not in missing:
            table.game = table.game.add({"cards": codes(PACK[3 * turn : 3 * turn + 7])})
    return table.see(PACK[-7:]), codes(PACK[-7:])


def test_a_turn_takes_two_looks_and_a_still_table_none_after_that(table):
    assert table.see(SECOND, 60).looks == 2
    assert table.turns == [cards(FIRST), cards(SECOND)]
    assert table.players == ["Ann", "Bo"]
    assert table.see(SECOND, 60).looks == 1


def test_missing_cards_are_looked_for_again_unless_their_places_are_bare(table):
    assert Watched().see("AS 2S 3S 4S 5S").looks == 3
    assert table.see("AS 2S 3S 4S - - -").looks == 1


def test_one_look_is_not_enough(table):
    assert len(table.see(SECOND, 0.1).turns) == 1


@pytest.mark.parametrize(
    "rests",
    [
        pytest.param(["AS 2S 3S 4S # # #"], id="a hand rests"),
        pytest.param(["2S AS 3S 4S 5S 6S 7S"], id="two change places"),
        pytest.param(["AS - 3S 4S 5S 6S 7S", FIRST], id="picked up and put back"),
        pytest.param(["AS 2S 3S 4S - - -", FIRST], id="a scrap is taken back"),
        pytest.param(["AS 2S 3S 4S AH 2H - - 7S"], id="a scrap shows its face"),
        pytest.param(["AS 2S 3S 4S AH 2H 3H - 7S"], id="a scrap shows its face beside seven"),
        pytest.param([f"{FIRST} AH 2H 3H"], id="the new cards come first"),
        pytest.param(["# # # 4S 5S 6S 7S AH 2H 3H"], id="and an arm hides three of the ten"),
        pytest.param([f"{FIRST} AH 2H 3H", "- - - 4S 5S 6S 7S AH 2H 3H"], id="an arm of the table's colour"),
        pytest.param([f"{FIRST} AH 2H 3H", "- 2S 3S 4S 5S - - AH 2H 3H AS"], id="a card that stays is moved"),
        pytest.param(["AS 2S 3S 4S AH 6S 7S", "AS 2S 3S 4S AH 2H 7S"], id="one at a time"),
    ],
)
def test_what_real_tables_do_is_no_turn_and_the_next_one_still_counts(table, rests):
    for rest in rests:
        assert len(table.see(rest, LONG_PATIENCE - 1).turns) == 1
    assert table.see(SECOND, PATIENCE + 1).turns == [cards(FIRST), cards(SECOND)]


def test_a_knock_keeps_what_is_known_of_hidden_cards(table):
    table.see(FIRST, knock=45).see("# # # 4S 5S 6S 7S AH 2H 3H", 5, knock=45)
    assert (len(table.turns), table.doubt) == (1, "covered")
    assert len(table.see(SECOND, knock=45).turns) == 2


def test_cards_that_come_into_view_at_different_times_add_up(table):
    table.see("# # 3S 4S AH 2H 3H").see("AS 2S 3S 4S AH # #", PATIENCE + 1)
    assert table.turns[-1] == cards(SECOND)


def test_a_card_that_has_not_come_into_view_this_turn_is_asked_about(table):
    table.see("# 2S 3S 4S AH 2H 3H", 60)
    assert (len(table.turns), table.doubt, set(table.decision.doubt.cards)) == (1, "few", cards(SECOND))
    table.take(insist(Record.of(table.game), table.memory, table.decision.doubt.cards, table.seconds))
    assert table.see(SECOND).see(THIRD).turns == [cards(FIRST), cards(SECOND), cards(THIRD)]


def test_many_likely_readings_do_not_make_a_card_known(table):
    table.see("AS 2S 3S 4S AH 2H", 10, also=[unsure("3H", 6, 0.97)])
    assert table.turns == [cards(FIRST)]


@pytest.mark.parametrize(("confidence", "corners"), [(0.8, 2), (0.999, 1)])
def test_a_card_in_doubt_gets_a_question_and_no_more_looks(table, confidence, corners):
    doubtful = [unsure("8H", 6, confidence, "3H", corners=corners)]
    table.see("AS 2S 3S 4S AH 2H", 60, also=doubtful)
    assert (len(table.turns), table.doubt, table.looks) == (1, "unsure", MOST_LOOKS)
    assert table.decision.doubt.place.alternatives == (parse_card("3H"),)

    table.memory = table.memory.told(parse_card("8H"), parse_card("3H"))
    table.see("AS 2S 3S 4S AH 2H", also=doubtful).see("AD 2D 3D 4S AH 2H", also=doubtful)
    assert table.turns == [cards(FIRST), cards(SECOND), cards(THIRD)]


def test_a_poor_view_of_a_card_that_stayed_is_not_a_new_card(table):
    table.see("- 2S 3S 4S AH 2H 3H", also=[unsure("4C", 0, 0.6, "AS")])
    assert table.turns[-1] == cards(SECOND)


def test_a_scrapped_card_that_lies_about_is_no_part_of_the_seven(table):
    assert table.see(SECOND).see(f"{THIRD} - 7S").turns[-1] == cards(THIRD)


@pytest.mark.parametrize("back", [1, 2])
def test_after_a_reshuffle_a_card_can_come_straight_back(back):
    table, last = at_the_end_of_the_pack()
    dealt = [*last[: 4 + back], *["AS", "2S"][: 3 - back]]
    assert table.see([*last[:4], "-", "-", "-"]).see(dealt).turns[16:] == [cards(dealt)]


def test_the_cards_show_a_reshuffle_that_the_count_of_turns_does_not(table):
    table.see(SECOND).see("AS 2S 3S 4S - - -").see("AS 2S 3S 4S AH 6S 7S", PATIENCE + 1)
    assert table.turns[2:] == [cards("AS 2S 3S 4S AH 6S 7S")]


def test_the_count_of_the_pack_starts_again_when_scrapped_cards_come_back(table):
    table.see(SECOND).see(THIRD).see("AD 2D 3D 4S 5S 6S 7S", PATIENCE + 1)
    record = Record.of(table.game)
    assert (record.turns, record.dealt % 16, record.out) == (4, 1, frozenset())


def test_a_scrap_that_lies_face_up_at_a_reshuffle_has_not_come_back():
    table, last = at_the_end_of_the_pack()
    table.see([*last[:4], "-", "-", "-"]).see([*last[:4], "AS", "2S", "-", "-", last[6]], LONG_PATIENCE - 1)
    assert (len(table.turns), table.doubt) == (16, "untidy")


def test_a_missed_turn_does_not_put_off_the_reshuffle():
    table, _ = at_the_end_of_the_pack(missing=[5])
    record = Record.of(table.game)
    assert (record.turns, record.reshuffle_due, record.out) == (15, True, frozenset())


def test_after_a_jump_the_right_player_scores_and_the_game_goes_on(table):
    assert len(table.see(THIRD, JUMP_PATIENCE - 1).turns) == 1
    table.see(THIRD, 2).see(FOURTH)
    assert table.turns == [cards(FIRST), cards(THIRD), cards(FOURTH)]
    assert table.players == ["Ann", "Cy", "Ann"]
    [gap] = table.game.gaps

    table.game = table.game.edit(gap.id, {"points": 3})
    assert table.see(FOURTH).players == ["Ann", "Bo", "Cy", "Ann"]


def test_quick_players_after_a_jump_lose_no_turn(table):
    assert table.see(THIRD).see(FOURTH).turns == [cards(FIRST), cards(THIRD), cards(FOURTH)]


def test_half_a_deal_after_an_unseen_turn_is_no_turn(table):
    table.see("AS 2S 3S 4S AD 2H 3H", 2, unrest=9).see("2D 2S 3S 4S AD 2H 3H", 2)
    table.see("2D 3D 3S 4S AD 2H 3H", JUMP_PATIENCE + 1)
    assert table.turns == [cards(FIRST), cards("2D 3D 3S 4S AD 2H 3H")]


def test_a_turn_can_go_unseen_under_a_hand_that_pauses(table):
    table.see("AS 2S 3S 4S - - -").see("AS 2S 3S 4S AH # #", unrest=4).see("AS 2S 3S 4S AH 2H AD", 2, unrest=3)
    assert len(table.turns) == 1


@pytest.mark.parametrize("reloaded", [False, True])
def test_an_undone_turn_is_not_recorded_again_and_play_goes_on(table, reloaded):
    table.game = table.see(SECOND).game.undo()
    if reloaded:
        table.memory = Memory()
    assert (len(table.see(SECOND, 60).turns), table.doubt) == (1, "counted")
    assert table.see(THIRD).answer(1).players == ["Ann", "Cy"]


def test_a_move_can_be_taken_back_and_played_otherwise(table):
    table.game = table.see(SECOND).game.undo()
    other = "AH 2H 3H 4S 5S 6S 7S"
    assert table.see(FIRST).see(other).turns == [cards(FIRST), cards(other)]


def test_a_corrected_card_stays_corrected_though_the_camera_misreads_it(table):
    table.see(SECOND)
    table.game = table.game.edit(table.game.rows[-1].id, {"cards": SECOND.replace("3H", "8H")})
    assert table.see(SECOND).see(THIRD).turns[1:] == [cards(row.replace("3H", "8H")) for row in (SECOND, THIRD)]


@pytest.mark.parametrize("entry", [{"cards": SECOND}, {"points": 4}])
def test_a_turn_entered_by_hand_is_not_counted_again(table, entry):
    table.game = table.game.add(entry)
    assert len(table.see(SECOND, 60).turns) == 2
    assert table.see(THIRD).players == ["Ann", "Bo", "Cy"]


def test_points_in_place_of_an_undone_turn_do_not_swallow_the_next(table):
    table.game = table.see(SECOND).game.undo().add({"points": 4})
    assert table.see(THIRD).turns[2] == cards(THIRD)


def test_in_a_game_of_points_alone_it_asks_whether_the_cards_have_counted():
    table = Watched()
    table.game = table.game.add({"points": 4})
    assert (len(table.see(FIRST).turns), table.doubt) == (1, "uncertain")
    assert table.see(SECOND).turns[1] == cards(SECOND)


def test_a_fresh_deal_after_the_win_offers_a_rematch():
    table = Watched(target=5).see(FIRST)
    assert table.game.finished
    assert table.see(FIRST).doubt is None
    assert table.see(FOURTH).doubt == "rematch"


def test_the_last_games_cards_are_not_the_next_games_first_turn():
    record = Record.of(Watched().game, left_over=parse_cards(FIRST))
    assert cards(FIRST) in record.counted


def test_insisting_twice_counts_once(table):
    for _ in range(2):
        table.take(insist(Record.of(table.game), table.memory, parse_cards(SECOND), table.seconds))
    assert len(table.turns) == 2


@pytest.mark.parametrize(
    "text",
    [
        "",
        "null",
        "[]",
        '{"settled": ["1Z"]}',
        '{"settled": [[]]}',
        '{"looks": -1}',
        '{"unchanged_at": NaN}',
        '{"places": [{"card": "AS", "at": [Infinity, 0], "seen_at": 0, "evidence": 1}]}',
    ],
)
def test_text_that_is_no_memory_gives_an_empty_one(text):
    assert Memory.from_json(text) == Memory()


def test_a_memory_of_too_many_places_is_refused(table):
    assert Memory.from_json(replace(table.memory, places=table.memory.places * 3).to_json()) == Memory()
