"""Where a card lies, and whether it has gone, when the view of it is poor."""

from dataclasses import replace

import numpy as np

from threesomes.rules.parsing import parse_card
from threesomes.vision.watching import places
from threesomes.vision.watching.bare_table import bare_places
from threesomes.vision.watching.sight import Glimpse, Sight
from threesomes.vision.watching.tracking import Tracking

FAR = Glimpse(parse_card("AS"), (300, 100), (30, 20), corners=4)
NEAR = Glimpse(parse_card("9C"), (300, 350), (70, 60), corners=4)
TABLE, PAPER = 90, 240


def after(*sights):
    lying = ()
    for seconds, glimpses in enumerate(sights):
        lying = places.after(lying, Sight(seconds, glimpses))
    return lying


def test_an_arm_of_the_tables_colour_does_not_bare_a_card_nearer_the_lens_than_those_in_view():
    frame, lying = np.full((500, 600, 3), TABLE, np.uint8), after((FAR, NEAR))
    frame[72:128, 270:330] = PAPER
    assert bare_places(frame, [FAR], lying) == {NEAR.card}
    the_end_that_shows = np.s_[405:435, 230:370]
    frame[the_end_that_shows] = PAPER
    assert bare_places(frame, [FAR], lying) == set()


def test_a_card_that_a_player_has_named_has_taken_the_place_of_the_one_before():
    unsure = Glimpse(parse_card("JC"), NEAR.at, NEAR.reach, confidence=0.6, sure=False)
    lying = after((NEAR,), (unsure,))
    assert [place.card for place in lying] == [unsure.card, NEAR.card]
    told = Tracking(places=lying).told(unsure.card, parse_card("JS"))
    assert [str(place.card) for place in places.after(told.places, Sight(3, (unsure,)))] == ["JS"]


def test_two_cards_that_are_read_as_each_other_keep_the_names_that_a_player_gave():
    club, spade = parse_card("JC"), parse_card("JS")
    seen = (
        Glimpse(spade, FAR.at, FAR.reach, confidence=0.6, sure=False, alternatives=(club,)),
        Glimpse(club, NEAR.at, NEAR.reach, confidence=0.5, sure=False, alternatives=(spade,)),
    )
    lying = places.after(Tracking(places=after(seen)).told(spade, club).places, Sight(1, seen))
    assert [(place.card, place.known) for place in lying] == [(club, True), (spade, False)]
    lying = places.after(Tracking(places=lying).told(spade, spade).places, Sight(2, seen))
    assert [(place.card, place.known) for place in lying] == [(club, True), (spade, True)]


def test_a_card_that_was_last_seen_by_one_edge_is_gone_once_another_lies_in_its_place():
    by_its_edge = Glimpse(NEAR.card, (360, 350), NEAR.reach, corners=2)
    dealt = Glimpse(parse_card("AC"), (280, 345), NEAR.reach, corners=4)
    assert [place.card for place in after((NEAR,), (by_its_edge,), (dealt,))] == [dealt.card]


def test_one_sure_look_among_unsure_ones_does_not_make_a_card_known():
    sure = Glimpse(parse_card("QH"), NEAR.at, NEAR.reach)
    nearly = replace(sure, confidence=0.96, sure=False)
    assert not after((nearly,), (sure,), (nearly,), (nearly,))[0].known
    assert after((nearly,), (sure,), (nearly,), (sure,))[0].known
