"""The routes of a session, and the exported file."""

from collections.abc import Mapping
from typing import Final

from threesomes.rules.games import GAMES
from threesomes.webapp.api.openapi.games import SUMMARY
from threesomes.webapp.games.view import view_of
from threesomes.webapp.plumbing.operations import gives, in_path, in_query, operation, takes
from threesomes.webapp.plumbing.shapes import (
    INTEGER,
    NAME,
    NUMBER,
    STRING,
    Schema,
    array,
    body,
    by_name,
    either,
    record,
    ref,
    said,
    whole,
)
from threesomes.webapp.sessions import archive

_CHANGE: Final = either(
    body({"add": ref("NewEntry"), "at": said(NUMBER, "Seconds since 1970.")}),
    body({"edit": whole(1, archive.MAX_CHANGES), "entry": ref("NewEntry")}),
    body({"delete": whole(1, archive.MAX_CHANGES)}),
    body({"rename": NAME, "to": NAME}),
    body({"undo": {"const": True}}),
)
_EXPORTED_GAME: Final = body(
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
        "post": operation(
            "importSession",
            "Import an exported session, as a new one",
            {"201": gives("The session.", "Session")},
            takes("Export"),
            in_query("key", "The same file under the same key is imported once."),
            errors="503",
        )
    },
    "/sessions/{session_id}": {
        "parameters": in_path("session_id"),
        "get": operation(
            "readSession",
            "A session's games and standings",
            {"200": gives("The session.", "Session")},
            errors="404 503",
        ),
        "delete": operation(
            "deleteSession",
            "Delete a session and its games for good",
            {"204": gives("Deleted.")},
            errors="403 404 503",
        ),
    },
    "/sessions/{session_id}/export.json": {
        "parameters": in_path("session_id"),
        "get": operation(
            "exportJson",
            "A session as a file that imports again",
            {"200": gives("The file.", "Export")},
            errors="404 503",
        ),
    },
    "/sessions/{session_id}/export.csv": {
        "parameters": in_path("session_id"),
        "get": operation(
            "exportCsv",
            "A session for a spreadsheet",
            {"200": {"description": "A line an entry.", "content": {"text/csv": {"schema": STRING}}}},
            errors="404 503",
        ),
    },
}


def schemas() -> Mapping[str, Schema]:
    attachments = {name: shape for kind in GAMES for name, shape in view_of(kind).attachment_shapes.items()}
    return {
        "Session": record(
            {
                "id": ref("Id"),
                "games": array(record(SUMMARY)),
                "standings": array(record({"place": INTEGER, "name": STRING, "won": INTEGER, "played": INTEGER})),
            }
        ),
        "Export": body(
            {
                "format": {"const": archive.FORMAT},
                "version": {"const": archive.VERSION},
                "games": array(_EXPORTED_GAME) | {"minItems": 1},
            },
            attachments,
        ),
    }
