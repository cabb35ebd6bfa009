"""The bin's routes: deleting a game, a session or a group, bringing it back, and removing it for good."""

from typing import Literal

from flask import Response
from pydantic import Field

from threesomes.webapp.api.game_replies import Game, game_reply
from threesomes.webapp.api.groups import Group, group_reply
from threesomes.webapp.api.sessions import Session, session_reply
from threesomes.webapp.http.api import Api
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.http.models import Id, Reply, Time
from threesomes.webapp.storage import bin_store, game_store

blueprint = Api("bin")


class Binned(Reply):
    type: Literal["game", "session", "group"]
    id: Id
    deleted_at: Time
    name: str | None
    game_ids: list[Id] = Field(description="The games that would come back.")
    set_aside: bool = Field(description="It is another version of a game, and would take that one's place.")


class Bin(Reply):
    """The last deleted first; 200 at most."""

    items: list[Binned]


@blueprint.operation("DELETE /games/<game_id>", "deleteGame", "Put a game in the bin")
def delete_game(game_id: str) -> None:
    bin_store().delete_game(game_id)


@blueprint.operation("DELETE /sessions/<session_id>", "deleteSession", "Put a session and its games in the bin")
def delete_session(session_id: str) -> None:
    bin_store().delete_session(session_id)


@blueprint.operation("DELETE /groups/<group_id>", "deleteGroup", "Put a group in the bin, but not its sessions")
def delete_group(group_id: str) -> None:
    bin_store().delete_group(group_id)


@blueprint.operation("POST /games/<game_id>/restore", "restoreGame", "Bring a game back", replies={200: Game})
def restore_game(game_id: str) -> Response:
    bin_store().restore_game(game_id)
    return game_reply(game_store().get(game_id))


@blueprint.operation("POST /sessions/<session_id>/restore", "restoreSession", "Bring a session back, with its games")
def restore_session(session_id: str) -> Session:
    bin_store().restore_session(session_id)
    return session_reply(session_id)


@blueprint.operation("POST /groups/<group_id>/restore", "restoreGroup", "Bring a group back")
def restore_group(group_id: str) -> Group:
    bin_store().restore_group(group_id)
    return group_reply(group_id)


@blueprint.operation("GET /bin", "readBin", "What the cookie's browser can bring back")
def read() -> Bin:
    return Bin.model_validate({"items": bin_store().of_browser(browser_id())})


@blueprint.operation("DELETE /bin", "emptyBin", "Remove all of that for good")
def empty() -> None:
    bin_store().empty(browser_id())


@blueprint.operation("DELETE /bin/<binned_id>", "removeFromBin", "Remove one deleted game, session or group for good")
def remove(binned_id: str) -> None:
    bin_store().remove(binned_id)
