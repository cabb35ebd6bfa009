"""Writing a session, or everything that a browser has, as a file. One that could not be imported is refused."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from sqlalchemy.exc import DBAPIError

from threesomes.rules.messages import _
from threesomes.rules.transcript import MAX_ROWS_REPLAYED, rows_replayed, write_game
from threesomes.webapp.sessions import file_format, files
from threesomes.webapp.storage import browser_store, database, game_store, holdings, merges
from threesomes.webapp.storage.attachments import Attachments
from threesomes.webapp.storage.holdings import HeldGroup, HeldSession, Holdings, Named
from threesomes.webapp.storage.merges import Merge
from threesomes.webapp.storage.sessions import Session
from threesomes.webapp.table.standings import session_record
from threesomes.webapp.table.view import view_of


def export_session(session: Session) -> bytes:
    """With what its games need besides their logs, and with those of its group's merges that are about its players."""
    with database().reading() as connection:
        held = holdings.of_session(connection, session.id)
    (own,) = held.sessions
    people, names = merges.people(own.merges), session_record(session).people
    own.merges = {name: Merge(people.get(name), one.decided_at) for name, one in own.merges.items() if name in names}
    file = _Export(held.sessions, _("This session is too large for one file. Export it for a spreadsheet instead."))
    return file.finish(file_format.SESSION, _named(own) | {"games": file.games(own)}, held)


def export_collection(browser: str) -> bytes:
    """A group's sessions are all in the file, even those that this browser never opened."""
    with database().reading() as connection:
        held = holdings.of_browser(connection, browser)
    groups = [group for group in held.groups if group.is_live]
    places = {group.id: place for place, group in enumerate(groups)}
    sessions = [one for one in held.sessions if one.is_live and (one.is_listed or one.group_id in places)]
    too_large = _("This is too much for one file. Export the older sessions one at a time, delete them, and try again.")
    file = _Export(sessions, too_large)
    for kind in file_format.attachment_kinds():
        file.attach(kind, kind.of_browser(browser))
    outline = {
        "groups": [_group(group) for group in groups],
        "sessions": [_named(one) | _group_of(one, places) | {"games": file.games(one)} for one in sessions],
    }
    data = file.finish(file_format.COLLECTION, outline, held)
    with suppress(DBAPIError):  # A copy is needed most when the disk is full.
        browser_store().note_export(browser)
    return data


class _Export:
    """A file that is being written."""

    def __init__(self, sessions: Sequence[HeldSession], too_large: str) -> None:
        games = [game for session in sessions for game in session.live_games]
        self._writer = files.Writer(too_large)
        self._writer.expect(len(games), files.MAX_GAMES)
        self._writer.expect(sum(game.version for game in games), files.MAX_CHANGES)
        self._attached: dict[str, set[str]] = defaultdict(set)
        self._rows_replayed = 0

    def games(self, session: HeldSession) -> list[files.Piece]:
        pieces = []
        for held in session.live_games:
            game = game_store().get(held.id)
            if attachments := view_of(game.rules.kind).attachments:
                self.attach(attachments, attachments.used_by(game))
            self._rows_replayed += rows_replayed(game)
            self._writer.expect(self._rows_replayed, MAX_ROWS_REPLAYED)
            marks = _given(uid=held.uid, restores=held.restores, choices=held.choices, utc_offset=held.utc_offset)
            pieces.append(self._writer.piece(marks | write_game(game)))
        return pieces

    def attach(self, attachments: Attachments, ids: Iterable[str]) -> None:
        self._attached[attachments.field].update(ids)

    def finish(self, format_name: str, outline: Mapping[str, object], held: Holdings) -> bytes:
        attached = {
            kind.field: [self._writer.piece(one) for one in map(kind.export, sorted(self._attached[kind.field])) if one]
            for kind in file_format.attachment_kinds()
        }
        self._writer.expect(sum(map(len, attached.values())), files.MAX_ATTACHMENTS)
        live = held.live_uids()
        deleted = {uid: deletion.times for uid, deletion in held.deletions.items() if uid not in live}
        self._writer.expect(len(deleted), file_format.MAX_DELETIONS)
        header = {"format": format_name, "version": file_format.VERSION}
        return self._writer.file({**header, **outline, **_given(deleted=deleted), **attached})


def _named(held: Named) -> dict[str, object]:
    return _given(
        uid=held.uid,
        name=held.name,
        renames=held.renames,
        spellings={spelling: merge.person for spelling, merge in held.merges.items() if merge.person},
        spellings_at={spelling: merge.decided_at for spelling, merge in held.merges.items() if merge.decided_at},
    )


def _group(group: HeldGroup) -> dict[str, object]:
    return {"spellings": {}, **_named(group), "created_at": group.created_at, **_given(restores=group.restores)}


def _group_of(session: HeldSession, places: Mapping[str, int]) -> dict[str, object]:
    """Of a session in somebody else's group, the file says nothing."""
    is_known = session.group_id is None or session.group_id in places
    moved = _given(moved_at=session.moved_at) if is_known else {}
    return {"name": session.name, "group": places.get(session.group_id or ""), **moved}


def _given(**fields: object) -> dict[str, object]:
    """Those that say something."""
    return {name: value for name, value in fields.items() if value}
