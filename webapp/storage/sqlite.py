"""The SQLite file: opening it, writing to it safely, and noticing when it is no longer the file that was opened."""

import math
import sqlite3
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Final

from sqlalchemy import URL, Connection, Engine, Table, create_engine
from sqlalchemy.dialects.sqlite import Insert, insert
from sqlalchemy.exc import TimeoutError

from threesomes.webapp.storage import failures
from threesomes.webapp.storage.backup import BackupError, write_copy
from threesomes.webapp.storage.failures import WAIT_SECONDS, UnusableError
from threesomes.webapp.storage.sqlite_file import is_whole, uri

# EXTRA also syncs the journal's deletion, which is the commit: with FULL, a power cut could bring the journal back.
# Without fullfsync, a Mac's sync stops at the drive's cache.
# secure_delete overwrites a discarded photo, which would otherwise linger in the file.
_PRAGMAS: Final = "PRAGMA foreign_keys=ON; PRAGMA synchronous=EXTRA; PRAGMA fullfsync=ON; PRAGMA secure_delete=ON;"
_FIRST_WRITE_SECONDS: Final = 2
# Reading every page keeps writers waiting, so a large file is read only now and then.
_QUICK_TO_READ_BYTES: Final = 20_000_000
_READ_AGAIN_SECONDS: Final = 3600


def open_engine(path: Path, connections: int) -> Engine:
    """On a file that is made if there is none."""
    path = path.absolute()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        _create(path)
    except FileExistsError:
        _refuse_if_empty(path)
    url = URL.create("sqlite", database=str(path))
    return create_engine(url, creator=lambda: _connect(path), pool_size=connections, hide_parameters=True)


def _create(path: Path) -> None:
    """A new file is given its first page at once, so that an empty one is always somebody else's doing."""
    path.touch(mode=0o600, exist_ok=False)
    try:
        with closing(_connect(path)) as connection:
            connection.execute("PRAGMA user_version = 0")
    except sqlite3.Error:
        path.unlink()
        raise


def _refuse_if_empty(path: Path) -> None:
    # Another worker may have made it a moment ago.
    deadline = time.monotonic() + _FIRST_WRITE_SECONDS
    while path.stat().st_size == 0:
        if time.monotonic() > deadline:
            raise UnusableError(failures.EMPTY)
        time.sleep(0.05)


def _connect(path: Path) -> sqlite3.Connection:
    if not path.exists():
        raise UnusableError(failures.MISSING)
    connection = sqlite3.connect(uri(path), WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
    connection.executescript(_PRAGMAS)
    return connection


class SqliteFile:
    # The phone has no other writer to wait for.
    has_one_writer = sys.platform != "emscripten"

    def __init__(self, engine: Engine) -> None:
        self._engine, self._path = engine, Path(engine.url.database or ":memory:")
        self._writer = threading.Lock()
        self._identity: tuple[int, int] | None = None
        self._read_through: tuple[int, float, bool] = (0, -math.inf, True)

    def close(self) -> None:
        """The next use opens whatever file is there by then."""
        self._engine.dispose()
        self._identity = None

    def reading(self) -> AbstractContextManager[Connection]:
        self._check_file()
        return self._engine.connect()

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Takes the one write lock at the start, since a transaction that reads first would lose updates."""
        self._check_file()
        # SQLite's own waiting is by ever longer naps, so a worker's threads queue here instead.
        if not self._writer.acquire(timeout=WAIT_SECONDS):
            raise TimeoutError("Timed out waiting to write")
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
        finally:
            self._writer.release()

    def migrating(self) -> AbstractContextManager[Connection]:
        return self.writing()

    def copy_before_migrating(self, revision: str) -> None:
        """Leave a copy beside the file, for the release that wrote it. Call this before the first write."""
        try:
            write_copy(self._path, self._path.with_stem(f"{self._path.stem}-before-upgrade-{revision}"), insist=True)
        except BackupError as error:
            raise UnusableError(f"It was not upgraded, since no copy could be made first. {error}") from None

    def insert(self, table: Table) -> Insert:
        return insert(table)

    def bytes_used(self, connection: Connection) -> int:
        pages, free, size = (_pragma(connection, name) for name in ("page_count", "freelist_count", "page_size"))
        return (pages - free) * size

    def check(self) -> None:
        """Raise if the file is damaged or cannot be written to. It is left as it was."""
        with self.writing() as connection:
            connection.exec_driver_sql("PRAGMA user_version = 0")
            connection.exec_driver_sql("ROLLBACK")
        if not self._is_whole():
            raise UnusableError(failures.DAMAGED)

    def _check_file(self) -> None:
        """Open connections would go on reading a file that has been moved away, while new ones read its successor."""
        try:
            found = self._path.stat()
        except OSError:
            if self._identity is None:
                return
            raise UnusableError(failures.MISSING) from None
        if self._identity is None:
            self._identity = (found.st_dev, found.st_ino)
        elif found.st_size == 0:
            raise UnusableError(failures.EMPTY)
        elif self._identity != (found.st_dev, found.st_ino):
            raise UnusableError(failures.REPLACED)

    def _is_whole(self) -> bool:
        found, (modified, read_at, whole) = self._path.stat(), self._read_through
        due = time.monotonic() >= read_at + _READ_AGAIN_SECONDS
        if due or (found.st_mtime_ns != modified and found.st_size <= _QUICK_TO_READ_BYTES):
            # A connection of its own, since the others remember pages that the disk may have lost.
            with closing(_connect(self._path)) as connection:
                whole = is_whole(connection, "quick_check")
            self._read_through = (found.st_mtime_ns, time.monotonic(), whole)
        return whole


def _pragma(connection: Connection, name: str) -> int:
    return int(connection.exec_driver_sql(f"PRAGMA {name}").scalar_one())
