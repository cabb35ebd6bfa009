"""Threed in the OpenAPI document: its entries, its two routes, and its art sets in an exported file."""

from collections.abc import Mapping
from typing import Final

from threesomes.rules.threed.options import OPTIONS
from threesomes.rules.threed.slides import MOST_MOVES
from threesomes.rules.threed.tricks import SIDES, SUITS
from threesomes.webapp.games.threed.api import PositionBody, TrickBody
from threesomes.webapp.http.operations import gives, operation, takes
from threesomes.webapp.http.shapes import (
    BOOLEAN,
    INTEGER,
    NAME,
    SHARE,
    STRING,
    EntryShape,
    Schema,
    array,
    body,
    either,
    house_rules,
    of_model,
    or_null,
    record,
    ref,
    said,
    whole,
)

_ART, _PLACE = ref("ArtCard"), ref("Place")
_GRID: Final = said(either(array(array(or_null(_ART), 4), 4), STRING), "Four rows of four, null for the hole.")
_SIDE: Final = {"enum": [*SIDES, None]}
_PLAN: Final = record(
    {
        "slides": said(array(_PLACE), "Each is where the card that moves into the hole lies."),
        "refill": said(or_null(_ART), "Null when the slides alone win."),
        "wins": BOOLEAN,
        "danger": SHARE,
    },
    {"chance": or_null(SHARE), "reason": STRING},
)

_EXAMPLE_GRID: Final = [
    ["A1", "A2", "B1", "C1"],
    ["D1", "E1", None, "A3"],
    ["F1", "G1", "H1", "I1"],
    ["B3", "C3", "D3", "E3"],
]

ENTRIES: Final = (
    EntryShape(
        "Threed: the grid as it lies",
        {"grid": _GRID},
        {"art_set": or_null(STRING), "first_side": _SIDE, "empty_side": _SIDE},
    ),
    EntryShape("Threed: the pile's top", {"pile_top": _ART}),
    EntryShape("Threed: a trick, in a light game", {"take": either(_PLACE, _ART), "winner": NAME, "rank": whole(1, 9)}),
    EntryShape(
        "Threed: a trick card, in a refereed game",
        {"card": body({"suit": {"enum": list(SUITS)}, "rank": whole(1, 9)}), "lane": whole(0, 3)},
        {"player": NAME},
    ),
    EntryShape("Threed: the crossing picked", {"crossing": either(_PLACE, _ART)}),
    EntryShape(
        "Threed: a slide",
        {"slides": array(_PLACE)},
        {"refill": said(or_null(STRING), 'An art card, or "pile".'), "moves": or_null(whole(0, MOST_MOVES))},
    ),
    EntryShape("Threed: nobody can play", {"draw": {"const": True}}),
)
ATTACHMENTS: Final = {
    "art_sets": array(body({"id": ref("Id"), "name": STRING, "kind": STRING, "pictures": array(STRING, 9)}))
}

PATHS: Final[Mapping[str, Schema]] = {
    "/threed/trick": {
        "post": operation(
            "trick",
            "Who wins a trick of Threed",
            {"200": gives("The winner, and the slides that they may make.", "Verdict")},
            takes(
                "Trick",
                {"cards": [{"suit": "red", "rank": 2}, {"suit": "blue", "rank": 9}, {"suit": "red", "rank": 7}]},
            ),
        )
    },
    "/threed/advise": {
        "post": operation(
            "advise",
            "The best slides in a position of Threed",
            {"200": gives("The shortest win, or else the safest plans.", "Plans")},
            takes("Position", {"grid": _EXAMPLE_GRID, "moves": 4, "pile_top": "B2"}),
        )
    },
}

SCHEMAS: Final[Mapping[str, Schema]] = {
    "ArtCard": {"type": "string", "description": "Picture A to I, then panel 1 to 3.", "examples": ["B2"]},
    "Place": said(array(whole(0, 3), 2), "Row and column, from 0 at the top left."),
    "Trick": of_model(TrickBody, options=house_rules(OPTIONS)),
    "Verdict": record({"winner": said(INTEGER, "An index into `cards`."), "moves": INTEGER}),
    "Position": of_model(PositionBody, grid=_GRID, options=house_rules(OPTIONS)),
    "Plans": record({"plans": said(array(_PLAN), "Best first.")}),
}
