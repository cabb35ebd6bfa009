import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.threesomes import oracle
from threesomes.rules.cards import PACK
from threesomes.rules.errors import IllegalError
from threesomes.rules.parsing import codes, parse_cards
from threesomes.rules.threesomes.scoring import check_claim, find_threesomes, group_threesomes

TABLE = parse_cards("4H 5H 6H 6S KD AC 2D")


@pytest.mark.parametrize(
    ("cards", "suited_run_points", "points"),
    [
        ("3H 4D 5C 5S 6H 8H 9H", 2, 8),
        ("AH 2H 3H 4H 5H 6H 7H", 2, 40),
        ("AH 2H 3H 4H 5H 6H 7H", 1, 35),
        ("QS KH AD 2C 7S 7H 7D", 2, 2),
        ("AS 2H 3D", 2, 1),
        ("KS AH 2D", 2, 0),
        ("2H 5H 9H KH", 2, 4),
    ],
)
def test_known_values(cards, suited_run_points, points):
    assert len(find_threesomes(parse_cards(cards), suited_run_points)) == points


def test_a_suited_run_is_listed_twice_or_once_as_a_run():
    assert [found.kind for found in find_threesomes(TABLE[:3])] == ["run", "suit"]
    assert [found.kind for found in find_threesomes(TABLE[:3], 1)] == ["run"]


def test_a_high_ace_ends_its_run():
    assert codes(find_threesomes(parse_cards("AD KH QS"))[0].cards) == ["QS", "KH", "AD"]


def test_threesomes_are_grouped_by_kind():
    groups = group_threesomes(find_threesomes(parse_cards("6S 6D 6H 2H 7H 8H KC")))
    assert [(group.label, group.points) for group in groups] == [("Runs", 3), ("4 hearts", 4), ("3 sixes", 1)]


def test_a_suited_run_is_two_points_for_one_claim():
    assert len(check_claim(parse_cards("6H 4H 5H"), TABLE)) == 2


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ("KD AC 2D", "ace is high or low"),
        ("6H 6S KD", "only two share a rank"),
        ("4H 5H KD", "only two share a suit"),
        ("4H 6S KD", "suits differ"),
        ("4H 5H 3C", "three of clubs is not on the table"),
        ("6S 5H 4H", "already been claimed"),
        ("4H 5H", "should be 3"),
    ],
)
def test_a_refused_claim_says_why(claim, reason):
    with pytest.raises(IllegalError, match=reason):
        check_claim(parse_cards(claim), TABLE, [parse_cards("4H 5H 6S")])


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PACK), min_size=7, max_size=7, unique=True), st.sampled_from([1, 2]))
def test_points_agree_with_plain_counting(cards, suited_run_points):
    threesomes = find_threesomes(cards, suited_run_points)
    assert len(threesomes) == oracle.points(cards, suited_run_points)
    assert sum(group.points for group in group_threesomes(threesomes)) == len(threesomes)
