"""The cap on the whole database. It watches every INSERT, so no table can be forgotten."""

import math
import time
from collections.abc import Callable
from typing import Final

from sqlalchemy import Connection, Engine, Insert, event

from threesomes.rules.messages import _
from threesomes.webapp.storage.failures import UnusableError

RESERVE: Final = 1.25
"""Once the database is full nothing new may begin, and games in progress may take it to this much of its cap."""

_BEGINNINGS: Final = frozenset({"sessions", "games", "groups", "art_sets", "art_pictures"})
_MEASURE_SECONDS: Final = 1


class Capacity:
    def __init__(self, engine: Engine, bytes_used: Callable[[Connection], int], megabytes: int) -> None:
        self._bytes_used, self._megabytes = bytes_used, megabytes
        self._share, self._measured_at = 0.0, -math.inf
        event.listen(engine, "before_execute", self._refuse_if_full)

    @property
    def is_full(self) -> bool:
        return self._share >= 1

    @property
    def sentence(self) -> str:
        return _(
            "The server's database is full: it may hold {megabytes:,} MB. Delete old sessions and empty the bin, "
            "or ask whoever runs it to raise THREESOMES_DATABASE_MB.",
            megabytes=self._megabytes,
        )

    def measure(self, connection: Connection) -> None:
        """When it is full, each time, so that deleting helps at once."""
        if self.is_full or time.monotonic() >= self._measured_at + _MEASURE_SECONDS:
            self._share = self._bytes_used(connection) / (self._megabytes * 1_000_000)
            self._measured_at = time.monotonic()

    def check_room(self, connection: Connection, more_bytes: int) -> None:
        """Raise unless so many more bytes fit under the cap."""
        if self._bytes_used(connection) + more_bytes > self._megabytes * 1_000_000:
            raise UnusableError(self.sentence)

    def _refuse_if_full(self, _connection: Connection, statement: object, *_rest: object) -> None:
        if self.is_full and isinstance(statement, Insert):
            table = getattr(statement.table, "name", None)
            # Deleting makes room, so it must always be possible.
            if table in _BEGINNINGS or (self._share >= RESERVE and table != "deletions"):
                raise UnusableError(self.sentence)
