"""Turns that are dropped, doubled, undone and restored while it watches, from readings alone."""

import random

import pytest

from tests.watching.tables import FIRST, FOURTH, SECOND, THIRD, Watched, cards, unsure
from threesomes.rules.cards import PACK
from threesomes.rules.parsing import codes
from threesomes.rules.threesomes.scoring import find_threesomes
from threesomes.vision.threesomes.memory import Memory
from threesomes.vision.threesomes.scene import LONG_PATIENCE
from threesomes.webapp.games.threesomes.watcher_speech import doubled

LONG = LONG_PATIENCE + 1
QUICKEST_TURN = 10
RUNS, BATCHES = 1000, 4


@pytest.fixture
def table():
    return Watched(["Ann", "Bo"]).see(FIRST)


def test_a_turn_that_is_known_to_be_missed_leaves_a_gap_and_no_winner():
    table = Watched(["Ann", "Bo"], target=len(find_threesomes(list(cards(FIRST)))) + 1).see(FIRST)
    table.see(THIRD, LONG, unrest=9)
    assert (table.players, table.waiting.deals) == (["Ann", "Ann"], ())
    assert (table.game.finished, table.game.winners, len(table.game.gaps)) == (True, (), 1)


def test_after_an_undo_it_asks_whose_turn_the_next_is(table):
    table.game = table.see(SECOND).game.undo()
    assert table.see(THIRD, LONG).turns == [cards(FIRST)]
    assert table.answer(1).players == ["Ann", "Ann"]


@pytest.mark.parametrize("how", ["hidden", "blind", "restarted"])
def test_after_a_spell_unseen_it_asks_and_keeps_the_turns_that_follow(table, how):
    if how == "restarted":
        table.memory = Memory()
    if how == "blind":
        table.see("# # # # # # #", 60)
    table.see(SECOND, LONG, unrest=60 if how == "hidden" else 1).see(THIRD).see(FOURTH)
    assert table.turns == [cards(FIRST)]
    assert len(table.waiting.asked_about) == 3
    assert [table.waiting.player_if(missed, table.game) for missed in (0, 1)] == [1, 0]
    assert table.answer(0).turns == list(map(cards, (FIRST, SECOND, THIRD, FOURTH)))


def test_it_does_not_ask_if_the_same_cards_still_lie_there(table):
    assert table.see(FIRST, unrest=60).see(SECOND).players == ["Ann", "Bo"]


def test_after_a_missed_turn_an_unsure_card_is_not_taken_for_the_one_that_lay_there(table):
    look_alike = unsure("4C", 3, 0.6, "4S")
    table.see("AD 2D 3D - AH 2H 3H", LONG, also=[look_alike], unrest=9)
    assert (table.turns, table.doubt) == ([cards(FIRST)], "unsure")
    table.memory = table.memory.told(table.decision.doubt.place.card, look_alike.card)
    table.see("AD 2D 3D - AH 2H 3H", LONG, also=[look_alike]).answer(1)
    assert table.turns[-1] == cards("AD 2D 3D 4C AH 2H 3H")


def test_a_players_word_outweighs_a_sure_reading_only_until_the_card_may_have_been_replaced(table):
    guess = unsure("KH", 6, 0.6, "KD")
    table.see("AS 2S 3S 4S AD 2D -", 1, also=[guess])
    table.memory = table.memory.told(guess.card, *cards("KD"))
    table.see("AS 2S 3S 4S AD 2D KH", 1, unrest=0)
    assert cards("KD") < {place.card for place in table.memory.places}
    table.see("AS 2S 3S 4S JC QC KH", LONG, unrest=6)
    assert {place.card for place in table.memory.places} == cards("AS 2S 3S 4S JC QC KH")


def test_after_a_turn_that_was_not_read_it_asks_though_all_of_its_new_cards_were_scrapped(table):
    table.see("AS 2S 3S 4S AH 2H -", 5, also=[unsure("JC", 6, 0.5)], unrest=4)
    table.see("AS 2S 3S 4S AD 2D 3D", LONG, unrest=4)
    assert (table.turns, len(table.waiting.asked_about)) == ([cards(FIRST)], 1)


def test_a_long_think_is_no_reason_to_ask(table):
    assert table.see(FIRST, 300).see("AS 2S 3S 4S - - -", 300).see(THIRD, LONG, unrest=9).players == ["Ann", "Ann"]


def test_a_jump_that_had_time_for_more_turns_is_asked_about(table):
    assert table.see("AS 2S 3S 4S AH # #", 30).see(THIRD, LONG).turns == [cards(FIRST)]


def test_a_deal_stops_waiting_once_another_phone_has_recorded_it(table):
    table.see(SECOND, LONG, unrest=60)
    table.game = table.game.add({"cards": SECOND})
    assert table.see(THIRD).players == ["Ann", "Bo", "Ann"]


def test_the_last_games_cards_are_no_reason_to_ask():
    table = Watched()
    table.left_over = tuple(cards(FOURTH))
    assert table.see(FOURTH).see(FIRST, LONG).turns == [cards(FIRST)]


def true_game(chance, turns):
    pack = chance.sample(PACK, len(PACK))
    rows = [[pack.pop() for _ in range(7)]]
    for _ in range(turns - 1):
        scrapped = chance.sample(range(7), 3)
        rows.append([pack.pop() if slot in scrapped else card for slot, card in enumerate(rows[-1])])
    return rows


class Players:
    """They know the true game, and answer what the app asks them, and nothing else."""

    def __init__(self, table, rows):
        self.table, self.rows = table, rows
        self.numbers = {frozenset(row): number for number, row in enumerate(rows)}

    def answer_prompts(self):
        table = self.table
        while twice := doubled(table.game):
            table.game = table.game.delete(twice.id)
        table.waiting = table.waiting.caught_up(table.game)
        while table.waiting.deals:
            first, last = (self.numbers[frozenset(table.waiting.asked_about[end].cards)] for end in (0, -1))
            missed = first - len(table.game.moves())
            assert missed >= table.waiting.fewest_missed(table.game)
            assert table.waiting.player_if(missed, table.game) == last % len(table.game.names)
            table.answer(missed)
        for gap in table.game.gaps:
            table.game = table.game.edit(gap.id, {"cards": codes(self.rows[gap.number - 1])})


def play_with_mishaps(chance):
    seats, rows = chance.randint(2, 4), true_game(chance, 6)
    table = Watched(["Ann", "Bo", "Cy", "Di"][:seats], through_json=False).see(rows[0])
    players, unseen = Players(table, rows), 0
    for number, row in enumerate(rows[1:], start=1):
        if number < len(rows) - 1 and chance.random() < 0.25:
            unseen += 1
            continue
        # A turn can slip by under the players' arms, and leaves a trace unless its own cards are scrapped next.
        slipped_by = unseen == 1 and len(set(row) - set(rows[number - 2])) > 3 and chance.random() < 0.5
        if chance.random() < 0.15:
            table.memory = Memory()
        table.see(row, LONG, unrest=9 if slipped_by else 2 + QUICKEST_TURN * unseen)
        unseen = 0
        if not table.waiting.deals and number < len(rows) - 1:
            mishap(chance, table, row)
        if chance.random() < 0.3:
            players.answer_prompts()
    players.answer_prompts()
    points = [len(find_threesomes(row)) for row in rows]
    assert dict(table.game.position.totals) == {seat: sum(points[seat::seats]) for seat in range(seats)}
    assert table.game.to_play == len(rows) % seats


def mishap(chance, table, row):
    what = chance.choice(["nothing", "nothing", "doubled", "undone", "undone and redone", "deleted and restored"])
    if what == "doubled":
        table.game = table.game.add({"cards": codes(row)})
    elif what == "deleted and restored":
        table.game = table.game.delete(chance.choice(table.game.rows).id)
    elif what != "nothing":
        table.game = table.game.undo()
    if chance.random() < 0.5:
        table.see(row)
    if what == "undone and redone":
        table.game = table.game.redo()
    elif what == "deleted and restored":
        table.game = table.game.undo()


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(BATCHES))
def test_once_the_prompts_are_answered_the_totals_and_the_next_player_are_the_true_games(batch):
    for seed in range(batch, RUNS, BATCHES):
        try:
            play_with_mishaps(random.Random(seed))
        except AssertionError as failure:
            failure.add_note(f"Seed {seed}")
            raise
