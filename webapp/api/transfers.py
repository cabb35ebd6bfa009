"""The routes that take a browser's games elsewhere: a code, and one file. The caller's cookie says whose they are."""

import time
from typing import Annotated

from flask import Response, request, url_for
from pydantic import Field

from threesomes.webapp.api.file_models import Collection, Export
from threesomes.webapp.api.sessions import download
from threesomes.webapp.http import limits
from threesomes.webapp.http.api import Api
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.http.models import Fields, Id, Reply, Time
from threesomes.webapp.sessions import codes, exports, files, imports
from threesomes.webapp.sessions.owners import script_or_browser
from threesomes.webapp.sessions.time_zone import local_time

blueprint = Api("transfers")

_Attachments = Annotated[dict[str, int], Field(description="How many of each, by their field in an exported file.")]


class Transfer(Reply):
    """It works once, for ten minutes."""

    code: str
    expires_at: Time


class Belongings(Reply):
    """Counts."""

    sessions: int
    groups: int
    attachments: _Attachments


class Imported(Belongings):
    """What changed."""

    session_ids: list[Id] = Field(description="Where each session of the file now is.")
    games: int
    continued: int = Field(description="Games that were here, and have gone further in the file.")
    forked: int = Field(description="Games that went on differently here and there. One version is in the bin.")
    deleted: int = Field(description="Games and groups that the file has put in the bin.")
    restored: int = Field(description="Games and groups that have come back from it.")
    withheld: int = Field(description="Games and groups that were deleted here. They come back with `restore=true`.")
    moved: int = Field(description="Sessions that went into or out of a group.")
    renamed: int = Field(description="Sessions and groups that have a new name.")
    spellings: int = Field(description="Spellings that were merged or separated.")
    refused: int = Field(description="Sessions left as they are, since only their owners can make those changes.")


class Restoring(Fields):
    restore: str = Field(default="", description="`true` brings back what the file holds and was deleted here.")


@blueprint.operation(
    "POST /transfers",
    "createTransfer",
    "Make a code for the sessions, groups and art sets of the browser whose cookie is sent",
    replies={201: Transfer},
    links={"readTransfer": {"code": "code"}},
)
def create() -> tuple[Transfer, int, dict[str, str]]:
    code, expires_at = codes.new_code(browser_id())
    return Transfer(code=code, expires_at=expires_at), 201, {"Location": url_for(".read", code=code)}


@blueprint.operation("GET /transfers/<code>", "readTransfer", "What a code would bring")
def read(code: str) -> Belongings:
    return Belongings.model_validate(codes.belongings_of(codes.giver_of(code)))


@blueprint.operation("POST /transfers/<code>", "redeemTransfer", "Use a code up, and list what it brings")
def redeem(code: str) -> Belongings:
    return Belongings.model_validate(codes.redeem(code, script_or_browser()))


@blueprint.operation(
    "GET /collection", "exportCollection", "All that the cookie's browser has, as one file", replies={200: Collection}
)
def export_collection() -> Response:
    with files.one_at_a_time():
        data = exports.export_collection(browser_id())
    return download(data, "application/json", f"threesomes-all-{local_time(time.time()):%Y-%m-%d}.json")


@blueprint.operation(
    "POST /collection", "importCollection", "Merge a file into what the cookie's browser has", takes=Collection | Export
)
@limits.allow(body=files.MAX_BYTES)
def import_collection(query: Restoring) -> Imported:
    with files.one_at_a_time():
        data = request.get_data(cache=False)
        imported = imports.merge_file(data, script_or_browser(), restore=query.restore == "true")
    counts = {name: len(changed) for name, changed in vars(imported.changes).items() if name != "session_ids"}
    return Imported(session_ids=imported.changes.session_ids, attachments=imported.attachments, **counts)
