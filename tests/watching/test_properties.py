"""Random games and random nonsense, as readings alone."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.watching.tables import Watched, glimpse
from threesomes.rules.cards import PACK
from threesomes.vision.threesomes.deciding import MOST_LOOKS, decide
from threesomes.vision.threesomes.memory import Memory
from threesomes.vision.threesomes.scene import LONG_PATIENCE
from threesomes.vision.watching.sight import Sight

quickly = settings(max_examples=25, deadline=None, derandomize=True, database=None)
randoms = st.randoms(use_true_random=True)


def rests_of_a_game(chance, turns):
    """Each rest of a random game, as (slots, seconds, whether it is a turn), with all that real tables do."""
    pack, scrapped = chance.sample(PACK, 52), []
    row = [pack.pop() for _ in range(7)]
    yield row, 1, True
    for _ in range(turns - 1):
        yield from _asides(chance, row)
        slots, old = chance.sample(range(7), 3), list(row)
        scrapped += [old[slot] for slot in slots]
        gap = ["-" if slot in slots else card for slot, card in enumerate(old)]
        way = chance.choice(["plain", "gap", "one at a time", "new first", "face up"])
        if not pack:
            back = chance.randint(0, 2)
            pack, scrapped, way = scrapped[-3:][back:] + scrapped[:-3] + scrapped[-3:][:back], [], "gap"
        new = [pack.pop() for _ in slots]
        if way == "gap":
            yield gap, chance.uniform(0.3, 20), False
        if way == "new first":
            yield _under_an_arm(chance, old) + new, chance.uniform(0.3, LONG_PATIENCE - 1), False
        for dealt, (slot, card) in enumerate(zip(slots, new, strict=True), start=1):
            row[slot] = gap[slot] = card
            if way == "one at a time" and dealt < 3:
                yield row, chance.uniform(0.3, 20), False
            if way == "face up":
                yield [*gap, "-", old[slots[0]]], chance.uniform(0.3, 20), False
        yield row, chance.uniform(3, 6), True


def _asides(chance, row):
    for _ in range(chance.randint(0, 2)):
        one, other = chance.sample(range(7), 2)
        aside = chance.choice(["arm", "swap", "pick up"])
        if aside == "swap":
            row[one], row[other] = row[other], row[one]
        else:
            picked_up = ["-" if slot == one else card for slot, card in enumerate(row)]
            yield _under_an_arm(chance, row) if aside == "arm" else picked_up, chance.uniform(0.3, 20), False
        yield row, chance.uniform(0.3, 2), False


def _under_an_arm(chance, row):
    start, length = chance.randrange(7), chance.randint(0, 4)
    return ["#" if start <= slot < start + length else card for slot, card in enumerate(row)]


@quickly
@given(randoms)
def test_every_turn_is_recorded_and_nothing_else(chance):
    table, dealt = Watched(), []
    for slots, seconds, is_turn in rests_of_a_game(chance, 19):
        table.see(slots, seconds)
        dealt += [frozenset(slots)] * is_turn
        assert table.turns == dealt
        assert table.looks <= MOST_LOOKS


@quickly
@given(randoms)
def test_two_phones_record_a_turn_once_though_either_may_forget_everything(chance):
    phones, dealt = [Watched(), Watched()], []
    game = phones[0].game
    for slots, seconds, is_turn in rests_of_a_game(chance, 8):
        for phone in chance.sample(phones, 2):
            if is_turn and chance.random() < 0.2:
                phone.memory = Memory()
            phone.game = game
            phone.see(slots, seconds)
            game = (phone.answer(0) if phone.waiting.deals else phone).game
        dealt += [frozenset(slots)] * is_turn
        assert [frozenset(turn.cards) for _, turn in game.moves()] == dealt


@quickly
@given(randoms)
def test_a_misreading_in_one_frame_is_never_recorded(chance):
    table, dealt = Watched(), []
    for slots, seconds, is_turn in rests_of_a_game(chance, 8):
        misread = list(slots)
        for slot in chance.sample(range(7), chance.randint(1, 3)):
            misread[slot] = chance.choice([card for card in PACK if card not in (*misread, *slots)])
        table.see(misread, 0.1).see(slots, seconds + LONG_PATIENCE * is_turn, unrest=0.1)
        dealt += [frozenset(slots)] * is_turn
    assert table.turns == dealt


@quickly
@given(randoms, st.integers(1, 5), st.integers(1, 3))
def test_it_follows_the_game_again_after_any_turns_that_it_missed(chance, first_missed, missed):
    table, dealt = Watched(), []
    turns = [list(slots) for slots, _, is_turn in rests_of_a_game(chance, 11) if is_turn]
    for number, slots in enumerate(turns):
        if not first_missed <= number < first_missed + missed:
            table.see(slots, LONG_PATIENCE + 1)
            if table.waiting.deals:
                table.answer(missed)
            dealt.append(frozenset(slots))
    assert table.turns == dealt


glimpses = st.builds(
    glimpse,
    st.sampled_from(PACK[:12]),
    st.integers(0, 8),
    confidence=st.floats(0, 1),
    sure=st.booleans(),
    alternatives=st.tuples(st.sampled_from(PACK[:12])),
)
some_cards = st.frozensets(st.sampled_from(PACK[:12]))
sights = st.tuples(
    st.lists(glimpses, min_size=5, max_size=9, unique_by=lambda seen: seen.card), some_cards, st.floats(0, 9)
)


@quickly
@given(st.lists(sights, max_size=8))
def test_any_readings_at_all_give_legal_turns_and_the_same_answer_twice(sights):
    table = Watched()
    for seen, bare, unrest in sights:
        for again in range(3):
            table.seconds += 3
            given = table.record, table.memory, Sight(table.seconds, tuple(seen), bare, 0 if again else unrest)
            assert decide(*given) == decide(*given)
            table.take(decide(*given))
    assert len(set(table.turns)) == len(table.turns)
