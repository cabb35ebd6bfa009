"""Everything that is kept lives in one database: SQLite in the data folder, or PostgreSQL."""

from flask import Flask, current_app

from threesomes.webapp.settings import Settings
from threesomes.webapp.storage import copies, sweeping
from threesomes.webapp.storage.backfill import backfill
from threesomes.webapp.storage.bin import Bin
from threesomes.webapp.storage.browsers import BrowserStore
from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.drafts import DraftStore
from threesomes.webapp.storage.games import GameStore
from threesomes.webapp.storage.games import NotFoundError as NotFoundError
from threesomes.webapp.storage.games import StaleError as StaleError
from threesomes.webapp.storage.groups import GroupStore
from threesomes.webapp.storage.results import ResultStore
from threesomes.webapp.storage.sessions import SessionStore
from threesomes.webapp.storage.tables import BIN_DAYS as BIN_DAYS
from threesomes.webapp.storage.transfers import TransferStore


def install(app: Flask) -> None:
    """Open and migrate the database. Raises `SettingsError` if that cannot be done."""
    settings: Settings = app.config["SETTINGS"]
    opened = open_database(settings)
    app.secret_key = settings.secret_key or opened.secret()
    app.extensions.update(database=opened, game_store=GameStore(opened))
    sweeping.install(app, opened)


def open_database(settings: Settings) -> Database:
    return Database.open(settings, backfill)


def database() -> Database:
    opened: Database = current_app.extensions["database"]
    return opened


def game_store() -> GameStore:
    store: GameStore = current_app.extensions["game_store"]
    return store


def session_store() -> SessionStore:
    return SessionStore(database(), game_store())


def result_store() -> ResultStore:
    return ResultStore(database())


def group_store() -> GroupStore:
    return GroupStore(database())


def bin_store() -> Bin:
    return Bin(database())


def browser_store() -> BrowserStore:
    return BrowserStore(database())


def fold_copies(browser: str) -> None:
    """Call this when a browser may have come to have a session or a group twice."""
    copies.fold(database(), game_store(), browser)


def transfer_store() -> TransferStore:
    return TransferStore(database())


def draft_store() -> DraftStore:
    return DraftStore(database())
