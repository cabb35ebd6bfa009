"""The groups routes: a group's standings, its sessions, and which spellings are one person."""

from dataclasses import asdict
from functools import partial
from typing import Annotated, Any

from flask import request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from threesomes.webapp.api.sessions import page_json
from threesomes.webapp.http.bodies import Body, read_body
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.http.json_routes import api_blueprint
from threesomes.webapp.sessions import groups
from threesomes.webapp.sessions.lists import page_of
from threesomes.webapp.sessions.naming import read_group_name
from threesomes.webapp.storage import group_store, session_store
from threesomes.webapp.storage.groups import Group
from threesomes.webapp.table.standings import group_record

blueprint = api_blueprint("groups")


class GroupName(Body):
    name: str


class Spelling(Body):
    spelling: str


class Merge(Spelling):
    person: Annotated[str, Field(description="The name that both go by from now on.")]


@blueprint.get("/groups")
def index() -> ResponseReturnValue:
    return {"groups": [_names(group) for group in group_store().of_browser(browser_id())]}


@blueprint.post("/groups")
def create() -> ResponseReturnValue:
    group = group_store().create(read_group_name(read_body(GroupName).name), browser_id())
    return _reply(group), 201, {"Location": url_for(".read", group_id=group.id)}


@blueprint.get("/groups/<group_id>")
def read(group_id: str) -> ResponseReturnValue:
    return _reply(group_store().get(group_id))


@blueprint.patch("/groups/<group_id>")
def rename(group_id: str) -> ResponseReturnValue:
    group_store().rename(group_id, read_group_name(read_body(GroupName).name))
    return read(group_id)


@blueprint.delete("/groups/<group_id>")
def delete(group_id: str) -> ResponseReturnValue:
    group_store().delete(group_id)
    return "", 204


@blueprint.post("/groups/<group_id>/join")
def join(group_id: str) -> ResponseReturnValue:
    group = group_store().get(group_id)
    group_store().join(group.id, browser_id())
    return _reply(group)


@blueprint.get("/groups/<group_id>/sessions")
def sessions(group_id: str) -> ResponseReturnValue:
    return page_json(page_of(partial(session_store().listed_in, group_store().get(group_id).id)))


@blueprint.post("/groups/<group_id>/merge")
def merge(group_id: str) -> ResponseReturnValue:
    group, body = group_store().get(group_id), read_body(Merge)
    groups.merge(group.id, body.spelling, body.person)
    return _reply(group)


@blueprint.post("/groups/<group_id>/separate")
def separate(group_id: str) -> ResponseReturnValue:
    group = group_store().get(group_id)
    groups.separate(group.id, read_body(Spelling).spelling)
    return _reply(group)


@blueprint.get("/standings/<standings_id>")
def standings(standings_id: str) -> ResponseReturnValue:
    return _standings(group_store().with_standings(standings_id))


def _names(group: Group) -> dict[str, Any]:
    return {"id": group.id, "standings_id": group.standings_id, "name": group.name}


def _standings(group: Group) -> dict[str, Any]:
    record = group_record(group.id, groups.read_selection(request.args))
    return {
        "name": group.name,
        "standings": [asdict(one) | {"share": one.share} for one in record.standings if one.played],
        "spellings": {spelling: person for spelling, person in record.people.items() if spelling != person},
    }


def _reply(group: Group) -> dict[str, Any]:
    return _names(group) | _standings(group)
