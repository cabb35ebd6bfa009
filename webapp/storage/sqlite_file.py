"""Opening and checking an SQLite file, be it the database or a copy."""

import sqlite3
from pathlib import PurePath

from threesomes.webapp.storage import failures


def uri(path: PurePath, mode: str = "rw") -> str:
    """For a file that must exist: one that has gone missing is an error, never a new and empty database."""
    address = path.as_uri().removeprefix("file://")
    # A Windows network folder's server would stand as the host of the URI, which SQLite refuses.
    return f"file://{address if address.startswith('/') else f'//{address}'}?mode={mode}"


def is_whole(connection: sqlite3.Connection, check: str) -> bool:
    """Run one of SQLite's own checks. Some damage is reported in its answer, and some stops it."""
    try:
        return bool(connection.execute(f"PRAGMA {check}(1)").fetchall() == [("ok",)])
    except sqlite3.DatabaseError as error:
        if not failures.is_damage(error):
            raise
        return False
