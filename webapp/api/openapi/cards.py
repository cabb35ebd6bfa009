"""The routes that read a photo and analyse seven cards."""

from collections.abc import Mapping
from typing import Final, get_args

from threesomes.rules.games import GAMES
from threesomes.vision.reading import Letters
from threesomes.webapp.api.cards import HandBody
from threesomes.webapp.http.operations import gives, operation, takes
from threesomes.webapp.http.shapes import (
    BOOLEAN,
    CARD,
    CARDS,
    INTEGER,
    NUMBER,
    POINTS,
    SHARE,
    STRING,
    Schema,
    array,
    house_rules,
    of_model,
    or_null,
    record,
    ref,
    said,
    whole,
)

_SEEN_CARD: Final = record(
    {
        "card": CARD,
        "confidence": SHARE,
        "sure": said(BOOLEAN, "False means: ask the user."),
        "alternatives": array(CARD),
        "at": said(array(array(NUMBER, 2)), "The centre of each corner index, in pixels of the upright photo."),
    },
    {
        "conflict": said(BOOLEAN, "The card is not among those said to be possible."),
        "group": said(INTEGER, "From 0, the same for cards that lie together as one hand."),
        "twice": said(BOOLEAN, "The card plainly lies there once more than `packs` allows."),
        "printed": said(STRING, "What its index shows, such as V."),
        "legible": said(BOOLEAN, "Its index was read clearly, whatever doubt there is about its meaning."),
        "size": said(NUMBER, "Pixels from the rank to the suit, in the clearest index."),
        "angle": said(NUMBER, "Degrees clockwise from upright, of the clearest index."),
        "raw": said(CARD, "What its corners gave before other cards and the hints were weighed."),
    },
)

PATHS: Final[Mapping[str, Schema]] = {
    "/recognise": {
        "post": operation(
            "recognise",
            "Read the cards in a photo",
            {"200": gives("Each card once a pack. No cards is an empty list.", "Reading")},
            {"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": ref("Photo")}}}},
        )
    },
    "/threesomes/analyse": {
        "post": operation(
            "analyse",
            "Score seven cards and rank the scraps",
            {"200": gives("A threesome for each point, and all 35 scraps.", "Analysis")},
            takes("Hand", {"cards": ["3H", "4D", "5C", "5S", "6H", "8H", "9H"], "needs": 6}),
        )
    },
}

SCHEMAS: Final[Mapping[str, Schema]] = {
    "Photo": record(
        {"photo": {"type": "string", "format": "binary"}},
        {
            "expect": said(STRING, "How many cards there should be. It never invents one."),
            "possible": said(STRING, "The only cards that can be on the table, as one typed string."),
            "packs": said({"enum": ["1", "2"]}, "With 2, a card that lies there twice is listed twice."),
            "letters": said({"enum": [*get_args(Letters)]}, "The pack's index letters, where they are known."),
        },
    ),
    "Reading": record(
        {"width": INTEGER, "height": INTEGER, "cards": array(_SEEN_CARD)},
        {
            "problems": array(record({"problem": STRING, "advice": STRING})),
            "mirrored": said(BOOLEAN, "The picture was a mirror image. `at` stays in the photo as it was sent."),
            "letters": said(or_null(STRING), "The pack's index letters, if the cards showed them."),
        },
    ),
    "Hand": of_model(
        HandBody,
        cards=said(CARDS, "The seven on the table."),
        scrapped=said(or_null(CARDS), "Cards known to be out of the pack."),
        options=house_rules(GAMES["threesomes"].options),
        pack_left=said(or_null(whole(0, 45)), "Cards left to draw, where some scraps are unknown."),
        needs=said(or_null(POINTS), "Points that the next player lacks. Adds `chance` to each scrap."),
    ),
    "Analysis": record(
        {
            "points": INTEGER,
            "threesomes": array(record({"cards": array(CARD, 3), "kind": {"enum": ["suit", "rank", "run"]}})),
            "scraps": said(
                array(record({"cards": array(CARD, 3), "expected": NUMBER}, {"chance": SHARE}), 35), "Best first."
            ),
        },
        {"cards": array(CARD, 7), "reason": STRING},
    ),
}
