"""How each game stands. It is written with every change, so that lists and standings never replay a log."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Final

from sqlalchemy import (
    ColumnElement,
    Connection,
    and_,
    bindparam,
    case,
    delete,
    exists,
    false,
    func,
    insert,
    select,
    true,
    update,
)

from threesomes.rules.engine import Game
from threesomes.webapp.storage import access
from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.tables import games, members, merges, results, sessions

# Built once: every turn runs these.
_SEATS: Final = select(results).where(results.c.game_id == bindparam("game")).order_by(results.c.seat)
_UPDATE_SEAT: Final = update(results).where(results.c.game_id == bindparam("game"), results.c.seat == bindparam("at"))

Row = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    total: int
    seated: bool
    won: bool


@dataclass(frozen=True, slots=True)
class Result:
    """A game as a list shows it."""

    game_id: str
    kind: str
    title: str
    started_at: float
    finished: bool
    counts: bool
    """It is over, and something was played."""
    ranked: bool
    """It counts in a group's standings, as a game against the app does not."""
    seats: tuple[Seat, ...]

    @property
    def players(self) -> list[str]:
        """Who is at the table."""
        return [seat.name for seat in self.seats if seat.seated]

    @property
    def winners(self) -> list[str]:
        return [seat.name for seat in self.seats if seat.won]


@dataclass(frozen=True, slots=True)
class Tally:
    """The games under one spelling of a name."""

    name: str
    played: int
    won: int
    games: int
    """All of them, whatever is selected and whether or not they are over."""
    first_at: float
    last_at: float


@dataclass(frozen=True, slots=True)
class Selection:
    """Which of a group's games to count."""

    kind: str | None = None
    period: tuple[float, float] | None = None
    """From the first time until before the second, by the players' clocks."""


def rows_of(game: Game[Any, Any]) -> list[Row]:
    """A game's rows, but for the columns that say where it is kept."""
    position, counts = game.position, game.has_result
    return [
        {
            "seat": seat,
            "kind": game.rules.kind,
            "title": game.title,
            "started_at": game.setup.started_at,
            "finished": game.finished,
            "ranked": game.rules.is_ranked(game.options),
            "name": game.names[player],
            "seated": player in position.seated,
            "total": total,
            "played": int(counts),
            "won": int(counts and player in game.winners),
        }
        for seat, (player, total) in enumerate(position.totals.items())
    ]


def save(connection: Connection, game: Game[Any, Any]) -> None:
    """Call this in the transaction that stores a game, or a change to one."""
    save_rows(connection, game.id, rows_of(game))


def save_rows(connection: Connection, game_id: str, rows: Sequence[Row]) -> None:
    stored = connection.execute(_SEATS, {"game": game_id}).mappings().all()
    if len(stored) == len(rows):
        # Most turns change one total, which no index holds.
        for old, new in zip(stored, rows, strict=True):
            if changed := {column: value for column, value in new.items() if old[column] != value}:
                connection.execute(_UPDATE_SEAT, {"game": game_id, "at": new["seat"], **changed})
        return
    local_time = (rows[0]["started_at"] + 60.0 * games.c.utc_offset).label("local_time")
    where_kept = select(games.c.id.label("game_id"), games.c.session_id, sessions.c.group_id, local_time)
    kept = connection.execute(where_kept.join(sessions).where(games.c.id == game_id)).mappings().one()
    if stored:
        connection.execute(delete(results).where(results.c.game_id == game_id))
    connection.execute(insert(results), [{**row, **kept} for row in rows])


def refile(connection: Connection, session_ids: Collection[str]) -> None:
    """Make results follow their games, once some of these sessions' have changed group or gone in or out of the bin."""
    counted = (games.c.id == results.c.game_id, games.c.deleted_at.is_(None))
    session_id = select(games.c.session_id).where(*counted).scalar_subquery()
    group_id = select(sessions.c.group_id).join_from(sessions, games).where(*counted).scalar_subquery()
    held = select(games.c.id).where(games.c.session_id.in_(session_ids))
    # A turn that is being saved just now would write its result under the old group, so wait for it.
    connection.execute(held.with_for_update()).all()
    connection.execute(
        update(results).where(results.c.game_id.in_(held)).values(session_id=session_id, group_id=group_id)
    )


class ResultStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of_session(self, session_id: str) -> list[Result]:
        """Oldest game first."""
        return self._results(results.c.session_id == session_id)

    def of_games(self, game_ids: Collection[str]) -> dict[str, Result]:
        """By their ids, even if they are in the bin."""
        return {result.game_id: result for result in self._results(games.c.id.in_(game_ids))}

    def unfinished_after(self, game_id: str) -> list[Result]:
        """The games of the same session that were started later and are still in play, oldest first."""
        this = games.alias()
        session_id, place = (select(column).where(this.c.id == game_id) for column in this.c["session_id", "place"])
        in_play = and_(results.c.session_id == session_id.scalar_subquery(), results.c.finished == false())
        return self._results(and_(in_play, games.c.place > place.scalar_subquery()))

    def unfinished(self, session_ids: Collection[str], browser: str, count: int) -> list[Result]:
        """The tables that this browser had open, then the others; of either, the last played first."""
        in_play = select(results.c.game_id).where(results.c.session_id.in_(session_ids), results.c.finished == false())
        had_open = exists().where(
            members.c.browser == browser, members.c.session_id == games.c.session_id, members.c.last_game == games.c.id
        )
        query = select(games.c.id).where(games.c.id.in_(in_play))
        query = query.order_by(had_open.desc(), games.c.changed_at.desc()).limit(count)
        with self._database.reading() as connection:
            ids = connection.scalars(query).all()
        found = self.of_games(ids)
        return [found[game_id] for game_id in ids if game_id in found]

    def played_by(self, browser: str, kind: str, name: str, count: int) -> list[str]:
        """The ids of one person's last finished games of a kind, among a browser's own. Oldest first."""
        own = results.c.session_id.in_(select(sessions.c.id).where(access.reached_by(browser)))
        query = select(results.c.game_id).where(own, results.c.kind == kind, results.c.name == name, results.c.finished)
        with self._database.reading() as connection:
            return list(reversed(connection.scalars(query.order_by(results.c.started_at.desc()).limit(count)).all()))

    def session_tallies(self, session_ids: Collection[str]) -> Mapping[str, list[Tally]]:
        tallies = self._tallies(
            results.c.session_id, results.c.session_id.in_(session_ids), results.c.started_at, Selection()
        )
        return {session_id: tallies[session_id] for session_id in session_ids}

    def group_tallies(self, group_id: str, selection: Selection) -> list[Tally]:
        """Every spelling is listed whatever is selected, so that who is who does not depend on it. Times are local."""
        ranked = and_(results.c.group_id == group_id, results.c.ranked == true())
        return self._tallies(results.c.group_id, ranked, results.c.local_time, selection)[group_id]

    def met_in_session(self, session_id: str, some: Collection[str], others: Collection[str]) -> bool:
        """Whether one of `some` and one of `others` sat at one table."""
        return self._met(results.c.session_id == session_id, some, others)

    def met_in_group(self, group_id: str, some: Collection[str], others: Collection[str]) -> bool:
        return self._met(results.c.group_id == group_id, some, others)

    def names_known_to(self, browser: str, count: int) -> list[str]:
        """The players of a browser's own sessions and groups, the last seen first, without merged spellings."""
        own_sessions, own_groups = access.sessions_of(browser), access.groups_of(browser)
        merged = select(merges.c.spelling).where(
            merges.c.holder.in_(own_sessions.union_all(own_groups)), merges.c.spelling != merges.c.person
        )
        query = (
            select(results.c.name)
            .where(results.c.session_id.in_(own_sessions) | results.c.group_id.in_(own_groups), results.c.ranked)
            .group_by(results.c.name)
            .having(results.c.name.not_in(merged))
            .order_by(func.max(results.c.started_at).desc(), results.c.name)
        )
        with self._database.reading() as connection:
            return list(connection.scalars(query.limit(count)))

    def _results(self, wanted: ColumnElement[bool]) -> list[Result]:
        query = select(results).join(games).where(wanted).order_by(games.c.place, games.c.id, results.c.seat)
        with self._database.reading() as connection:
            rows = connection.execute(query).all()
        found = []
        for game_id, of_game in groupby(rows, lambda row: row.game_id):
            held = list(of_game)
            seats = tuple(Seat(row.name, row.total, row.seated, bool(row.won)) for row in held)
            first = held[0]
            state = first.finished, bool(first.played), first.ranked
            found.append(Result(game_id, first.kind, first.title, first.started_at, *state, seats))
        return found

    def _tallies(
        self, holder: ColumnElement[str], wanted: ColumnElement[bool], began: ColumnElement[float], selection: Selection
    ) -> Mapping[str, list[Tally]]:
        selected = []
        if selection.kind:
            selected.append(results.c.kind == selection.kind)
        if selection.period:
            selected += [began >= selection.period[0], began < selection.period[1]]
        sums = [
            func.sum(case((and_(*selected), column), else_=0) if selected else column)
            for column in (results.c.played, results.c.won)
        ]
        query = select(holder, results.c.name, *sums, func.count(), func.min(began), func.max(began))
        query = query.where(wanted).group_by(holder, results.c.name).order_by(holder, results.c.name)
        tallies = defaultdict(list)
        with self._database.reading() as connection:
            for holder_id, *tally in connection.execute(query):
                tallies[holder_id].append(Tally(*tally))
        return tallies

    def _met(self, where: ColumnElement[bool], some: Collection[str], others: Collection[str]) -> bool:
        other = results.alias()
        opposite = exists().where(other.c.game_id == results.c.game_id, other.c.name.in_(others))
        query = select(results.c.seat).where(where, results.c.name.in_(some), opposite).limit(1)
        with self._database.reading() as connection:
            return connection.scalar(query) is not None
