"""Games and their logs. A change is committed before it is acknowledged, and counts once."""

import json
import re
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Final, NamedTuple

from cachetools import LRUCache
from sqlalchemy import Connection, delete, exists, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from threesomes.rules import changes as log
from threesomes.rules.engine import Game, Setup
from threesomes.rules.errors import IllegalError, RuleError
from threesomes.rules.games import GAMES
from threesomes.webapp.storage import results
from threesomes.webapp.storage.art_set_lists import delete_unheld_art_sets
from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.members import add_member
from threesomes.webapp.storage.tables import changes, games, sessions

MAX_GAMES_IN_SESSION: Final = 200
ID_PATTERN: Final = re.compile(r"[0-9a-f]{32}")

_CACHED_CHANGES: Final = 40_000

AnyGame = Game[Any, Any]


class NotFoundError(LookupError):
    """There is no such game or session. The message is a sentence."""

    def __init__(self, thing: str) -> None:
        super().__init__(f"There is no such {thing}. It may have been deleted, or its id may be cut short.")


class StaleError(RuleError):
    """The game changed after the version that this write was meant for."""


def new_id() -> str:
    """128 random bits: knowing an id is what lets you in."""
    return secrets.token_hex(16)


def checked_id(text: str, thing: str) -> str:
    if not ID_PATTERN.fullmatch(text):
        raise NotFoundError(thing)
    return text


class _Loaded(NamedTuple):
    game: AnyGame
    last_change: str | None
    """As it is stored. No other history has the same text at this version: see `_change_row`."""


@dataclass(frozen=True, slots=True)
class Packed:
    """A game as the rows that store it. They take far less memory than the game, and no work to write."""

    id: str
    row: dict[str, object]
    since: int
    """The version that its changes follow on from."""
    changes: list[dict[str, object]]
    result: list[results.Row]


def pack(game: AnyGame, since: int = 0) -> Packed:
    row = {
        "kind": game.rules.kind,
        "setup": json.dumps(asdict(game.setup)),
        "version": game.version,
        "changed_at": game.rows[-1].at if game.rows else game.setup.started_at,
    }
    later = [_change_row(game, version) for version in range(since + 1, game.version + 1)]
    return Packed(game.id, row, since, later, results.rows_of(game))


class GameStore:
    """Replayed games are cached, but each read asks the database what has changed, so any server may serve any game."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: LRUCache[str, _Loaded] = LRUCache(_CACHED_CHANGES, getsizeof=lambda one: one.game.version + 10)
        self._cache_lock = threading.Lock()

    def get(self, game_id: str) -> AnyGame:
        with self._database.reading() as connection:
            return self._remember(self._load(connection, game_id))

    def create(
        self,
        new: Sequence[AnyGame],
        *,
        session_id: str | None = None,
        browser: str | None = None,
        key: str | None = None,
    ) -> AnyGame:
        """Store games, with any changes they hold, in a new session or the one given, and return the first.

        If `key` has been seen, nothing is stored and the game that was stored then is returned.
        """
        try:
            with self._database.writing() as connection:
                if (seen := self._created_by(connection, key)) is not None:
                    return seen
                self.add(connection, [*map(pack, new)], session_id=session_id, browser=browser, key=key)
        except IntegrityError:
            # Another server stored the same key at the same moment.
            with self._database.reading() as connection:
                if (seen := self._created_by(connection, key)) is None:
                    raise
                return seen
        return new[0]

    def add(
        self,
        connection: Connection,
        new: Sequence[Packed],
        *,
        session_id: str | None = None,
        browser: str | None = None,
        key: str | None = None,
    ) -> str:
        """Store games inside the caller's transaction, and return their session's id."""
        is_new_session = session_id is None
        session_id, place = _make_room(connection, session_id, len(new))
        for index, game in enumerate(new):
            where = {"id": game.id, "session_id": session_id, "place": place + index, "key": None if index else key}
            connection.execute(insert(games), game.row | where)
            _insert_log(connection, game)
        if browser:
            add_member(self._database, connection, session_id, browser, started=is_new_session)
        return session_id

    def extend(self, connection: Connection, game: Packed) -> None:
        """Store a game's later changes inside the caller's transaction."""
        unchanged = update(games).where(games.c.id == game.id, games.c.version == game.since)
        if not connection.execute(unchanged.values(game.row)).rowcount:
            raise StaleError("One of the games was changed at that very moment. Try again.")
        _insert_log(connection, game)

    def with_key(self, key: str) -> str | None:
        """The id of the game that was stored under a key."""
        with self._database.reading() as connection:
            game_id: str | None = connection.scalar(select(games.c.id).where(games.c.key == key))
        return game_id

    def change(
        self, game_id: str, make: Callable[[AnyGame], AnyGame], *, key: str | None = None, version: int | None = None
    ) -> AnyGame:
        """Store the one change that `make` makes to the newest version of a game.

        A `key` already seen changes nothing. Otherwise a `version` that is not the newest raises `StaleError`.
        """
        if self._cached(game_id) is None:
            self.get(game_id)  # A long replay happens here, before other writers are made to wait.
        with self._database.writing() as connection:
            game = self._load(connection, game_id, lock=True).game
            if key is not None and connection.scalar(
                select(exists().where(changes.c.game_id == game_id, changes.c.key == key))
            ):
                return game
            if version is not None and version != game.version:
                raise StaleError(f"The game is at version {game.version}, not {version}. Fetch it and try again.")
            game = make(game)
            row = _change_row(game, game.version, key)
            connection.execute(insert(changes), row)
            connection.execute(
                update(games).where(games.c.id == game_id).values(version=game.version, changed_at=time.time())
            )
            results.save(connection, game)
        return self._remember(_Loaded(game, row["change"]))

    def has_key_starting(self, game_id: str, prefix: str) -> bool:
        seen = exists().where(changes.c.game_id == game_id, changes.c.key.startswith(prefix, autoescape=True))
        with self._database.reading() as connection:
            return bool(connection.scalar(select(seen)))

    def keys_since(self, game_id: str, version: int) -> dict[int, str | None]:
        """The key of each later change, by the version that it made."""
        later = select(changes.c.version, changes.c.key).where(
            changes.c.game_id == game_id, changes.c.version > version
        )
        with self._database.reading() as connection:
            return {row.version: row.key for row in connection.execute(later)}

    def delete(self, game_id: str) -> None:
        """Delete a game for good, and its session if that is left empty."""
        with self._database.writing() as connection:
            session_id = connection.scalar(select(games.c.session_id).where(games.c.id == checked_id(game_id, "game")))
            if session_id is None:
                raise NotFoundError("game")
            change_session(connection, session_id)
            connection.execute(delete(games).where(games.c.id == game_id))
            connection.execute(
                delete(sessions).where(sessions.c.id == session_id, ~exists().where(games.c.session_id == session_id))
            )
            delete_unheld_art_sets(connection)

    def _load(self, connection: Connection, game_id: str, *, lock: bool = False) -> _Loaded:
        query = select(games.c.kind, games.c.setup).where(games.c.id == checked_id(game_id, "game"))
        stored = connection.execute(query.with_for_update() if lock else query).first()
        if stored is None:
            raise NotFoundError("game")
        # The cached game's last change is read again: after a backup is restored, it may not be this log's.
        if (cached := self._cached(game_id)) is not None and cached.game.version:
            newer = _changes_from(connection, game_id, cached.game.version)
            if newer[:1] == [cached.last_change]:
                return _Loaded(_replay(cached.game, newer[1:]), newer[-1])
        rules, setup = GAMES[stored.kind], json.loads(stored.setup)
        # Reading the options again gives a default to any that a later release adds.
        options = rules.read_options(setup["options"])
        game = Game.begin(
            rules, Setup(tuple(setup["players"]), options, setup["starter"], setup["started_at"]), game_id
        )
        texts = _changes_from(connection, game_id, 1)
        return _Loaded(_replay(game, texts), texts[-1] if texts else None)

    def _created_by(self, connection: Connection, key: str | None) -> AnyGame | None:
        game_id = None if key is None else connection.scalar(select(games.c.id).where(games.c.key == key))
        return None if game_id is None else self._load(connection, game_id).game

    def _cached(self, game_id: str) -> _Loaded | None:
        with self._cache_lock:
            return self._cache.get(game_id)

    def _remember(self, loaded: _Loaded) -> AnyGame:
        with self._cache_lock:
            self._cache[loaded.game.id] = loaded
        return loaded.game


def _changes_from(connection: Connection, game_id: str, version: int) -> list[str]:
    query = select(changes.c.change).where(changes.c.game_id == game_id, changes.c.version >= version)
    return list(connection.scalars(query.order_by(changes.c.version)))


def _replay(game: AnyGame, stored: Sequence[str]) -> AnyGame:
    return game.replay(log.load(game.rules, json.loads(change)) for change in stored)


def _change_row(game: AnyGame, version: int, key: str | None = None) -> dict[str, Any]:
    """The random `nonce` tells this change from one just like it, made after an older backup was restored."""
    change = log.dump(game.rules, game.changes[version - 1]) | {"nonce": secrets.token_urlsafe(6)}
    return {"game_id": game.id, "version": version, "key": key, "change": json.dumps(change, separators=(",", ":"))}


def change_session(connection: Connection, session_id: str, **values: str | None) -> None:
    """Tell polling phones that a session has changed, and set any of its columns. This also locks the session."""
    change = update(sessions).where(sessions.c.id == checked_id(session_id, "session"))
    if not connection.execute(change.values(version=sessions.c.version + 1, **values)).rowcount:
        raise NotFoundError("session")


def _make_room(connection: Connection, session_id: str | None, count: int) -> tuple[str, int]:
    """The session that new games go in, and the place of the first."""
    if session_id is None:
        session_id = new_id()
        connection.execute(insert(sessions).values(id=session_id, version=0))
    change_session(connection, session_id)
    query = select(func.count(), func.max(games.c.place)).where(games.c.session_id == session_id)
    held, last_place = connection.execute(query).one()
    if held + count > MAX_GAMES_IN_SESSION:
        raise IllegalError(f"A session holds at most {MAX_GAMES_IN_SESSION} games. Start a new session.")
    return session_id, (last_place or 0) + 1


def _insert_log(connection: Connection, game: Packed) -> None:
    if game.changes:
        connection.execute(insert(changes), game.changes)
    results.save_rows(connection, game.id, game.result)
