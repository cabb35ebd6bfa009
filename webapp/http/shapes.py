"""Shorthand for JSON Schema."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Final

from pydantic import BaseModel

from threesomes.rules.options import Choice, Number, Numbers, Option, Switch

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


def of_model(model: type[BaseModel], **narrower: Schema) -> Schema:
    """A request's schema, from the model that checks it. `narrower` describes fields that the rules check further."""
    schema = model.model_json_schema()
    nested = schema.pop("$defs", {})

    def plain(node: Any) -> Any:
        """With nested models written out, and without the titles that pydantic makes of names."""
        if isinstance(node, list):
            return [plain(item) for item in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return plain(nested[node["$ref"].rpartition("/")[2]])
        return {key: plain(value) for key, value in node.items() if not (key == "title" and isinstance(value, str))}

    whole_schema: Schema = plain(schema)
    whole_schema.pop("description", None)
    for name, described in narrower.items():
        own = whole_schema["properties"][name]
        whole_schema["properties"][name] = {key: own[key] for key in ("description",) if key in own} | described
    return whole_schema


CARD, CARDS, NAME = ref("Card"), ref("Cards"), ref("Name")
POINTS: Final = whole(0, 1_000_000)


@dataclass(frozen=True)
class EntryShape:
    """One kind of entry that the API takes, by its fields."""

    title: str
    required: Mapping[str, Schema]
    optional: Mapping[str, Schema] = field(default_factory=dict)


def house_rules(options: Iterable[Option]) -> Schema:
    return or_null(body({}, {option.name: _option(option) for option in options}))


def _option(option: Option) -> Schema:
    schema: Schema = {}
    if isinstance(option, Number):
        schema = whole(option.low, option.high)
        schema = either(schema, {"enum": [None, ""]}) if option.optional else schema
    elif isinstance(option, Switch):
        schema = {"enum": [True, False, "yes", "no"]}
    elif isinstance(option, Choice):
        schema = {"enum": list(dict.fromkeys([*option.choices, *map(option.text, option.choices)]))}
    elif isinstance(option, Numbers):
        schema = either(array(whole(option.low, option.high), option.count), STRING)
    return schema | {"title": option.label, "description": option.help, "default": option.default}
