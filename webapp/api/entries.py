"""The entries that every game takes, and the model of a request that holds any game's entry."""

from importlib import import_module
from importlib.util import find_spec
from typing import Annotated, Any, Literal, Union

from pydantic import ConfigDict, Field, GetJsonSchemaHandler
from pydantic.json_schema import JsonSchemaValue

from threesomes.rules.entries import MAX_ADJUSTMENT
from threesomes.rules.games import GAMES
from threesomes.webapp.http.models import Body, DescribedAs, Entry, Name, whole


class Adjustment(Body):
    player: Name
    points: Annotated[Any, whole(-MAX_ADJUSTMENT, MAX_ADJUSTMENT)]
    reason: str | None = None


class Adjust(Entry):
    """Any game: an adjustment."""

    adjust: Adjustment


class Join(Entry):
    """Any game: a late join."""

    join: Name


class Leave(Entry):
    """Any game: a player leaves."""

    leave: Name


class End(Entry):
    """Any game: end now."""

    end: Literal[True]


class Seats(Entry):
    """Any game: the order of play from here on."""

    seats: list[Name]


class HouseRules(Entry):
    """Any game: house rules from here on."""

    options: dict[str, Any] = Field(description="As when a game starts. Only some options may change.")


class Pause(Entry):
    """Any game: pause the clock."""

    pause: Literal[True]


class Resume(Entry):
    """Any game: start the clock again."""

    resume: Literal[True]


ENTRIES = (Adjust, Join, Leave, End, Seats, HouseRules, Pause, Resume)


def entries_of(kind: str) -> tuple[type[Entry], ...]:
    """A game's own entries. Only the document needs them, so they are not imported at start."""
    name = f"threesomes.webapp.games.{kind}.entries"
    return import_module(name).ENTRIES if find_spec(name) else ()


class NewEntry(Entry):
    """Any entry, of any game."""

    model_config = ConfigDict(extra="allow")

    @property
    def fields(self) -> dict[str, Any]:
        """The entry itself, for the game's rules to read."""
        return self.model_extra or {}

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: GetJsonSchemaHandler) -> JsonSchemaValue:
        own = [entry for kind in GAMES for entry in entries_of(kind)]
        return DescribedAs(lambda: Union[*own, *ENTRIES]).__get_pydantic_json_schema__(schema, handler)
