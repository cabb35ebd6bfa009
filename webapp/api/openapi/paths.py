"""The routes, with an example for each that takes a body."""

from collections.abc import Mapping
from typing import Final

from threesomes.webapp.api.openapi.shapes import STRING, Schema, ref

_ERRORS: Final = {
    "400": "The request cannot be read, or breaks a rule.",
    "403": "A browser sent this from another site.",
    "404": "There is no such game, session or entry.",
    "409": "The game has changed since `version`.",
    "413": "The request is too large.",
    "429": "Too many requests or photos. Try again shortly.",
    "503": "The database cannot be reached, or the disk is full.",
}


def _json(schema: str, example: object = None) -> Schema:
    return {"content": {"application/json": {"schema": ref(schema)} | ({"example": example} if example else {})}}


def _takes(schema: str, example: object = None, *, required: bool = True) -> Schema:
    return {"requestBody": _json(schema, example) | {"required": required}}


def _gives(description: str, schema: str | None = None) -> Schema:
    return {"description": description} | (_json(schema) if schema else {})


def _operation(name: str, summary: str, replies: Mapping[str, Schema], *more: Schema, errors: str = "") -> Schema:
    """`errors` are the statuses it has beyond those that any route may answer."""
    statuses = sorted(
        {"429", *errors.split(), *(("400", "403", "413") if any("requestBody" in part for part in more) else ())}
    )
    operation: Schema = {"operationId": name, "summary": summary}
    for part in more:
        operation |= part
    return operation | {"responses": {**replies, **{status: _gives(_ERRORS[status], "Error") for status in statuses}}}


def _change(name: str, summary: str, request: Schema) -> Schema:
    return _operation(name, summary, {"200": _gives("The game.", "Game")}, request, errors="404 409 503")


def _in_path(*names: str) -> list[Schema]:
    return [
        {
            "name": name,
            "in": "path",
            "required": True,
            "schema": {"type": "integer"} if name == "entry_id" else ref("Id"),
        }
        for name in names
    ]


def _in_query(name: str, description: str) -> Schema:
    return {"parameters": [{"name": name, "in": "query", "schema": STRING, "description": description}]}


def _links(**by_operation: Mapping[str, str]) -> Schema:
    return {
        "links": {
            name: {
                "operationId": name,
                "parameters": {parameter: f"$response.body#/{field}" for parameter, field in parameters.items()},
            }
            for name, parameters in by_operation.items()
        }
    }


_GAME, _SESSION = {"game_id": "id"}, {"session_id": "session"}
_FROM_A_GAME: Final = _links(
    readGame=_GAME,
    addEntry=_GAME,
    undo=_GAME,
    renamePlayer=_GAME,
    deleteGame=_GAME,
    readSession=_SESSION,
    exportJson=_SESSION,
    exportCsv=_SESSION,
    deleteSession=_SESSION,
)
_FIRST_ENTRY: Final = {"game_id": "id", "entry_id": "entries/0/id"}
_GRID: Final = [["A1", "A2", "B1", "C1"], ["D1", "E1", None, "A3"], ["F1", "G1", "H1", "I1"], ["B3", "C3", "D3", "E3"]]

PATHS: Final[Mapping[str, Schema]] = {
    "/openapi.json": {
        "get": _operation(
            "openapi",
            "This document",
            {"200": {"description": "OpenAPI 3.1.", "content": {"application/json": {"schema": {"type": "object"}}}}},
        )
    },
    "/recognise": {
        "post": _operation(
            "recognise",
            "Read the cards in a photo",
            {"200": _gives("Each card once. No cards is an empty list.", "Reading")},
            {"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": ref("Photo")}}}},
        )
    },
    "/threesomes/analyse": {
        "post": _operation(
            "analyse",
            "Score seven cards and rank the scraps",
            {"200": _gives("A threesome for each point, and all 35 scraps.", "Analysis")},
            _takes("Hand", {"cards": ["3H", "4D", "5C", "5S", "6H", "8H", "9H"], "needs": 6}),
        )
    },
    "/threed/trick": {
        "post": _operation(
            "trick",
            "Who wins a trick of Threed",
            {"200": _gives("The winner, and the slides that they may make.", "Verdict")},
            _takes(
                "Trick",
                {"cards": [{"suit": "red", "rank": 2}, {"suit": "blue", "rank": 9}, {"suit": "red", "rank": 7}]},
            ),
        )
    },
    "/threed/advise": {
        "post": _operation(
            "advise",
            "The best slides in a position of Threed",
            {"200": _gives("The shortest win, or else the safest plans.", "Plans")},
            _takes("Position", {"grid": _GRID, "moves": 4, "pile_top": "B2"}),
        )
    },
    "/games": {
        "post": _operation(
            "createGame",
            "Start a game",
            {
                "200": _gives("The game that this same request, `key` included, started before.", "Game"),
                "201": _gives("The new game.", "Game") | _FROM_A_GAME,
            },
            _takes("NewGame", {"kind": "kerala", "players": ["Ana", "Bo"], "options": {"preset": "yaniv"}}),
            errors="404 503",
        )
    },
    "/games/{game_id}": {
        "parameters": _in_path("game_id"),
        "get": _operation(
            "readGame",
            "A game",
            {
                "200": _gives("The game.", "Game") | _links(editEntry=_FIRST_ENTRY, deleteEntry=_FIRST_ENTRY),
                "204": _gives("It is still at the version `seen`."),
            },
            _in_query("seen", "For polling: the version that the caller has."),
            errors="404 503",
        ),
        "delete": _operation("deleteGame", "Delete a game for good", {"204": _gives("Deleted.")}, errors="403 404 503"),
    },
    "/games/{game_id}/entries": {
        "parameters": _in_path("game_id"),
        "post": _change(
            "addEntry", "Add an entry", _takes("NewEntry", {"caller": "Ana", "hands": {"Ana": 7, "Bo": ["KH", "3S"]}})
        ),
    },
    "/games/{game_id}/entries/{entry_id}": {
        "parameters": _in_path("game_id", "entry_id"),
        "put": _change("editEntry", "Replace an entry, and replay what follows", _takes("NewEntry", {"points": 4})),
        "delete": _change("deleteEntry", "Delete an entry, and replay what follows", _takes("Write", required=False)),
    },
    "/games/{game_id}/undo": {
        "parameters": _in_path("game_id"),
        "post": _change("undo", "Take back the last change that still stands", _takes("Write", required=False)),
    },
    "/games/{game_id}/rename": {
        "parameters": _in_path("game_id"),
        "post": _change("renamePlayer", "Rename a player", _takes("Rename", {"player": "Bo", "name": "Bob"})),
    },
    "/sessions": {
        "post": _operation(
            "importSession",
            "Import an exported session, as a new one",
            {"201": _gives("The session.", "Session")},
            _takes("Export"),
            _in_query("key", "The same file under the same key is imported once."),
            errors="503",
        )
    },
    "/sessions/{session_id}": {
        "parameters": _in_path("session_id"),
        "get": _operation(
            "readSession",
            "A session's games and standings",
            {"200": _gives("The session.", "Session")},
            errors="404 503",
        ),
        "delete": _operation(
            "deleteSession",
            "Delete a session and its games for good",
            {"204": _gives("Deleted.")},
            errors="403 404 503",
        ),
    },
    "/sessions/{session_id}/export.json": {
        "parameters": _in_path("session_id"),
        "get": _operation(
            "exportJson",
            "A session as a file that imports again",
            {"200": _gives("The file.", "Export")},
            errors="404 503",
        ),
    },
    "/sessions/{session_id}/export.csv": {
        "parameters": _in_path("session_id"),
        "get": _operation(
            "exportCsv",
            "A session for a spreadsheet",
            {"200": {"description": "A line an entry.", "content": {"text/csv": {"schema": STRING}}}},
            errors="404 503",
        ),
    },
}
