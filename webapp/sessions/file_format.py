"""The two kinds of exported file: one session, and everything that a browser has.

Neither holds an id. What they hold is known again by its `uid`; files of 1.0 and 1.1 lack that and the counters.
"""

from typing import Annotated, Any, Final, Literal

from pydantic import Field

from threesomes.rules.games import GAMES
from threesomes.rules.transcript import LAST_TIME
from threesomes.webapp.http.models import Body
from threesomes.webapp.sessions.files import MAX_GAMES
from threesomes.webapp.sessions.time_zone import MAX_UTC_OFFSET
from threesomes.webapp.storage.attachments import Attachments
from threesomes.webapp.storage.games import MAX_GAMES_IN_SESSION
from threesomes.webapp.storage.groups import MAX_GROUPS_A_BROWSER
from threesomes.webapp.storage.identities import UID_PATTERN
from threesomes.webapp.storage.merges import MAX_SPELLINGS
from threesomes.webapp.table.view import view_of

SESSION: Final = "threesomes-session"
COLLECTION: Final = "threesomes-collection"
VERSION: Final = 1

MAX_DELETIONS: Final = 100_000

Uid = Annotated[str, Field(pattern=UID_PATTERN)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
Moment = Annotated[float, Field(ge=0, le=LAST_TIME, description="Seconds since 1970.")]
Games = Annotated[list[Any], Field(min_length=1, max_length=MAX_GAMES_IN_SESSION)]


class Identified(Body):
    uid: Uid | None = Field(default=None, description="The same in every copy of it. It opens nothing.")


class GameMarks(Identified):
    """What a file says of a game, besides its setup and its log."""

    restores: Count = Field(default=0, description="How often it has come back from the bin.")
    choices: Count = Field(default=0, description="How often somebody has chosen between its versions.")
    utc_offset: int = Field(default=0, ge=-MAX_UTC_OFFSET, le=MAX_UTC_OFFSET, description="In minutes east of UTC.")


class Named(Identified):
    renames: Count = 0
    spellings: dict[str, str] = Field(default_factory=dict, max_length=2 * MAX_SPELLINGS, description="Whom each is.")
    spellings_at: dict[str, Moment] = Field(
        default_factory=dict, max_length=4 * MAX_SPELLINGS, description="When each was last merged or separated."
    )


class GroupInFile(Named):
    name: str
    created_at: Moment
    restores: Count = 0


class _Session(Named):
    name: str | None = None
    games: Games


class SessionInFile(_Session):
    group: Annotated[int | None, Field(ge=0, description="A place in `groups`, from 0.")] = None
    moved_at: Moment = Field(default=0, description="When it last went into or out of a group.")


class _File(Body):
    version: Literal[1]
    deleted: dict[Uid, Count] = Field(
        default_factory=dict, max_length=MAX_DELETIONS, description="How often each game or group has been deleted."
    )


class SessionFile(_File, _Session):
    format: Literal["threesomes-session"]


class CollectionFile(_File):
    format: Literal["threesomes-collection"]
    groups: list[GroupInFile] = Field(default_factory=list, max_length=2 * MAX_GROUPS_A_BROWSER)
    sessions: list[SessionInFile] = Field(default_factory=list, max_length=MAX_GAMES)


def attachment_kinds() -> list[Attachments]:
    return [attachments for kind in GAMES if (attachments := view_of(kind).attachments) is not None]
