"""Everything that is kept lives in one database: SQLite in the data folder, or PostgreSQL."""

from flask import Flask, current_app

from threesomes.webapp.settings import Settings
from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.connection import is_disk_full as is_disk_full
from threesomes.webapp.storage.connection import reason as reason
from threesomes.webapp.storage.drafts import DraftStore
from threesomes.webapp.storage.games import GameStore
from threesomes.webapp.storage.games import NotFoundError as NotFoundError
from threesomes.webapp.storage.games import StaleError as StaleError
from threesomes.webapp.storage.sessions import SessionStore


def install(app: Flask) -> None:
    """Open and migrate the database. Raises `SettingsError` if that cannot be done."""
    settings: Settings = app.config["SETTINGS"]
    opened = Database.open(settings)
    app.secret_key = settings.secret_key or opened.secret()
    app.extensions.update(database=opened, game_store=GameStore(opened))


def database() -> Database:
    opened: Database = current_app.extensions["database"]
    return opened


def game_store() -> GameStore:
    store: GameStore = current_app.extensions["game_store"]
    return store


def session_store() -> SessionStore:
    return SessionStore(database())


def draft_store() -> DraftStore:
    return DraftStore(database())
