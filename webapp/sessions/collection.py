"""All of a browser's sessions, groups and attachments in one file, and adding what a file holds to a browser's own.

A file holds no id that opens a session or a group. A game in it is known again by how it began, and only among the
games that the importing browser can already change. Nothing is replaced: a log can only grow, and a game that went on
differently in two places is kept both ways.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import Annotated, Final, Literal

from pydantic import Field
from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from threesomes.rules.errors import IllegalError, UnreadableError
from threesomes.rules.game import read_name
from threesomes.rules.transcript import LAST_TIME
from threesomes.webapp.http.bodies import Body, validate
from threesomes.webapp.sessions import archive, files
from threesomes.webapp.sessions.naming import read_group_name, read_session_name
from threesomes.webapp.storage import database, game_store, group_store, result_store, session_store
from threesomes.webapp.storage.attachments import Holder
from threesomes.webapp.storage.games import AnyGame, Packed, change_session, pack
from threesomes.webapp.storage.groups import MAX_GROUPS_A_BROWSER, MAX_SPELLINGS, Group, add_spellings, move_session

FORMAT: Final = "threesomes-collection"


class GroupInFile(Body):
    name: str
    created_at: Annotated[float, Field(ge=0, le=LAST_TIME, description="How an import knows the group again.")]
    spellings: dict[str, str] = Field(default_factory=dict, max_length=MAX_SPELLINGS, description="Whom each is.")


class SessionInFile(Body):
    name: str | None = None
    group: Annotated[int | None, Field(ge=0, description="A place in `groups`, from 0.")] = None
    games: archive.GamePieces


class CollectionFile(Body):
    format: Literal["threesomes-collection"]
    version: Literal[1]
    groups: list[GroupInFile] = Field(default_factory=list, max_length=MAX_GROUPS_A_BROWSER)
    sessions: list[SessionInFile] = Field(default_factory=list, max_length=files.MAX_GAMES)


@dataclass
class Imported:
    """What a file added."""

    session_ids: list[str] = field(default_factory=list)
    """Where each session of the file now is."""
    sessions: int = 0
    groups: int = 0
    games: int = 0
    continued: int = 0
    """Games that were here, and have gone further in the file."""
    forked: int = 0
    """Those among the added `games` that were here already, but went on differently."""
    attachments: Counter[str] = field(default_factory=Counter)
    """By their field in the file."""


def export_collection(browser: str) -> bytes:
    """A group's sessions are all in the file, even those that this browser never opened."""
    store, groups = session_store(), group_store().of_browser(browser)
    listings = store.listed_for(browser) + [listing for group in groups for listing in store.listed_in(group.id)]
    sessions = [store.get(session_id) for session_id in dict.fromkeys(listing.id for listing in listings)]
    file = archive.Export(sessions, "Export the older sessions one at a time and delete them, then try again.")
    for kind in archive.attachment_kinds():
        file.attach(kind, kind.of_browser(browser))
    places = {group.id: place for place, group in enumerate(groups)}
    merged = group_store().spellings(places)
    return file.finish(
        {
            "format": FORMAT,
            "version": archive.VERSION,
            "groups": [
                {"name": group.name, "created_at": group.created_at, "spellings": merged[group.id]} for group in groups
            ],
            "sessions": [
                {"name": session.name, "group": places.get(session.group_id or ""), "games": file.games(session)}
                for session in reversed(sessions)
            ],
        }
    )


def import_file(data: bytes, browser: str) -> Imported:
    """Add what is new in a file, of one session or of a collection, to a browser's own. Whole or not at all."""
    file = archive.Import(data, [FORMAT, archive.FORMAT])
    outline = _outline(file)
    known = _KnownGames(browser)
    plans = [known.plan(session, file) for session in outline.sessions]
    attachments = [(kind.field, store) for kind in archive.attachment_kinds() for store in file.attachments(kind)]
    own_groups = group_store().of_browser(browser)
    merged = group_store().spellings([group.id for group in own_groups])
    file_key = archive.import_key(data, browser)

    added = Imported()
    try:
        with database().writing() as connection:
            groups = []
            for given in outline.groups:
                group = next((own for own in own_groups if own.created_at == given.created_at), None)
                added.groups += group is None
                group = group or group_store().insert(
                    connection, read_group_name(given.name), given.created_at, browser
                )
                spellings = {read_name(spelling): read_name(person) for spelling, person in given.spellings.items()}
                settled = merged.get(group.id, {})
                settled_names = {*settled, *settled.values()}
                add_spellings(connection, group.id, {s: p for s, p in spellings.items() if s not in settled_names})
                groups.append(group)
            for place, plan in enumerate(plans):
                group = None if plan.given.group is None else groups[plan.given.group]
                _store(connection, plan, group, browser, archive.import_key(b"", file_key, place, plan.held), added)
            for name, store in attachments:
                added.attachments[name] += store(connection, Holder(browser))
    except IntegrityError:
        raise IllegalError(
            "That file was being imported at the same moment. See what is here, then try again."
        ) from None
    return added


def _outline(file: archive.Import) -> CollectionFile:
    if file.outline["format"] == archive.FORMAT:
        single = validate(archive.SessionFile, file.outline)
        session = SessionInFile(name=single.name, games=single.games)
        return CollectionFile(format=FORMAT, version=1, sessions=[session])
    outline = validate(CollectionFile, file.outline)
    if any(session.group is not None and session.group >= len(outline.groups) for session in outline.sessions):
        raise UnreadableError("A session is in a group that the file does not hold. Export it again.")
    return outline


@dataclass
class _Plan:
    """What one session of a file adds."""

    given: SessionInFile
    name: str | None
    session_id: str | None = None
    """The browser's own session that this is a copy of."""
    has_group: bool = False
    held: int = 0
    """That session's version."""
    new: list[Packed] = field(default_factory=list)
    continued: list[Packed] = field(default_factory=list)
    forked: int = 0


class _KnownGames:
    """A browser's games. Each of them, and each of their sessions, answers for one in the file at most."""

    def __init__(self, browser: str) -> None:
        session_store().listed_for(browser)  # Makes the results of any sessions that have none yet.
        self._beginnings = result_store().beginnings(browser)
        self._claimed: set[str] = set()

    def plan(self, given: SessionInFile, file: archive.Import) -> _Plan:
        plan = _Plan(given, read_session_name(given.name))
        for game in map(file.game, given.games):
            relatives = self._relatives(game, plan.session_id)
            same = [(own, held_in) for own, held_in in relatives if _one_continues_the_other(own, game)]
            if same:
                own, plan.session_id = max(same, key=lambda pair: (pair[0].version == game.version, pair[0].version))
                self._claimed.add(own.id)
                if game.version > own.version:
                    plan.continued.append(pack(own.replay(game.changes[own.version :]), since=own.version))
            else:
                plan.new.append(pack(game))
                if relatives:
                    plan.session_id = relatives[0][1]
                    plan.forked += 1
        if plan.session_id:
            self._claimed.add(plan.session_id)
            session = session_store().get(plan.session_id)
            plan.name = None if session.name else plan.name
            plan.has_group, plan.held = session.group_id is not None, session.version
        return plan

    def _relatives(self, game: AnyGame, session_id: str | None) -> list[tuple[AnyGame, str]]:
        """The games that began as this one did, each with its session."""
        begun_then = [
            (game_store().get(game_id), held_in)
            for game_id, held_in in self._beginnings.get((game.rules.kind, game.setup.started_at), ())
            if session_id in (None, held_in) and self._claimed.isdisjoint((game_id, held_in))
        ]
        return [(own, held_in) for own, held_in in begun_then if own.setup == game.setup]


def _one_continues_the_other(one: AnyGame, other: AnyGame) -> bool:
    return all(mine == theirs for mine, theirs in zip(one.changes, other.changes, strict=False))


def _store(connection: Connection, plan: _Plan, group: Group | None, browser: str, key: str, added: Imported) -> None:
    session_id = plan.session_id
    if plan.new or session_id is None:
        session_id = game_store().add(connection, plan.new, session_id=session_id, browser=browser, key=key)
    for game in plan.continued:
        game_store().extend(connection, game)
    if plan.name:
        change_session(connection, session_id, name=plan.name)
    if group and not plan.has_group:
        move_session(connection, session_id, group.id)
    added.session_ids.append(session_id)
    added.sessions += plan.session_id is None
    added.games += len(plan.new)
    added.continued += len(plan.continued)
    added.forked += plan.forked
