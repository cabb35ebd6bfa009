"""The routes of a group."""

from collections.abc import Mapping
from typing import Final

from threesomes.rules.games import GAMES
from threesomes.webapp.api.groups import GroupName, Merge, Spelling
from threesomes.webapp.api.openapi.sessions import PAGE, STANDING
from threesomes.webapp.http.operations import gives, in_path, links, operation, takes
from threesomes.webapp.http.shapes import NAME, SHARE, STRING, Schema, array, by_name, of_model, record, ref, said
from threesomes.webapp.sessions.groups import PERIOD_PATTERN

_THE_GROUP: Final = {"200": gives("The group.", "Group")}
_BY_ID: Final = {"group_id": "id"}
_NAMES: Final = {
    "id": ref("Id"),
    "standings_id": said(ref("Id"), "Opens the standings, and can change nothing."),
    "name": STRING,
}
_STANDINGS: Final = {
    "name": STRING,
    "standings": array(record(STANDING | {"share": said(SHARE, "The part of their games that they won.")})),
    "spellings": said(by_name(STRING), "The person that each other spelling stands for."),
}


def _selection() -> Schema:
    period = said({"type": "string", "pattern": f"^({PERIOD_PATTERN})?$"}, "A year or a month in UTC: 2026, 2026-03.")
    return {
        "parameters": [
            {"name": "kind", "in": "query", "schema": {"enum": ["", *GAMES]}},
            {"name": "period", "in": "query", "schema": period},
        ]
    }


def paths() -> Mapping[str, Schema]:
    onwards = links(
        readGroup=_BY_ID, renameGroup=_BY_ID, deleteGroup=_BY_ID, readStandings={"standings_id": "standings_id"}
    )
    return {
        "/groups": {
            "get": operation(
                "listGroups",
                "The groups of the browser whose cookie is sent",
                {"200": gives("Oldest first.", "Groups")},
                errors="503",
            ),
            "post": operation(
                "createGroup",
                "Start a group, unless the cookie's browser has one of this name",
                {"201": gives("The group.", "Group") | onwards},
                takes("GroupName", {"name": "Tuesday club"}),
                errors="503",
            ),
        },
        "/groups/{group_id}": {
            "parameters": in_path("group_id"),
            "get": operation("readGroup", "A group and its standings", _THE_GROUP, _selection(), errors="400 404 503"),
            "patch": operation("renameGroup", "Rename a group", _THE_GROUP, takes("GroupName"), errors="404 503"),
            "delete": operation(
                "deleteGroup", "Delete a group, but not its sessions", {"204": gives("Deleted.")}, errors="403 404 503"
            ),
        },
        "/groups/{group_id}/join": {
            "parameters": in_path("group_id"),
            "post": operation(
                "joinGroup", "List a group for the browser whose cookie is sent", _THE_GROUP, errors="403 404 503"
            ),
        },
        "/groups/{group_id}/sessions": {
            "parameters": in_path("group_id"),
            "get": operation(
                "listGroupSessions",
                "A group's sessions, the last played first",
                {"200": gives("Twenty at most.", "Sessions")},
                PAGE,
                errors="404 503",
            ),
        },
        "/groups/{group_id}/merge": {
            "parameters": in_path("group_id"),
            "post": operation(
                "mergeSpellings", "Count two spellings as one person", _THE_GROUP, takes("Merge"), errors="404 503"
            ),
        },
        "/groups/{group_id}/separate": {
            "parameters": in_path("group_id"),
            "post": operation(
                "separateSpelling", "Count a spelling on its own again", _THE_GROUP, takes("Spelling"), errors="404 503"
            ),
        },
        "/standings/{standings_id}": {
            "parameters": in_path("standings_id"),
            "get": operation(
                "readStandings",
                "A group's standings, with no id that can write",
                {"200": gives("The standings.", "Standings")},
                _selection(),
                errors="400 404 503",
            ),
        },
    }


SCHEMAS: Final[Mapping[str, Schema]] = {
    "Group": record(_NAMES | _STANDINGS),
    "Groups": record({"groups": array(record(_NAMES))}),
    "Standings": record(_STANDINGS),
    "GroupName": of_model(GroupName),
    "Merge": of_model(Merge, spelling=NAME, person=NAME),
    "Spelling": of_model(Spelling, spelling=NAME),
}
