from dataclasses import replace

import pytest

from threesomes.rules.errors import IllegalError, RuleError
from threesomes.rules.threed.art import ArtCard, Grid, Place
from threesomes.rules.threed.slides import Position, SlideRules, Threed, play

card = ArtCard.parse
TEXT = "A1A2__A3-B1C1D1E1-F1G1H1I1-B3C3D3E3"
POSITION = Position(Grid.parse(TEXT), 2, card("B2"), taken=card("C2"), own=(card("D2"),))


def test_a_grid_reads_its_own_text_and_rows():
    grid = Grid.parse(TEXT)
    assert (str(grid), grid.hole) == (TEXT, Place(0, 2))
    assert Grid.from_rows(grid.to_rows()) == Grid.parse(TEXT.lower().replace("-", " / ")) == grid


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (TEXT.replace("E3", "__"), r"holes at row 1, column 3 and row 4, column 4"),
        (TEXT.replace("E3", "A1"), r"sun 1 \(A1\) is in the grid more than once"),
        (TEXT.replace("E3", "J1"), "no art card “J1”"),
        (TEXT.replace("E3", ""), "four rows of four"),
    ],
)
def test_an_impossible_grid_is_named(text, fault):
    with pytest.raises(RuleError, match=fault):
        Grid.parse(text)


@pytest.mark.parametrize(
    ("top_row", "picture"),
    [("A1A2A3I3", "A"), ("I3A1A2A3", "A"), ("A3A2A1I3", None), ("A1A2I3A3", None), ("A1B2A3I3", None)],
)
def test_a_threed_is_panels_1_2_3_side_by_side_left_to_right(top_row, picture):
    assert Grid.parse(top_row + TEXT[8:]).threed() == picture


def test_a_threed_does_not_run_on_into_the_next_row():
    assert Grid.parse("I3B1A1A2-A3C1D1E1-F1G1H1I1-B3C3D3E3").threed(columns=True) is None


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"grid": Grid.parse(TEXT.replace("__", "I3"))}, "no hole"),
        ({"moves": 7}, "moves must be from 0 to 6"),
        ({"moves": -1}, "moves must be from 0 to 6"),
        ({"pile_top": card("A1")}, "in two places: in the grid and on top of the pile"),
        ({"opponents": ((), (card("D2"),))}, "among your own cards and among opponent 2's cards"),
        ({"partner": (card("I2"), card("I2"))}, "among your partner's cards twice"),
        ({"opponents": ((),) * 4}, "one to three opponents"),
        ({"pile_top": None, "taken": None, "own": ()}, "nothing to refill"),
    ],
)
def test_an_illegal_position_is_named(change, fault):
    with pytest.raises(IllegalError, match=fault):
        replace(POSITION, **change)


def test_an_opponent_with_a_whole_picture_has_already_won():
    grid = Grid.parse(TEXT.replace("I1", "H2"))
    with pytest.raises(IllegalError, match="already holds the whole fish"):
        replace(POSITION, grid=grid, opponents=((card("I1"), card("I2"), card("I3")),))


@pytest.mark.parametrize(
    ("slides", "refill", "fault"),
    [
        ([(1, 1)], "B2", "not next to the hole"),
        ([(1, 2), (1, 1), (1, 0)], "B2", "allows at most 2"),
        ([], None, "must be refilled"),
        ([], "C2", "won in this trick"),
        ([], "I3", "neither the pile's top nor your own"),
        ([(0, 3), (1, 3)], None, "already complete"),
        ([(0, 3)], "B2", "no refill"),
    ],
)
def test_an_illegal_slide_is_named(slides, refill, fault):
    with pytest.raises(IllegalError, match=fault):
        play(POSITION, [Place(*place) for place in slides], refill and card(refill))


def test_any_number_of_moves_up_to_the_limit_may_be_used_none_included():
    assert str(play(POSITION, [], card("D2"))[0]).startswith("A1A2D2A3")
    assert str(play(POSITION, [Place(1, 2), Place(1, 3)], card("B2"))[0]).startswith("A1A2D1A3-B1C1E1B2")


def test_a_threed_counts_after_a_slide_or_by_the_refill():
    assert play(POSITION, [Place(0, 3)], None)[1] == Threed("A", "grid")
    position = replace(POSITION, grid=Grid.parse(TEXT.replace("A3", "I3")), pile_top=card("A3"))
    assert play(position, [], card("A3"))[1] == Threed("A", "grid")


def test_the_card_just_won_refills_only_by_house_rule_or_when_there_is_nothing_else():
    assert POSITION.refills == (card("B2"), card("D2"))
    assert replace(POSITION, rules=SlideRules(refill_taken=True)).refills == (card("B2"), card("D2"), card("C2"))
    assert replace(POSITION, pile_top=None, own=()).refills == (card("C2"),)


def test_moves_for_ranks_1_to_9():
    assert [SlideRules().moves_for(rank) for rank in range(1, 10)] == [6, 5, 5, 4, 4, 3, 3, 2, 2]
