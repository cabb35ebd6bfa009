"""The shapes of requests and replies. Each game's options come from its own declarations."""

from collections.abc import Iterable, Mapping
from typing import Final

from threesomes.rules.entries import MAX_ADJUSTMENT
from threesomes.rules.games import GAMES
from threesomes.rules.options import Choice, Number, Numbers, Option, Switch
from threesomes.rules.threed.slides import MOST_MOVES
from threesomes.rules.threed.tricks import SIDES, SUITS
from threesomes.webapp.api.openapi.shapes import (
    BOOLEAN,
    INTEGER,
    NUMBER,
    SHARE,
    STRING,
    Schema,
    array,
    body,
    by_name,
    either,
    or_null,
    record,
    ref,
    said,
    whole,
)
from threesomes.webapp.games import archive

_CARD, _CARDS, _ART, _NAME, _PLACE = ref("Card"), ref("Cards"), ref("ArtCard"), ref("Name"), ref("Place")
_GRID: Final = said(either(array(array(or_null(_ART), 4), 4), STRING), "Four rows of four, null for the hole.")
_POINTS: Final = whole(0, 1_000_000)
_WRITE: Final[Mapping[str, Schema]] = {
    "key": said(or_null({"type": "string", "minLength": 1, "maxLength": 200}), "A key already seen changes nothing."),
    "version": said(or_null(INTEGER), "If the game is at another version, the reply is 409."),
}
_DERIVED: Final[Mapping[str, Schema]] = {
    "id": said(INTEGER, "Names this entry for an edit or a delete."),
    "counts": said(BOOLEAN, "False if an edit has left it without effect; `notes` then says why."),
    "scored": said(by_name(INTEGER), "The change in each player's total."),
    "notes": array(STRING),
    "missing": said(array(STRING), "Players whom an edit brought back, and whose hands this entry lacks."),
}
_SUMMARY: Final[Mapping[str, Schema]] = {
    "id": ref("Id"),
    "kind": {"enum": list(GAMES)},
    "version": said(INTEGER, "Counts changes from 0."),
    "players": array(STRING),
    "totals": by_name(INTEGER),
    "finished": BOOLEAN,
    "winners": array(STRING),
}


def _option(option: Option) -> Schema:
    schema: Schema = {}
    if isinstance(option, Number):
        schema = whole(option.low, option.high)
        schema = either(schema, {"enum": [None, ""]}) if option.optional else schema
    elif isinstance(option, Switch):
        schema = {"enum": [True, False, "yes", "no"]}
    elif isinstance(option, Choice):
        schema = {"enum": list(dict.fromkeys([*option.choices, *map(option.text, option.choices)]))}
    elif isinstance(option, Numbers):
        schema = either(array(whole(option.low, option.high), option.count), STRING)
    return schema | {"title": option.label, "description": option.help, "default": option.default}


def _options(options: Iterable[Option]) -> Schema:
    return or_null(body({}, {option.name: _option(option) for option in options}))


def _entry(title: str, required: Mapping[str, Schema], optional: Mapping[str, Schema] | None = None) -> Schema:
    ignored = {name: said({}, "Ignored, so that an entry can be sent back as it came.") for name in _DERIVED}
    return body(required, {**(optional or {}), **_WRITE, **ignored}) | {"title": title}


def _new_game(kind: str) -> Schema:
    rules = GAMES[kind]
    players = array(_NAME) | {"minItems": rules.min_players, "maxItems": rules.max_players, "uniqueItems": True}
    return {"title": rules.title} | body(
        {"kind": {"const": kind}, "players": said(players, "In playing order.")},
        {
            "options": _options(rules.options),
            "starter": said(or_null(_NAME), "Who starts. The first player, if left out."),
            "session": said(or_null(ref("Id")), "The session to add the game to. A new one, if left out."),
            **_WRITE,
        },
    )


_SIDE: Final = {"enum": [*SIDES, None]}
_ENTRIES: Final = (
    _entry(
        "Threesomes: a turn",
        {"cards": _CARDS},
        {
            "player": or_null(_NAME),
            "claims": or_null(array(_CARDS)),
            "points": or_null(_POINTS),
            "scrap": or_null(_CARDS),
        },
    ),
    _entry("Threesomes: points alone", {"points": _POINTS}, {"player": or_null(_NAME)}),
    _entry("Kerala 9's: a hand", {"caller": _NAME, "hands": by_name(either(_POINTS, _CARDS))}),
    _entry("Threesies and President: a hand", {"order": said(array(_NAME), "First out to last.")}),
    _entry(
        "Threed: the grid as it lies",
        {"grid": _GRID},
        {"art_set": or_null(STRING), "first_side": _SIDE, "empty_side": _SIDE},
    ),
    _entry("Threed: the pile's top", {"pile_top": _ART}),
    _entry("Threed: a trick, in a light game", {"take": either(_PLACE, _ART), "winner": _NAME, "rank": whole(1, 9)}),
    _entry(
        "Threed: a trick card, in a refereed game",
        {"card": body({"suit": {"enum": list(SUITS)}, "rank": whole(1, 9)}), "lane": whole(0, 3)},
        {"player": _NAME},
    ),
    _entry("Threed: the crossing picked", {"crossing": either(_PLACE, _ART)}),
    _entry(
        "Threed: a slide",
        {"slides": array(_PLACE)},
        {"refill": said(or_null(STRING), 'An art card, or "pile".'), "moves": or_null(whole(0, MOST_MOVES))},
    ),
    _entry("Threed: nobody can play", {"draw": {"const": True}}),
    _entry(
        "Any game: an adjustment",
        {
            "adjust": body(
                {"player": _NAME, "points": whole(-MAX_ADJUSTMENT, MAX_ADJUSTMENT)}, {"reason": or_null(STRING)}
            )
        },
    ),
    _entry("Any game: a late join", {"join": _NAME}),
    _entry("Any game: a player leaves", {"leave": _NAME}),
    _entry("Any game: end now", {"end": {"const": True}}),
)

_CHANGE: Final = either(
    body({"add": ref("NewEntry"), "at": said(NUMBER, "Seconds since 1970.")}),
    body({"edit": whole(1, archive.MAX_CHANGES), "entry": ref("NewEntry")}),
    body({"delete": whole(1, archive.MAX_CHANGES)}),
    body({"rename": _NAME, "to": _NAME}),
    body({"undo": {"const": True}}),
)
_EXPORTED_GAME: Final = body(
    {
        "kind": {"enum": list(GAMES)},
        "players": array(_NAME),
        "options": {"type": "object"},
        "starter": _NAME,
        "started_at": NUMBER,
        "changes": said(array(_CHANGE), "An added entry's id is its place in this list, from 1."),
    },
    {"totals": by_name(INTEGER), "winners": array(STRING)},
)
_SEEN_CARD: Final = record(
    {
        "card": _CARD,
        "confidence": SHARE,
        "sure": said(BOOLEAN, "False means: ask the user."),
        "alternatives": array(_CARD),
        "at": said(array(array(NUMBER, 2)), "The centre of each corner index, in pixels of the upright photo."),
    },
    {"conflict": said(BOOLEAN, "The card is not among those said to be possible.")},
)
_PLAN: Final = record(
    {
        "slides": said(array(_PLACE), "Each is where the card that moves into the hole lies."),
        "refill": said(or_null(_ART), "Null when the slides alone win."),
        "wins": BOOLEAN,
        "danger": SHARE,
    },
    {"chance": or_null(SHARE), "reason": STRING},
)

SCHEMAS: Final[Mapping[str, Schema]] = {
    "Error": record({"error": said(STRING, "A sentence that names the cause.")}),
    "Id": {"type": "string", "pattern": "^[0-9a-f]{32}$"},
    "Name": {"type": "string", "minLength": 1, "examples": ["Ana", "Bo"]},
    "Card": {"type": "string", "description": "Rank then suit, or JOKER.", "examples": ["10H", "QS"]},
    "Cards": said(either(array(_CARD), STRING), "A list of cards, or one typed string."),
    "ArtCard": {"type": "string", "description": "Picture A to I, then panel 1 to 3.", "examples": ["B2"]},
    "Place": said(array(whole(0, 3), 2), "Row and column, from 0 at the top left."),
    "Photo": record(
        {"photo": {"type": "string", "format": "binary"}},
        {
            "expect": said(STRING, "How many cards there should be. It never invents one."),
            "possible": said(STRING, "The only cards that can be on the table, as one typed string."),
        },
    ),
    "Reading": record(
        {"width": INTEGER, "height": INTEGER, "cards": array(_SEEN_CARD)},
        {"problems": array(record({"problem": STRING, "advice": STRING}))},
    ),
    "Hand": body(
        {"cards": said(_CARDS, "The seven on the table.")},
        {
            "scrapped": said(or_null(_CARDS), "Cards known to be out of the pack."),
            "options": _options(GAMES["threesomes"].options),
            "pack_left": said(or_null(whole(0, 45)), "Cards left to draw, where some scraps are unknown."),
            "needs": said(or_null(_POINTS), "Points that the next player lacks. Adds `chance` to each scrap."),
        },
    ),
    "Analysis": record(
        {
            "points": INTEGER,
            "threesomes": array(record({"cards": array(_CARD, 3), "kind": {"enum": ["suit", "rank", "run"]}})),
            "scraps": said(
                array(record({"cards": array(_CARD, 3), "expected": NUMBER}, {"chance": SHARE}), 35), "Best first."
            ),
        },
        {"cards": array(_CARD, 7), "reason": STRING},
    ),
    "Trick": body(
        {"cards": said(array(body({"suit": STRING, "rank": INTEGER})), "In the order played.")},
        {"options": _options(GAMES["threed"].options)},
    ),
    "Verdict": record({"winner": said(INTEGER, "An index into `cards`."), "moves": INTEGER}),
    "Position": body(
        {"grid": _GRID, "pile_top": said(or_null(_ART), "Null when the pile is empty.")},
        {
            "moves": said(or_null(INTEGER), "The slides allowed. Give this or `rank`."),
            "rank": said(or_null(INTEGER), "The winning card's rank."),
            "taken": said(or_null(_ART), "The card just won."),
            "own": said(or_null(array(_ART)), "Cards won earlier."),
            "opponents": or_null(array(array(_ART))),
            "partner": or_null(array(_ART)),
            "options": _options(GAMES["threed"].options),
        },
    ),
    "Plans": record({"plans": said(array(_PLAN), "Best first.")}),
    "NewGame": {"oneOf": [_new_game(kind) for kind in GAMES]},
    "NewEntry": either(*_ENTRIES),
    "Write": body({}, _WRITE),
    "Rename": body({"player": said(_NAME, "Their name now."), "name": _NAME}, _WRITE),
    "Game": record(
        {
            **_SUMMARY,
            "entries": said(array(record(_DERIVED)), "The live entries: each is a NewEntry with these fields added."),
            "session": ref("Id"),
            "options": {"type": "object"},
            "to_play": or_null(STRING),
            "out": array(STRING),
            "left": array(STRING),
            "deadline": said(or_null(NUMBER), "When time is up, in seconds since 1970."),
        }
    ),
    "Session": record(
        {
            "id": ref("Id"),
            "games": array(record(_SUMMARY)),
            "standings": array(record({"place": INTEGER, "name": STRING, "won": INTEGER, "played": INTEGER})),
        }
    ),
    "Export": body(
        {
            "format": {"const": archive.FORMAT},
            "version": {"const": archive.VERSION},
            "games": array(_EXPORTED_GAME) | {"minItems": 1},
        },
        {"art_sets": array(body({"id": ref("Id"), "name": STRING, "kind": STRING, "pictures": array(STRING, 9)}))},
    ),
}
