"""Exported files, as the API's document shows them. `sessions.file_format` checks all but their games' logs."""

from functools import cache
from typing import Annotated, Any, Literal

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


class _OfEdition(Body):
    edition: int = Field(default=FIRST_EDITION, ge=FIRST_EDITION, le=EDITION, description="Of the rules that it used.")


class Added(_OfEdition):
    add: NewEntry
    at: Time
    before: int = Field(default=0, description="The id of the entry that it was put in front of.")


class Edited(_OfEdition):
    edit: int
    entry: NewEntry


class Deleted(_OfEdition):
    delete: int
    onward: bool = False


class Renamed(Body):
    rename: Name
    to: Name


class Undone(Body):
    undo: Literal[True]


class Redone(Body):
    redo: Literal[True]


class ExportedGame(GameMarks):
    kind: Kind
    players: list[Name]
    options: dict[str, Any]
    starter: Name
    started_at: Time
    changes: list[Added | Edited | Deleted | Renamed | Undone | Redone] = Field(
        description="An added entry's id is its place in this list, from 1."
    )
    totals: dict[str, int] = Field(default_factory=dict, description="An import ignores these, and the winners.")
    winners: list[str] = Field(default_factory=list)


class ExportedSession(SessionInFile):
    games: list[ExportedGame] = Field(min_length=1)  # type: ignore[assignment]


@cache
def _with_attachments(name: str, base: type[Body], **fields: Any) -> type[Body]:
    attached: dict[str, Any] = {kind.field: (list[kind.shape], []) for kind in attachment_kinds()}  # type: ignore[name-defined]
    return create_model(name, __base__=base, **fields, **attached)


Export = Annotated[Any, DescribedAs(lambda: _with_attachments("Export", SessionFile, games=list[ExportedGame]))]
Collection = Annotated[
    Any, DescribedAs(lambda: _with_attachments("Collection", CollectionFile, sessions=(list[ExportedSession], ())))
]
