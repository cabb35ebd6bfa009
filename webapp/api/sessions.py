"""The sessions routes: a browser's list, standings, name and group, watching, export and import."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import Annotated, Any

from flask import Response, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from threesomes.rules.errors import UnreadableError
from threesomes.rules.words import listed
from threesomes.webapp.api.games import summary_json
from threesomes.webapp.http import limits
from threesomes.webapp.http.bodies import Body, read_body
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.http.json_routes import api_blueprint
from threesomes.webapp.sessions import archive, files, sheet
from threesomes.webapp.sessions.lists import Page, page_of
from threesomes.webapp.sessions.naming import read_session_name
from threesomes.webapp.sessions.tables import names_offered
from threesomes.webapp.storage import game_store, group_store, result_store, session_store
from threesomes.webapp.storage.games import AnyGame
from threesomes.webapp.storage.results import Result
from threesomes.webapp.storage.sessions import Session
from threesomes.webapp.table.clock import moment
from threesomes.webapp.table.standings import session_record

blueprint = api_blueprint("sessions")


class SessionChange(Body):
    name: Annotated[str | None, Field(description="Null takes the name away.")] = None
    group: Annotated[str | None, Field(description="A group's id, or null for none.")] = None


class _Replayed:
    """A session's games, fetched afresh for each pass over them, since they may not all fit in memory at once."""

    def __init__(self, session: Session) -> None:
        self._ids = list(session.games)

    def __iter__(self) -> Iterator[AnyGame]:
        return map(game_store().get, self._ids)


@blueprint.get("/sessions")
def index() -> ResponseReturnValue:
    return page_json(page_of(partial(session_store().listed_for, browser_id())))


@blueprint.post("/sessions")
@limits.allow(body=files.MAX_BYTES)
def import_session() -> ResponseReturnValue:
    with files.one_at_a_time():
        session = archive.restore(request.get_data(cache=False), key=request.args.get("key"))
    return _reply(session), 201, {"Location": url_for(".read", session_id=session.id)}


@blueprint.get("/sessions/<session_id>")
def read(session_id: str) -> ResponseReturnValue:
    return _reply(session_store().get(session_id))


@blueprint.patch("/sessions/<session_id>")
def change(session_id: str) -> ResponseReturnValue:
    body = read_body(SessionChange)
    name = read_session_name(body.name)
    # Fetching a session of release 1.0 makes the results that a group's standings count.
    session = session_store().get(session_id)
    if "group" in body.model_fields_set:
        group_store().keep(session.id, body.group)
    if "name" in body.model_fields_set:
        session_store().rename(session.id, name)
    return _reply(session_store().get(session.id))


@blueprint.delete("/sessions/<session_id>")
def delete(session_id: str) -> ResponseReturnValue:
    session_store().delete(session_id)
    return "", 204


@blueprint.post("/sessions/<session_id>/join")
def join(session_id: str) -> ResponseReturnValue:
    session = session_store().get(session_id)
    session_store().join(session.id, browser_id())
    return _reply(session)


@blueprint.get("/sessions/<session_id>/export.json")
def export_json(session_id: str) -> Response:
    session = session_store().get(session_id)
    with files.one_at_a_time():
        return download(archive.export_session(session), "application/json", _file_name(session, "json"))


@blueprint.get("/sessions/<session_id>/export.csv")
def export_csv(session_id: str) -> Response:
    session, separator = session_store().get(session_id), request.args.get("separator", "comma")
    if separator not in sheet.SEPARATORS:
        raise UnreadableError(f"The separators are {listed(list(sheet.SEPARATORS))}.")
    with files.one_at_a_time():
        data = sheet.to_csv(_Replayed(session), separator=separator, people=session_record(session).people)
    return download(data, "text/csv", _file_name(session, "csv"))


@blueprint.get("/scores/<watch_id>")
def scores(watch_id: str) -> ResponseReturnValue:
    session = session_store().watched(watch_id)
    return {
        "name": session.name,
        "games": [_result_json(result) for result in result_store().of_session(session.id)],
        "standings": [asdict(standing) for standing in session_record(session).standings],
    }


@blueprint.get("/names")
def names() -> ResponseReturnValue:
    return {"names": names_offered()}


def page_json(page: Page) -> dict[str, Any]:
    sessions = [
        {
            "id": listed.session.id,
            "name": listed.session.name,
            "started_at": listed.record.started_at,
            "game_count": listed.session.game_count,
            "standings": [asdict(standing) for standing in listed.record.standings],
        }
        for listed in page.sessions
    ]
    return {"sessions": sessions, "next_page": page.next}


def download(data: bytes, mimetype: str, name: str) -> Response:
    response = Response(data, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def _reply(session: Session) -> dict[str, Any]:
    games, record = [summary_json(game_store().get(game_id)) for game_id in session.games], session_record(session)
    # Equals are listed in the order in which they first sat down.
    seating = {record.people.get(name): None for game in games for name in game["players"]}
    order = {person: place for place, person in enumerate(seating)}
    standings = sorted(record.standings, key=lambda standing: (standing.place, order.get(standing.name, 0)))
    group = group_store().get(session.group_id) if session.group_id else None
    return {
        "id": session.id,
        "name": session.name,
        "watch_id": session.watch_id,
        "group": group and {"name": group.name, "standings_id": group.standings_id},
        "games": games,
        "standings": [asdict(standing) for standing in standings],
    }


def _result_json(result: Result) -> dict[str, Any]:
    return {
        "kind": result.kind,
        "players": [seat.name for seat in result.seats],
        "totals": {seat.name: seat.total for seat in result.seats},
        "finished": result.finished,
        "winners": result.winners,
    }


def _file_name(session: Session, suffix: str) -> str:
    return f"threesomes-{moment(session.changed_at):%Y-%m-%d}.{suffix}"
