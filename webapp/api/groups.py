"""The groups routes: a group's standings and its sessions."""

from functools import partial
from typing import Annotated, Any

from flask import url_for
from pydantic import Field

from threesomes.rules.games import GAMES
from threesomes.webapp.api.sessions import Paging, Sessions, Standing, sessions_reply
from threesomes.webapp.http.api import Api
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.http.models import Body, Fields, Id, Reply, Share
from threesomes.webapp.sessions import periods
from threesomes.webapp.sessions.lists import page_of
from threesomes.webapp.sessions.naming import read_group_name
from threesomes.webapp.sessions.owners import script_or_browser
from threesomes.webapp.storage import fold_copies, group_store, session_store
from threesomes.webapp.storage.groups import Group as StoredGroup
from threesomes.webapp.table.standings import group_record

blueprint = Api("groups")


class GroupName(Body):
    name: str


class Selection(Fields):
    kind: Annotated[str, Field(json_schema_extra=lambda schema: schema.update(enum=["", *GAMES]))] = ""
    period: str = Field(
        default="",
        description="A year or a month, by the players' clocks: 2026, 2026-03.",
        json_schema_extra={"pattern": f"^({periods.PERIOD_PATTERN})?$"},
    )


class GroupStanding(Standing):
    share: Share = Field(description="The part of their games that they won.")


class Standings(Reply):
    """The standings."""

    name: str
    standings: list[GroupStanding]
    spellings: dict[str, str] = Field(description="The person that each other spelling stands for.")


class ListedGroup(Reply):
    id: Id
    standings_id: Id = Field(description="Opens the standings, and can change nothing.")
    name: str


class Group(Standings, ListedGroup):
    """The group."""


class Groups(Reply):
    """Oldest first."""

    groups: list[ListedGroup]


@blueprint.operation("GET /groups", "listGroups", "The groups of the browser whose cookie is sent")
def index() -> Groups:
    return Groups.model_validate({"groups": group_store().of_browser(browser_id())})


@blueprint.operation(
    "POST /groups",
    "createGroup",
    "Start a group, unless the cookie's browser has one of this name",
    replies={201: Group},
    example={"name": "Tuesday club"},
    links={name: {"group_id": "id"} for name in ("readGroup", "renameGroup", "deleteGroup")}
    | {"readStandings": {"standings_id": "standings_id"}},
)
def create(body: GroupName) -> tuple[Group, int, dict[str, str]]:
    group = group_store().create(read_group_name(body.name), script_or_browser())
    return group_reply(group.id), 201, {"Location": url_for(".read", group_id=group.id)}


@blueprint.operation("GET /groups/<group_id>", "readGroup", "A group and its standings")
def read(group_id: str, query: Selection) -> Group:
    return group_reply(group_id, query)


@blueprint.operation("PATCH /groups/<group_id>", "renameGroup", "Rename a group")
def rename(group_id: str, body: GroupName) -> Group:
    group_store().rename(group_id, read_group_name(body.name))
    return group_reply(group_id)


@blueprint.operation("POST /groups/<group_id>/join", "joinGroup", "List a group for the browser whose cookie is sent")
def join(group_id: str) -> Group:
    if group_store().join(group_store().get(group_id).id, script_or_browser()):
        fold_copies(browser_id())
    return group_reply(group_id)


@blueprint.operation("GET /groups/<group_id>/sessions", "listGroupSessions", "Its sessions, the last played first")
def sessions(group_id: str, query: Paging) -> Sessions:
    return sessions_reply(page_of(partial(session_store().listed_in, group_store().get(group_id).id), query.page))


@blueprint.operation("GET /standings/<standings_id>", "readStandings", "A group's standings, with no id that can write")
def standings(standings_id: str, query: Selection) -> Standings:
    return Standings.model_validate(_standings(group_store().with_standings(standings_id), query))


def group_reply(group_id: str, selection: Selection | None = None) -> Group:
    group = group_store().get(group_id)
    return Group(id=group.id, standings_id=group.standings_id, **_standings(group, selection or Selection()))


def _standings(group: StoredGroup, selection: Selection) -> dict[str, Any]:
    record = group_record(group.id, periods.read_selection(selection.model_dump()))
    played = [standing for standing in record.standings if standing.played]
    return {"name": group.name, "standings": played, "spellings": record.other_spellings}
