"""The games routes: create, read, and the changes that make up a game's log."""

import hashlib
import json
import time
from collections.abc import Callable
from typing import Any, Final

from flask import Response, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field, GetJsonSchemaHandler
from pydantic.json_schema import JsonSchemaValue

from threesomes.rules import engine
from threesomes.rules.games import GAMES, rules_of
from threesomes.webapp.api.entries import NewEntry
from threesomes.webapp.api.game_replies import Game, game_reply
from threesomes.webapp.http.api import Api
from threesomes.webapp.http.identity import known_browser_id
from threesomes.webapp.http.models import Fields, Id, Name, Write, house_rules
from threesomes.webapp.http.waiting import unchanged
from threesomes.webapp.storage import game_store, session_store
from threesomes.webapp.storage.games import AnyGame, NotFoundError, new_id
from threesomes.webapp.table import clock

THE_GAME: Final = {200: Game}

_FROM_A_GAME: Final = {
    **{name: {"game_id": "id"} for name in ("readGame", "addEntry", "undo", "redo", "renamePlayer", "deleteGame")},
    **{name: {"session_id": "session"} for name in ("readSession", "exportJson", "exportCsv", "deleteSession")},
}
_FIRST_ENTRY: Final = {"game_id": "id", "entry_id": "entries/0/id"}

blueprint = Api("games")


class NewGame(Write):
    kind: str
    players: list[Name] = Field(description="In playing order.")
    options: dict[str, Any] | None = None
    starter: Name | None = Field(default=None, description="Who starts. The first player, if left out.")
    session: Id | None = Field(default=None, description="The session to add the game to. A new one, if left out.")

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: GetJsonSchemaHandler) -> JsonSchemaValue:
        """One form for each game, with its own options and number of players."""
        shared = handler(schema)
        forms = []
        for kind, rules in GAMES.items():
            seats = {"minItems": rules.min_players, "maxItems": rules.max_players, "uniqueItems": True}
            own = {
                "kind": {"const": kind},
                "players": shared["properties"]["players"] | seats,
                "options": house_rules(rules.options).json_schema,
            }
            forms.append(shared | {"title": rules.title, "properties": shared["properties"] | own})
        return {"oneOf": forms}


class Seen(Fields):
    seen: str = Field(default="", description="The version that the caller has. While it stands, the reply is 204.")
    wait: float = Field(default=0, ge=0, description="Seconds to wait for another version. Over 30 counts as 30.")


class Onward(Fields):
    onward: str = Field(default="", description="`true` deletes every later entry too.")


@blueprint.operation(
    "POST /games",
    "createGame",
    "Start a game. The same request again, `key` included, gives 200 and the same game",
    replies={201: Game, 200: Game},
    example={"kind": "kerala", "players": ["Ana", "Bo"], "options": {"preset": "yaniv"}},
    links=_FROM_A_GAME,
)
def create(body: NewGame) -> ResponseReturnValue:
    rules = rules_of(body.kind)
    game = engine.Game.new(rules, body.players, body.options, starter=body.starter, at=time.time(), id=new_id())
    # Callers share no secret yet, so a key alone must not lead to somebody else's game.
    key = hashlib.sha256(json.dumps(body.model_dump(), sort_keys=True).encode()).hexdigest() if body.key else None
    stored = game_store().create([game], session_id=body.session, browser=known_browser_id(), key=key)
    return game_reply(stored), 201 if stored is game else 200, {"Location": url_for(".read", game_id=stored.id)}


@blueprint.operation(
    "GET /games/<game_id>",
    "readGame",
    "A game",
    replies={200: Game, 204: None},
    links=dict.fromkeys(("editEntry", "insertEntry", "deleteEntry"), _FIRST_ENTRY),
)
def read(game_id: str, query: Seen) -> Response:
    if query.seen:
        session = session_store().of_game(game_id)
        if query.seen == str(session.games[game_id]):
            return unchanged(session, game_id, query.wait)
    return game_reply(game_store().get(game_id))


@blueprint.operation(
    "POST /games/<game_id>/entries",
    "addEntry",
    "Add an entry",
    replies=THE_GAME,
    example={"caller": "Ana", "hands": {"Ana": 7, "Bo": ["KH", "3S"]}},
)
def add(game_id: str, body: NewEntry) -> Response:
    return change(game_id, body, lambda game: game.add(body.fields, clock.now(game)))


@blueprint.operation(
    "POST /games/<game_id>/entries/<int:entry_id>/insert",
    "insertEntry",
    "Put a missed entry just before this one",
    replies=THE_GAME,
    example={"points": 4},
)
def insert(game_id: str, entry_id: int, body: NewEntry) -> Response:
    return change(game_id, body, lambda game: game.insert(_existing(game, entry_id), body.fields, clock.now(game)))


@blueprint.operation(
    "PUT /games/<game_id>/entries/<int:entry_id>",
    "editEntry",
    "Replace an entry, and replay what follows",
    replies=THE_GAME,
    example={"points": 4},
)
def edit(game_id: str, entry_id: int, body: NewEntry) -> Response:
    return change(game_id, body, lambda game: game.edit(_existing(game, entry_id), body.fields))


@blueprint.operation(
    "DELETE /games/<game_id>/entries/<int:entry_id>",
    "deleteEntry",
    "Delete an entry, and replay what follows",
    replies=THE_GAME,
)
def delete_entry(game_id: str, entry_id: int, query: Onward, body: Write | None) -> Response:
    return change(game_id, body, lambda game: game.delete(_existing(game, entry_id), onward=query.onward == "true"))


@blueprint.operation("POST /games/<game_id>/undo", "undo", "Take back the last change that stands", replies=THE_GAME)
def undo(game_id: str, body: Write | None) -> Response:
    return change(game_id, body, lambda game: game.undo())


@blueprint.operation("POST /games/<game_id>/redo", "redo", "Put back the change last undone", replies=THE_GAME)
def redo(game_id: str, body: Write | None) -> Response:
    return change(game_id, body, lambda game: game.redo())


def change(game_id: str, write: Write | None, make: Callable[[AnyGame], AnyGame]) -> Response:
    """Store the change that `make` makes, under the key and version of `write`, and answer with the game."""
    write = write or Write()
    return game_reply(game_store().change(game_id, make, key=write.key, version=write.version))


def _existing(game: AnyGame, entry_id: int) -> int:
    if all(row.id != entry_id for row in game.rows):
        raise NotFoundError("entry")
    return entry_id
