import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from benchmarks import artphotos, arttables, threed_tables
from tests.artscenes import bare_pictures, printed_pictures, run, table_photo
from threesomes.rules.threed.art import ArtCard, Grid
from threesomes.rules.threed.tricks import Laid, TrickCard
from threesomes.training.sources import missing_packages
from threesomes.training.threed.faces import trick_faces
from threesomes.vision.crops import Pyramid
from threesomes.vision.photo import PhotoError, decode
from threesomes.vision.threed.artset import ArtSet
from threesomes.vision.threed.poses import poses_of
from threesomes.vision.threed.reading import read_hand, read_outlined, read_table

SHARED = Path(__file__).resolve().parents[4] / "shared" / "threed"
LAID = (
    Laid(TrickCard("red", 6), "bottom", 1),
    Laid(TrickCard("blue", 9), "left", 3),
    Laid(TrickCard("yellow", 1), "top", 0),
)
WITH_HOLE = Grid.parse("A1 B2 C3 D1 / E1 __ F2 G3 / H1 H2 I3 A3 / B1 C2 D2 E3")
FULL = Grid.parse("A1 B2 C3 D1 / E1 I1 F2 G3 / H1 H2 I3 A3 / B1 C2 D2 E3")
EDGE_BARE = Grid.parse("__ B2 C3 D1 / E1 I1 F2 G3 / H1 H2 I3 A3 / B1 C2 D2 E3")


@pytest.fixture(scope="module")
def art():
    return ArtSet.printed(bare_pictures())


def read(art, grid, **scene):
    return run(read_table(decode(table_photo(grid, **scene)).pixels, art))


def unsure(reading):
    return {number for number, place in enumerate(reading.places) if not place.sure}


def flat_lay(pictures, grid):
    """The grid from straight above on a grey table, in cells of 130 by 170 pixels with a cell of table all round."""
    table = np.full((6 * 170, 6 * 130, 3), 110, np.uint8)
    for number, card in enumerate(grid.cards):
        if card:
            face = np.hsplit(cv2.resize(pictures[ord(card.picture) - ord("A")], (345, 160)), 3)[card.panel - 1]
            top, left = (number // 4 + 1) * 170, (number % 4 + 1) * 130
            table[top : top + 160, left : left + 115] = face
    return table


@pytest.fixture(scope="module")
def bare_art():
    return ArtSet.learnt(bare_pictures())


@pytest.mark.parametrize(("side", "grid"), list(enumerate([WITH_HOLE, FULL, EDGE_BARE, WITH_HOLE])))
def test_the_grid_is_read_upright_from_any_side(art, side, grid):
    reading = read(art, grid, seed=side, side=side)
    assert reading.grid == grid
    assert not unsure(reading)


def test_a_covered_card_is_unsure_and_is_not_taken_for_the_hole(art):
    reading = read(art, WITH_HOLE, hidden=[10])
    assert 10 in unsure(reading) <= {5, 10}
    assert reading.grid.hole.number == 5
    covered = reading.places[10]
    assert len(covered.alternatives) == 3
    assert not {place.card for place in reading.places if place.sure} & {covered.card, *covered.alternatives}


def test_a_covered_card_in_a_full_grid_is_no_sure_hole(art):
    assert unsure(read(art, FULL, hidden=[6])) == {6}


def test_a_card_that_lies_upside_down_is_unsure(bare_art):
    table = flat_lay(bare_pictures(), FULL)
    table[170:330, 260:375] = table[170:330, 260:375][::-1, ::-1].copy()
    assert unsure(run(read_table(table, bare_art))) == {1}


def test_plain_panels_are_told_apart_by_colour():
    sky = np.repeat(np.array([[(235, 160, 70), (90, 200, 250), (150, 90, 220)]], np.uint8), 258, axis=1).repeat(360, 0)
    pictures = [sky, *bare_pictures()[1:]]
    assert read(ArtSet.learnt(pictures), WITH_HOLE, pictures=pictures).grid == WITH_HOLE


def test_of_two_panels_that_are_the_same_neither_is_sure():
    twins = bare_pictures()[0][:, :258]
    pictures = [np.hstack([twins, bare_pictures()[0][:, 258:516], twins]), *bare_pictures()[1:]]
    reading = run(read_table(flat_lay(pictures, EDGE_BARE), ArtSet.learnt(pictures)))
    assert unsure(reading) == {11}
    assert {ArtCard("A", 1), ArtCard("A", 3)} == {reading.places[11].card, reading.places[11].alternatives[0]}


@pytest.mark.slow
@pytest.mark.skipif(bool(missing_packages()), reason="the packages of art are not installed")
@pytest.mark.parametrize(
    ("number", "side"),
    [
        pytest.param(19, 3, id="a pale card of the table's own colour is not the hole"),
        pytest.param(7, 1, id="cards of sand are told apart"),
        pytest.param(9, 3, id="few cards have an outline, and none at the far side"),
    ],
)
def test_hard_tables_of_learnt_sets_are_exact(number, side):
    rng = np.random.default_rng([2027, number])
    cards, learnt = threed_tables.a_set(number, rng, Counter())
    *_, scene = (arttables.random_scene(cards, rng, each, ink=rng.uniform(0.7, 1)) for each in range(side + 1))
    assert scene.marks(run(read_table(decode(scene.jpeg).pixels, learnt)))["exact"]


def test_cards_beside_the_grid_are_found_without_their_outlines(art):
    scene = arttables.random_scene(printed_pictures(), np.random.default_rng(3), side=1)
    photo = decode(scene.jpeg)
    in_grid = poses_of(scene.outlines[: sum(map(bool, scene.grid.cards))] / photo.scale)
    assert len(scene.beside) > 2
    assert {seen.card for seen in read_outlined(Pyramid(photo.pixels), art, in_grid).beside} == scene.beside


def test_art_that_is_the_same_upside_down_leaves_the_whole_grid_in_doubt():
    panels = [np.hsplit(picture[:, :771] // 2, 3) for picture in bare_pictures()]
    pictures = [np.hstack([panel + panel[::-1, ::-1] for panel in three]) for three in panels]
    assert len(unsure(run(read_table(flat_lay(pictures, FULL), ArtSet.learnt(pictures))))) == 16


def test_won_cards_in_line_with_the_grid_do_not_move_it(bare_art):
    table = flat_lay(bare_pictures(), WITH_HOLE)
    won = flat_lay(bare_pictures(), Grid.parse("A2 B3 C1 D3 / E2 F1 F3 G1 / G2 H3 I1 I2 / A1 B2 C3 D1"))
    table[170:510, 650:780] = won[170:510, 130:260]
    assert run(read_table(table, bare_art)).grid == WITH_HOLE


def test_a_grid_far_away_is_read(bare_art):
    table = cv2.copyMakeBorder(flat_lay(bare_pictures(), WITH_HOLE), *(1800,) * 4, cv2.BORDER_REPLICATE)
    assert run(read_table(table, bare_art)).grid == WITH_HOLE


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda table: table[:, :515], "Part of the grid is outside the photo"),
        (lambda table: table[335:], "Part of the grid is outside the photo"),
        (lambda table: np.vstack([table[:510], np.full_like(table[510:], 110)]), "Only 7 of the grid's cards"),
        (lambda table: np.full_like(table, 12), "too dark"),
        (lambda table: np.full_like(table, 180), "No grid of this set"),
        (lambda table: table[:16, :700], "No grid of this set"),
    ],
)
def test_a_photo_without_a_whole_grid_says_what_to_do(bare_art, spoil, advice):
    with pytest.raises(PhotoError, match=advice):
        run(read_table(spoil(flat_lay(bare_pictures(), WITH_HOLE)), bare_art))


def test_the_cards_of_another_set_are_refused():
    rng = np.random.default_rng(0)
    other = ArtSet.learnt([cv2.resize(rng.integers(0, 255, (12, 27, 3), np.uint8), (540, 240)) for _ in range(9)])
    with pytest.raises(PhotoError, match="right set is chosen"):
        read(other, FULL)


@pytest.mark.parametrize("side", range(4))
def test_the_trick_cards_the_pile_and_the_cards_won_are_read_from_any_side(art, side):
    won = {"left": [ArtCard("G", 1)]}
    reading = read(art, FULL, laid=LAID, top=ArtCard("F", 1), won=won, seed=side, side=side)
    assert (reading.grid, set(reading.laid)) == (FULL, set(LAID))
    assert sorted(str(seen.card) for seen in reading.beside) == ["F1", "G1"]


def test_a_trick_card_of_another_design_is_noticed_and_not_named(art):
    table = artphotos.Table(printed_pictures(), long_side=1400, room=0)
    stranger = replace(table.in_lane(LAID[0]), face=artphotos.other_trick_face(np.random.default_rng(0)))
    reading = run(read_table(table.pixels([*table.lay(FULL), stranger]), art))
    assert (reading.laid, reading.other_design) == ((), True)


def test_a_hand_that_is_laid_out_is_read():
    hand = [TrickCard("green", 2), TrickCard("purple", 9), TrickCard("red", 6), TrickCard("yellow", 7)]
    cards = [artphotos.Lying(trick_faces()[card], 0.85 * place - 1.3, 0, 4) for place, card in enumerate(hand)]
    frame = np.array([(-2, -1), (2, -1), (2, 1), (-2, 1)], float)
    camera = artphotos.Camera(frame, np.random.default_rng(1), turn=5, tilt=15, long_side=1000)
    assert set(run(read_hand(camera.pixels(cards)))) == set(hand)


@pytest.mark.skipif(not SHARED.is_dir(), reason="the photos of Threed, in ../shared, are not here")
def test_the_composed_photos_are_right():
    photos = sorted(SHARED.glob("*.jpg"))
    assert len(photos) == 4
    for photo in photos:
        seen = run(read_table(decode(photo.read_bytes()).pixels, ArtSet.built_in())).to_json()
        truth = json.loads(photo.with_suffix(".json").read_text())
        assert (seen["grid"], seen["unsure"]) == (truth["grid"], [])
        assert sorted(map(sorted_items, seen["table"])) == sorted(
            sorted_items(one | {"sure": True}) for one in truth["table"]
        )
        assert sorted(one["card"] for one in seen["beside"]) == sorted(truth["beside"])


def sorted_items(fields):
    return sorted(fields.items())
