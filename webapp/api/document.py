"""The OpenAPI document, made on demand from the routes' declarations. schemathesis holds the replies to it."""

import re
from collections.abc import Iterator
from http import HTTPStatus
from typing import Any, Final

from flask import current_app, request
from pydantic import Field, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from pydantic.json_schema import JsonSchemaValue as Schema
from werkzeug.routing import Rule

from threesomes.webapp.http.api import PREFIX, Api, Operation
from threesomes.webapp.http.models import Id, Reply

_ERRORS: Final = {
    400: "The request cannot be read, or breaks a rule.",
    404: "There is no such thing.",
    429: "Too many requests or photos. Try again shortly.",
    503: "The database cannot be reached, or the disk is full.",
}
_ERRORS_OF_WRITES: Final = {
    403: "Only the owner may do this, or a browser sent it from another site.",
    409: "It has changed meanwhile.",
    413: "The request is too large.",
}
_PATH_VARIABLE: Final = re.compile(r"<(?:(\w+):)?(\w+)>")

blueprint = Api("document")


class Error(Reply):
    error: str = Field(description="A sentence that names the cause.")
    code: str = Field(description="The kind of error, for a program to tell it by.")
    values: dict[str, Any] = Field(description="What the sentence names.")


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


@blueprint.operation("GET /openapi.json", "openapi", "This document")
def document() -> dict[str, Any]:
    if "openapi" not in current_app.extensions:
        current_app.extensions["openapi"] = _paths_and_components()
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Threesomes",
            "version": "1",
            "description": "Read playing cards from a photo, get advice, and keep score. An id is the only key needed.",
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "servers": [{"url": request.script_root + PREFIX}],
        **current_app.extensions["openapi"],
    }


def _paths_and_components() -> Schema:
    routes = list(_routes())
    used = [kind for *_, one in routes for kind in (one.body, one.form, one.query, *one.replies.values())]
    types = dict.fromkeys(kind for kind in (Error, Id, int, str, *used) if kind and not isinstance(kind, str))
    found, definitions = TypeAdapter.json_schemas(
        [(kind, "validation", TypeAdapter(kind)) for kind in types],
        ref_template="#/components/schemas/{model}",
        schema_generator=_Generator,
    )
    schemas, components = {kind: schema for (kind, _), schema in found.items()}, definitions["$defs"]
    # A query is written out as parameters, and needs no component.
    for query in {one.query for *_, one in routes if one.query}:
        schemas[query] = components.pop(schemas[query]["$ref"].rpartition("/")[2])
    paths: dict[str, Schema] = {}
    for rule, method, operation in routes:
        path = _PATH_VARIABLE.sub(r"{\2}", rule.rule.removeprefix(PREFIX))
        item = paths.setdefault(path, {"parameters": _path_parameters(rule, schemas)})
        item[method.lower()] = _request(operation, schemas) | {"responses": _responses(method, operation, schemas)}
    return {"paths": paths, "components": {"schemas": components}}


def _routes() -> Iterator[tuple[Rule, str, Operation]]:
    for rule in current_app.url_map.iter_rules():
        if operation := getattr(current_app.view_functions[rule.endpoint], "operation", None):
            (method,) = set(rule.methods or ()) - {"HEAD", "OPTIONS"}
            yield rule, method, operation


def _path_parameters(rule: Rule, schemas: dict[Any, Schema]) -> list[Schema]:
    kinds = {
        name: int if converter == "int" else Id if name.endswith("_id") else str
        for converter, name in _PATH_VARIABLE.findall(rule.rule)
    }
    return [{"name": name, "in": "path", "required": True, "schema": schemas[kind]} for name, kind in kinds.items()]


def _request(operation: Operation, schemas: dict[Any, Schema]) -> Schema:
    described: Schema = {"operationId": operation.name, "summary": operation.summary}
    if operation.query:
        query = schemas[operation.query]
        described["parameters"] = [
            {"name": name, "in": "query", "required": name in query.get("required", ()), "schema": field}
            for name, field in query["properties"].items()
        ]
    if model := operation.body or operation.form:
        content = {"schema": schemas[model]} | ({"example": operation.example} if operation.example else {})
        media_type = "multipart/form-data" if operation.form else "application/json"
        described["requestBody"] = {"required": not operation.is_body_optional, "content": {media_type: content}}
    return described


def _responses(method: str, operation: Operation, schemas: dict[Any, Schema]) -> Schema:
    errors = _ERRORS if method == "GET" else _ERRORS | _ERRORS_OF_WRITES
    responses: Schema = {}
    for status, kind in {**operation.replies, **dict.fromkeys(errors, Error)}.items():
        response = responses[str(status)] = {"description": errors.get(status, HTTPStatus(status).phrase)}
        if kind:
            media_type, content = (kind, str) if isinstance(kind, str) else ("application/json", kind)
            responses[str(status)] = response | {"content": {media_type: {"schema": schemas[content]}}}
    for name, fields in operation.links.items():
        parameters = {parameter: f"$response.body#/{field}" for parameter, field in fields.items()}
        first = next(iter(responses.values()))
        first.setdefault("links", {})[name] = {"operationId": name, "parameters": parameters}
    return responses
