import json
from typing import Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import Field

from threesomes.rules.errors import UnreadableError
from threesomes.webapp.http.bodies import MAX_DEPTH, parse_json, validate
from threesomes.webapp.http.models import Body


class Play(Body):
    rank: int = Field(ge=1, le=9)


class Trick(Body):
    plays: list[Play]
    hand: int | list[str] = 0
    way: Literal["count", "spot"] = "count"


@pytest.mark.parametrize(
    ("value", "sentence"),
    [
        ([], "The body must be an object."),
        ({}, '"plays" is required.'),
        ({"plays": [{}]}, '"plays[0].rank" is required.'),
        ({"plays": [{"rank": "4"}]}, '"plays[0].rank" must be a whole number.'),
        ({"plays": [{"rank": True}]}, '"plays[0].rank" must be a whole number.'),
        ({"plays": [{"rank": 10}]}, '"plays[0].rank" must be less than or equal to 9.'),
        ({"plays": [], "hnad": 1}, '"hnad" is not a known field.'),
        ({"plays": [], "hand": "x"}, '"hand" must be a whole number or a list.'),
        ({"plays": [], "hand": ["KH", 3]}, '"hand[1]" must be text.'),
        ({"plays": [], "way": "x"}, "\"way\" must be 'count' or 'spot'."),
    ],
)
def test_a_wrong_shape_is_one_sentence_that_names_the_field(value, sentence):
    with pytest.raises(UnreadableError) as refusal:
        validate(Trick, value)
    assert str(refusal.value) == sentence


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" ", "empty"),
        (b'{"a": }', "line 1 column 7"),
        (b'"\xff\xfe\xfd"', "invalid unicode"),
        (b"[" * 100_000, "recursion limit"),
        (b"[" * (MAX_DEPTH + 1) + b"]" * (MAX_DEPTH + 1), "levels deep"),
        (b"9" * 5000, "out of range"),
        (b"[NaN]", "finite"),
        (b"1e999", "finite"),
        (rb'{"\ud800": 1}', "hex escape"),
        (rb'["\u0000"]', "NUL"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_json_that_cannot_be_walked_or_stored_is_refused(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        parse_json(data)


def test_any_json_is_analysed_or_refused_with_a_sentence(client):
    names = st.sampled_from(["cards", "scrapped", "options", "pack_left", "needs", "suited_run_points"])
    leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.just("3H 4D 5C 5S 6H 8H 9H")
    values = st.recursive(leaves, lambda inner: st.lists(inner) | st.dictionaries(names, inner), max_leaves=6)

    @settings(derandomize=True, deadline=None, max_examples=120, database=None)
    @given(st.dictionaries(names, values), st.booleans())
    def check(body, with_cards):
        cards = {"cards": "3H 4D 5C 5S 6H 8H 9H"} if with_cards else {}
        reply = client.post("/api/v1/threesomes/analyse", data=json.dumps(body | cards))
        assert (reply.status_code, "error" in reply.json) in ((200, False), (400, True))

    check()
