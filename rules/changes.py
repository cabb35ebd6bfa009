"""A game's append-only log: the kinds of change, and their stored form.

A change that could be played in more than one way says which `edition` of the rules it was made under, so that a log
always replays to the result that its players saw. Edition 1 is release 1.0. Since edition 2:

- a game whose time is up goes on until `Rules.may_stop`;
- a game that ends with nothing played has no winner;
- after a correction, a game `in_sequence` stops at the first move that no longer fits;
- a deleted join gives up its name.

Since edition 3, which is release 1.2:

- a game has no winner while it has a gap: a move that lacks somebody's part;
- a pause takes no time, even if the clock was put back during it.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Final

from pydantic import TypeAdapter

from threesomes.rules.entries import COMMON_TYPES
from threesomes.rules.game import PlayerId, Rules

FIRST_EDITION: Final = 1
SECOND_EDITION: Final = 2
EDITION: Final = 3


@dataclass(frozen=True, slots=True)
class Add:
    """A new entry. Its id is the game's version once it is added; `at` is in seconds since 1970."""

    id: int
    entry: Any
    at: float
    before: int | None = None
    """The entry that it was inserted in front of, if it did not go at the end."""
    edition: int = FIRST_EDITION


@dataclass(frozen=True, slots=True)
class Edit:
    id: int
    entry: Any
    edition: int = FIRST_EDITION


@dataclass(frozen=True, slots=True)
class Delete:
    id: int
    onward: bool = False
    """Every later entry goes too."""
    edition: int = FIRST_EDITION


@dataclass(frozen=True, slots=True)
class Rename:
    player: PlayerId
    name: str


@dataclass(frozen=True, slots=True)
class Undo:
    """Takes back the last change that is still in force."""


@dataclass(frozen=True, slots=True)
class Redo:
    """Puts back the change that was last undone. Any other change since then leaves nothing to redo."""


Change = Add | Edit | Delete | Rename | Undo | Redo


def follow(standing: list[Change], undone: list[Change], changes: Iterable[Change]) -> Iterator[tuple[Change, bool]]:
    """Move changes on to and between the two stacks. Yields each that comes into force (True) or is undone (False)."""
    for change in changes:
        if isinstance(change, Undo):
            if standing:
                undone.append(standing.pop())
                yield undone[-1], False
        elif isinstance(change, Redo):
            if undone:
                standing.append(undone.pop())
                yield standing[-1], True
        else:
            standing.append(change)
            undone.clear()
            yield change, True


def dump(rules: Rules[Any, Any], change: Change) -> dict[str, Any]:
    """A change as it is stored. Later releases must go on loading this form."""
    match change:
        case Add(entry_id, entry, at):
            return {"op": "add", "id": entry_id, "at": at, **_dump_entry(rules, entry), **marks(change)}
        case Edit(entry_id, entry):
            return {"op": "edit", "id": entry_id, **_dump_entry(rules, entry), **marks(change)}
        case Delete(entry_id):
            return {"op": "delete", "id": entry_id, **marks(change)}
        case Rename(player, name):
            return {"op": "rename", "player": player, "name": name}
        case Undo():
            return {"op": "undo"}
        case Redo():
            return {"op": "redo"}


def marks(change: Add | Edit | Delete) -> dict[str, Any]:
    """The fields that 1.0 did not have, where they say something."""
    found: dict[str, Any] = {} if change.edition == FIRST_EDITION else {"edition": change.edition}
    if isinstance(change, Add) and change.before is not None:
        found["before"] = change.before
    if isinstance(change, Delete) and change.onward:
        found["onward"] = True
    return found


def load(rules: Rules[Any, Any], stored: Mapping[str, Any]) -> Change:
    edition = stored.get("edition", FIRST_EDITION)
    match stored["op"]:
        case "add":
            return Add(stored["id"], _load_entry(rules, stored), stored["at"], stored.get("before"), edition)
        case "edit":
            return Edit(stored["id"], _load_entry(rules, stored), edition)
        case "delete":
            return Delete(stored["id"], stored.get("onward", False), edition)
        case "rename":
            return Rename(stored["player"], stored["name"])
        case "undo":
            return Undo()
        case "redo":
            return Redo()
    raise ValueError(f"A later release wrote this game: there is no change called {stored['op']!r}.")


def _dump_entry(rules: Rules[Any, Any], entry: object) -> dict[str, Any]:
    kind = next((kind for kind, common in COMMON_TYPES.items() if isinstance(entry, common)), "move")
    return {"type": kind, "entry": _adapter(rules, kind).dump_python(entry, mode="json")}


def _load_entry(rules: Rules[Any, Any], stored: Mapping[str, Any]) -> object:
    return _adapter(rules, stored["type"]).validate_python(stored["entry"])


@cache
def _adapter(rules: Rules[Any, Any], kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(COMMON_TYPES.get(kind, rules.move_type))
