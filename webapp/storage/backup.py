"""A private, checked copy of the SQLite database, taken while people play."""

import math
import os
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Final, NamedTuple

from threesomes.webapp.storage import failures
from threesomes.webapp.storage.sqlite_file import is_whole, uri
from threesomes.webapp.storage.tables import BIN_SECONDS

_LONGEST_WAIT_SECONDS: Final = 60
_RETRY_SECONDS: Final = 0.001


class BackupError(Exception):
    """No backup was made, and any earlier one is as it was. The message is one line that says why."""


class Written(NamedTuple):
    games: int
    earlier_copy: Path | None
    """Where the file that had this name now is, if it holds something that the new one lacks."""


def write_copy(source: Path, target: Path, *, insist: bool = False) -> Written:
    """Copy the database at `source`. The copy takes its name only once it is whole and on disk.

    An earlier file of that name is kept under another if it holds anything that the new one lacks. If the two have no
    game in common, as after a data folder is lost, nothing is written unless the caller must `insist`.
    """
    source = source.absolute()
    try:
        _check_places(source, target)
        # Only its owner can read a file from mkstemp.
        descriptor, name = tempfile.mkstemp(prefix=".threesomes-", suffix=".part", dir=target.resolve().parent)
        os.close(descriptor)
        part = Path(name)
        try:
            _copy(source, part)
            versions = _game_versions(part)
            earlier_copy = _keep_if_needed(target.resolve(), versions, insist=insist)
            _put_in_place(part, target.resolve())
        finally:
            part.unlink(missing_ok=True)
    except OSError as error:
        raise BackupError(f"Cannot write {target}: {error.strerror}. Choose another place.") from None
    except sqlite3.Error as error:
        raise BackupError(f"Cannot copy {source} to {target}: {failures.reason(error)}.") from None
    return Written(len(versions), earlier_copy)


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


def _copy(source: Path, part: Path) -> None:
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


def _game_versions(file: Path) -> dict[str, int]:
    """By their ids, in a database of any release. Games whose time in the bin is up are left out."""
    with closing(sqlite3.connect(f"{uri(file, 'ro')}&immutable=1", uri=True)) as connection:
        connection.row_factory = sqlite3.Row
        games = map(dict, connection.execute("SELECT * FROM games"))
        due = time.time() - BIN_SECONDS
        return {game["id"]: game["version"] for game in games if (game.get("deleted_at") or math.inf) > due}


def _keep_if_needed(target: Path, new: dict[str, int], *, insist: bool) -> Path | None:
    if not target.exists() or not target.stat().st_size:
        return None
    # What cannot be read is kept too: it may be a damaged backup that can be mended, or something else.
    with suppress(sqlite3.DatabaseError):
        old = _game_versions(target)
        if all(new.get(game_id, -1) >= version for game_id, version in old.items()):
            return None
        if old.keys().isdisjoint(new) and not insist:
            raise BackupError(
                f"{target} was left as it is: the database has none of its {len(old):,} games. "
                "If the data folder was lost, restore that file. Otherwise give the new copy another name."
            )
    written = time.strftime("%Y-%m-%d-%H%M%S", time.localtime(target.stat().st_mtime))
    names = (target.with_stem(f"{target.stem}-{written}{f'-{number}' if number else ''}") for number in count())
    return target.rename(next(name for name in names if not name.exists()))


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
