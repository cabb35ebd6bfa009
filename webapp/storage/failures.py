"""What can go wrong with the database, and the sentence that says so."""

import sqlite3
from typing import Final

from sqlalchemy.exc import DBAPIError, OperationalError, TimeoutError

from threesomes.rules.messages import _

DATABASE_ERRORS: Final = (DBAPIError, TimeoutError, sqlite3.Error)

WAIT_SECONDS: Final = 15
"""How long a request waits for the database before it says that it cannot be reached."""

DAMAGED: Final = "The database is damaged. Stop the server, keep a copy of the file, and restore a backup."
EMPTY: Final = (
    "The database is empty, as after a backup that failed. Stop the server and restore a good backup, "
    "or delete the file to begin afresh."
)
MISSING: Final = "The server cannot reach its database: the file is missing. Put it back, or restore a backup."
REPLACED: Final = "The database was replaced while the server ran. Restart the server to use the new one."

_DISK_FULL: Final = _(
    "The server's disk is full, so this was not saved. Earlier scores are safe. Free some space, then try again."
)
_READ_ONLY: Final = "The database or its folder is read-only, so nothing can be saved. Let the server write to both."
_NO_TABLES: Final = "The database has lost its tables. Restore a backup, and restart the server."
_UNREACHABLE: Final = _(
    "The server cannot reach its database just now. Everything shown as saved is kept. Wait a moment and try again."
)
# The start of SQLite's name for the error, or of PostgreSQL's number.
_FULL_CODES: Final = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "53100")
_DAMAGED_CODES: Final = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002")
_SENTENCES: Final = (
    (_FULL_CODES, _DISK_FULL),
    (_DAMAGED_CODES, DAMAGED),
    (("SQLITE_READONLY_DBMOVED",), REPLACED),
    (("SQLITE_READONLY", "SQLITE_CANTOPEN", "25006"), _READ_ONLY),
    (("42P01", "42703"), _NO_TABLES),
)


class UnusableError(OperationalError):
    """A failure that we noticed before the driver did. It is handled wherever the driver's own are."""

    def __init__(self, sentence: str) -> None:
        super().__init__(None, None, Exception(sentence))
        self.sentence = sentence


def sentence(error: Exception, otherwise: str = _UNREACHABLE) -> str:
    """What happened and what to do, fit to show to anyone."""
    if isinstance(error, UnusableError):
        return error.sentence
    # SQLite has no code of its own for these.
    if reason(error).startswith(("no such table", "no such column")):
        return _NO_TABLES
    return next((words for codes, words in _SENTENCES if _code(error).startswith(codes)), otherwise)


def reason(error: Exception) -> str:
    """The driver's own first line, without the statement or the values in it."""
    return str(getattr(error, "orig", None) or error).strip().partition("\n")[0].rstrip(".")


def is_disk_full(error: Exception) -> bool:
    return _code(error).startswith(_FULL_CODES)


def is_damage(error: Exception) -> bool:
    return _code(error).startswith(_DAMAGED_CODES)


def _code(error: Exception) -> str:
    cause = getattr(error, "orig", error)
    return getattr(cause, "sqlite_errorname" if isinstance(cause, sqlite3.Error) else "sqlstate", None) or ""
