"""Groups: a family's or a club's sessions, who organises them, and which spellings are one person."""

import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Final

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, true, update
from sqlalchemy.exc import DBAPIError

from threesomes.rules.errors import IllegalError
from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.games import NotFoundError, change_session, checked_id, new_id
from threesomes.webapp.storage.tables import games, groups, organisers, results, sessions, spellings

MAX_GROUPS_A_BROWSER: Final = 20
MAX_ORGANISERS: Final = 50
MAX_SESSIONS_IN_GROUP: Final = 5_000
MAX_SPELLINGS: Final = 500


@dataclass(frozen=True, slots=True)
class Group:
    id: str
    standings_id: str
    """Opens the standings, and nothing that can change them."""
    name: str
    created_at: float


class GroupStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, group_id: str) -> Group:
        return self._one(groups.c.id == checked_id(group_id, "group"))

    def with_standings(self, standings_id: str) -> Group:
        return self._one(groups.c.standings_id == checked_id(standings_id, "group"))

    def of_browser(self, browser: str) -> list[Group]:
        """The groups that a browser organises, oldest first."""
        return self._all(groups.c.id.in_(select(organisers.c.group_id).where(organisers.c.browser == browser)))

    def list_all(self) -> list[Group]:
        return self._all(true())

    def create(self, name: str, browser: str) -> Group:
        """A new group. If the browser already has one of that name, as after a second tap, that one is returned."""
        own = select(groups).join(organisers).where(organisers.c.browser == browser, groups.c.name == name)
        with self._database.writing() as connection:
            if row := connection.execute(own).first():
                return Group(*row)
            return self.insert(connection, name, time.time(), browser)

    def insert(self, connection: Connection, name: str, created_at: float, browser: str) -> Group:
        group = Group(new_id(), new_id(), name, created_at)
        connection.execute(insert(groups).values(asdict(group)))
        self.add_organiser(connection, group.id, browser)
        return group

    def join(self, group_id: str, browser: str) -> None:
        """List a group for a browser, if there is room. Its link works either way."""
        if all(group.id != group_id for group in self.of_browser(browser)):
            with suppress(DBAPIError, IllegalError), self._database.writing() as connection:
                self.add_organiser(connection, group_id, browser)

    def add_organiser(self, connection: Connection, group_id: str, browser: str) -> None:
        other_groups = select(func.count()).where(organisers.c.browser == browser, organisers.c.group_id != group_id)
        if connection.execute(other_groups).scalar_one() >= MAX_GROUPS_A_BROWSER:
            raise IllegalError(f"A phone can keep {MAX_GROUPS_A_BROWSER} groups. Delete one to make room.")
        others = select(func.count()).where(organisers.c.group_id == group_id, organisers.c.browser != browser)
        if connection.execute(others).scalar_one() >= MAX_ORGANISERS:
            raise IllegalError(f"A group can be kept on {MAX_ORGANISERS} phones. Save it as a file and import that.")
        organiser = self._database.insert(organisers).values(browser=browser, group_id=group_id)
        connection.execute(organiser.on_conflict_do_nothing())

    def rename(self, group_id: str, name: str) -> None:
        with self._database.writing() as connection:
            _lock(connection, group_id)
            connection.execute(update(groups).where(groups.c.id == group_id).values(name=name))

    def delete(self, group_id: str) -> None:
        """Delete a group for good. Its sessions stay."""
        with self._database.writing() as connection:
            _lock(connection, group_id)
            connection.execute(update(sessions).where(sessions.c.group_id == group_id).values(group_id=None))
            connection.execute(update(results).where(results.c.group_id == group_id).values(group_id=None))
            connection.execute(delete(groups).where(groups.c.id == group_id))

    def keep(self, session_id: str, group_id: str | None) -> None:
        """Keep a session in a group, or with None in no group."""
        with self._database.writing() as connection:
            move_session(connection, session_id, group_id)

    def spellings(self, group_ids: Collection[str]) -> Mapping[str, dict[str, str]]:
        """For each group, the person that a spelling stands for."""
        found: dict[str, dict[str, str]] = {group_id: {} for group_id in group_ids}
        if group_ids:
            query = select(spellings).where(spellings.c.group_id.in_(group_ids)).order_by(spellings.c.spelling)
            with self._database.reading() as connection:
                for row in connection.execute(query):
                    found[row.group_id][row.spelling] = row.person
        return found

    def set_spellings(self, group_id: str, people: Mapping[str, str]) -> None:
        with self._database.writing() as connection:
            add_spellings(connection, group_id, people)

    def _one(self, wanted: ColumnElement[bool]) -> Group:
        if not (found := self._all(wanted)):
            raise NotFoundError("group")
        return found[0]

    def _all(self, wanted: ColumnElement[bool]) -> list[Group]:
        with self._database.reading() as connection:
            return [Group(*row) for row in connection.execute(select(groups).where(wanted).order_by("created_at"))]


def move_session(connection: Connection, session_id: str, group_id: str | None) -> None:
    if group_id is not None:
        _lock(connection, group_id)
        others = select(func.count()).where(sessions.c.group_id == group_id, sessions.c.id != session_id)
        if connection.execute(others).scalar_one() >= MAX_SESSIONS_IN_GROUP:
            raise IllegalError(f"A group holds at most {MAX_SESSIONS_IN_GROUP:,} sessions. Start another group.")
    change_session(connection, session_id, group_id=group_id)
    # A turn that is being saved just now would write its result under the old group, so wait for it.
    connection.execute(select(games.c.id).where(games.c.session_id == session_id).with_for_update()).all()
    connection.execute(update(results).where(results.c.session_id == session_id).values(group_id=group_id))


def add_spellings(connection: Connection, group_id: str, people: Mapping[str, str]) -> None:
    """Say whom each of these spellings stands for. A person is never left standing for somebody else in turn."""
    _lock(connection, group_id)
    in_group = spellings.c.group_id == group_id
    merged = {row.spelling: row.person for row in connection.execute(select(spellings).where(in_group))}
    for spelling, named in people.items():
        merged.pop(spelling, None)
        if merged.get(named) == spelling:
            del merged[named]
        person = merged.get(named, named)
        merged = {other: person if target == spelling else target for other, target in merged.items()}
        merged[spelling] = person
    if len(merged) > MAX_SPELLINGS:
        raise IllegalError(f"A group can merge at most {MAX_SPELLINGS} spellings. Rename the player in their games.")
    connection.execute(delete(spellings).where(in_group))
    if rows := [{"group_id": group_id, "spelling": spelling, "person": person} for spelling, person in merged.items()]:
        connection.execute(insert(spellings), rows)


def _lock(connection: Connection, group_id: str) -> None:
    query = select(groups.c.id).where(groups.c.id == checked_id(group_id, "group")).with_for_update()
    if connection.scalar(query) is None:
        raise NotFoundError("group")
