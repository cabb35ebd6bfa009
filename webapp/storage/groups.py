"""Groups: a family's or a club's sessions, who organises them, and which spellings are one person."""

import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Final

from sqlalchemy import ColumnElement, Connection, exists, func, insert, select, true, update
from sqlalchemy.exc import DBAPIError

from threesomes.rules.errors import IllegalError
from threesomes.rules.messages import _
from threesomes.webapp.storage import access, merges, results
from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.errors import NotFoundError
from threesomes.webapp.storage.games import change_session
from threesomes.webapp.storage.identities import checked_id, new_id, new_uid
from threesomes.webapp.storage.tables import games, groups, organisers, sessions

MAX_GROUPS_A_BROWSER: Final = 20
MAX_ORGANISERS: Final = 50
MAX_SESSIONS_IN_GROUP: Final = 5_000

_GROUPS: Final = select(*groups.c["id", "standings_id", "name", "created_at"]).where(groups.c.deleted_at.is_(None))


@dataclass(frozen=True, slots=True)
class Group:
    id: str
    standings_id: str
    """Opens the standings, and nothing that can change them."""
    name: str
    created_at: float


class GroupStore:
    """Groups in the bin are not found."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, group_id: str) -> Group:
        return self._one(groups.c.id == checked_id(group_id, "group"))

    def with_standings(self, standings_id: str) -> Group:
        return self._one(groups.c.standings_id == checked_id(standings_id, "group"))

    def of_browser(self, browser: str) -> list[Group]:
        """The groups that a browser organises, oldest first."""
        return self._all(groups.c.id.in_(access.groups_of(browser)))

    def list_all(self) -> list[Group]:
        return self._all(true())

    def create(self, name: str, browser: str) -> Group:
        """A new group. If the browser already has one of that name, as after a second tap, that one is returned."""
        own = _GROUPS.where(groups.c.id.in_(access.groups_of(browser)), groups.c.name == name)
        with self._database.writing() as connection:
            if row := connection.execute(own).first():
                return Group(*row)
            group = Group(new_id(), new_id(), name, time.time())
            connection.execute(insert(groups).values(**asdict(group), uid=new_uid(), stored_at=group.created_at))
            add_organiser(self._database, connection, group.id, browser)
            return group

    def join(self, group_id: str, browser: str) -> bool:
        """List a group for a browser, if there is room and it has not got the original. True if that is new.

        The link works either way.
        """
        this = groups.alias()
        is_original = exists().where(
            this.c.id == group_id, this.c.uid == groups.c.uid, this.c.stored_at > groups.c.stored_at
        )
        if self._all(groups.c.id.in_(access.groups_of(browser)) & ((groups.c.id == group_id) | is_original)):
            return False
        with suppress(DBAPIError, IllegalError), self._database.writing() as connection:
            add_organiser(self._database, connection, group_id, browser)
        return True

    def rename(self, group_id: str, name: str) -> None:
        with self._database.writing() as connection:
            _lock(connection, group_id)
            renamed = update(groups).where(groups.c.id == group_id)
            connection.execute(renamed.values(name=name, renames=groups.c.renames + 1))

    def keep(self, session_id: str, group_id: str | None) -> None:
        """Keep a session in a group, or with None in no group. It takes along what it has merged."""
        with self._database.writing() as connection:
            if group_id is not None:
                _lock(connection, group_id)
            where_now = select(sessions.c.group_id, sessions.c.moved_at).where(sessions.c.id == session_id)
            before = connection.execute(where_now.with_for_update()).first()
            if before is not None and before.group_id == group_id:
                return
            access.check_owner(connection, session_id)
            assert before is not None
            moved_at = merges.time_after(before.moved_at)
            change_session(connection, session_id, group_id=group_id, left_group_id=before.group_id, moved_at=moved_at)
            results.refile(connection, [session_id])
            if group_id is not None:
                check_group(connection, group_id, [session_id])
                _take_merges(connection, group_id, session_id)

    def merges(self, holders: Collection[str]) -> Mapping[str, merges.Merges]:
        """By the id of each of these groups and sessions."""
        with self._database.reading() as connection:
            return merges.held_by(connection, holders)

    def merge(self, group_id: str, persons: Mapping[str, str | None]) -> None:
        """Say whom these spellings stand for."""
        with self._database.writing() as connection:
            _lock(connection, group_id)
            merges.decide(connection, group_id, persons)

    def may_merge(self, group_id: str, browser: str) -> bool:
        with self._database.reading() as connection:
            return access.may_merge_for(connection, group_id, browser)

    def _one(self, wanted: ColumnElement[bool]) -> Group:
        if not (found := self._all(wanted)):
            raise NotFoundError("group")
        return found[0]

    def _all(self, wanted: ColumnElement[bool]) -> list[Group]:
        with self._database.reading() as connection:
            return [
                Group(*row) for row in connection.execute(_GROUPS.where(wanted).order_by(*groups.c["created_at", "id"]))
            ]


def add_organiser(database: Database, connection: Connection, group_id: str, browser: str) -> None:
    organiser = database.insert(organisers).values(browser=browser, group_id=group_id)
    connection.execute(organiser.on_conflict_do_nothing())
    own_groups = select(func.count()).where(groups.c.id.in_(access.groups_of(browser)), groups.c.deleted_at.is_(None))
    if connection.execute(own_groups).scalar_one() > MAX_GROUPS_A_BROWSER:
        raise IllegalError(_("A phone can keep {most} groups. Delete one to make room.", most=MAX_GROUPS_A_BROWSER))
    if connection.execute(select(func.count()).where(organisers.c.group_id == group_id)).scalar_one() > MAX_ORGANISERS:
        raise IllegalError(
            _("A group can be kept on {most} phones. Save it as a file and import that.", most=MAX_ORGANISERS)
        )


def check_group(connection: Connection, group_id: str, newcomers: Collection[str]) -> None:
    """Call this once sessions have been put in a group. Raises if it is too large, or a game would count twice."""
    _lock(connection, group_id)
    held = select(func.count()).where(sessions.c.group_id == group_id, sessions.c.deleted_at.is_(None))
    if connection.execute(held).scalar_one() > MAX_SESSIONS_IN_GROUP:
        raise IllegalError(_("A group holds at most {most:,} sessions. Start another.", most=MAX_SESSIONS_IN_GROUP))
    counted = select(games.c.uid).join(sessions).where(sessions.c.group_id == group_id, games.c.deleted_at.is_(None))
    is_new = games.c.session_id.in_(newcomers)
    if connection.scalar(counted.where(is_new).intersect(counted.where(~is_new)).limit(1)):
        raise IllegalError(_("That group has a copy of this session already, and its games would count twice."))


def _take_merges(connection: Connection, group_id: str, session_id: str) -> None:
    held = merges.held_by(connection, [group_id, session_id])
    undecided = {name: merge for name, merge in held[session_id].items() if merge.person not in (None, name)}
    merges.replace(connection, group_id, undecided | held[group_id])


def _lock(connection: Connection, group_id: str) -> None:
    query = select(groups.c.id).where(groups.c.id == checked_id(group_id, "group"), groups.c.deleted_at.is_(None))
    if connection.scalar(query.with_for_update()) is None:
        raise NotFoundError("group")
