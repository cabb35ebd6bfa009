"""A game and its log in the words of the API, as an exported file holds it, and back.

Reading makes every change again, through the same checks, so that no file can store what a player could not have
entered. A change with no `edition` is played as release 1.0 played it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Final

from threesomes.rules.changes import (
    EDITION,
    FIRST_EDITION,
    SECOND_EDITION,
    Add,
    Change,
    Delete,
    Edit,
    Redo,
    Rename,
    Undo,
    marks,
)
from threesomes.rules.engine import MAX_CHANGES, Game
from threesomes.rules.entries import Common, Join, write_common
from threesomes.rules.errors import IllegalError, RuleError, UnreadableError
from threesomes.rules.game import Move, PlayerId, State
from threesomes.rules.games import rules_of
from threesomes.rules.ledger import Ledger
from threesomes.rules.messages import _
from threesomes.rules.values import fields, whole_number

LAST_TIME: Final = 32_503_680_000  # The year 3000.
MAX_ROWS_REPLAYED: Final = 2_000_000

_Names = Mapping[PlayerId, str]


@dataclass(slots=True)
class Budget:
    """How many rows a file's corrections may have played again. Without a limit, a small file could take hours.

    Only the rows from a corrected one onwards are played again, so mending the last few turns costs next to nothing.
    """

    rows: int = MAX_ROWS_REPLAYED

    def spend(self, before: Game[Any, Any], after: Game[Any, Any]) -> None:
        """Rows that a change leaves alone are shared with the version before it."""
        place = min(len(before.rows), len(after.rows))
        while place and before.rows[place - 1] is not after.rows[place - 1]:
            place -= 1
            self.rows -= 1
        if self.rows < 0:
            raise IllegalError(_("The file holds too many corrections to long games. Import fewer games at once."))


def rows_replayed(game: Game[Any, Any]) -> int:
    """What reading this game will spend of a `Budget`, counted without playing anything."""
    ledger, count = Ledger.of(game.setup.players), 0
    for change in game.changes:
        length, manner = len(ledger.entries), ledger.manner(in_sequence=game.rules.in_sequence)
        untouched = ledger.enter([change])
        from_the_start = manner != ledger.manner(in_sequence=game.rules.in_sequence)
        count += min(length, len(ledger.entries)) - (0 if from_the_start else untouched)
    return count


def write_game(game: Game[Any, Any]) -> dict[str, Any]:
    """The totals and winners are for whoever reads the file: `read_game` works them out afresh."""
    setup = game.setup
    return {
        "kind": game.rules.kind,
        "players": setup.players,
        "options": setup.options,
        "starter": setup.players[setup.starter],
        "started_at": setup.started_at,
        "totals": {game.names[player]: total for player, total in game.position.totals.items()},
        "winners": [game.names[player] for player in game.winners],
        "changes": _write_changes(game),
    }


def read_game(written: Mapping[str, Any], id: str = "", budget: Budget | None = None) -> Game[Any, Any]:
    """A game with the same setup and changes. An error in a change opens with "change 12: "."""
    game = Game.new(
        rules_of(written.get("kind")),
        written.get("players"),
        written.get("options"),
        starter=written.get("starter"),
        at=_time(written, "started_at"),
        id=id,
        edition=FIRST_EDITION,
    )
    changes, budget = written.get("changes"), budget or Budget()
    if not isinstance(changes, list) or not all(isinstance(change, Mapping) for change in changes):
        raise UnreadableError("“changes” must be a list of objects.")
    for change in changes:
        try:
            before, game = game, _make(game, change)
        except RuleError as error:
            raise error.after(_("change {number}: ", number=game.version + 1)) from None
        budget.spend(before, game)
    return game


def _write_changes(game: Game[Any, Any]) -> list[dict[str, Any]]:
    """Each change, under the names that the players had when it was made."""
    ledger, written = Ledger.of(game.setup.players), []
    for change in game.changes:
        written.append(_write(game, change, ledger.names))
        ledger.enter([change])
    return written


def _write(game: Game[Any, Any], change: Change, names: _Names) -> dict[str, Any]:
    match change:
        case Add(entry=entry, at=at):
            return {"add": _write_entry(game, entry, names), "at": at, **marks(change)}
        case Edit(entry_id, entry):
            return {"edit": entry_id, "entry": _write_entry(game, entry, names), **marks(change)}
        case Delete(entry_id):
            return {"delete": entry_id, **marks(change)}
        case Rename(player, name):
            return {"rename": names[player], "to": name}
        case Undo():
            return {"undo": True}
        case Redo():
            return {"redo": True}


def _write_entry(game: Game[Any, Any], entry: object, names: _Names) -> dict[str, Any]:
    if isinstance(entry, Join):
        return {"join": entry.name}
    return write_common(entry, names) if isinstance(entry, Common) else game.rules.write(entry, names)


def _make(game: Game[State, Move], change: Mapping[str, object]) -> Game[State, Move]:
    edition = whole_number(change.get("edition", FIRST_EDITION), "“edition”", FIRST_EDITION, EDITION)
    if "add" in change:
        at = _time(fields(change, "The change", ["add", "at", "before", "edition"]), "at")
        if "before" in change:
            return game.insert(_entry_id(change, "before"), change["add"], at, edition=max(edition, SECOND_EDITION))
        return game.add(change["add"], at, edition=edition)
    if "edit" in change:
        entry = fields(change, "The change", ["edit", "entry", "edition"]).get("entry")
        return game.edit(_entry_id(change, "edit"), entry, edition=edition)
    if "delete" in change:
        onward = fields(change, "The change", ["delete", "onward", "edition"]).get("onward") is True
        return game.delete(_entry_id(change, "delete"), onward=onward, edition=edition)
    if "rename" in change:
        # Whichever edition made it, the first edition's looser check of names lets it through.
        name = fields(change, "The change", ["rename", "to"]).get("to")
        return game.rename(change["rename"], name, edition=FIRST_EDITION)
    if change == {"undo": True}:
        return game.undo()
    if change == {"redo": True}:
        return game.redo()
    raise UnreadableError("A change must be an add, edit, delete, rename, undo or redo.")


def _entry_id(change: Mapping[str, object], field: str) -> int:
    return whole_number(change[field], f"“{field}”", 1, MAX_CHANGES)


def _time(holder: Mapping[str, object], field: str) -> float:
    time = holder.get(field)
    if isinstance(time, bool) or not isinstance(time, int | float) or not 0 <= time <= LAST_TIME:
        raise UnreadableError(f"“{field}” must be a time, in seconds since 1970.")
    return float(time)
