"""Shorthand for JSON Schema."""

from collections.abc import Mapping
from typing import Any, Final

Schema = dict[str, Any]

STRING: Final[Schema] = {"type": "string"}
INTEGER: Final[Schema] = {"type": "integer"}
NUMBER: Final[Schema] = {"type": "number"}
BOOLEAN: Final[Schema] = {"type": "boolean"}
SHARE: Final[Schema] = {"type": "number", "minimum": 0, "maximum": 1}


def ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def said(schema: Schema, description: str) -> Schema:
    return schema | {"description": description}


def either(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def or_null(schema: Schema) -> Schema:
    return either(schema, {"type": "null"})


def array(items: Schema, count: int | None = None) -> Schema:
    return {"type": "array", "items": items} | ({} if count is None else {"minItems": count, "maxItems": count})


def by_name(values: Schema) -> Schema:
    return {"type": "object", "additionalProperties": values}


def whole(low: int, high: int) -> Schema:
    """A whole number, which may also come as digits in a string."""
    return either({"type": "integer", "minimum": low, "maximum": high}, {"type": "string", "pattern": r"\d"})


def record(required: Mapping[str, Schema], optional: Mapping[str, Schema] | None = None) -> Schema:
    """An object in a reply. Later releases may add fields."""
    return {"type": "object", "properties": {**required, **(optional or {})}, "required": list(required)}


def body(required: Mapping[str, Schema], optional: Mapping[str, Schema] | None = None) -> Schema:
    """An object in a request. An unknown field is refused."""
    return record(required, optional) | {"additionalProperties": False}
