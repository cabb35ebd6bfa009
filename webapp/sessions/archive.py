"""A session as a JSON file that imports again, and what such a file shares with one of all a browser's games.

The file holds each game's log in the words of the API. An import makes every change again, through the same checks,
so that no file can store what a player could not have entered.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Final, Literal

from pydantic import Field
from sqlalchemy.exc import IntegrityError

from threesomes.rules.errors import IllegalError, RuleError, UnreadableError
from threesomes.rules.games import GAMES
from threesomes.rules.transcript import MAX_ROWS_REPLAYED, Budget, read_game, rows_replayed, write_game
from threesomes.rules.values import fields
from threesomes.webapp.http.bodies import Body, validate
from threesomes.webapp.sessions import files
from threesomes.webapp.sessions.files import MAX_BYTES as MAX_BYTES
from threesomes.webapp.sessions.files import MAX_CHANGES as MAX_CHANGES
from threesomes.webapp.sessions.naming import read_session_name
from threesomes.webapp.storage import database, game_store, session_store
from threesomes.webapp.storage.attachments import Attachments, Holder, Store
from threesomes.webapp.storage.games import MAX_GAMES_IN_SESSION, AnyGame, change_session, new_id, pack
from threesomes.webapp.storage.sessions import Session
from threesomes.webapp.table.view import view_of

FORMAT: Final = "threesomes-session"
VERSION: Final = 1

_GAME_FIELDS: Final = ("kind", "players", "options", "starter", "started_at", "changes", "totals", "winners")

GamePieces = Annotated[list[int], Field(min_length=1, max_length=MAX_GAMES_IN_SESSION)]


class SessionFile(Body):
    format: Literal["threesomes-session"]
    version: Literal[1]
    name: str | None = None
    games: GamePieces


def attachment_kinds() -> list[Attachments]:
    return [attachments for kind in GAMES if (attachments := view_of(kind).attachments) is not None]


class Export:
    """A file that is being written."""

    def __init__(self, sessions: Sequence[Session], advice: str) -> None:
        self._writer = files.Writer(advice)
        self._writer.expect(sum(len(session.games) for session in sessions), files.MAX_GAMES, "games")
        self._writer.expect(sum(sum(session.games.values()) for session in sessions), MAX_CHANGES, "changes")
        self._attached: dict[str, set[str]] = defaultdict(set)
        self._rows_replayed = 0

    def games(self, session: Session) -> list[files.Piece]:
        pieces = []
        for game in map(game_store().get, session.games):
            if attachments := view_of(game.rules.kind).attachments:
                self.attach(attachments, attachments.used_by(game))
            self._rows_replayed += rows_replayed(game)
            self._writer.expect(self._rows_replayed, MAX_ROWS_REPLAYED, "turns that follow a correction")
            pieces.append(self._writer.piece(write_game(game)))
        return pieces

    def attach(self, attachments: Attachments, ids: Iterable[str]) -> None:
        self._attached[attachments.field].update(ids)

    def finish(self, outline: Mapping[str, object]) -> bytes:
        attached = {
            kind.field: [self._writer.piece(one) for one in map(kind.export, sorted(self._attached[kind.field])) if one]
            for kind in attachment_kinds()
        }
        self._writer.expect(sum(map(len, attached.values())), files.MAX_ATTACHMENTS, "attachments")
        return self._writer.file({**outline, **attached})


class Import:
    """A file that is being read. Nothing here stores anything."""

    def __init__(self, data: bytes, formats: Sequence[str]) -> None:
        attachment_fields = [kind.field for kind in attachment_kinds()]
        self._reader = files.Reader(data, ["games", *attachment_fields])
        outline = self._reader.outline
        if not isinstance(outline, dict) or outline.get("format") not in formats:
            raise UnreadableError("That is not an exported session. Choose the .json file that Export gave you.")
        if isinstance(version := outline.get("version"), int) and version > VERSION:
            raise UnreadableError("A later release of Threesomes wrote that file. Upgrade this one to import it.")
        self._attached = {field: outline.pop(field, []) for field in attachment_fields}
        self.outline: dict[str, Any] = outline
        self._budget, self._games_read, self._changes_read = Budget(), 0, 0

    def game(self, piece: int) -> AnyGame:
        """A game of the file, under a new id."""
        self._games_read += 1
        where = f"Game {self._games_read}"
        try:
            written = fields(self._reader.piece(piece), "A game", _GAME_FIELDS)
            game = read_game(written, new_id(), self._budget)
        except RuleError as error:
            raise error.after(f"{where}, " if str(error).startswith("change ") else f"{where}: ") from None
        self._changes_read += game.version
        if self._changes_read > MAX_CHANGES:
            raise IllegalError(f"A file may hold at most {MAX_CHANGES:,} changes.")
        return game

    def attachments(self, kind: Attachments) -> list[Store]:
        pieces = self._attached[kind.field]
        if not isinstance(pieces, list) or len(pieces) > files.MAX_ATTACHMENTS:
            raise UnreadableError(f'"{kind.field}" must be a list of at most {files.MAX_ATTACHMENTS}.')
        return [kind.read(self._reader.piece(piece)) for piece in pieces]


def export_session(session: Session) -> bytes:
    """A session, with whatever its games need besides their logs."""
    file = Export([session], "Export this session for a spreadsheet instead.")
    named = {"name": session.name} if session.name else {}
    return file.finish({"format": FORMAT, "version": VERSION, **named, "games": file.games(session)})


def restore(data: bytes, *, browser: str | None = None, key: str | None = None) -> Session:
    """Store an exported session as a new one, whole or not at all. The same file and `key` count once."""
    file = Import(data, [FORMAT])
    outline = validate(SessionFile, file.outline)
    name = read_session_name(outline.name)
    digest = import_key(data, browser, key) if key else None
    if digest and (seen := game_store().with_key(digest)):
        return session_store().of_game(seen)
    games = [pack(file.game(piece)) for piece in outline.games]
    attachments = [store for kind in attachment_kinds() for store in file.attachments(kind)]
    try:
        with database().writing() as connection:
            session_id = game_store().add(connection, games, browser=browser, key=digest)
            change_session(connection, session_id, name=name)
            for store in attachments:
                store(connection, Holder(browser, session_id))
    except IntegrityError:
        # Another server stored the same file at the same moment.
        if not digest or not (seen := game_store().with_key(digest)):
            raise
        return session_store().of_game(seen)
    return session_store().get(session_id)


def import_key(data: bytes, *parts: object) -> str:
    digest = hashlib.sha256(repr(parts).encode())
    digest.update(data)
    return digest.hexdigest()
