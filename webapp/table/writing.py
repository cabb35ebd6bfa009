"""Storing what a page asks for, so that one hand counts once. Nothing here reads a request."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Final, TypeVar, cast

from threesomes.rules.cards import Card
from threesomes.rules.changes import Add, Change, Delete, Edit, Redo, Rename, Undo
from threesomes.rules.entries import Common
from threesomes.rules.errors import RuleError
from threesomes.rules.messages import _, joined, ngettext
from threesomes.webapp.storage import game_store
from threesomes.webapp.storage.games import AnyGame, StaleError
from threesomes.webapp.table.clock import now

_MOVES_NAMED: Final = 2

_Game = TypeVar("_Game", bound=AnyGame)


@dataclass(frozen=True, slots=True)
class Key:
    """What makes a write count once. It is stored with the change, so that a phone can tell its own changes."""

    form: str
    """The same for every try at one entry."""
    content: str = ""
    """A digest of what was sent: a retry counts once, but new input on an old page is never dropped."""
    phone: str = ""

    def __str__(self) -> str:
        return f"{self.form}:{self.content}:{self.phone}"

    def is_first_try(self, stored: str | None) -> bool:
        return stored is not None and stored.startswith(f"{self.form}:")

    def is_same_phone(self, stored: str | None) -> bool:
        return stored is not None and bool(self.phone) and stored.endswith(f":{self.phone}")


class ClashError(StaleError):
    """An entry was meant for a point in the game that something else has reached first. Its player must choose."""

    def __init__(self, message: str, meant: AnyGame, rival: Change | None, *, first_try: bool) -> None:
        super().__init__(message)
        self.row = meant.rows[-1]
        """The entry as it would have been played."""
        self.mine = meant.write(self.row.entry)
        """The entry as the API shows it, with its player named."""
        self.rival = rival if isinstance(rival, Add) else None
        """The entry that took its place, if one did."""
        self.first_try = first_try
        """Whether that was an earlier try at this very entry, whose reply was lost."""


def record_entry(game: _Game, entry: Mapping[str, object], *, key: Key | None, version: int | None) -> _Game:
    """Add an entry that was made while looking at this version, and give the newest game.

    An equal entry that got in first is this one. Anything else that got in first raises `ClashError`.
    """
    return store_change(game, lambda seen: seen.add(entry, now(seen)), key=key, version=version)


def store_change(game: _Game, make: Callable[[_Game], _Game], *, key: Key | None, version: int | None) -> _Game:
    """As `record_entry`, for any one change. A clash that is not over an entry raises a plain `StaleError`."""

    def checked(newest: AnyGame) -> AnyGame:
        return make(cast(_Game, newest))

    store, stored_key = game_store(), None if key is None else str(key)
    try:
        return cast(_Game, store.change(game.id, checked, key=stored_key, version=version))
    except StaleError:
        newest = cast(_Game, store.get(game.id))
    if version is None or not 0 <= version < newest.version:
        raise StaleError(_("This page does not match the game. Check what you entered, then send it again."))
    seen = at_version(newest, version)
    moved_on = has_moved_on(newest, seen, key)
    meant = _first_that_takes(make, *((seen, newest) if moved_on else (newest, seen)))
    mine = meant.changes[-1]
    keys = store.keys_since(game.id, version)
    first_try = key is not None and any(map(key.is_first_try, keys.values()))
    if not first_try and not moved_on and not isinstance(mine, Undo | Redo):
        return store_change(newest, make, key=key, version=newest.version)
    rival = _rival(newest, seen, mine)
    if rival is not None and _essence(rival) == _essence(mine):
        return newest
    opening = _("Your first try was saved.") if first_try else _("Another phone got in first.")
    if isinstance(mine, Add) and mine.before is None:
        raise ClashError(opening, meant, rival, first_try=first_try)
    closing = _("This is not saved: check it, then send it again.")
    raise StaleError(joined([opening, latest_change(newest), closing]))


def at_version(game: _Game, version: int) -> _Game:
    """The game as it was."""
    if not 0 <= version < game.version:
        return game
    return game.begin(game.rules, game.setup, game.id).replay(game.changes[:version])


def has_moved_on(newest: AnyGame, seen: AnyGame, key: Key | None) -> bool:
    """False if all that has happened since was undone again, or was done on this phone and took no turn."""
    if newest.standing == seen.standing:
        return False
    keys = game_store().keys_since(newest.id, seen.version).values()
    if key is None or not all(map(key.is_same_phone, keys)):
        return True
    return _point(newest) != _point(seen)


def what_moved(before: AnyGame, after: AnyGame) -> list[str]:
    """Sentences on the turns that a correction has passed to other players."""
    moved = after.moved_since(before)
    said: list[str] = [
        _("Turn {number} is now {name}’s.", number=row.number, name=after.names[player])
        for row in moved[:_MOVES_NAMED]
        for player in row.points
    ]
    if (more := len(moved) - _MOVES_NAMED) > 0:
        said.append(ngettext("{count} later turn has moved too.", "{count} later turns have moved too.", more))
    return said


def latest_change(game: AnyGame) -> str:
    """A sentence on what last happened."""
    if not game.changes:
        return _("Nothing has been played.")
    return joined([describe_change(game, game.changes[-1]), "."], "")


def describe_change(game: AnyGame, change: Change) -> str:
    """A change in one line, with no full stop."""
    match change:
        case Add(entry=entry, before=None):
            return game.describe(entry)
        case Add(entry=entry):
            return _("{change}, earlier in the game", change=game.describe(entry))
        case Edit():
            return _("The history was corrected")
        case Delete(onward=onward):
            return _("The end of the history was deleted") if onward else _("A line of the history was deleted")
        case Rename(name=name):
            return _("A player was renamed {name}", name=name)
        case Undo():
            return _("The last change was undone")
        case Redo():
            return _("A change was redone")


def _first_that_takes(make: Callable[[_Game], _Game], likely: _Game, other: _Game) -> _Game:
    """A form that was begun at one version may have been drawn again, and finished, with the players of a later one."""
    try:
        return make(likely)
    except RuleError:
        with suppress(RuleError):
            return make(other)
        raise


def _point(game: AnyGame) -> tuple[int | None, int | None]:
    """Where the play has got to: the last move, and whose turn follows it."""
    return next((row.id for row in reversed(game.rows) if row.move is not None), None), game.to_play


def _rival(newest: AnyGame, seen: AnyGame, mine: Change) -> Change | None:
    """The first change of the same sort that has been made since, and still stands."""
    live, had = {row.id: row.entry for row in newest.rows}, set(map(id, seen.standing))
    for change in newest.standing:
        if id(change) not in had and _sort(change) == _sort(mine):
            if not isinstance(change, Add):
                return change
            if change.id in live:
                return replace(change, entry=live[change.id])
    return None


def _sort(change: Change) -> object:
    if isinstance(change, Add):
        return change.before, type(change.entry) if isinstance(change.entry, Common) else "move"
    return type(change)


def _essence(value: object) -> object:
    """What two people would agree on: not the time, nor the order in which cards were seen."""
    if isinstance(value, Add):
        return _essence(value.entry)
    if isinstance(value, tuple):
        return frozenset(Counter(map(_essence, value)).items()) if _all_cards(value) else tuple(map(_essence, value))
    if is_dataclass(value):
        return type(value), *(_essence(getattr(value, field.name)) for field in fields(value))
    return value


def cards_in(value: object) -> list[Card]:
    """Every playing card that a move holds."""
    if isinstance(value, Card):
        return [value]
    parts = [getattr(value, field.name) for field in fields(value)] if is_dataclass(value) else value
    return [card for part in parts for card in cards_in(part)] if isinstance(parts, list | tuple) else []


def _all_cards(value: object) -> bool:
    return isinstance(value, Card) or (isinstance(value, tuple) and all(map(_all_cards, value)))
