"""The routes that say who is who: renaming a player, and merging or separating spellings."""

from functools import partial

from flask import Response
from pydantic import Field

from threesomes.webapp.api.game_replies import Game, game_reply
from threesomes.webapp.api.groups import Group, group_reply
from threesomes.webapp.api.sessions import Session, session_reply
from threesomes.webapp.http.api import Api
from threesomes.webapp.http.models import Body, Name, Write
from threesomes.webapp.storage import game_store, session_store
from threesomes.webapp.table import spellings

blueprint = Api("spellings")


class Rename(Write):
    player: Name = Field(description="Their name now.")
    name: Name
    everywhere: bool = Field(
        default=False,
        description="Also count the two spellings as one person: in the session, and for an organiser in its group.",
    )


class Spelling(Body):
    spelling: Name


class Merge(Spelling):
    person: Name = Field(description="The name that both go by from now on.")


@blueprint.operation(
    "POST /games/<game_id>/rename",
    "renamePlayer",
    "Rename a player in this game",
    replies={200: Game},
    example={"player": "Bo", "name": "Bob"},
)
def rename(game_id: str, body: Rename) -> Response:
    store = game_store()
    rename = partial(
        store.change, game_id, lambda game: game.rename(body.player, body.name), key=body.key, version=body.version
    )
    if body.everywhere:
        return game_reply(spellings.rename_everywhere(store.get(game_id), body.player, body.name, rename))
    return game_reply(rename())


@blueprint.operation("POST /groups/<group_id>/merge", "mergeSpellings", "Count two spellings as one person")
def merge(group_id: str, body: Merge) -> Group:
    spellings.of_group(group_id).merge(body.spelling, body.person)
    return group_reply(group_id)


@blueprint.operation("POST /groups/<group_id>/separate", "separateSpelling", "Count a spelling on its own again")
def separate(group_id: str, body: Spelling) -> Group:
    spellings.of_group(group_id).separate(body.spelling)
    return group_reply(group_id)


@blueprint.operation("POST /sessions/<session_id>/merge", "mergeInSession", "Merge two spellings in one session")
def merge_in_session(session_id: str, body: Merge) -> Session:
    spellings.of_session(session_store().get(session_id)).merge(body.spelling, body.person)
    return session_reply(session_id)


@blueprint.operation("POST /sessions/<session_id>/separate", "separateInSession", "Separate a spelling in one session")
def separate_in_session(session_id: str, body: Spelling) -> Session:
    spellings.of_session(session_store().get(session_id)).separate(body.spelling)
    return session_reply(session_id)
