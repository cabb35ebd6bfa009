"""Opening, migrating and writing safely to either database."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_urlsafe
from typing import Final, Self

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, Table, create_engine, func, make_url, select
from sqlalchemy.dialects import postgresql
from sqlalchemy.dialects import sqlite as sqlite_dialect
from sqlalchemy.exc import DBAPIError, TimeoutError

from threesomes.webapp.settings import Settings, SettingsError
from threesomes.webapp.storage import tables

FILE_NAME: Final = "threesomes.sqlite3"

_WAIT_SECONDS: Final = 15
_MIGRATION_LOCK: Final = 0x3_5033
_POSTGRES_DISK_FULL: Final = "53100"

Attachment = Callable[[Connection], None]
"""Stores something inside another's transaction, so that both are kept or neither."""


class Database:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._is_sqlite = engine.dialect.name == "sqlite"
        self._sqlite_writer = threading.Lock()

    @classmethod
    def open(cls, settings: Settings) -> Self:
        """Connect and bring the schema up to date. Any number of workers may do this at once."""
        if settings.database_url:
            place, hint = "the database", "Check DATABASE_URL, and that PostgreSQL is running."
        else:
            place, hint = str(settings.data_dir / FILE_NAME), "Mend that, or choose another folder with --data-dir."
        try:
            database = cls(_postgres(settings) if settings.database_url else _sqlite(settings))
            database._migrate()
        except (OSError, DBAPIError) as error:
            raise SettingsError(f"Cannot open {place}: {reason(error)}. {hint}") from None
        except CommandError:
            raise SettingsError(f"A later release of Threesomes wrote {place}. Upgrade this one.") from None
        return database

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Each statement sees all that was committed before it."""
        with self._engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction that is on disk when the block ends.

        SQLite takes its one write lock at the start, since a transaction that reads first would lose updates.
        On PostgreSQL, lock the rows that you read and then change, with `with_for_update`.
        """
        if not self._is_sqlite:
            with self._engine.begin() as connection:
                yield connection
            return
        # SQLite's own waiting is by ever longer naps, so a worker's threads queue here instead.
        if not self._sqlite_writer.acquire(timeout=_WAIT_SECONDS):
            raise TimeoutError("Timed out waiting to write")
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
        finally:
            self._sqlite_writer.release()

    def insert(self, table: Table) -> postgresql.Insert | sqlite_dialect.Insert:
        """An INSERT that takes `on_conflict_do_nothing` and `on_conflict_do_update`."""
        return sqlite_dialect.insert(table) if self._is_sqlite else postgresql.insert(table)

    def ping(self) -> None:
        with self.reading() as connection:
            connection.execute(select(tables.secrets.c.name).limit(1)).all()

    def secret(self) -> str:
        """The key that signs cookies. The first worker to start makes it, and every server shares it."""
        secrets = tables.secrets
        query = select(secrets.c.value).where(secrets.c.name == "cookies")
        with self.writing() as connection:
            connection.execute(
                self.insert(secrets).values(name="cookies", value=token_urlsafe(32)).on_conflict_do_nothing()
            )
            return str(connection.execute(query).scalar_one())

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
        with self.writing() as connection:
            if not self._is_sqlite:
                connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def reason(error: Exception) -> str:
    """The driver's own first line, without the statement or the values in it."""
    return str(getattr(error, "orig", None) or error).strip().partition("\n")[0].rstrip(".")


def is_disk_full(error: Exception) -> bool:
    cause = getattr(error, "orig", None)
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorname", "") in ("SQLITE_FULL", "SQLITE_IOERR_WRITE")
    return getattr(cause, "sqlstate", None) == _POSTGRES_DISK_FULL


def _sqlite(settings: Settings) -> Engine:
    path = settings.data_dir / FILE_NAME
    settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)

    def connect() -> sqlite3.Connection:
        # mode=rw: a file that has gone missing is an error, never a new and empty database.
        uri = f"{path.absolute().as_uri()}?mode=rw"
        connection = sqlite3.connect(uri, _WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
        # secure_delete overwrites a discarded photo, which would otherwise linger in the file.
        connection.executescript("PRAGMA foreign_keys=ON; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON;")
        return connection

    return create_engine(
        URL.create("sqlite", database=str(path)), creator=connect, pool_size=settings.threads, hide_parameters=True
    )


def _postgres(settings: Settings) -> Engine:
    url = make_url(settings.database_url or "").set(drivername="postgresql+psycopg")
    # A server that vanishes without closing its sockets must not hold a request for minutes.
    timeouts = {"connect_timeout": 5, "tcp_user_timeout": _WAIT_SECONDS * 1000}
    return create_engine(
        url,
        connect_args={name: value for name, value in timeouts.items() if name not in url.query},
        pool_size=settings.threads,
        max_overflow=2,
        pool_timeout=_WAIT_SECONDS,
        pool_pre_ping=True,
        hide_parameters=True,
    )
