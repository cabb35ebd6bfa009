"""Reading JSON bodies. Whatever is wrong with one becomes a single sentence that names the cause."""

import json
import math
import re
from typing import Any, Final, TypeVar

from flask import request
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from threesomes.rules.errors import UnreadableError

MAX_DEPTH: Final = 20

_TOO_DEEP: Final = f"The JSON is nested more than {MAX_DEPTH} levels deep."
_UNSTORABLE: Final = re.compile("[\0\ud800-\udfff]")
_TYPE_NAMES: Final = {
    "bool_type": "true or false",
    "dict_type": "an object",
    "float_type": "a number",
    "int_type": "a whole number",
    "list_type": "a list",
    "model_type": "an object",
    "string_type": "text",
    "tuple_type": "a list",
}

_Model = TypeVar("_Model", bound=BaseModel)


class Body(BaseModel):
    """The shape of a request. "4" is not 4, and a misspelt field is refused rather than ignored."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


def read_body(model: type[_Model]) -> _Model:
    """The request's body as `model`."""
    return validate(model, read_json())


def read_json() -> object:
    """The request's body as plain values, whatever content type it claims."""
    return parse_json(request.get_data())


def parse_json(data: bytes) -> object:
    """JSON that is safe to walk, store and send back."""
    if not data.strip():
        raise UnreadableError("The body is empty. Send a JSON object.")
    try:
        value = json.loads(data)
    except RecursionError:
        raise UnreadableError(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise UnreadableError(f"That is not valid JSON: see line {error.lineno}, column {error.colno}.") from None
    except UnicodeDecodeError:
        raise UnreadableError("That is not valid JSON: it is not UTF-8 text.") from None
    except ValueError:
        raise UnreadableError("A number in the JSON is too long.") from None
    _check(value, MAX_DEPTH)
    return value


def validate(model: type[_Model], value: object) -> _Model:
    """Plain values as `model`. They are judged as JSON, so a list will do for a tuple."""
    try:
        return model.model_validate_json(json.dumps(value))
    except ValidationError as error:
        raise UnreadableError(_sentence(error.errors(), value)) from None


def _check(value: object, depth_left: int) -> None:
    if isinstance(value, dict | list):
        if depth_left == 0:
            raise UnreadableError(_TOO_DEEP)
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(item, depth_left - 1)
    elif isinstance(value, str) and _UNSTORABLE.search(value):
        raise UnreadableError("Text in the JSON holds a NUL or half of a surrogate pair.")
    elif isinstance(value, float) and not math.isfinite(value):
        raise UnreadableError("Numbers in the JSON must be finite.")


def _sentence(errors: list[ErrorDetails], value: object) -> str:
    """The first field at fault. Of a union's branches, the one that got furthest into the value speaks."""
    located = [(_path(error, value), error) for error in errors if error["loc"][:1] == errors[0]["loc"][:1]]
    path, error = max(located, key=lambda pair: len(pair[0]))
    written = "".join(f"[{step}]" if isinstance(step, int) else f".{step[:40]}" for step in path).removeprefix(".")
    subject = f'"{written}"' if path else "The body"
    if error["type"] == "missing":
        return f"{subject} is required."
    if error["type"] == "extra_forbidden":
        return f"{subject} is not a known field."
    if error["type"] == "value_error":
        return str(error["ctx"]["error"])
    if error["type"] in _TYPE_NAMES:
        names = [_TYPE_NAMES[other["type"]] for at, other in located if at == path and other["type"] in _TYPE_NAMES]
        return f"{subject} must be {' or '.join(dict.fromkeys(names))}."
    _, should, demand = error["msg"].partition(" should ")
    if should:
        return f"{subject} must {demand.replace(' after validation', '')}."
    return f"{subject} is not valid: {error['msg']}."


def _path(error: ErrorDetails, value: Any) -> list[str | int]:
    """Where an error lies, without the names that pydantic gives to the branches of a union."""
    path: list[str | int] = []
    for step in error["loc"]:
        places = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
        if step in places:
            value = value[step]
            path.append(step)
        elif error["type"] == "missing" and step == error["loc"][-1]:
            path.append(step)
    return path
