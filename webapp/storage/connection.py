"""Opening, migrating and checking the database. What differs between the two kinds is in `sqlite` and `postgres`."""

import pkgutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from pathlib import Path
from secrets import token_urlsafe
from typing import TYPE_CHECKING, Final, Self, TypeVar

from sqlalchemy import Connection, Engine, Table, inspect, select, text

from threesomes.webapp.settings import Settings, SettingsError
from threesomes.webapp.storage import failures, sqlite, tables
from threesomes.webapp.storage.capacity import Capacity
from threesomes.webapp.storage.failures import UnusableError, reason
from threesomes.webapp.storage.migrations import versions

if TYPE_CHECKING:
    from sqlalchemy.dialects.postgresql import Insert as PostgresInsert
    from sqlalchemy.dialects.sqlite import Insert as SqliteInsert

    from threesomes.webapp.storage.postgres import Postgres

FILE_NAME: Final = "threesomes.sqlite3"

_Step = TypeVar("_Step")


class Database:
    def __init__(self, engine: Engine, place: str = "the database", megabytes: int = Settings.database_mb) -> None:
        self.place = place
        """What to call it in a message to whoever runs the server."""
        self._kind = _kind_of(engine)
        self._capacity = Capacity(engine, self._kind.bytes_used, megabytes)

    @classmethod
    def open(cls, settings: Settings, backfill: Callable[[Connection], None]) -> Self:
        """Connect, migrate and then `backfill` in one transaction. Any number of workers may do this at once."""
        if settings.database_url:
            place, hint = "the database", "Check DATABASE_URL, and that PostgreSQL is running."
        else:
            place, hint = str(settings.data_dir / FILE_NAME), "Mend that, or choose another folder with --data-dir."
        try:
            database = cls(_open_engine(settings), place, settings.database_mb)
            database._migrate(backfill)
        except UnusableError as error:
            raise SettingsError(f"Cannot use {place}. {error.sentence}") from None
        except (OSError, *failures.DATABASE_ERRORS) as error:
            if failures.is_damage(error):
                hint = "It is damaged: restore a backup, or choose another folder with --data-dir."
            raise SettingsError(f"Cannot open {place}: {reason(error)}. {hint}") from None
        return database

    def close(self) -> None:
        self._kind.close()

    def reading(self) -> AbstractContextManager[Connection]:
        """Each statement sees all that was committed before it."""
        return self._kind.reading()

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction that is on disk when the block ends.

        On SQLite it is the only writer. On PostgreSQL, lock the rows that you read and then change, with
        `with_for_update`.
        """
        with self._kind.writing() as connection:
            self._capacity.measure(connection)
            yield connection

    def in_turns(self, steps: Iterable[_Step]) -> Iterator[_Step]:
        """For a long job of many transactions: between two steps, leaves other writers as long as the last took."""
        took = 0.0
        for step in steps:
            if self._kind.has_one_writer:
                time.sleep(took)
            began = time.monotonic()
            yield step
            took = time.monotonic() - began

    def check_room(self, connection: Connection, more_bytes: int = 0) -> None:
        """Raise unless the database, with so many more bytes, is within its cap."""
        self._capacity.check_room(connection, more_bytes)

    def insert(self, table: Table) -> "PostgresInsert | SqliteInsert":
        """An INSERT that takes `on_conflict_do_nothing` and `on_conflict_do_update`."""
        return self._kind.insert(table)

    def ping(self) -> None:
        """Raise unless it answers, and has this release's tables."""
        with self.reading() as connection:
            if connection.scalar(text("SELECT version_num FROM alembic_version")) != newest_revision():
                raise UnusableError(failures.REPLACED)
            self._capacity.measure(connection)

    def check(self) -> str | None:
        """Raise if a score could not be saved. Otherwise, anything that whoever runs the server should know."""
        self.ping()
        self._kind.check()
        return self._capacity.sentence if self._capacity.is_full else None

    def secret(self) -> str:
        """The key that signs cookies. The first worker to start makes it, and every server shares it."""
        secrets = tables.secrets
        query = select(secrets.c.value).where(secrets.c.name == "cookies")
        with self.reading() as connection:
            if kept := connection.scalar(query):
                return str(kept)
        with self.writing() as connection:
            connection.execute(
                self.insert(secrets).values(name="cookies", value=token_urlsafe(32)).on_conflict_do_nothing()
            )
            return str(connection.execute(query).scalar_one())

    def _migrate(self, backfill: Callable[[Connection], None]) -> None:
        """Alembic is slow to import, so it is left alone when there is nothing for it to do."""
        with self._kind.migrating() as connection:
            if (revision := _revision(connection)) != newest_revision():
                if revision is not None and revision < newest_revision():
                    self._kind.copy_before_migrating(revision)
                self._upgrade(connection)
                backfill(connection)

    def _upgrade(self, connection: Connection) -> None:
        from alembic import command
        from alembic.config import Config
        from alembic.util import CommandError

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
        # The static site ships bytecode alone.
        config.set_main_option("sourceless", str(Path(__file__).suffix == ".pyc").lower())
        try:
            command.upgrade(config, "head")
        except CommandError:
            raise SettingsError(f"A later release of Threesomes wrote {self.place}. Upgrade this one.") from None


@cache
def newest_revision() -> str:
    """From the migrations' file names, such as r0002_art_sets."""
    return max(module.name.partition("_")[0].removeprefix("r") for module in pkgutil.iter_modules(versions.__path__))


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.execute(text("SELECT version_num FROM alembic_version")).scalar()


def _open_engine(settings: Settings) -> Engine:
    if not settings.database_url:
        return sqlite.open_engine(settings.data_dir / FILE_NAME, settings.threads)
    from threesomes.webapp.storage import postgres

    return postgres.open_engine(settings.database_url, settings.threads)


def _kind_of(engine: Engine) -> "sqlite.SqliteFile | Postgres":
    if engine.dialect.name == "sqlite":
        return sqlite.SqliteFile(engine)
    from threesomes.webapp.storage.postgres import Postgres

    return Postgres(engine)
