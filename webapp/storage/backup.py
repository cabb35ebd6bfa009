"""A private, checked copy of the SQLite database, taken while people play."""

import os
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Final

from threesomes.webapp.settings import Settings
from threesomes.webapp.storage import troubles
from threesomes.webapp.storage.connection import FILE_NAME
from threesomes.webapp.storage.sqlite import is_whole, uri

_LONGEST_WAIT_SECONDS: Final = 60
_RETRY_SECONDS: Final = 0.001


class BackupError(Exception):
    """No backup was made, and any earlier one is as it was. The message is one line that says why."""


def back_up(settings: Settings, target: Path) -> int:
    """Write the copy, and return how many games it holds. It takes its name only once it is whole and on disk."""
    if settings.database_url:
        raise BackupError("DATABASE_URL is set, so the games are in PostgreSQL. Back that up with pg_dump.")
    source = (settings.data_dir / FILE_NAME).absolute()
    try:
        _check_places(source, target)
        # Only its owner can read a file from mkstemp.
        descriptor, name = tempfile.mkstemp(prefix=".threesomes-", suffix=".part", dir=target.resolve().parent)
        os.close(descriptor)
        part = Path(name)
        try:
            games = _copy(source, part)
            _put_in_place(part, target.resolve())
        finally:
            part.unlink(missing_ok=True)
    except OSError as error:
        raise BackupError(f"Cannot write {target}: {error.strerror}. Choose another place.") from None
    except sqlite3.Error as error:
        raise BackupError(f"Cannot copy {source} to {target}: {troubles.reason(error)}.") from None
    return games


def _check_places(source: Path, target: Path) -> None:
    if not source.is_file():
        raise BackupError(f"There is no database at {source}. Name the server's folder with --data-dir.")
    if source.stat().st_size == 0:
        raise BackupError(f"{source} is empty, so there is nothing to back up.")
    if target.exists() and not target.is_file():
        raise BackupError(f"{target} is not a file. Give a file's name, such as backup.sqlite3.")
    is_journal = target.resolve() == source.resolve().with_name(f"{source.resolve().name}-journal")
    if is_journal or (target.exists() and target.samefile(source)):
        raise BackupError(f"{target} is the database itself. Give the copy another name.")


def _copy(source: Path, part: Path) -> int:
    with closing(sqlite3.connect(part, isolation_level=None)) as copy:
        # Writers wait while the copy is made, so it is synced only afterwards.
        copy.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA secure_delete=ON;")
        with closing(sqlite3.connect(uri(source), timeout=0, isolation_level=None, uri=True)) as live:
            _begin_reading(live)
            live.backup(copy)
        if not is_whole(copy, "integrity_check"):
            raise BackupError(f"{source} is damaged, so no backup was made. Keep your earlier ones.")
        # A photo is kept for two hours at most, and a backup for much longer.
        copy.execute("UPDATE drafts SET photo = NULL, photo_at = NULL WHERE photo IS NOT NULL")
        return int(copy.execute("SELECT count(*) FROM games").fetchone()[0])


def _begin_reading(live: sqlite3.Connection) -> None:
    """Slip in between two writes. SQLite's own waiting tries too seldom to find the gap on a busy server."""
    deadline = time.monotonic() + _LONGEST_WAIT_SECONDS
    live.execute("BEGIN")
    while True:
        try:
            live.execute("SELECT count(*) FROM sqlite_master").fetchall()
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_BUSY" or time.monotonic() > deadline:
                raise
            time.sleep(_RETRY_SECONDS)


def _put_in_place(part: Path, target: Path) -> None:
    with part.open("r+b") as file:
        os.fsync(file.fileno())
    part.replace(target)
    # Windows and some network folders cannot sync a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
