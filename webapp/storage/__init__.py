"""Everything that is kept lives in one database: SQLite in the data folder, or PostgreSQL."""

from flask import Flask, Response, current_app
from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError, TimeoutError

from threesomes.webapp.errors import refusal
from threesomes.webapp.settings import Settings
from threesomes.webapp.storage.connection import Database, is_disk_full, reason
from threesomes.webapp.storage.games import GameStore, NotFoundError, StaleError
from threesomes.webapp.storage.sessions import SessionStore


def install(app: Flask) -> None:
    """Open and migrate the database. Raises `SettingsError` if that cannot be done."""
    settings: Settings = app.config["SETTINGS"]
    opened = Database.open(settings)
    app.secret_key = settings.secret_key or opened.secret()
    app.extensions.update(database=opened, game_store=GameStore(opened))
    for trouble in (DBAPIError, TimeoutError):
        app.register_error_handler(trouble, _unavailable)
    app.register_error_handler(NotFoundError, lambda error: refusal(str(error), 404))
    app.register_error_handler(StaleError, lambda error: refusal(str(error), 409))


def database() -> Database:
    opened: Database = current_app.extensions["database"]
    return opened


def game_store() -> GameStore:
    store: GameStore = current_app.extensions["game_store"]
    return store


def session_store() -> SessionStore:
    return SessionStore(database())


def _unavailable(error: DBAPIError | TimeoutError) -> Response:
    expected = isinstance(error, OperationalError | InterfaceError | TimeoutError)
    current_app.logger.error("The database failed: %s", reason(error), exc_info=not expected)
    if is_disk_full(error):
        message = "The server's disk is full, so this was not saved. Earlier scores are safe. Free some space, then"
    else:
        message = "The server cannot reach its database just now. Everything shown as saved is kept. Wait a moment and"
    response = refusal(f"{message} try again.", 503)
    response.headers["Retry-After"] = "5"
    return response
