"""The release's bar on real photos, which are not part of the project: a folder `shared/photos` beside the checkout."""

from pathlib import Path

import pytest

from threesomes.vision.conditions import CONDITIONS
from threesomes.vision.evaluation import AS_IS, labelled_photos, measure, outcomes_of
from threesomes.vision.recogniser import Recogniser

PHOTOS = Path(__file__).resolve().parents[3] / "shared" / "photos"

pytestmark = pytest.mark.skipif(not PHOTOS.is_dir(), reason="the real photos, ../shared/photos, are not here")


@pytest.fixture(scope="module")
def measures():
    recogniser = Recogniser()
    outcomes = [each for photo in labelled_photos(PHOTOS) for each in outcomes_of(photo, recogniser, degraded=True)]
    return {name: measure([each for each in outcomes if each.condition == name]) for name in (AS_IS, *CONDITIONS)}


def test_photos_as_they_are(measures):
    plain = measures[AS_IS]
    assert plain.found >= 0.995
    assert plain.right >= 0.995
    assert plain.photos - plain.exact <= 2
    assert plain.sure >= 0.95
    assert plain.sure_and_wrong == 0


@pytest.mark.parametrize("condition", CONDITIONS)
def test_degraded_photos(measures, condition):
    assert measures[condition].found >= 0.985
    assert measures[condition].right >= 0.995


def test_at_most_one_sure_card_is_wrong_in_all_the_degraded_photos(measures):
    assert sum(measures[condition].sure_and_wrong for condition in CONDITIONS) <= 1
