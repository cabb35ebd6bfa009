"""The routes that take a browser's games elsewhere: a code, and one file. The caller's cookie says whose they are."""

import time
from dataclasses import asdict

from flask import Response, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.webapp.api.sessions import download
from threesomes.webapp.http import limits
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.http.json_routes import api_blueprint
from threesomes.webapp.sessions import codes, collection, files
from threesomes.webapp.table.clock import moment

blueprint = api_blueprint("transfers")


@blueprint.post("/transfers")
def create() -> ResponseReturnValue:
    code, expires_at = codes.new_code(browser_id())
    return {"code": code, "expires_at": expires_at}, 201, {"Location": url_for(".read", code=code)}


@blueprint.get("/transfers/<code>")
def read(code: str) -> ResponseReturnValue:
    return asdict(codes.belongings_of(codes.giver_of(code)))


@blueprint.post("/transfers/<code>")
def redeem(code: str) -> ResponseReturnValue:
    return asdict(codes.redeem(code, browser_id()))


@blueprint.get("/collection")
def export_collection() -> Response:
    with files.one_at_a_time():
        data = collection.export_collection(browser_id())
    return download(data, "application/json", f"threesomes-all-{moment(time.time()):%Y-%m-%d}.json")


@blueprint.post("/collection")
@limits.allow(body=files.MAX_BYTES)
def import_collection() -> ResponseReturnValue:
    with files.one_at_a_time():
        return vars(collection.import_file(request.get_data(cache=False), browser_id()))
