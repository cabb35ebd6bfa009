"""The base classes and common fields of the API's models, which both check requests and describe the API.

A model is built when it is first used, so declaring one costs the phone almost nothing at start.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, GetJsonSchemaHandler, TypeAdapter, WithJsonSchema
from pydantic.json_schema import JsonSchemaValue

from threesomes.rules import options
from threesomes.rules.games import GAMES


class Body(BaseModel):
    """A JSON request. "4" is not 4, and a misspelt field is refused rather than ignored."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True)


class Fields(BaseModel):
    """A query or a multipart form. Text is converted, an empty field is not given, and others are ignored."""

    model_config = ConfigDict(frozen=True, defer_build=True)


class Reply(BaseModel):
    """A JSON reply. Later releases may add fields."""

    model_config = ConfigDict(from_attributes=True, defer_build=True)


@dataclass(frozen=True)
class DescribedAs:
    """In `Annotated`: the document shows the type that `make` returns, which may depend on the table of games."""

    make: Callable[[], Any]

    def __get_pydantic_json_schema__(self, _schema: object, handler: GetJsonSchemaHandler) -> JsonSchemaValue:
        return handler(TypeAdapter(self.make()).core_schema)


def whole(low: int, high: int) -> WithJsonSchema:
    """For `Annotated[Any, whole(1, 9)]`: a whole number that the rules check. Digits in a string will do."""
    number = {"type": "integer", "minimum": low, "maximum": high}
    return WithJsonSchema({"anyOf": [number, {"type": "string", "pattern": r"\d"}]})


def house_rules(declared: Iterable[options.Option]) -> WithJsonSchema:
    """For `Annotated[Any, house_rules(OPTIONS)]`: a game's options, which the rules check."""
    fields = {
        option.name: _values_of(option) | {"title": option.label, "description": option.help, "default": option.default}
        for option in declared
    }
    given = {"type": "object", "properties": fields, "additionalProperties": False}
    return WithJsonSchema({"anyOf": [given, {"type": "null"}]})


def _values_of(option: options.Option) -> JsonSchemaValue:
    match option:
        case options.Number():
            number = whole(option.low, option.high).json_schema
            return {"anyOf": [number, {"enum": [None, ""]}] if option.optional else [number]}
        case options.Numbers():
            numbers = {"type": "array", "items": whole(option.low, option.high).json_schema}
            return {"anyOf": [numbers, {"type": "string"}]}
        case options.Switch():
            return {"enum": [True, False, "yes", "no"]}
        case options.Choice():
            return {"enum": list(dict.fromkeys([*option.choices, *map(option.text, option.choices)]))}
    return {}


Id = Annotated[str, Field(json_schema_extra={"pattern": "^[0-9a-f]{32}$"})]
Kind = Annotated[str, Field(json_schema_extra=lambda schema: schema.update(enum=list(GAMES)))]
Name = Annotated[str, Field(examples=["Ana", "Bo"])]
Card = Annotated[str, Field(description="Rank then suit, or JOKER.", examples=["10H", "QS"])]
Cards = Annotated[list[Card] | str, Field(description="A list of cards, or one typed string.")]
Points = Annotated[Any, whole(0, 1_000_000)]
Share = Annotated[float, Field(json_schema_extra={"minimum": 0, "maximum": 1})]
Time = Annotated[float, Field(description="Seconds since 1970.")]
File = Annotated[Any, WithJsonSchema({"type": "string", "format": "binary"})]
_Ignored = Annotated[Any, Field(description="Ignored, so that an entry can be sent back as it came.")]


class Write(Body):
    """What any change to a game may carry."""

    key: Annotated[str, Field(min_length=1, max_length=200)] | None = Field(
        default=None, description="A key already seen changes nothing."
    )
    version: int | None = Field(default=None, description="If the game is at another version, the reply is 409.")


class Entry(Write):
    """The base of each kind of entry in `games/KIND/entries.py`. The game's rules check the values."""

    id: _Ignored = None
    counts: _Ignored = None
    scored: _Ignored = None
    notes: _Ignored = None
    missing: _Ignored = None
