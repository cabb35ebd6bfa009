"""A game as the API gives it."""

import json
from collections.abc import Mapping
from typing import Any, Final
from weakref import WeakKeyDictionary

from flask import Response
from pydantic import Field

from threesomes.rules.engine import Row
from threesomes.webapp.http.models import Id, Kind, Reply, Time
from threesomes.webapp.storage import session_store
from threesomes.webapp.storage.games import AnyGame
from threesomes.webapp.table import clock

# Every reply holds all the entries. Each is encoded once, or a long game would slow every turn.
_ENCODED: Final[WeakKeyDictionary[Row[Any, Any], str]] = WeakKeyDictionary()


class Outcome(Reply):
    """What a reply adds to the fields of an entry."""

    id: int = Field(description="Names this entry for an edit or a delete.")
    counts: bool = Field(description="False if an edit has left it without effect; `notes` then says why.")
    scored: dict[str, int] = Field(description="The change in each player's total.")
    notes: list[str]
    missing: list[str] = Field(description="Players whom an edit brought back, and whose hands this entry lacks.")


class GameSummary(Reply):
    """A game without its entries."""

    id: Id
    kind: Kind
    version: int = Field(description="Counts changes from 0.")
    players: list[str]
    totals: dict[str, int]
    finished: bool
    winners: list[str]


class Game(GameSummary):
    """The game."""

    session: Id
    options: dict[str, Any] = Field(description="The house rules that hold now.")
    to_play: str | None
    out: list[str]
    left: list[str]
    deadline: Time | None = Field(description="When time is up. Null while paused.")
    paused: bool
    played: bool = Field(description="False while nothing has been played or scored. Such a game has no winner.")
    can_redo: bool
    undercut: int | None = Field(description="The id of the first entry that a correction has left unfit.")
    entries: list[Outcome] = Field(description="The live entries: each is a NewEntry with these fields added.")


def summary_json(game: AnyGame) -> dict[str, Any]:
    """The fields of `GameSummary`."""
    names, position = game.names, game.position
    return {
        "id": game.id,
        "kind": game.rules.kind,
        "version": game.version,
        "players": [names[player] for player in position.totals],
        "totals": {names[player]: total for player, total in position.totals.items()},
        "finished": game.finished,
        "winners": [names[player] for player in game.winners],
    }


def game_reply(game: AnyGame) -> Response:
    """The reply that `Game` describes."""
    names, position = game.names, game.position
    fields = summary_json(game) | {
        "session": session_store().of_game(game.id).id,
        "options": game.options,
        "to_play": None if game.to_play is None else names[game.to_play],
        "out": [names[player] for player in position.seated if game.rules.is_out(position, player)],
        "left": [names[player] for player in position.totals if player not in position.seated],
        "deadline": game.deadline and game.deadline - clock.correction(game),
        "paused": game.paused,
        "played": game.played,
        "can_redo": bool(game.undone),
        "undercut": None if (undercut := game.undercut) is None else undercut.id,
    }
    entries = ",".join([_ENCODED.get(row) or _encode_entry(game, row) for row in game.rows])
    return Response(f'{_encode(fields).removesuffix("}")},"entries":[{entries}]}}', mimetype="application/json")


def _encode(fields: Mapping[str, object]) -> str:
    return json.dumps(fields, separators=(",", ":"))


def _encode_entry(game: AnyGame, row: Row[Any, Any]) -> str:
    fields = game.write(row.entry) | {
        "id": row.id,
        "counts": row.void is None,
        "scored": {game.names[player]: points for player, points in row.points.items()},
        "notes": [row.void] if row.void else row.notes,
        "missing": [game.names[player] for player in row.missing],
    }
    _ENCODED[row] = text = _encode(fields)
    return text
