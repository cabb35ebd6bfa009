"""A game's append-only log: the kinds of change, what they leave standing, and their stored form."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from threesomes.rules.entries import COMMON_TYPES, Join
from threesomes.rules.game import PlayerId, Rules


@dataclass(frozen=True, slots=True)
class Add:
    """A new entry. Its id is the game's version once it is added; `at` is in seconds since 1970."""

    id: int
    entry: Any
    at: float


@dataclass(frozen=True, slots=True)
class Edit:
    id: int
    entry: Any


@dataclass(frozen=True, slots=True)
class Delete:
    id: int


@dataclass(frozen=True, slots=True)
class Rename:
    player: PlayerId
    name: str


@dataclass(frozen=True, slots=True)
class Undo:
    """Takes back the last change that is still in force."""


Change = Add | Edit | Delete | Rename | Undo


def in_force(standing: Sequence[Change], changes: Iterable[Change]) -> tuple[Change, ...]:
    """The changes that have not been undone, once `changes` follow those `standing`."""
    stack = list(standing)
    for change in changes:
        if isinstance(change, Undo):
            del stack[-1:]
        else:
            stack.append(change)
    return tuple(stack)


def live(players: Sequence[str], standing: Iterable[Change]) -> tuple[dict[PlayerId, str], list[Add]]:
    """Everybody's name and the live entries, as the changes in force leave them."""
    names = dict(enumerate(players))
    entries: dict[int, Add] = {}
    for change in standing:
        if isinstance(change, Add):
            entries[change.id] = change
            if isinstance(change.entry, Join):
                names.setdefault(change.entry.player, change.entry.name)
        elif isinstance(change, Edit):
            entries[change.id] = replace(entries[change.id], entry=change.entry)
        elif isinstance(change, Delete):
            del entries[change.id]
        elif isinstance(change, Rename):
            names[change.player] = change.name
    return names, list(entries.values())


def dump(rules: Rules[Any, Any], change: Change) -> dict[str, Any]:
    """A change as it is stored. Later releases must go on loading this form."""
    match change:
        case Add(entry_id, entry, at):
            return {"op": "add", "id": entry_id, "at": at, **_dump_entry(rules, entry)}
        case Edit(entry_id, entry):
            return {"op": "edit", "id": entry_id, **_dump_entry(rules, entry)}
        case Delete(entry_id):
            return {"op": "delete", "id": entry_id}
        case Rename(player, name):
            return {"op": "rename", "player": player, "name": name}
        case Undo():
            return {"op": "undo"}


def load(rules: Rules[Any, Any], stored: Mapping[str, Any]) -> Change:
    match stored["op"]:
        case "add":
            return Add(stored["id"], _load_entry(rules, stored), stored["at"])
        case "edit":
            return Edit(stored["id"], _load_entry(rules, stored))
        case "delete":
            return Delete(stored["id"])
        case "rename":
            return Rename(stored["player"], stored["name"])
        case "undo":
            return Undo()
    raise ValueError(f"A later release wrote this game: there is no change called {stored['op']!r}.")


def _dump_entry(rules: Rules[Any, Any], entry: object) -> dict[str, Any]:
    kind = next((kind for kind, common in COMMON_TYPES.items() if isinstance(entry, common)), "move")
    return {"type": kind, "entry": _adapter(rules, kind).dump_python(entry, mode="json")}


def _load_entry(rules: Rules[Any, Any], stored: Mapping[str, Any]) -> object:
    return _adapter(rules, stored["type"]).validate_python(stored["entry"])


@cache
def _adapter(rules: Rules[Any, Any], kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(COMMON_TYPES.get(kind, rules.move_type))
