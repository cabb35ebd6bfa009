"""Exported files, as the API's document shows them. `sessions.file_format` checks all but their games' logs."""

from functools import cache
from typing import Annotated, Any

from pydantic import Field, create_model

from threesomes.rules.changes import EDITION, FIRST_EDITION
from threesomes.webapp.api.entries import NewEntry
from threesomes.webapp.http.models import Body, DescribedAs, Kind, Name, Time
from threesomes.webapp.sessions.file_format import (
    CollectionFile,
    GameMarks,
    SessionFile,
    SessionInFile,
    attachment_kinds,
)


class ExportedChange(Body):
    """One of `add` with `at`, `edit` with `entry`, `delete`, `rename` with `to`, `undo` and `redo`."""

    add: NewEntry | None = None
    at: Time | None = None
    before: int = Field(default=0, description="The id of the entry that an added one was put in front of.")
    edit: int | None = None
    entry: NewEntry | None = None
    delete: int | None = None
    onward: bool = False
    rename: Name | None = None
    to: Name | None = None
    undo: bool = False
    redo: bool = False
    edition: int = Field(default=FIRST_EDITION, ge=FIRST_EDITION, le=EDITION, description="Of the rules that it used.")


class ExportedGame(GameMarks):
    kind: Kind
    players: list[Name]
    options: dict[str, Any]
    starter: Name
    started_at: Time
    changes: list[ExportedChange] = Field(description="An added entry's id is its place in this list, from 1.")
    totals: dict[str, int] = Field(default_factory=dict, description="An import ignores these, and the winners.")
    winners: list[str] = Field(default_factory=list)


class ExportedSession(SessionInFile):
    games: list[ExportedGame] = Field(min_length=1)


@cache
def _with_attachments(name: str, base: type[Body], **fields: Any) -> type[Body]:
    attached: dict[str, Any] = {kind.field: (list[kind.shape], []) for kind in attachment_kinds()}  # type: ignore[name-defined]
    return create_model(name, __base__=base, **fields, **attached)


Export = Annotated[Any, DescribedAs(lambda: _with_attachments("Export", SessionFile, games=(list[ExportedGame], ...)))]
Collection = Annotated[
    Any, DescribedAs(lambda: _with_attachments("Collection", CollectionFile, sessions=(list[ExportedSession], ())))
]
