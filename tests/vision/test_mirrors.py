"""Mirror images, as some front cameras and webcams save them."""

import numpy as np
import pytest

from tests.scenes import photo_of
from tests.vision.corners import card, corner, decide, row, said
from threesomes.rules.cards import PACK
from threesomes.vision import mirrors
from threesomes.vision.joining import join
from threesomes.vision.photo import Photo, decode
from threesomes.vision.recogniser import Recogniser


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser()


def in_a_mirror(photo):
    return Photo(np.ascontiguousarray(photo.pixels[:, ::-1]), photo.width, photo.height)


@pytest.mark.parametrize("cards", [*(" ".join(map(str, PACK[first::7])) for first in (0, 3)), "3H 7S", "2S", "5D"])
def test_a_mirror_image_gives_the_same_cards_at_their_places_in_the_photo_as_sent(recogniser, cards):
    photo = decode(photo_of(cards))
    plain, mirrored = recogniser.read(photo), recogniser.read(in_a_mirror(photo))
    assert (plain.mirrored, mirrored.mirrored) == (False, True)
    assert all(seen.sure for seen in mirrored.cards)
    assert {seen.card: [(photo.width - 1 - x, y) for x, y in seen.at] for seen in mirrored.cards} == {
        seen.card: list(seen.at) for seen in plain.cards
    }


def test_a_mirrored_corner_is_shown_the_right_way_round(recogniser):
    photo = decode(photo_of("AS 10C 7D", fan=True))
    plain, mirrored = recogniser.read(photo).cards[0], recogniser.read(in_a_mirror(photo)).cards[-1]
    shown = in_a_mirror(photo).index_pixels(mirrored, mirrored=True)
    assert np.abs(shown.astype(int) - photo.index_pixels(plain)).mean() < 1


def test_an_ordinary_photo_is_searched_once(recogniser, monkeypatch):
    asked, answer = [], recogniser.networks.answer
    monkeypatch.setattr(recogniser.networks, "answer", lambda ask: asked.append(ask.network) or answer(ask))
    recogniser.read(decode(photo_of("3H 4D 5C 10S JH QD KS")))
    assert asked.count("finder") == 1


def test_cards_that_look_the_same_in_a_mirror_are_sure_either_way(recogniser):
    assert said(recogniser.read(in_a_mirror(decode(photo_of("AS 8H")))).cards) == "8H AS"


def test_where_the_way_round_is_in_doubt_so_is_each_card_that_depends_on_it():
    one_way, other_way = decide(row("AS", "2H")), decide(row("5H", "AS"))
    assert said(mirrors.hedged(one_way, other_way, chance=0.9, sure=0.99)) == "AS 2H?"
    assert said(mirrors.hedged(one_way, other_way, chance=0.999, sure=0.99)) == "AS 2H"


def test_one_odd_typeface_does_not_outvote_the_other_cards():
    corners = [corner("JH", mirrored=40), corner("2S", 400, mirrored=-8), corner("KD", 800, mirrored=-8)]
    assert mirrors.chance_of_mirror(mirrors.evidence(join(corners))) < 0.01


def test_a_joker_has_no_say():
    assert mirrors.evidence(join(card("JOKER", mirrored=9))) == 0
