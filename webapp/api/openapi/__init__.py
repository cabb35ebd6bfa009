"""The OpenAPI document of /api/v1. A test holds it to the routes, and schemathesis to their replies."""

from collections.abc import Mapping
from typing import Any, Final

from flask import request

from threesomes.rules.games import GAMES
from threesomes.webapp.api.openapi import cards, games, groups, sessions, transfers
from threesomes.webapp.http.json_routes import PREFIX, api_blueprint
from threesomes.webapp.http.operations import operation
from threesomes.webapp.http.shapes import (
    CARD,
    STRING,
    Schema,
    array,
    either,
    record,
    said,
)
from threesomes.webapp.table.view import view_of

_PATHS: Final[Mapping[str, Schema]] = {
    "/openapi.json": {
        "get": operation(
            "openapi",
            "This document",
            {"200": {"description": "OpenAPI 3.1.", "content": {"application/json": {"schema": {"type": "object"}}}}},
        )
    },
}
_SCHEMAS: Final[Mapping[str, Schema]] = {
    "Error": record({"error": said(STRING, "A sentence that names the cause.")}),
    "Id": {"type": "string", "pattern": "^[0-9a-f]{32}$"},
    "Name": {"type": "string", "minLength": 1, "examples": ["Ana", "Bo"]},
    "Card": {"type": "string", "description": "Rank then suit, or JOKER.", "examples": ["10H", "QS"]},
    "Cards": said(either(array(CARD), STRING), "A list of cards, or one typed string."),
}

blueprint = api_blueprint("openapi")


@blueprint.get("/openapi.json")
def document() -> dict[str, Any]:
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Threesomes",
            "version": "1",
            "description": "Read playing cards from a photo, get advice, and keep score. An id is the only key needed.",
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "servers": [{"url": request.script_root + PREFIX}],
        "paths": all_paths(),
        "components": {"schemas": all_schemas()},
    }


def all_paths() -> dict[str, Schema]:
    own = {path: item for kind in GAMES for path, item in view_of(kind).api_paths.items()}
    return {**_PATHS, **cards.PATHS, **games.PATHS, **sessions.PATHS, **groups.paths(), **transfers.PATHS, **own}


def all_schemas() -> dict[str, Schema]:
    own = {name: schema for kind in GAMES for name, schema in view_of(kind).api_schemas.items()}
    return {
        **_SCHEMAS,
        **cards.SCHEMAS,
        **games.schemas(),
        **sessions.schemas(),
        **groups.SCHEMAS,
        **transfers.schemas(),
        **own,
    }
