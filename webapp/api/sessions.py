"""The sessions routes: a browser's list, standings, name and group, watching, export and import."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from flask import Response, request, url_for
from pydantic import Field

from threesomes.rules.errors import UnreadableError
from threesomes.rules.words import listed
from threesomes.webapp.api.file_models import Export
from threesomes.webapp.api.game_replies import GameSummary, summary_json
from threesomes.webapp.http import limits
from threesomes.webapp.http.api import Api
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.http.models import Body, Fields, Id, Kind, Reply, Time
from threesomes.webapp.sessions import exports, files, imports, sheet
from threesomes.webapp.sessions.lists import Page, page_of
from threesomes.webapp.sessions.naming import read_session_name
from threesomes.webapp.sessions.tables import names_offered
from threesomes.webapp.sessions.time_zone import local_time
from threesomes.webapp.storage import game_store, group_store, result_store, session_store
from threesomes.webapp.storage.games import AnyGame
from threesomes.webapp.storage.results import Result
from threesomes.webapp.table.standings import session_record

blueprint = Api("sessions")


class SessionChange(Body):
    name: str | None = Field(default=None, description="Null takes the name away.")
    group: Id | None = Field(default=None, description="A group's id, or null for none.")
    closed: bool = Field(default=False, description="True closes it to table links. False opens it for another day.")


class Paging(Fields):
    page: str = Field(default="", description="A number from 1. Anything else gives the first page.")


class ImportKey(Fields):
    key: str = Field(default="", description="The same file under the same key is imported once.")


class Separator(Fields):
    separator: Annotated[str, Field(json_schema_extra={"enum": list(sheet.SEPARATORS)})] = "comma"


class Standing(Reply):
    place: int
    name: str
    won: int
    played: int


class GroupOfSession(Reply):
    name: str
    standings_id: Id


class Session(Reply):
    """The session."""

    id: Id
    name: str | None
    watch_id: Id = Field(description="Opens the scores, and can change nothing.")
    group: GroupOfSession | None
    closed: bool = Field(description="Only its owners can change it.")
    games: list[GameSummary]
    standings: list[Standing]
    spellings: dict[str, str] = Field(description="The person that each other spelling stands for.")


class ListedSession(Reply):
    id: Id
    name: str | None
    started_at: Time
    game_count: int
    standings: list[Standing]


class Sessions(Reply):
    """Twenty at most."""

    sessions: list[ListedSession]
    next_page: int | None


class WatchedGame(Reply):
    kind: Kind
    players: list[str]
    totals: dict[str, int]
    finished: bool
    winners: list[str]


class Scores(Reply):
    """The scores."""

    name: str | None
    games: list[WatchedGame]
    standings: list[Standing]


class Names(Reply):
    """A hundred at most."""

    names: list[str]


class _Replayed:
    """Games that are fetched afresh for each pass over them, since they may not all fit in memory at once."""

    def __init__(self, ids: list[str]) -> None:
        self._ids = ids

    def __iter__(self) -> Iterator[AnyGame]:
        return map(game_store().get, self._ids)


@blueprint.operation("GET /sessions", "listSessions", "The cookie's sessions, the last played first")
def index(query: Paging) -> Sessions:
    return sessions_reply(page_of(partial(session_store().listed_for, browser_id()), query.page))


@blueprint.operation(
    "POST /sessions", "importSession", "Import an exported session, as a new one", takes=Export, replies={201: Session}
)
@limits.allow(body=files.MAX_BYTES)
def import_session(query: ImportKey) -> tuple[Session, int, dict[str, str]]:
    with files.one_at_a_time():
        session_id = imports.copy_session(request.get_data(cache=False), query.key)
    return session_reply(session_id), 201, {"Location": url_for(".read", session_id=session_id)}


@blueprint.operation("GET /sessions/<session_id>", "readSession", "A session's games and standings")
def read(session_id: str) -> Session:
    return session_reply(session_id)


@blueprint.operation("PATCH /sessions/<session_id>", "changeSession", "Name, move, close or reopen a session")
def change(session_id: str, body: SessionChange) -> Session:
    name, session = read_session_name(body.name), session_store().get(session_id)
    if "group" in body.model_fields_set:
        group_store().keep(session.id, body.group)
    if "closed" in body.model_fields_set:
        session_store().set_closed(session.id, body.closed)
    if "name" in body.model_fields_set:
        session_store().rename(session.id, name)
    return session_reply(session_id)


@blueprint.operation("POST /sessions/<session_id>/join", "joinSession", "List a session for the cookie's browser")
def join(session_id: str) -> Session:
    session_store().join(session_store().get(session_id).id, browser_id())
    return session_reply(session_id)


@blueprint.operation(
    "GET /sessions/<session_id>/export.json", "exportJson", "A file that imports again", replies={200: Export}
)
def export_json(session_id: str) -> Response:
    session = session_store().get(session_id)
    with files.one_at_a_time():
        return download(exports.export_session(session), "application/json", _file_name(session.changed_at, "json"))


@blueprint.operation(
    "GET /sessions/<session_id>/export.csv", "exportCsv", "A session for a spreadsheet", replies={200: "text/csv"}
)
def export_csv(session_id: str, query: Separator) -> Response:
    session = session_store().get(session_id)
    if query.separator not in sheet.SEPARATORS:
        raise UnreadableError(f"The separators are {listed(list(sheet.SEPARATORS))}.")
    with files.one_at_a_time():
        people = session_record(session).people
        data = sheet.to_csv(_Replayed(list(session.games)), separator=query.separator, people=people)
    return download(data, "text/csv", _file_name(session.changed_at, "csv"))


@blueprint.operation("GET /scores/<watch_id>", "readScores", "A session's scores, with no id that can write")
def scores(watch_id: str) -> Scores:
    session = session_store().watched(watch_id)
    games = [_watched(result) for result in result_store().of_session(session.id)]
    return Scores.model_validate({"name": session.name, "games": games, "standings": session_record(session).standings})


@blueprint.operation("GET /names", "listNames", "The players of the cookie's sessions and groups, the last seen first")
def names() -> Names:
    return Names(names=names_offered())


def sessions_reply(page: Page) -> Sessions:
    sessions = [
        {
            "id": listed.session.id,
            "name": listed.session.name,
            "started_at": listed.record.started_at,
            "game_count": listed.session.game_count,
            "standings": listed.record.standings,
        }
        for listed in page.sessions
    ]
    return Sessions.model_validate({"sessions": sessions, "next_page": page.next})


def session_reply(session_id: str) -> Session:
    session = session_store().get(session_id)
    games, record = [summary_json(game_store().get(game_id)) for game_id in session.games], session_record(session)
    # Equals are listed in the order in which they first sat down.
    seating = {record.people.get(name): None for game in games for name in game["players"]}
    order = {person: place for place, person in enumerate(seating)}
    return Session.model_validate(
        {
            "id": session.id,
            "name": session.name,
            "watch_id": session.watch_id,
            "group": group_store().get(session.group_id) if session.group_id else None,
            "closed": session_store().rights(session.id, "").is_closed,
            "spellings": record.other_spellings,
            "games": games,
            "standings": sorted(record.standings, key=lambda standing: (standing.place, order.get(standing.name, 0))),
        }
    )


def download(data: bytes, mimetype: str, name: str) -> Response:
    response = Response(data, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def _watched(result: Result) -> WatchedGame:
    totals = {seat.name: seat.total for seat in result.seats}
    return WatchedGame(
        kind=result.kind, players=list(totals), totals=totals, finished=result.finished, winners=result.winners
    )


def _file_name(changed_at: float, suffix: str) -> str:
    return f"threesomes-{local_time(changed_at):%Y-%m-%d}.{suffix}"
