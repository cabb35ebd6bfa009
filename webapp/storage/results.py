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
    update,
)

from threesomes.rules.changes import Rename
from threesomes.rules.engine import Game
from threesomes.rules.entries import Join
from threesomes.rules.game import PlayerId
from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.tables import games, members, organisers, results, sessions, spellings

# A row of a PostgreSQL index must fit in 2.7 kB.
_FORMER_NAMES_KEPT: Final = 5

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
    former_names: tuple[str, ...]
    played: int
    won: int
    first_at: float
    last_at: float


@dataclass(frozen=True, slots=True)
class Selection:
    """Which of a group's games to count."""

    kind: str | None = None
    period: tuple[float, float] | None = None
    """From the first time until before the second."""


def rows_of(game: Game[Any, Any]) -> list[Row]:
    """A game's rows, but for the columns that say where it is kept."""
    position, former = game.position, _former_names(game)
    counts = game.has_result
    return [
        {
            "game_id": game.id,
            "seat": seat,
            "kind": game.rules.kind,
            "title": game.title,
            "started_at": game.setup.started_at,
            "finished": game.finished,
            "name": game.names[player],
            "former_names": "\n".join(former[player]),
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
    where_kept = select(games.c.session_id, sessions.c.group_id).join(sessions).where(games.c.id == game_id)
    kept = connection.execute(where_kept).mappings().one()
    if stored:
        connection.execute(delete(results).where(results.c.game_id == game_id))
    connection.execute(insert(results), [{**row, **kept} for row in rows])


class ResultStore:
    """Sessions are asked for by id. `SessionStore` has seen to it that those it gave out have their results."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of_session(self, session_id: str) -> list[Result]:
        """Oldest game first."""
        return self._results(games.c.session_id == session_id)

    def unfinished_after(self, game_id: str) -> list[Result]:
        """The games of the same session that were started later and are still in play, oldest first."""
        this = games.alias()
        session_id, place = (select(column).where(this.c.id == game_id) for column in this.c["session_id", "place"])
        in_play = and_(results.c.session_id == session_id.scalar_subquery(), results.c.finished == false())
        return self._results(and_(in_play, games.c.place > place.scalar_subquery()))

    def beginnings(self, browser: str) -> Mapping[tuple[str, float], list[tuple[str, str]]]:
        """The id and the session of each of a browser's games, by the game's kind and when it began."""
        query = select(*results.c["kind", "started_at", "game_id", "session_id"]).join(games)
        query = query.where(_open_to(browser), results.c.seat == 0).order_by(games.c.place)
        found = defaultdict(list)
        with self._database.reading() as connection:
            for row in connection.execute(query):
                found[row.kind, row.started_at].append((row.game_id, row.session_id))
        return found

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
        found = self._results(games.c.id.in_(ids)) if ids else []
        return sorted(found, key=lambda result: ids.index(result.game_id))

    def session_tallies(self, session_ids: Collection[str]) -> Mapping[str, list[Tally]]:
        tallies = self._tallies(results.c.session_id, session_ids, Selection())
        return {session_id: tallies[session_id] for session_id in session_ids}

    def group_tallies(self, group_id: str, selection: Selection) -> list[Tally]:
        """Every spelling is listed whatever is selected, so that who is who does not depend on it."""
        return self._tallies(results.c.group_id, [group_id], selection)[group_id]

    def met_in_session(self, session_id: str, some: Collection[str], others: Collection[str]) -> bool:
        """Whether one of `some` and one of `others` sat at one table."""
        return self._met(results.c.session_id == session_id, some, others)

    def met_in_group(self, group_id: str, some: Collection[str], others: Collection[str]) -> bool:
        return self._met(results.c.group_id == group_id, some, others)

    def names_known_to(self, browser: str, count: int) -> list[str]:
        """The players of a browser's own sessions and groups, the last seen first, without merged spellings."""
        own_groups = select(organisers.c.group_id).where(organisers.c.browser == browser)
        merged = select(spellings.c.spelling).where(
            spellings.c.group_id.in_(own_groups), spellings.c.spelling != spellings.c.person
        )
        query = (
            select(results.c.name)
            .where(_open_to(browser))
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
            counts = bool(first.played)
            found.append(Result(game_id, first.kind, first.title, first.started_at, first.finished, counts, seats))
        return found

    def _tallies(
        self, holder: ColumnElement[str], ids: Collection[str], selection: Selection
    ) -> Mapping[str, list[Tally]]:
        selected = []
        if selection.kind:
            selected.append(results.c.kind == selection.kind)
        if selection.period:
            selected += [results.c.started_at >= selection.period[0], results.c.started_at < selection.period[1]]
        sums = [
            func.sum(case((and_(*selected), column), else_=0) if selected else column)
            for column in (results.c.played, results.c.won)
        ]
        spelling = (holder, results.c.name, results.c.former_names)
        query = select(*spelling, *sums, func.min(results.c.started_at), func.max(results.c.started_at))
        tallies = defaultdict(list)
        with self._database.reading() as connection:
            for holder_id, name, former, *counts in connection.execute(
                query.where(holder.in_(ids)).group_by(*spelling)
            ):
                tallies[holder_id].append(Tally(name, tuple(former.split("\n")) if former else (), *counts))
        return tallies

    def _met(self, where: ColumnElement[bool], some: Collection[str], others: Collection[str]) -> bool:
        other = results.alias()
        opposite = exists().where(other.c.game_id == results.c.game_id, other.c.name.in_(others))
        query = select(results.c.seat).where(where, results.c.name.in_(some), opposite).limit(1)
        with self._database.reading() as connection:
            return connection.scalar(query) is not None


def _open_to(browser: str) -> ColumnElement[bool]:
    """Picks the results of a browser's own sessions and groups."""
    own_sessions = select(members.c.session_id).where(members.c.browser == browser)
    own_groups = select(organisers.c.group_id).where(organisers.c.browser == browser)
    return results.c.session_id.in_(own_sessions) | results.c.group_id.in_(own_groups)


def _former_names(game: Game[Any, Any]) -> Mapping[PlayerId, list[str]]:
    """The names that each player has had in this game and has no longer, the first first."""
    former: dict[PlayerId, list[str]] = defaultdict(list)
    if renames := [(change.player, change.name) for change in game.standing if isinstance(change, Rename)]:
        joins = [(row.entry.player, row.entry.name) for row in game.rows if isinstance(row.entry, Join)]
        for player, name in dict.fromkeys([*enumerate(game.setup.players), *joins, *renames]):
            if name != game.names.get(player) and len(former[player]) < _FORMER_NAMES_KEPT:
                former[player].append(name)
    return former
