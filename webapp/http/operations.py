"""Shorthand for the routes of an OpenAPI document."""

from collections.abc import Mapping
from typing import Final

from threesomes.webapp.http.shapes import STRING, Schema, ref

_ERRORS: Final = {
    "400": "The request cannot be read, or breaks a rule.",
    "403": "A browser sent this from another site.",
    "404": "There is no such game, session or entry.",
    "409": "The game has changed since `version`.",
    "413": "The request is too large.",
    "429": "Too many requests or photos. Try again shortly.",
    "503": "The database cannot be reached, or the disk is full.",
}


def as_json(schema: str, example: object = None) -> Schema:
    return {"content": {"application/json": {"schema": ref(schema)} | ({"example": example} if example else {})}}


def takes(schema: str, example: object = None, *, required: bool = True) -> Schema:
    return {"requestBody": as_json(schema, example) | {"required": required}}


def gives(description: str, schema: str | None = None) -> Schema:
    return {"description": description} | (as_json(schema) if schema else {})


def operation(name: str, summary: str, replies: Mapping[str, Schema], *more: Schema, errors: str = "") -> Schema:
    """`errors` are the statuses it has beyond those that any route may answer."""
    statuses = sorted(
        {"429", *errors.split(), *(("400", "403", "413") if any("requestBody" in part for part in more) else ())}
    )
    described: Schema = {"operationId": name, "summary": summary}
    for part in more:
        described |= part
    return described | {"responses": {**replies, **{status: gives(_ERRORS[status], "Error") for status in statuses}}}


def in_path(*names: str) -> list[Schema]:
    return [
        {
            "name": name,
            "in": "path",
            "required": True,
            "schema": {"type": "integer"} if name == "entry_id" else ref("Id"),
        }
        for name in names
    ]


def in_query(name: str, description: str) -> Schema:
    return {"parameters": [{"name": name, "in": "query", "schema": STRING, "description": description}]}


def links(**by_operation: Mapping[str, str]) -> Schema:
    return {
        "links": {
            name: {
                "operationId": name,
                "parameters": {parameter: f"$response.body#/{field}" for parameter, field in parameters.items()},
            }
            for name, parameters in by_operation.items()
        }
    }
