import random
from dataclasses import replace

import pytest

from tests.rules.threed import plain
from threesomes.rules.threed.adviser import Plan, advise
from threesomes.rules.threed.art import ArtCard, Grid, Place
from threesomes.rules.threed.slides import Position, SlideRules, Threed

card = ArtCard.parse
ONE_AWAY = Grid.parse("A1 A2 __ A3 / B1 C1 D1 E1 / F1 G1 H1 I1 / B3 C3 D3 E3")
SCATTERED = Grid.parse("A1 B1 C1 D1 / E1 __ F1 G1 / H1 I1 D3 C3 / G3 F3 B3 A3")


def test_it_agrees_with_a_plain_search_on_2000_positions_and_every_plan_is_legal():
    rng = random.Random(1)
    lengths = set()
    for _ in range(2000):
        position = plain.random_position(rng)
        plans = advise(position)
        shortest = plain.shortest_win_in(position)
        assert (len(plans[0].slides) if plans[0].wins else None) == shortest, position
        assert all(plain.replay(position, plan)[1] == plan.wins for plan in plans), position
        lengths.add(shortest)
    assert lengths == {None, 0, 1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize(("table", "positions"), [(None, 8), ((3, 3, 2, 2, 2, 1, 1, 0, 0), 80)])
def test_its_danger_agrees_with_a_plain_computation(table, positions):
    rng = random.Random(2)
    dangers = []
    while len(dangers) < positions:
        position = plain.random_position(rng, moves=2, table=table)
        plan = rng.choice(advise(position, limit=None))
        if not plan.wins:
            assert plan.danger == pytest.approx(plain.danger(position, plan)), (position, plan)
            dangers.append(plan.danger)
    assert len(set(dangers)) > positions / 4


def test_without_a_win_every_slide_and_refill_is_ranked_by_danger_and_then_by_our_chance():
    position = Position(SCATTERED, 2, card("A2"), card("E2"), own=(card("H2"),), opponents=((card("D2"),),))
    plans = advise(position, limit=None)
    assert len(plans) == (1 + 4 + 10) * 2
    assert plans == sorted(plans, key=lambda plan: (plan.danger, -plan.chance))
    assert plans[0].danger < plans[-1].danger


def test_our_chance_is_the_danger_that_we_would_be_to_others():
    ours = Position(SCATTERED, 0, card("I2"), card("E2"), own=(card("E3"),), partner=(card("D2"),))
    theirs = replace(ours, taken=None, own=(), partner=None, opponents=((card("E2"), card("E3")), (card("D2"),)))
    (plan,) = (plan for plan in advise(ours) if plan.refill == card("I2"))
    assert plan.chance == advise(theirs)[0].danger > 0


def test_slides_that_win_alone_take_no_refill():
    assert advise(Position(ONE_AWAY, 6, card("B2"))) == [Plan((Place(0, 3),), None, Threed("A", "grid"))]


def test_a_collection_wins_with_no_slide_and_no_refill():
    position = Position(ONE_AWAY.put(Place(2, 3), card("G2")), 6, None, card("I1"), own=(card("I2"), card("I3")))
    assert advise(position) == [Plan((), None, Threed("I", "collection"))]


def test_a_longer_table_of_moves_is_searched_to_its_end():
    rng = random.Random(3)
    positions = [plain.random_position(rng, moves=8, table=(8, 7, 6, 5, 4, 3, 2, 1, 0)) for _ in range(25)]
    found = [len(plan.slides) if (plan := advise(position)[0]).wins else None for position in positions]
    assert found == [plain.shortest_win_in(position) for position in positions]
    assert {7, 8} & set(found)


def test_a_column_wins_only_by_the_house_rule():
    position = Position(Grid.parse("A1 B1 C1 D1 / A2 E1 F1 G1 / __ H1 I1 B3 / C3 D3 E3 F3"), 0, card("A3"))
    assert not advise(position)[0].wins
    assert advise(replace(position, rules=SlideRules(columns=True)))[0].wins


@pytest.mark.parametrize(
    ("plan", "reason"),
    [
        (Plan((Place(0, 3),), None, Threed("A", "grid")), "Wins: finishes the sun with 1 slide."),
        (Plan((), card("B2"), Threed("B", "grid")), "Wins: finishes the moon with the refill."),
        (Plan((), card("B2")), "Safe: no opponent can win with the next trick."),
        (Plan((), card("B2"), None, 0.004), "Almost safe: an opponent can hardly win with the next trick."),
    ],
)
def test_a_plan_gives_its_reason_in_a_line(plan, reason):
    assert plan.reason == reason
