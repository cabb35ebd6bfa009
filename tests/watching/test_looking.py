"""From rendered frames to sights: stillness, the table's plane, and bare places."""

import math
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.film_camera import HEIGHTS
from tests.watching.films import camera, moment
from tests.watching.tables import Watched, cards
from threesomes.vision.recogniser import Recogniser
from threesomes.vision.threesomes.following import Follower
from threesomes.vision.watching import plane
from threesomes.vision.watching.stillness import LIMITS, WHOLE_FRAME, Stillness, grey_copy

FIRST = "3H 4D 5C 5S 6H 8H 9H"
SECOND = "3H 4D 5C 5S KD QS AC"
SIZE = (1920, 1080)


def wanted(moments, area=WHOLE_FRAME):
    """The numbers of the frames that would be read."""
    stillness = Stillness()
    stillness.area = area
    copies = (grey_copy(camera().small_frame(shown)) for shown in moments)
    return [number for number, copy in enumerate(copies) if stillness.see(copy, number / 6) is not None]


def waving(count, y=0):
    return [moment(FIRST, hand=(8 * (number % 3) - 8, y), shoulder=-1.6) for number in range(count)]


def test_a_still_table_is_read_once_through_noise_trembling_and_a_change_of_light():
    assert wanted([moment(FIRST)] * 30 + [moment(FIRST, light=0.6)] * 10) == [1]


def test_a_frame_is_read_when_movement_ends_or_cards_have_changed_without_any():
    read = wanted([*[moment(FIRST)] * 3, *waving(6), *[moment(FIRST)] * 9, *[moment(SECOND)] * 3])
    assert read in ([1, 10, 18], [1, 10, 19])


def test_a_table_that_never_rests_is_read_now_and_then():
    assert wanted(waving(round(6 * (LIMITS.restless + 2.5)))) == [48, 60]


def test_a_hand_held_phone_tells_its_own_sway_from_a_hand_on_the_table():
    swaying = [(0.012 * math.sin(step), 0.01 * math.cos(step), 0.02 * math.sin(step / 2)) for step in range(24)]
    moments = [*[moment(FIRST)] * 8, *waving(8), *[moment(SECOND)] * 8]
    read = wanted([replace(shown, knocked=sway) for shown, sway in zip(moments, swaying, strict=True)])
    assert read == [1, 7, 17, 23]


def test_fidgeting_away_from_the_cards_is_not_movement():
    assert wanted([*[moment(FIRST)] * 2, *waving(6, y=-22), *[moment(FIRST)] * 2], area=(0, 0.35, 1, 1)) == [1]


@pytest.mark.parametrize(("tilt", "roll"), [(0, 0), (35, 0), (66, 0), (60, -8), (55, 90)])
@pytest.mark.parametrize("rows", [1, 2])
def test_the_plane_is_learnt_from_the_cards_being_alike(tilt, roll, rows):
    to_frame = np.linalg.inv(plane.to_table(SIZE, math.radians(tilt), math.radians(roll)))
    rng, depth = np.random.default_rng(0), 1 / math.cos(math.radians(tilt))
    outlines = []
    for number in range(7):
        turn = np.exp(1j * rng.normal(0, 0.1))
        middle = 0.13 * depth * (number // rows - 3 / rows + 1.4j * (number % rows)) - 1j * math.tan(math.radians(tilt))
        *corners, step = (0.02 * depth * turn * point for point in (-2.5 - 3.3j, 2.5 + 3.3j, 1j))
        points = np.array([middle + corner for corner in corners])
        on_table = plane.Outline(np.column_stack([points.real, points.imag]), np.array([step.real, step.imag]))
        seen = on_table.through(to_frame)
        outlines.append(replace(seen, corners=seen.corners.round()))
    learnt_tilt, learnt_roll = np.degrees(plane.learn(outlines, SIZE))
    assert learnt_tilt == pytest.approx(tilt, abs=5)
    assert not tilt or learnt_roll == pytest.approx(roll, abs=5)


class Lens:
    def __init__(self, height):
        self.camera, self.follower, self.seconds = camera(height), Follower(Watched().game, Recogniser()), 0

    def rest(self, shown, mirrored=False):
        """The last decision of a second's rest."""
        frame, decisions = self.camera.frame(shown), []
        if mirrored:
            frame = np.ascontiguousarray(frame[:, ::-1])
        for _ in range(6):
            self.seconds += 1 / 6
            decisions.append(self.follower.show(grey_copy(frame), frame.view, self.seconds))
        return list(filter(None, decisions))[-1]

    @property
    def turns(self):
        return [frozenset(turn.cards) for _, turn in self.follower.game.moves()]


@pytest.mark.parametrize("height", HEIGHTS)
def test_turns_are_read_from_any_height_and_after_a_knock(height):
    lens = Lens(height)
    tilt = lens.rest(moment(FIRST)).memory.view.tilt
    assert tilt == pytest.approx(math.atan2(HEIGHTS[height] + 2, height), abs=0.2)
    knocked = lens.rest(moment(FIRST, knocked=(0, 0.2, 0.05))).memory.view
    assert knocked.roll == pytest.approx(-0.2, abs=0.15)
    lens.rest(moment(SECOND, knocked=(0, 0.2, 0.05)))
    assert lens.turns == [cards(FIRST), cards(SECOND)]


def test_a_camera_that_gives_mirror_images_is_followed():
    lens = Lens(25)
    assert all(lens.rest(moment(row), mirrored=True).memory.view.mirrored for row in (FIRST, SECOND))
    assert lens.turns == [cards(FIRST), cards(SECOND)]


def test_a_card_under_an_arm_is_hidden_and_one_that_was_taken_is_gone():
    lens = Lens(25)
    lens.rest(moment(FIRST))
    memory = lens.rest(moment("- 4D 5C 5S 6H 8H 9H", hand=(-1, 5.5))).memory
    hidden = {place.card for place in memory.places if place.seen_at < max(each.seen_at for each in memory.places)}
    assert {place.card for place in memory.places} == cards(FIRST) - cards("3H")
    assert cards("9H") <= hidden
