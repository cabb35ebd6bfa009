"""Clearing away old photos and drafts, and what has had its time in the bin, whether or not anybody is playing."""

import sys
import threading
import time
from contextlib import suppress
from typing import Final
from weakref import WeakSet

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from threesomes.webapp.storage.bin import Bin
from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.drafts import DraftStore

SWEEP_SECONDS: Final = 60


def install(app: Flask, database: Database) -> None:
    """A server sweeps from a thread. The phone has none, and sweeps when it is used."""
    if sys.platform != "emscripten":
        _timer.add(database)
        app.before_request(_timer.start)  # A worker that was forked has lost the thread.
        return
    due = 0.0

    @app.before_request
    def sweep_if_due() -> None:
        nonlocal due
        if time.time() >= due:
            due = time.time() + SWEEP_SECONDS
            sweep(database)


def sweep(database: Database) -> None:
    # If the database is in trouble, the request that needs it will say so.
    with suppress(SQLAlchemyError):
        DraftStore(database).sweep(ahead=SWEEP_SECONDS)
        Bin(database).sweep()


class Timer:
    """One thread that sweeps every database that is open in this process."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._databases: WeakSet[Database] = WeakSet()
        self._thread: threading.Thread | None = None

    def add(self, database: Database) -> None:
        self._databases.add(database)
        self.start()

    def start(self) -> None:
        if not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._run, name="sweeping", daemon=True)
            self._thread.start()

    def _run(self) -> None:
        while self._databases:
            threading.Event().wait(self._seconds)
            self._sweep_all()

    def _sweep_all(self) -> None:
        for database in self._databases.copy():
            sweep(database)


_timer: Final = Timer(SWEEP_SECONDS)
