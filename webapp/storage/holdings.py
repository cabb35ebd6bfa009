"""All that one browser can reach, in memory and without the games' logs: what an export writes and an import changes.

The fields in each class's `COLUMNS` are those of its table. `stored` is what the table holds, or None for a new row.
"""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from sqlalchemy import ColumnElement, Connection, Row, literal, select, union_all

from threesomes.webapp.storage import access, deletions, merges
from threesomes.webapp.storage.deletions import Deletion
from threesomes.webapp.storage.games import Packed
from threesomes.webapp.storage.identities import new_id
from threesomes.webapp.storage.merges import Merges
from threesomes.webapp.storage.tables import browsers, games, groups, sessions


@dataclass(kw_only=True, slots=True, eq=False)
class Held:
    COLUMNS: ClassVar[tuple[str, ...]]

    id: str = field(default_factory=new_id)
    uid: str
    deleted_at: float | None = None
    stored: dict[str, Any] | None = None

    @classmethod
    def of(cls, row: Row[*tuple[Any, ...]]) -> Self:
        held = cls(**row._asdict())
        held.stored = held.columns()
        return held

    @property
    def is_live(self) -> bool:
        """It is not in the bin."""
        return self.deleted_at is None

    def columns(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.COLUMNS}


@dataclass(kw_only=True, slots=True, eq=False)
class HeldGame(Held):
    COLUMNS = ("uid", "deleted_at", "place", "restores", "choices", "set_aside", "utc_offset")

    place: int
    restores: int = 0
    choices: int = 0
    set_aside: bool = False
    utc_offset: int = 0
    version: int = 0
    """That of the stored log."""
    incoming: Packed | None = None
    """What is to be stored in its place."""
    kept_changes: int = 0
    """How many of the stored changes `incoming` begins with."""


@dataclass(kw_only=True, slots=True, eq=False)
class Named(Held):
    """A session or a group."""

    name: str | None = None
    renames: int = 0
    stored_at: float
    merges: Merges = field(default_factory=dict)
    has_new_merges: bool = False


@dataclass(kw_only=True, slots=True, eq=False)
class HeldSession(Named):
    COLUMNS = ("uid", "deleted_at", "name", "renames", "stored_at", "group_id", "left_group_id", "moved_at")

    group_id: str | None = None
    left_group_id: str | None = None
    moved_at: float = 0
    version: int = 0
    is_listed: bool = False
    is_closed: bool = False
    may_manage: bool = True
    games: list[HeldGame] = field(default_factory=list)

    @property
    def may_change(self) -> bool:
        return self.may_manage or not self.is_closed

    @property
    def live_games(self) -> list[HeldGame]:
        return [game for game in self.games if game.is_live]

    def game(self, uid: str) -> HeldGame | None:
        """The version that counts, or would if it were not deleted."""
        return next((game for game in self.games if game.uid == uid and not game.set_aside), None)


@dataclass(kw_only=True, slots=True, eq=False)
class HeldGroup(Named):
    COLUMNS = ("uid", "deleted_at", "name", "renames", "stored_at", "created_at", "restores")

    created_at: float
    restores: int = 0


@dataclass
class Holdings:
    browser: str | None = None
    groups: list[HeldGroup] = field(default_factory=list)
    sessions: list[HeldSession] = field(default_factory=list)
    deletions: dict[str, Deletion] = field(default_factory=dict)
    departures: dict[tuple[str, str], float] = field(default_factory=dict)
    """When a session was taken out of one of the groups, by the session's uid and the group's id."""
    imports: int = 0
    """How many imports the browser had made when this was read."""

    def live_uids(self) -> set[str]:
        games = {game.uid for session in self.sessions for game in session.live_games}
        return games | {group.uid for group in self.groups if group.is_live}


def of_browser(connection: Connection, browser: str) -> Holdings:
    """The sessions that it lists, its groups and their sessions, in the bin or not."""
    imports = connection.scalar(select(browsers.c.imports).where(browsers.c.id == browser)) or 0
    own_groups, reached = access.groups_of(browser), access.reached_by(browser)
    query = select(groups.c.id, *groups.c[HeldGroup.COLUMNS]).where(groups.c.id.in_(own_groups))
    held_groups = [HeldGroup.of(row) for row in connection.execute(query.order_by(*groups.c["created_at", "id"]))]
    holders = union_all(select(literal(browser)), own_groups, select(sessions.c.id).where(reached))
    left = select(*sessions.c["uid", "left_group_id", "moved_at"]).where(sessions.c.left_group_id.in_(own_groups))
    departures = {(uid, group_id): at for uid, group_id, at in connection.execute(left.order_by(sessions.c.moved_at))}
    held_sessions, decided = _sessions(connection, reached, browser), merges.held_by(connection, holders)
    for named in (*held_groups, *held_sessions):
        named.merges = decided[named.id]
    return Holdings(browser, held_groups, held_sessions, deletions.known_to(connection, holders), departures, imports)


def of_session(connection: Connection, session_id: str) -> Holdings:
    """One session by itself, with its group's merges as if they were its own."""
    held = _sessions(connection, sessions.c.id == session_id, "")
    for session in held:
        decided = merges.held_by(connection, [session.id, session.group_id or ""])
        session.merges = merges.latest(decided[session.group_id or ""], decided[session.id])
    return Holdings(sessions=held, deletions=deletions.known_to(connection, [session_id]))


def _sessions(connection: Connection, wanted: ColumnElement[bool], browser: str) -> list[HeldSession]:
    rights = (
        sessions.c.id.in_(access.sessions_of(browser)).label("is_listed"),
        access.is_closed().label("is_closed"),
        access.managed_by(browser).label("may_manage"),
    )
    query = select(sessions.c.id, sessions.c.version, *sessions.c[HeldSession.COLUMNS], *rights).where(wanted)
    held = {row.id: HeldSession.of(row) for row in connection.execute(query.order_by(*sessions.c["stored_at", "id"]))}
    its_games = select(*games.c["session_id", "id", "version"], *games.c[HeldGame.COLUMNS])
    its_games = its_games.where(games.c.session_id.in_(select(sessions.c.id).where(wanted))).order_by(games.c.place)
    for row in connection.execute(its_games).mappings():
        fields = dict(row)
        if session := held.get(fields.pop("session_id")):
            session.games.append(game := HeldGame(**fields))
            game.stored = game.columns()
    return list(held.values())
