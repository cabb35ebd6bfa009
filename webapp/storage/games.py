"""Games and their logs. A change is committed before it is acknowledged, and counts once."""

import json
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Final, NamedTuple

from cachetools import LRUCache
from sqlalchemy import Connection, Row, bindparam, exists, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from threesomes.rules import changes as log
from threesomes.rules.changes import Change
from threesomes.rules.engine import Game, Setup
from threesomes.rules.errors import IllegalError
from threesomes.rules.games import GAMES
from threesomes.rules.messages import _
from threesomes.webapp.storage import access, results
from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.errors import NotFoundError as NotFoundError
from threesomes.webapp.storage.errors import StaleError as StaleError
from threesomes.webapp.storage.identities import ID_PATTERN as ID_PATTERN
from threesomes.webapp.storage.identities import checked_id, new_uid
from threesomes.webapp.storage.identities import new_id as new_id
from threesomes.webapp.storage.members import add_member
from threesomes.webapp.storage.tables import changes, games, sessions

MAX_GAMES_IN_SESSION: Final = 200

_CACHED_CHANGES: Final = 40_000

# Built once: every turn runs these.
_OF_GAME: Final = changes.c.game_id == bindparam("game")
_CHANGES: Final = (
    select(changes.c.change).where(_OF_GAME, changes.c.version >= bindparam("first")).order_by(changes.c.version)
)
_HAS_KEY: Final = select(exists().where(_OF_GAME, changes.c.key == bindparam("key")))
_HAS_KEY_STARTING: Final = select(
    exists().where(_OF_GAME, func.substr(changes.c.key, 1, bindparam("length")) == bindparam("prefix"))
)
_UPDATE: Final = update(games).where(games.c.id == bindparam("game"))
_LAST_CHANGE: Final = select(changes.c.change).where(_OF_GAME, changes.c.version == games.c.version).scalar_subquery()
_STORED: Final = (
    select(*games.c["kind", "setup", "session_id", "deleted_at", "version"], sessions.c.closed)
    .add_columns(_LAST_CHANGE.label("last_change"))
    .join_from(games, sessions)
    .where(games.c.id == bindparam("game"))
)
_LOCKED: Final = _STORED.with_for_update(of=games)

AnyGame = Game[Any, Any]


class _Loaded(NamedTuple):
    game: AnyGame
    last_change: str | None
    """As it is stored. No other history has the same text at this version: see `_change_row`."""


@dataclass(frozen=True, slots=True)
class Packed:
    """A game as the rows that store it. They take far less memory than the game, and no work to write."""

    row: dict[str, Any]
    log: list[str]
    """Each change as JSON. Equal changes have equal text."""
    result: list[results.Row]

    def change_rows(self, game_id: str, since: int = 0) -> list[dict[str, Any]]:
        return [_change_row(game_id, version, text) for version, text in enumerate(self.log[since:], since + 1)]


def pack(game: AnyGame) -> Packed:
    row = {
        "kind": game.rules.kind,
        "setup": json.dumps(asdict(game.setup)),
        "version": game.version,
        "changed_at": game.rows[-1].at if game.rows else game.setup.started_at,
    }
    return Packed(row, [_dumped(game, change) for change in game.changes], results.rows_of(game))


class GameStore:
    """Replayed games are cached, but each read asks the database what has changed, so any server may serve any game."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: LRUCache[str, _Loaded] = LRUCache(_CACHED_CHANGES, getsizeof=lambda one: one.game.version + 10)
        self._cache_lock = threading.Lock()

    def get(self, game_id: str, *, from_bin: bool = False) -> AnyGame:
        with self._database.reading() as connection:
            return self._remember(self._load(connection, game_id, _stored(connection, game_id, from_bin=from_bin)))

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
                if session_id is not None:
                    _check_takes_games(connection, session_id)
                held_in = session_id or _new_session(connection)
                self._add(connection, new, held_in, key)
                if browser:
                    add_member(self._database, connection, held_in, browser, started=session_id is None)
        except IntegrityError:
            # Another server stored the same key at the same moment.
            with self._database.reading() as connection:
                if (seen := self._created_by(connection, key)) is None:
                    raise
                return seen
        return new[0]

    def with_key(self, key: str) -> str | None:
        """The id of the game that was stored under a key."""
        with self._database.reading() as connection:
            game_id: str | None = connection.scalar(select(games.c.id).where(games.c.key == key))
        return game_id

    def change(
        self, game_id: str, make: Callable[[AnyGame], AnyGame], *, key: str | None = None, version: int | None = None
    ) -> AnyGame:
        """Store the changes that `make` makes to the newest version of a game, all or none.

        A `key` already seen changes nothing. Otherwise a `version` that is not the newest raises `StaleError`.
        """
        if self._cached(game_id) is None:
            self.get(game_id)  # A long replay happens here, before other writers are made to wait.
        with self._database.writing() as connection:
            stored = _stored(connection, game_id, lock=True)
            game = self._load(connection, game_id, stored).game
            if stored.closed or game.finished:  # A game in play keeps its session open.
                access.check_open(connection, stored.session_id)
            if key is not None and connection.scalar(_HAS_KEY, {"game": game_id, "key": key}):
                return game
            if version is not None and version != game.version:
                raise StaleError(f"The game is at version {game.version}, not {version}. Fetch it and try again.")
            before, game = game.version, make(game)
            rows = [
                _change_row(game_id, number, _dumped(game, change), key if number == game.version else None)
                for number, change in enumerate(game.changes[before:], before + 1)
            ]
            connection.execute(insert(changes), rows)
            connection.execute(_UPDATE, {"game": game_id, "version": game.version, "changed_at": time.time()})
            results.save(connection, game)
        return self._remember(_Loaded(game, rows[-1]["change"]))

    def has_key_starting(self, game_id: str, prefix: str) -> bool:
        with self._database.reading() as connection:
            return bool(
                connection.scalar(_HAS_KEY_STARTING, {"game": game_id, "prefix": prefix, "length": len(prefix)})
            )

    def keys_since(self, game_id: str, version: int) -> dict[int, str | None]:
        """The key of each later change, by the version that it made."""
        later = select(changes.c.version, changes.c.key).where(
            changes.c.game_id == game_id, changes.c.version > version
        )
        with self._database.reading() as connection:
            return {row.version: row.key for row in connection.execute(later)}

    def _add(self, connection: Connection, new: Sequence[AnyGame], session_id: str, key: str | None) -> None:
        change_session(connection, session_id)
        last_place = connection.scalar(select(func.max(games.c.place)).where(games.c.session_id == session_id)) or 0
        shared = {"session_id": session_id, "utc_offset": access.utc_offset()}
        for index, game in enumerate(new):
            packed = pack(game)
            own = {"id": game.id, "uid": new_uid(), "place": last_place + index + 1, "key": None if index else key}
            connection.execute(insert(games), packed.row | shared | own)
            if packed.log:
                connection.execute(insert(changes), packed.change_rows(game.id))
            results.save_rows(connection, game.id, packed.result)
        check_room(connection, session_id)

    def _load(self, connection: Connection, game_id: str, stored: Row[*tuple[Any, ...]]) -> _Loaded:
        # The cached game's last change is read again: after a backup is restored, it may not be this log's.
        if (cached := self._cached(game_id)) is not None and cached.game.version:
            if (stored.version, stored.last_change) == (cached.game.version, cached.last_change):
                return cached
            newer = _changes_from(connection, game_id, cached.game.version)
            if newer[:1] == [cached.last_change]:
                return _Loaded(_replay(cached.game, newer[1:]), newer[-1])
        texts = _changes_from(connection, game_id, 1)
        return _Loaded(_replay(_begin(game_id, stored), texts), texts[-1] if texts else None)

    def _created_by(self, connection: Connection, key: str | None) -> AnyGame | None:
        game_id = None if key is None else connection.scalar(select(games.c.id).where(games.c.key == key))
        return None if game_id is None else self._load(connection, game_id, _stored(connection, game_id)).game

    def _cached(self, game_id: str) -> _Loaded | None:
        with self._cache_lock:
            return self._cache.get(game_id)

    def _remember(self, loaded: _Loaded) -> AnyGame:
        with self._cache_lock:
            self._cache[loaded.game.id] = loaded
        return loaded.game


def replayed(connection: Connection, game_id: str) -> AnyGame:
    """A game as the caller's transaction sees it."""
    return _replay(_begin(game_id, _stored(connection, game_id)), _changes_from(connection, game_id, 1))


def _stored(
    connection: Connection, game_id: str, *, lock: bool = False, from_bin: bool = False
) -> Row[*tuple[Any, ...]]:
    stored = connection.execute(_LOCKED if lock else _STORED, {"game": checked_id(game_id, "game")}).first()
    if stored is None or (stored.deleted_at is not None and not from_bin):
        raise NotFoundError("game")
    return stored


def _begin(game_id: str, stored: Row[*tuple[Any, ...]]) -> AnyGame:
    rules, setup = GAMES[stored.kind], json.loads(stored.setup)
    # Reading the options again gives a default to any that a later release adds.
    options = rules.read_options(setup["options"])
    return Game.begin(rules, Setup(tuple(setup["players"]), options, setup["starter"], setup["started_at"]), game_id)


def _changes_from(connection: Connection, game_id: str, version: int) -> list[str]:
    return list(connection.scalars(_CHANGES, {"game": game_id, "first": version}))


def _replay(game: AnyGame, stored: Sequence[str]) -> AnyGame:
    return game.replay(log.load(game.rules, json.loads(change)) for change in stored)


def _dumped(game: AnyGame, change: Change) -> str:
    return json.dumps(log.dump(game.rules, change), separators=(",", ":"))


def _change_row(game_id: str, version: int, text: str, key: str | None = None) -> dict[str, Any]:
    """The random `nonce` tells this change from one just like it, made after an older backup was restored."""
    change = f'{text.removesuffix("}")},"nonce":"{secrets.token_urlsafe(6)}"}}'
    return {"game_id": game_id, "version": version, "key": key, "change": change}


def change_session(connection: Connection, session_id: str, **values: object) -> None:
    """Tell polling phones that a session has changed, and set any of its columns. This also locks the session."""
    change = update(sessions).where(sessions.c.id == checked_id(session_id, "session"))
    if not connection.execute(change.values(version=sessions.c.version + 1, **values)).rowcount:
        raise NotFoundError("session")


def set_key(connection: Connection, game_id: str, key: str | None) -> None:
    """For `GameStore.with_key` to find it by."""
    connection.execute(update(games).where(games.c.id == game_id).values(key=key))


def check_room(connection: Connection, session_id: str) -> None:
    """Call this once games have been added to a session."""
    held = select(func.count()).where(games.c.session_id == session_id, games.c.deleted_at.is_(None))
    check_game_count(connection.execute(held).scalar_one())


def check_game_count(count: int) -> None:
    if count > MAX_GAMES_IN_SESSION:
        raise IllegalError(_("A session holds at most {most} games. Start a new session.", most=MAX_GAMES_IN_SESSION))


def _new_session(connection: Connection) -> str:
    session_id = new_id()
    connection.execute(insert(sessions).values(id=session_id, version=0, uid=new_uid(), stored_at=time.time()))
    return session_id


def _check_takes_games(connection: Connection, session_id: str) -> None:
    access.check_open(connection, session_id)
    if connection.scalar(select(sessions.c.deleted_at).where(sessions.c.id == session_id).with_for_update()):
        raise NotFoundError("session")
