"""The routes of a game. Its options come from its rules, and its entries from its view."""

from collections.abc import Mapping
from typing import Final

from threesomes.rules.entries import MAX_ADJUSTMENT
from threesomes.rules.games import GAMES
from threesomes.webapp.api.games import NewGameBody, RenameBody, WriteBody
from threesomes.webapp.http.operations import gives, in_path, in_query, links, operation, takes
from threesomes.webapp.http.shapes import (
    BOOLEAN,
    INTEGER,
    NAME,
    NUMBER,
    STRING,
    EntryShape,
    Schema,
    array,
    body,
    by_name,
    either,
    house_rules,
    of_model,
    or_null,
    record,
    ref,
    said,
    whole,
)
from threesomes.webapp.table.view import view_of

_WRITE: Final[Mapping[str, Schema]] = of_model(WriteBody)["properties"]
_DERIVED: Final[Mapping[str, Schema]] = {
    "id": said(INTEGER, "Names this entry for an edit or a delete."),
    "counts": said(BOOLEAN, "False if an edit has left it without effect; `notes` then says why."),
    "scored": said(by_name(INTEGER), "The change in each player's total."),
    "notes": array(STRING),
    "missing": said(array(STRING), "Players whom an edit brought back, and whose hands this entry lacks."),
}
SUMMARY: Final[Mapping[str, Schema]] = {
    "id": ref("Id"),
    "kind": {"enum": list(GAMES)},
    "version": said(INTEGER, "Counts changes from 0."),
    "players": array(STRING),
    "totals": by_name(INTEGER),
    "finished": BOOLEAN,
    "winners": array(STRING),
}


_COMMON_ENTRIES: Final = (
    EntryShape(
        "Any game: an adjustment",
        {
            "adjust": body(
                {"player": NAME, "points": whole(-MAX_ADJUSTMENT, MAX_ADJUSTMENT)}, {"reason": or_null(STRING)}
            )
        },
    ),
    EntryShape("Any game: a late join", {"join": NAME}),
    EntryShape("Any game: a player leaves", {"leave": NAME}),
    EntryShape("Any game: end now", {"end": {"const": True}}),
    EntryShape("Any game: the order of play from here on", {"seats": array(NAME)}),
    EntryShape(
        "Any game: house rules from here on",
        {"options": said({"type": "object"}, "As when a game starts. Only some options may change.")},
    ),
    EntryShape("Any game: pause the clock", {"pause": {"const": True}}),
    EntryShape("Any game: start the clock again", {"resume": {"const": True}}),
)

_GAME, _SESSION = {"game_id": "id"}, {"session_id": "session"}
_FROM_A_GAME: Final = links(
    readGame=_GAME,
    addEntry=_GAME,
    undo=_GAME,
    redo=_GAME,
    renamePlayer=_GAME,
    deleteGame=_GAME,
    readSession=_SESSION,
    exportJson=_SESSION,
    exportCsv=_SESSION,
    deleteSession=_SESSION,
)
_FIRST_ENTRY: Final = {"game_id": "id", "entry_id": "entries/0/id"}


def _entry(shape: EntryShape) -> Schema:
    ignored = {name: said({}, "Ignored, so that an entry can be sent back as it came.") for name in _DERIVED}
    return body(shape.required, {**shape.optional, **_WRITE, **ignored}) | {"title": shape.title}


def _new_game(kind: str) -> Schema:
    rules = GAMES[kind]
    players = array(NAME) | {"minItems": rules.min_players, "maxItems": rules.max_players, "uniqueItems": True}
    return {"title": rules.title} | of_model(
        NewGameBody,
        kind={"const": kind},
        players=players,
        options=house_rules(rules.options),
        starter=or_null(NAME),
        session=or_null(ref("Id")),
    )


def _change(name: str, summary: str, *request: Schema) -> Schema:
    return operation(name, summary, {"200": gives("The game.", "Game")}, *request, errors="404 409 503")


PATHS: Final[Mapping[str, Schema]] = {
    "/games": {
        "post": operation(
            "createGame",
            "Start a game",
            {
                "200": gives("The game that this same request, `key` included, started before.", "Game"),
                "201": gives("The new game.", "Game") | _FROM_A_GAME,
            },
            takes("NewGame", {"kind": "kerala", "players": ["Ana", "Bo"], "options": {"preset": "yaniv"}}),
            errors="404 503",
        )
    },
    "/games/{game_id}": {
        "parameters": in_path("game_id"),
        "get": operation(
            "readGame",
            "A game",
            {
                "200": gives("The game.", "Game")
                | links(editEntry=_FIRST_ENTRY, insertEntry=_FIRST_ENTRY, deleteEntry=_FIRST_ENTRY),
                "204": gives("It is still at the version `seen`."),
            },
            in_query("seen", "For polling: the version that the caller has."),
            errors="404 503",
        ),
        "delete": operation("deleteGame", "Delete a game for good", {"204": gives("Deleted.")}, errors="403 404 503"),
    },
    "/games/{game_id}/entries": {
        "parameters": in_path("game_id"),
        "post": _change(
            "addEntry", "Add an entry", takes("NewEntry", {"caller": "Ana", "hands": {"Ana": 7, "Bo": ["KH", "3S"]}})
        ),
    },
    "/games/{game_id}/entries/{entry_id}": {
        "parameters": in_path("game_id", "entry_id"),
        "put": _change("editEntry", "Replace an entry, and replay what follows", takes("NewEntry", {"points": 4})),
        "delete": _change(
            "deleteEntry",
            "Delete an entry, and replay what follows",
            takes("Write", required=False),
            in_query("onward", "`true` deletes every later entry too."),
        ),
    },
    "/games/{game_id}/entries/{entry_id}/insert": {
        "parameters": in_path("game_id", "entry_id"),
        "post": _change("insertEntry", "Put a missed entry just before this one", takes("NewEntry", {"points": 4})),
    },
    "/games/{game_id}/redo": {
        "parameters": in_path("game_id"),
        "post": _change("redo", "Put back the change that was last undone", takes("Write", required=False)),
    },
    "/games/{game_id}/undo": {
        "parameters": in_path("game_id"),
        "post": _change("undo", "Take back the last change that still stands", takes("Write", required=False)),
    },
    "/games/{game_id}/rename": {
        "parameters": in_path("game_id"),
        "post": _change("renamePlayer", "Rename a player", takes("Rename", {"player": "Bo", "name": "Bob"})),
    },
}


def schemas() -> Mapping[str, Schema]:
    # Two games may share a shape, which is then listed once.
    entries = {shape.title: shape for kind in GAMES for shape in view_of(kind).entry_shapes}
    return {
        "NewGame": {"oneOf": [_new_game(kind) for kind in GAMES]},
        "NewEntry": either(*map(_entry, (*entries.values(), *_COMMON_ENTRIES))),
        "Write": of_model(WriteBody),
        "Rename": of_model(RenameBody, player=NAME, name=NAME),
        "Game": record(
            {
                **SUMMARY,
                "entries": said(
                    array(record(_DERIVED)), "The live entries: each is a NewEntry with these fields added."
                ),
                "session": ref("Id"),
                "options": said({"type": "object"}, "The house rules that hold now."),
                "to_play": or_null(STRING),
                "out": array(STRING),
                "left": array(STRING),
                "deadline": said(or_null(NUMBER), "When time is up, in seconds since 1970. Null while paused."),
                "paused": BOOLEAN,
                "played": said(BOOLEAN, "False while nothing has been played or scored. Such a game has no winner."),
                "can_redo": BOOLEAN,
                "undercut": said(or_null(INTEGER), "The id of the first entry that a correction has left unfit."),
            }
        ),
    }
