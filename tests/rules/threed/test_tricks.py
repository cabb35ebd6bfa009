import pytest

from threesomes.rules.errors import IllegalError
from threesomes.rules.threed.art import Place
from threesomes.rules.threed.tricks import Laid, TrickCard, crossings, judge, playable


def cards(text):
    return [TrickCard(suit, int(rank)) for suit, rank in (card.split() for card in text.split(","))]


@pytest.mark.parametrize(
    ("trick", "winner", "reason"),
    [
        ("red 2, blue 9, red 5, green 8", 2, "The commonest suit is red, and the 5 is its highest card."),
        ("red 7, red 2, blue 9", 0, "The commonest suit is red, and the 7 is its highest card."),
        ("blue 4, red 9, red 8, blue 1", 0, "Suits tie, so blue, played last, counts."),
        ("red 9, blue 8, green 1", 2, "Suits tie, so green, played last, counts."),
    ],
)
def test_the_highest_card_of_the_commonest_suit_wins_and_the_last_suit_breaks_a_tie(trick, winner, reason):
    verdict = judge(cards(trick))
    assert (verdict.winner, verdict.reason) == (winner, reason)


@pytest.mark.parametrize(
    ("trick", "fault"),
    [
        ("red 2, blue 9", "three or four cards"),
        ("red 2, blue 9, red 2", "red 2 is in the trick twice"),
        ("red 2, blue 10, red 3", "cannot be 10"),
    ],
)
def test_an_impossible_trick_is_named(trick, fault):
    with pytest.raises(IllegalError, match=fault):
        judge(cards(trick))


def test_a_suit_that_is_face_up_must_be_played_if_it_can_be():
    hand, table = cards("red 1, blue 2, green 3"), [Laid(card, "top", card.rank) for card in cards("red 2, green 1")]
    assert list(playable(hand, table)) == cards("red 1, green 3")
    assert list(playable(hand[1:2], table)) == cards("blue 2")
    assert list(playable(hand, [])) == hand


def test_a_trick_needs_as_many_cards_pointing_at_one_art_card_as_there_are_players():
    one, two, three, four = cards("red 1, red 2, red 3, red 4")
    table = [Laid(one, "bottom", 2), Laid(two, "left", 1), Laid(three, "top", 2)]
    assert crossings(table, 3) == (Place(1, 2),)
    assert crossings(table, 4) == ()
    assert crossings([*table, Laid(four, "right", 0)], 4) == ()
    assert crossings([*table, Laid(four, "right", 1)], 4) == (Place(1, 2),)
