"""The games routes: create, read, and the changes that make up a game's log."""

import hashlib
import json
import time
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Final
from weakref import WeakKeyDictionary

from flask import Response, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from threesomes.rules.engine import Game, Row
from threesomes.rules.errors import UnreadableError
from threesomes.rules.games import rules_of
from threesomes.webapp.http.bodies import Body, read_body, read_json, validate
from threesomes.webapp.http.json_routes import api_blueprint
from threesomes.webapp.storage import game_store, session_store
from threesomes.webapp.storage.games import AnyGame, NotFoundError, new_id

# What a reply adds to an entry. They are ignored in a request, so that an entry can be sent back as it came.
_DERIVED: Final = ("id", "counts", "scored", "notes", "missing")
# Every reply holds all the entries. Each is encoded once, or a long game would slow every turn.
_ENCODED: Final[WeakKeyDictionary[Row[Any, Any], str]] = WeakKeyDictionary()

blueprint = api_blueprint("games")


class WriteBody(Body):
    key: Annotated[str, Field(min_length=1, max_length=200)] | None = Field(
        default=None, description="A key already seen changes nothing."
    )
    version: int | None = Field(default=None, description="If the game is at another version, the reply is 409.")


class NewGameBody(WriteBody):
    kind: str
    players: list[str] = Field(description="In playing order.")
    options: dict[str, Any] | None = None
    starter: str | None = Field(default=None, description="Who starts. The first player, if left out.")
    session: str | None = Field(default=None, description="The session to add the game to. A new one, if left out.")


class RenameBody(WriteBody):
    player: str = Field(description="Their name now.")
    name: str


@blueprint.post("/games")
def create() -> ResponseReturnValue:
    body = read_body(NewGameBody)
    game = Game.new(rules_of(body.kind), body.players, body.options, starter=body.starter, at=time.time(), id=new_id())
    # Callers share no secret yet, so a key alone must not lead to somebody else's game.
    key = hashlib.sha256(json.dumps(body.model_dump(), sort_keys=True).encode()).hexdigest() if body.key else None
    stored = game_store().create([game], session_id=body.session, key=key)
    return _reply(stored), 201 if stored is game else 200, {"Location": url_for(".read", game_id=stored.id)}


@blueprint.get("/games/<game_id>")
def read(game_id: str) -> ResponseReturnValue:
    game = game_store().get(game_id)
    return ("", 204) if request.args.get("seen") == str(game.version) else _reply(game)


@blueprint.delete("/games/<game_id>")
def delete(game_id: str) -> ResponseReturnValue:
    game_store().delete(game_id)
    return "", 204


@blueprint.post("/games/<game_id>/entries")
def add(game_id: str) -> ResponseReturnValue:
    write, entry = _read_entry()
    return _change(game_id, write, lambda game: game.add(entry, time.time()))


@blueprint.post("/games/<game_id>/entries/<int:entry_id>/insert")
def insert(game_id: str, entry_id: int) -> ResponseReturnValue:
    write, entry = _read_entry()
    return _change(game_id, write, lambda game: game.insert(_existing(game, entry_id), entry, time.time()))


@blueprint.put("/games/<game_id>/entries/<int:entry_id>")
def edit(game_id: str, entry_id: int) -> ResponseReturnValue:
    write, entry = _read_entry()
    return _change(game_id, write, lambda game: game.edit(_existing(game, entry_id), entry))


@blueprint.delete("/games/<game_id>/entries/<int:entry_id>")
def delete_entry(game_id: str, entry_id: int) -> ResponseReturnValue:
    onward = request.args.get("onward") == "true"
    return _change(game_id, _optional_write(), lambda game: game.delete(_existing(game, entry_id), onward=onward))


@blueprint.post("/games/<game_id>/undo")
def undo(game_id: str) -> ResponseReturnValue:
    return _change(game_id, _optional_write(), lambda game: game.undo())


@blueprint.post("/games/<game_id>/redo")
def redo(game_id: str) -> ResponseReturnValue:
    return _change(game_id, _optional_write(), lambda game: game.redo())


@blueprint.post("/games/<game_id>/rename")
def rename(game_id: str) -> ResponseReturnValue:
    body = read_body(RenameBody)
    return _change(game_id, body, lambda game: game.rename(body.player, body.name))


def summary_json(game: AnyGame) -> dict[str, Any]:
    """A game without its entries."""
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


def _reply(game: AnyGame) -> Response:
    names, position = game.names, game.position
    fields = summary_json(game) | {
        "session": session_store().of_game(game.id).id,
        "options": game.options,
        "to_play": None if game.to_play is None else names[game.to_play],
        "out": [names[player] for player in position.seated if game.rules.is_out(position, player)],
        "left": [names[player] for player in position.totals if player not in position.seated],
        "deadline": game.deadline,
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


def _change(game_id: str, write: WriteBody, make: Callable[[AnyGame], AnyGame]) -> Response:
    return _reply(game_store().change(game_id, make, key=write.key, version=write.version))


def _existing(game: AnyGame, entry_id: int) -> int:
    if all(row.id != entry_id for row in game.rows):
        raise NotFoundError("entry")
    return entry_id


def _read_entry() -> tuple[WriteBody, Mapping[str, object]]:
    body = read_json()
    if not isinstance(body, dict):
        raise UnreadableError("The body must be an object.")
    write = validate(WriteBody, {name: body.pop(name) for name in WriteBody.model_fields if name in body})
    return write, {name: value for name, value in body.items() if name not in _DERIVED}


def _optional_write() -> WriteBody:
    has_body = request.content_length or request.headers.get("Transfer-Encoding")
    return read_body(WriteBody) if has_body else WriteBody()
