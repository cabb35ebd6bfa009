"""Games and their logs. A change is committed before it is acknowledged, and counts once."""

import json
import re
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any, Final, NamedTuple

from cachetools import LRUCache
from sqlalchemy import Connection, delete, exists, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from threesomes.rules import changes as log
from threesomes.rules.engine import Game, Setup
from threesomes.rules.errors import IllegalError, RuleError
from threesomes.rules.games import GAMES
from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.tables import changes, games, members, sessions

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
                session_id, place = _make_room(connection, session_id, len(new))
                for index, game in enumerate(new):
                    _insert(connection, game, session_id, place + index, None if index else key)
                if browser:
                    member = self._database.insert(members).values(browser=browser, session_id=session_id)
                    connection.execute(member.on_conflict_do_nothing())
        except IntegrityError:
            # Another server stored the same key at the same moment.
            with self._database.reading() as connection:
                if (seen := self._created_by(connection, key)) is None:
                    raise
                return seen
        return new[0]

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
            _bump(connection, session_id)
            connection.execute(delete(games).where(games.c.id == game_id))
            connection.execute(
                delete(sessions).where(sessions.c.id == session_id, ~exists().where(games.c.session_id == session_id))
            )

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


def _bump(connection: Connection, session_id: str) -> None:
    """Tell polling phones that a session's games have changed. This also locks the session."""
    bump = update(sessions).where(sessions.c.id == checked_id(session_id, "session"))
    if not connection.execute(bump.values(version=sessions.c.version + 1)).rowcount:
        raise NotFoundError("session")


def _make_room(connection: Connection, session_id: str | None, count: int) -> tuple[str, int]:
    """The session that new games go in, and the place of the first."""
    if session_id is None:
        session_id = new_id()
        connection.execute(insert(sessions).values(id=session_id, version=0))
    _bump(connection, session_id)
    query = select(func.count(), func.max(games.c.place)).where(games.c.session_id == session_id)
    held, last_place = connection.execute(query).one()
    if held + count > MAX_GAMES_IN_SESSION:
        raise IllegalError(f"A session holds at most {MAX_GAMES_IN_SESSION} games. Start a new session.")
    return session_id, (last_place or 0) + 1


def _insert(connection: Connection, game: AnyGame, session_id: str, place: int, key: str | None) -> None:
    row = {
        "id": game.id,
        "session_id": session_id,
        "place": place,
        "kind": game.rules.kind,
        "setup": json.dumps(asdict(game.setup)),
        "version": game.version,
        "key": key,
        "changed_at": game.rows[-1].at if game.rows else game.setup.started_at,
    }
    connection.execute(insert(games), row)
    if game.changes:
        connection.execute(insert(changes), [_change_row(game, version) for version in range(1, game.version + 1)])
