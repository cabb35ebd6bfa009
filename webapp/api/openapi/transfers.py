"""The routes that take a browser's games elsewhere, and the file that holds them all."""

from collections.abc import Mapping
from typing import Final

from threesomes.webapp.api.openapi.sessions import EXPORTED_GAME, attachment_shapes
from threesomes.webapp.http.operations import gives, links, operation, takes
from threesomes.webapp.http.shapes import (
    INTEGER,
    NUMBER,
    STRING,
    Schema,
    array,
    by_name,
    either,
    of_model,
    record,
    ref,
    said,
)
from threesomes.webapp.sessions.collection import CollectionFile, SessionInFile

_ATTACHMENTS: Final = said(by_name(INTEGER), "How many of each, by their field in an exported file.")

PATHS: Final[Mapping[str, Schema]] = {
    "/transfers": {
        "post": operation(
            "createTransfer",
            "Make a code for the sessions, groups and art sets of the browser whose cookie is sent",
            {"201": gives("It works once, for ten minutes.", "Transfer") | links(readTransfer={"code": "code"})},
            errors="400 403 503",
        )
    },
    "/transfers/{code}": {
        "parameters": [{"name": "code", "in": "path", "required": True, "schema": STRING}],
        "get": operation(
            "readTransfer", "What a code would bring", {"200": gives("Counts.", "Belongings")}, errors="404 503"
        ),
        "post": operation(
            "redeemTransfer",
            "Use a code up, and list what it brings for the browser whose cookie is sent",
            {"200": gives("Counts.", "Belongings")},
            errors="400 403 404 503",
        ),
    },
    "/collection": {
        "get": operation(
            "exportCollection",
            "All that the cookie's browser has, as one file",
            {"200": gives("The file.", "Collection")},
            errors="400 503",
        ),
        "post": operation(
            "importCollection",
            "Add what is new in a file to the cookie's browser",
            {"200": gives("What was added.", "Imported")},
            takes("AnyExport"),
            errors="409 503",
        ),
    },
}


def schemas() -> Mapping[str, Schema]:
    session = of_model(SessionInFile, games=array(EXPORTED_GAME) | {"minItems": 1})
    collection = of_model(CollectionFile, sessions=array(session))
    collection["properties"] |= attachment_shapes()
    return {
        "Transfer": record({"code": STRING, "expires_at": said(NUMBER, "Seconds since 1970.")}),
        "Belongings": record({"sessions": INTEGER, "groups": INTEGER, "attachments": _ATTACHMENTS}),
        "Collection": collection,
        "AnyExport": either(ref("Collection"), ref("Export")),
        "Imported": record(
            {
                "session_ids": said(array(ref("Id")), "Where each session of the file now is."),
                "sessions": INTEGER,
                "groups": INTEGER,
                "games": INTEGER,
                "continued": said(INTEGER, "Games that were here, and have gone further in the file."),
                "forked": said(INTEGER, "Added games that were here already, but went on differently."),
                "attachments": _ATTACHMENTS,
            }
        ),
    }
