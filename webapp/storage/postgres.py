"""PostgreSQL, reached directly or through a pooler that lends a connection for one transaction at a time."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Final

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, func, make_url, select, text
from sqlalchemy.dialects.postgresql import Insert, insert

from threesomes.webapp.storage import tables
from threesomes.webapp.storage.failures import WAIT_SECONDS

_MIGRATION_LOCK: Final = 0x3_5033
# Hosts add these to their URLs for other drivers. libpq would refuse them.
_FOR_OTHER_DRIVERS: Final = (
    *("pgbouncer", "schema", "currentSchema", "ssl", "supa", "connection_limit", "pool_timeout", "socket_timeout"),
    *("statement_cache_size", "prepareThreshold", "reconnect", "pool"),
)
_BYTES_USED: Final = text(
    "SELECT sum(pg_total_relation_size(to_regclass(name))) FROM unnest(CAST(:names AS text[])) AS name"
)


def libpq_url(given: URL) -> URL:
    url = given.set(drivername="postgresql+psycopg").difference_update_query(_FOR_OTHER_DRIVERS)
    if given.query.get("ssl") in ("true", "1", "require") and "sslmode" not in url.query:
        return url.update_query_dict({"sslmode": "require"})
    return url


def open_engine(database_url: str, connections: int) -> Engine:
    """Nothing outlives a transaction, since the next may get another connection: no prepared statement, SET or lock."""
    url = make_url(database_url)
    # A server that vanishes without closing its sockets must not hold a request for minutes.
    timeouts = {"connect_timeout": 5, "tcp_user_timeout": WAIT_SECONDS * 1000}
    unset = {name: value for name, value in timeouts.items() if name not in url.query}
    engine = create_engine(
        libpq_url(url),
        connect_args={"prepare_threshold": None, **unset},
        pool_size=connections,
        max_overflow=2,
        pool_timeout=WAIT_SECONDS,
        pool_pre_ping=True,
        hide_parameters=True,
    )
    if (schema := url.query.get("schema") or url.query.get("currentSchema") or "public") != "public":
        enter_schema = select(func.set_config("search_path", func.quote_ident(schema), True))
        event.listen(engine, "begin", lambda connection: connection.execute(enter_schema))
    return engine


class Postgres:
    has_one_writer = False

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        # A read needs no BEGIN and ROLLBACK, unless each transaction has to enter a schema.
        self._reader = engine if engine.dispatch.begin else engine.execution_options(isolation_level="AUTOCOMMIT")

    def close(self) -> None:
        self._engine.dispose()

    def reading(self) -> AbstractContextManager[Connection]:
        return self._reader.connect()

    def writing(self) -> AbstractContextManager[Connection]:
        return self._engine.begin()

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        with self.writing() as connection:
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            yield connection

    def copy_before_migrating(self, revision: str) -> None:
        """That is for pg_dump. A migration that fails here is rolled back whole."""

    def insert(self, table: Table) -> Insert:
        return insert(table)

    def bytes_used(self, connection: Connection) -> int:
        return int(connection.scalar(_BYTES_USED, {"names": list(tables.metadata.tables)}) or 0)

    def check(self) -> None:
        """Raise if it cannot be written to, as a standby cannot."""
        with self.writing() as connection:
            connection.execute(text("DELETE FROM secrets WHERE false"))
