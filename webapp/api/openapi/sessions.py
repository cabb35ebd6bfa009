"""The routes of a session, and the exported file."""

from collections.abc import Mapping
from typing import Final

from threesomes.rules.changes import EDITION, FIRST_EDITION
from threesomes.rules.engine import MAX_CHANGES
from threesomes.rules.games import GAMES
from threesomes.webapp.api.openapi.games import SUMMARY
from threesomes.webapp.api.sessions import SessionChange
from threesomes.webapp.http.operations import gives, in_path, in_query, operation, takes
from threesomes.webapp.http.shapes import (
    BOOLEAN,
    INTEGER,
    NAME,
    NUMBER,
    STRING,
    Schema,
    array,
    body,
    by_name,
    either,
    of_model,
    or_null,
    record,
    ref,
    said,
    whole,
)
from threesomes.webapp.sessions import archive, sheet
from threesomes.webapp.table.view import view_of

STANDING: Final = {"place": INTEGER, "name": STRING, "won": INTEGER, "played": INTEGER}
PAGE: Final = in_query("page", "A number from 1. Anything else gives the first page.")

# A released file could name any id up to its own limit of 20,000 changes.
_ENTRY_ID: Final = whole(1, 2 * MAX_CHANGES)
_EDITION: Final = {"edition": said(whole(FIRST_EDITION, EDITION), "The rules that it was made under; 1 if left out.")}
_CHANGE: Final = either(
    body({"add": ref("NewEntry"), "at": said(NUMBER, "Seconds since 1970.")}, {"before": _ENTRY_ID, **_EDITION}),
    body({"edit": _ENTRY_ID, "entry": ref("NewEntry")}, _EDITION),
    body({"delete": _ENTRY_ID}, {"onward": BOOLEAN, **_EDITION}),
    body({"rename": NAME, "to": NAME}),
    body({"undo": {"const": True}}),
    body({"redo": {"const": True}}),
)
EXPORTED_GAME: Final = body(
    {
        "kind": {"enum": list(GAMES)},
        "players": array(NAME),
        "options": {"type": "object"},
        "starter": NAME,
        "started_at": NUMBER,
        "changes": said(array(_CHANGE), "An added entry's id is its place in this list, from 1."),
    },
    {"totals": by_name(INTEGER), "winners": array(STRING)},
)

PATHS: Final[Mapping[str, Schema]] = {
    "/sessions": {
        "get": operation(
            "listSessions",
            "The sessions of the browser whose cookie is sent, the last played first",
            {"200": gives("Twenty at most.", "Sessions")},
            PAGE,
            errors="503",
        ),
        "post": operation(
            "importSession",
            "Import an exported session, as a new one",
            {"201": gives("The session.", "Session")},
            takes("Export"),
            in_query("key", "The same file under the same key is imported once."),
            errors="503",
        ),
    },
    "/sessions/{session_id}": {
        "parameters": in_path("session_id"),
        "get": operation(
            "readSession",
            "A session's games and standings",
            {"200": gives("The session.", "Session")},
            errors="404 503",
        ),
        "patch": operation(
            "changeSession",
            "Name a session, or keep it in a group",
            {"200": gives("The session.", "Session")},
            takes("SessionChange"),
            errors="404 503",
        ),
        "delete": operation(
            "deleteSession",
            "Delete a session and its games for good",
            {"204": gives("Deleted.")},
            errors="403 404 503",
        ),
    },
    "/sessions/{session_id}/join": {
        "parameters": in_path("session_id"),
        "post": operation(
            "joinSession",
            "List a session for the browser whose cookie is sent",
            {"200": gives("The session.", "Session")},
            errors="403 404 503",
        ),
    },
    "/sessions/{session_id}/export.json": {
        "parameters": in_path("session_id"),
        "get": operation(
            "exportJson",
            "A session as a file that imports again",
            {"200": gives("The file.", "Export")},
            errors="400 404 503",
        ),
    },
    "/sessions/{session_id}/export.csv": {
        "parameters": in_path("session_id"),
        "get": operation(
            "exportCsv",
            "A session for a spreadsheet",
            {"200": {"description": "A line an entry.", "content": {"text/csv": {"schema": STRING}}}},
            {"parameters": [{"name": "separator", "in": "query", "schema": {"enum": list(sheet.SEPARATORS)}}]},
            errors="400 404 503",
        ),
    },
    "/scores/{watch_id}": {
        "parameters": in_path("watch_id"),
        "get": operation(
            "readScores",
            "A session's scores by its watch-only id, with no id that can write",
            {"200": gives("The scores.", "Scores")},
            errors="404 503",
        ),
    },
    "/names": {
        "get": operation(
            "listNames",
            "The players of the cookie's own sessions and groups, the last seen first",
            {"200": gives("A hundred at most.", "Names")},
            errors="503",
        )
    },
}


def attachment_shapes() -> dict[str, Schema]:
    return {name: shape for kind in GAMES for name, shape in view_of(kind).attachment_shapes.items()}


def schemas() -> Mapping[str, Schema]:
    standings = array(record(STANDING))
    listed = {"id": ref("Id"), "name": or_null(STRING), "started_at": NUMBER, "game_count": INTEGER}
    watched = {name: SUMMARY[name] for name in ("kind", "players", "totals", "finished", "winners")}
    return {
        "Session": record(
            {"id": ref("Id"), "games": array(record(SUMMARY)), "standings": standings},
            {
                "name": or_null(STRING),
                "watch_id": said(ref("Id"), "Opens the scores, and can change nothing."),
                "group": or_null(record({"name": STRING, "standings_id": ref("Id")})),
            },
        ),
        "SessionChange": of_model(SessionChange, group=or_null(ref("Id"))),
        "Sessions": record(
            {"sessions": array(record(listed | {"standings": standings})), "next_page": or_null(INTEGER)}
        ),
        "Scores": record({"name": or_null(STRING), "games": array(record(watched)), "standings": standings}),
        "Names": record({"names": array(STRING)}),
        "Export": body(
            {
                "format": {"const": archive.FORMAT},
                "version": {"const": archive.VERSION},
                "games": array(EXPORTED_GAME) | {"minItems": 1},
            },
            {"name": or_null(STRING), **attachment_shapes()},
        ),
    }
