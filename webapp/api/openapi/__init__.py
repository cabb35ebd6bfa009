"""The parts of the OpenAPI document that are still written by hand."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from threesomes.rules.games import GAMES
from threesomes.webapp.http.shapes import CARD, STRING, Schema, array, body, either
from threesomes.webapp.table.view import view_of


def with_older(document: Schema) -> Schema:
    paths: Schema = {}
    schemas: Schema = {
        "Id": {"type": "string", "pattern": "^[0-9a-f]{32}$"},
        "Name": STRING,
        "Card": STRING,
        "Cards": either(array(CARD), STRING),
    }
    for module in (import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__)):
        paths |= getattr(module, "PATHS", None) or getattr(module, "paths", dict)()
        schemas |= getattr(module, "SCHEMAS", None) or getattr(module, "schemas", dict)()
    newer = document["components"]["schemas"]
    any_entry: dict[str, Any] = {name: {} for name in ("key", "version", "id", "counts", "scored", "notes", "missing")}
    any_entry |= newer["Write"]["properties"]
    for view in map(view_of, GAMES):
        paths |= getattr(view, "api_paths", {})
        schemas |= getattr(view, "api_schemas", {})
        for shape in getattr(view, "entry_shapes", ()):
            newer["NewEntry"]["anyOf"].append(body(shape.required, any_entry | shape.optional) | {"title": shape.title})
    for path, item in document["paths"].items():
        paths[path] = paths.get(path, {}) | item
    return {"paths": paths, "components": {"schemas": schemas | newer}}
