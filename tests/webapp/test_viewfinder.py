"""What the viewfinder is told about a frame."""

import io
import re

import pytest

from tests.scenes import photo_of

HAND = "3H 4D 5C 5S 6H 8H 9H"


def look(client, frame, query=""):
    return client.post(f"/viewfinder{query}", data={"photo": (io.BytesIO(frame), "frame.jpg")})


@pytest.mark.parametrize(
    ("query", "hint", "takes_it"),
    [
        ("?expect=7", "7 cards. Hold still", True),
        ("", "7 cards. Hold still", True),
        ("?expect=8", "7 of 8 cards in view", False),
        ("?expect=3", "only 3 are wanted", False),
    ],
)
def test_a_frame_is_the_picture_only_when_all_the_cards_are_there(client, query, hint, takes_it):
    sight = look(client, photo_of(HAND), query).text
    assert hint in sight
    assert re.findall(r'data-found="(.*?)"', sight) == ([HAND] if takes_it else [])
    assert sight.count('class="marker"') == 7


def test_a_frame_is_not_stored(client, settings):
    def stored():
        return {path: path.read_bytes() for path in settings.data_dir.rglob("*") if path.is_file()}

    before = stored()
    assert look(client, photo_of(HAND)).status_code == 200
    assert stored() == before


def test_a_frame_that_is_no_picture_is_refused(client):
    assert look(client, b"no picture", "?expect=many&packs=-1").status_code == 400
