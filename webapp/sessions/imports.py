"""Importing a file: merged into what a browser has, or as a separate copy. Either is whole or not at all.

Each change in the file is made again, through the same checks, so a file can store only what a player could enter.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Final

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from threesomes.rules.errors import IllegalError, RuleError, UnreadableError
from threesomes.rules.game import read_name
from threesomes.rules.messages import _, joined
from threesomes.rules.transcript import Budget, read_game
from threesomes.rules.values import fields
from threesomes.webapp.http.bodies import validate
from threesomes.webapp.sessions import file_format, files
from threesomes.webapp.sessions.file_format import CollectionFile, GameMarks, Named, SessionFile, SessionInFile
from threesomes.webapp.sessions.naming import read_group_name, read_session_name
from threesomes.webapp.storage import database, game_store, holdings, importing, merges, old_renames, session_store
from threesomes.webapp.storage.attachments import Holder, Store
from threesomes.webapp.storage.games import AnyGame, Packed, pack, set_key
from threesomes.webapp.storage.holdings import Holdings
from threesomes.webapp.storage.identities import new_uid, old_game_uids, old_group_uid, old_session_uid
from threesomes.webapp.storage.merges import Merge, Merges
from threesomes.webapp.storage.merging import Changes, Incoming, IncomingGame, IncomingGroup, IncomingSession, Merger
from threesomes.webapp.storage.old_renames import Seating

_LOG_FIELDS: Final = ("kind", "players", "options", "starter", "started_at", "changes", "totals", "winners")


@dataclass(frozen=True, slots=True)
class Imported:
    changes: Changes
    attachments: Counter[str]
    """How many were new, by their field in the file."""


def merge_file(data: bytes, browser: str, *, restore: bool = False) -> Imported:
    """Merge a file of either kind into what a browser has. With `restore`, what was deleted here comes back."""
    file = _File(data, [file_format.COLLECTION, file_format.SESSION])
    incoming, attachments = file.contents(), file.attachments()
    with database().reading() as connection:
        merger = Merger(holdings.of_browser(connection, browser), _stored_log, restore=restore)
    imported = Imported(merger.merge(incoming), Counter())

    def attach(connection: Connection) -> None:
        for field, store in attachments:
            imported.attachments[field] += store(connection, Holder(browser))

    importing.store(database(), merger, attach)
    return imported


def copy_session(data: bytes, key: str = "") -> str:
    """Store an exported session as a separate one, and give its id. The same file under the same `key` counts once."""
    file = _File(data, [file_format.SESSION])
    # As 1.1 made it, so that a retry across an upgrade counts once too.
    digest = hashlib.sha256(repr((None, key)).encode() + data).hexdigest() if key else None
    if digest and (seen := game_store().with_key(digest)):
        return session_store().of_game(seen).id
    (session,), attachments = file.contents().sessions, file.attachments()
    games = [IncomingGame(new_uid(), game.packed, utc_offset=game.utc_offset) for game in session.games]
    merger = Merger(Holdings(), _stored_log)
    merger.merge(Incoming([], [replace(session, uid=new_uid(), games=games)]))
    (copy,) = merger.holdings.sessions

    def attach(connection: Connection) -> None:
        set_key(connection, copy.games[0].id, digest)
        for _field, store in attachments:
            store(connection, Holder(session_id=copy.id))

    try:
        importing.store(database(), merger, attach)
    except IntegrityError:
        # Another server stored the same file at the same moment.
        if not digest or not (seen := game_store().with_key(digest)):
            raise
        return session_store().of_game(seen).id
    return copy.id


def _stored_log(game_id: str) -> Packed:
    return pack(game_store().get(game_id, from_bin=True))


class _File:
    """A file that is being read. Nothing here stores anything."""

    def __init__(self, data: bytes, formats: list[str]) -> None:
        attachment_fields = [kind.field for kind in file_format.attachment_kinds()]
        outline, self._unparsed = files.read(data)
        if outline.get("format") not in formats:
            raise UnreadableError(files.NOT_AN_EXPORT)
        if isinstance(version := outline.get("version"), int) and version > file_format.VERSION:
            raise UnreadableError(_("A later release of Threesomes wrote that file. Upgrade this one to import it."))
        self._attached = {field: outline.pop(field, []) for field in attachment_fields}
        self._outline = _as_collection(outline)
        self._budget, self._games_read, self._changes_read = Budget(), 0, 0

    def contents(self) -> Incoming:
        outline = self._outline
        read = [self._games(session) for session in outline.sessions]
        groups, guesses = [], []
        for place, group in enumerate(outline.groups):
            decided, guessed = _merges(group), {}
            if group.uid is None:
                own = (
                    seatings
                    for given, (_games, seatings) in zip(outline.sessions, read, strict=True)
                    if given.group == place
                )
                guessed = old_renames.guessed([seating for held in own for seating in held], merges.people(decided))
            uid, name = group.uid or old_group_uid(group.created_at), read_group_name(group.name)
            groups.append(IncomingGroup(uid, name, group.renames, decided | guessed, group.created_at, group.restores))
            guesses.append((merges.people(decided), old_renames.spellings_in(guessed)))
        sessions = []
        for given, (games, seatings) in zip(outline.sessions, read, strict=True):
            decided = _merges(given)
            if given.uid is None:
                by_hand, overruled = ({}, set()) if given.group is None else guesses[given.group]
                decided = old_renames.guessed(seatings, by_hand, overruled) | decided
            uid, title = given.uid or old_session_uid(games[0].uid), read_session_name(given.name)
            group_uid = None if given.group is None else groups[given.group].uid
            sessions.append(IncomingSession(uid, games, title, given.renames, decided, group_uid, given.moved_at))
        return Incoming(groups, sessions, {uid: times for uid, times in outline.deleted.items() if times})

    def attachments(self) -> list[tuple[str, Store]]:
        """Each under its field, checked and ready to store."""
        found = []
        for kind in file_format.attachment_kinds():
            pieces = self._attached[kind.field]
            if not isinstance(pieces, list) or len(pieces) > files.MAX_ATTACHMENTS:
                raise UnreadableError(f'"{kind.field}" must be a list of at most {files.MAX_ATTACHMENTS}.')
            found += [(kind.field, kind.read(piece)) for piece in pieces]
        return found

    def _games(self, session: SessionInFile) -> tuple[list[IncomingGame], list[Seating]]:
        games, seatings, beginnings = [], [], []
        for marks, game in map(self._game, _used_up(session.games)):
            games.append(IncomingGame(marks.uid or "", pack(game), marks.restores, marks.choices, marks.utc_offset))
            seatings.append(old_renames.seating_of(game))
            beginnings.append((game.rules.kind, game.setup.players, game.setup.started_at))
        old_uids = old_game_uids(beginnings)
        return [replace(game, uid=game.uid or uid) for game, uid in zip(games, old_uids, strict=True)], seatings

    def _game(self, piece: object) -> tuple[GameMarks, AnyGame]:
        self._games_read += 1
        if isinstance(piece, str) and piece in self._unparsed:
            piece = files.parsed(self._unparsed.pop(piece))
        try:
            written = fields(piece, _("A game"), (*GameMarks.model_fields, *_LOG_FIELDS))
            marks = validate(GameMarks, {name: written[name] for name in GameMarks.model_fields if name in written})
            game = read_game(written, budget=self._budget)
        except RuleError as error:
            raise error.after(joined([_("Game {number}:", number=self._games_read), ""])) from None
        self._changes_read += game.version
        if self._games_read > files.MAX_GAMES or self._changes_read > files.MAX_CHANGES:
            raise IllegalError(
                _(
                    "A file may hold at most {games:,} games and {changes:,} changes.",
                    games=files.MAX_GAMES,
                    changes=files.MAX_CHANGES,
                )
            )
        return marks, game


def _used_up(pieces: list[object]) -> Iterator[object]:
    """Each game's JSON is emptied once it has been read, which makes room for what is read from it."""
    for piece in pieces:
        yield piece
        if isinstance(piece, dict):
            piece.clear()


def _as_collection(outline: dict[str, Any]) -> CollectionFile:
    if outline["format"] == file_format.SESSION:
        single = validate(SessionFile, outline)
        session = SessionInFile(**{name: value for name, value in single if name in SessionInFile.model_fields})
        return CollectionFile(format=file_format.COLLECTION, version=1, sessions=[session], deleted=single.deleted)
    whole = validate(CollectionFile, outline)
    if any(session.group is not None and session.group >= len(whole.groups) for session in whole.sessions):
        raise UnreadableError(_("A session is in a group that the file does not hold. Export it again."))
    return whole


def _merges(named: Named) -> Merges:
    persons = {spelling: read_name(person) for spelling, person in named.spellings.items()}
    return {
        read_name(spelling): Merge(persons.get(spelling), named.spellings_at.get(spelling, 0))
        for spelling in (*persons, *named.spellings_at)
    }
