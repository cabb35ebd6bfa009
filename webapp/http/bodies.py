"""Reading JSON, and checking it against a model. Whatever is wrong becomes one sentence that names the cause."""

import json
import math
from typing import Any, Final, TypeVar

from flask import request
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails, from_json

from threesomes.rules.errors import UnreadableError
from threesomes.rules.messages import Message

MAX_DEPTH: Final = 20

_PARSED: Final = "threesomes.json"
_TYPE_NAMES: Final = {
    "bool_type": "true or false",
    "dict_type": "an object",
    "float_type": "a number",
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "list_type": "a list",
    "model_type": "an object",
    "string_type": "text",
}

_Model = TypeVar("_Model", bound=BaseModel)


def read_body(model: type[_Model]) -> _Model:
    """The request's body as `model`."""
    return validate(model, read_json())


def read_json() -> object:
    """The request's body as plain values, whatever content type it claims: curl calls everything a form."""
    if _PARSED not in request.environ:
        request.environ[_PARSED] = parse_json(request.get_data())
    return request.environ[_PARSED]


def parse_json(data: bytes) -> object:
    """JSON that is safe to walk, store and send back."""
    if not data.strip():
        raise _bad_json("The body is empty. Send a JSON object.")
    try:
        # This parses the bytes as they are, where `json` would first make a text of up to four times their size.
        encoding = json.detect_encoding(data)
        value = from_json(data if encoding == "utf-8" else data.decode(encoding))
    except ValueError as error:
        cause = "it is not UTF-8 text" if isinstance(error, UnicodeError) else str(error)
        raise _bad_json("That is not valid JSON: {cause}.", cause=cause) from None
    _check_storable(value, MAX_DEPTH)
    return value


def validate(model: type[_Model], value: object) -> _Model:
    """Plain values as `model`. Raises `UnreadableError` for the first field at fault."""
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise _bad_field(error.errors(), value) from None


def _bad_json(sentence: str, **values: object) -> UnreadableError:
    return UnreadableError(Message(sentence, values), code="bad_json")


def _check_storable(value: object, depth_left: int) -> None:
    if isinstance(value, dict | list):
        if depth_left == 0:
            raise _bad_json("The JSON is nested more than {limit} levels deep.", limit=MAX_DEPTH)
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_storable(item, depth_left - 1)
    elif isinstance(value, str) and "\0" in value:
        raise _bad_json("Text in the JSON holds a NUL.")
    elif isinstance(value, float) and not math.isfinite(value):
        raise _bad_json("Numbers in the JSON must be finite.")


def _bad_field(errors: list[ErrorDetails], value: object) -> UnreadableError:
    """Of a union's branches, the one that got furthest into the value speaks."""
    located = [(_path(error, value), error) for error in errors if error["loc"][:1] == errors[0]["loc"][:1]]
    field, error = max(located, key=lambda pair: len(pair[0]))
    if error["type"] == "missing":
        return UnreadableError(Message('"{field}" is required.', {"field": field}), code="missing_field")
    if error["type"] == "extra_forbidden":
        return UnreadableError(Message('"{field}" is not a known field.', {"field": field}), code="unknown_field")
    if error["type"] == "value_error":
        cause = error["ctx"]["error"]
        return cause if isinstance(cause, UnreadableError) else UnreadableError(str(cause), code="bad_field")
    types = [_TYPE_NAMES[other["type"]] for at, other in located if at == field and other["type"] in _TYPE_NAMES]
    demand = error["msg"].partition(" should ")[2].replace(" after validation", "") or f"be valid: {error['msg']}"
    values = {"field": field, "demand": f"be {' or '.join(dict.fromkeys(types))}" if types else demand}
    sentence = '"{field}" must {demand}.' if field else "The body must {demand}."
    return UnreadableError(Message(sentence, values), code="bad_field")


def _path(error: ErrorDetails, value: Any) -> str:
    """Where an error lies, as in `plays[0].rank`, without the names that pydantic gives to a union's branches."""
    path = ""
    for step in error["loc"]:
        places = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
        if step in places:
            value = value[step]
        elif error["type"] != "missing" or step != error["loc"][-1]:
            continue
        path += f"[{step}]" if isinstance(step, int) else f".{step[:40]}"
    return path.removeprefix(".")
