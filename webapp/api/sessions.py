"""The sessions routes: standings, export and import."""

import json
from dataclasses import asdict
from typing import Any

from flask import Response, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.webapp.api.games import summary_json
from threesomes.webapp.games.clock import moment
from threesomes.webapp.games.standings import games_of, standings
from threesomes.webapp.plumbing.json_routes import api_blueprint
from threesomes.webapp.sessions import archive, sheet
from threesomes.webapp.storage import session_store
from threesomes.webapp.storage.sessions import Session

blueprint = api_blueprint("sessions")


@blueprint.post("/sessions")
def import_session() -> ResponseReturnValue:
    session = archive.restore(request.get_data(), key=request.args.get("key"))
    return _reply(session), 201, {"Location": url_for(".read", session_id=session.id)}


@blueprint.get("/sessions/<session_id>")
def read(session_id: str) -> ResponseReturnValue:
    return _reply(session_store().get(session_id))


@blueprint.delete("/sessions/<session_id>")
def delete(session_id: str) -> ResponseReturnValue:
    session_store().delete(session_id)
    return "", 204


@blueprint.get("/sessions/<session_id>/export.json")
def export_json(session_id: str) -> Response:
    session = session_store().get(session_id)
    text = json.dumps(archive.export(session), ensure_ascii=False, indent=1)
    return _download(session, text.encode(), "application/json", "json")


@blueprint.get("/sessions/<session_id>/export.csv")
def export_csv(session_id: str) -> Response:
    session = session_store().get(session_id)
    return _download(session, sheet.to_csv(games_of(session)), "text/csv", "csv")


def _reply(session: Session) -> dict[str, Any]:
    games = games_of(session)
    return {
        "id": session.id,
        "games": [summary_json(game) for game in games],
        "standings": [asdict(standing) for standing in standings(games)],
    }


def _download(session: Session, data: bytes, mimetype: str, suffix: str) -> Response:
    response = Response(data, mimetype=mimetype)
    name = f"threesomes-{moment(session.changed_at):%Y-%m-%d}.{suffix}"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response
