"""A session as a JSON file that imports again.

The file holds each game's log in the words of the API. An import makes every change again, through the same checks,
so that no file can store what a player could not have entered.
"""

import hashlib
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Final, Literal

from pydantic import Field

from threesomes.rules.changes import Add, Delete, Edit, Rename, Undo
from threesomes.rules.engine import Game
from threesomes.rules.entries import Common, Join, write_common
from threesomes.rules.errors import IllegalError, RuleError, UnreadableError
from threesomes.rules.game import PlayerId
from threesomes.rules.games import GAMES, rules_of
from threesomes.rules.values import fields, whole_number
from threesomes.webapp.games.standings import games_of
from threesomes.webapp.games.view import view_of
from threesomes.webapp.plumbing.bodies import Body, parse_json, validate
from threesomes.webapp.storage import database, game_store, session_store
from threesomes.webapp.storage.games import MAX_GAMES_IN_SESSION, AnyGame, new_id
from threesomes.webapp.storage.sessions import Session

FORMAT: Final = "threesomes-session"
VERSION: Final = 1
MAX_BYTES: Final = 60_000_000
MAX_CHANGES: Final = 20_000

_MOST_VALUES: Final = 1_000_000
_MOST_ROWS_REPLAYED: Final = 300_000
_LAST_TIME: Final = 32_503_680_000  # The year 3000.


class _GameFile(Body):
    kind: str
    players: list[str]
    options: dict[str, Any]
    starter: str
    started_at: Annotated[float, Field(ge=0, le=_LAST_TIME)]
    changes: list[dict[str, Any]]
    # For whoever reads the file. An import works these out afresh.
    totals: dict[str, int] = Field(default_factory=dict)
    winners: list[str] = Field(default_factory=list)


class _File(Body):
    format: Literal["threesomes-session"]
    version: Literal[1]
    games: Annotated[list[_GameFile], Field(min_length=1, max_length=MAX_GAMES_IN_SESSION)]


def export(session: Session) -> dict[str, Any]:
    """A session, with whatever its games need besides their logs."""
    games = games_of(session)
    file = {"format": FORMAT, "version": VERSION, "games": [*map(_export_game, games)]}
    for kind in GAMES:
        file |= view_of(kind).export_attachments([game for game in games if game.rules.kind == kind])
    return file


def restore(data: bytes, *, browser: str | None = None, key: str | None = None) -> Session:
    """Store an exported file as a new session, whole or not at all. The same file and `key` count once."""
    file, extras = _read_file(data)
    games: list[AnyGame] = []
    budget = _MOST_ROWS_REPLAYED
    for number, saved in enumerate(file.games, 1):
        where = f"Game {number}"
        try:
            rules = rules_of(saved.kind)
            game = Game.new(
                rules, saved.players, saved.options, starter=saved.starter, at=saved.started_at, id=new_id()
            )
            for change in saved.changes:
                where = f"Game {number}, change {game.version + 1}"
                game = _make(game, change)
                budget -= 0 if "add" in change and not isinstance(game.rows[-1].entry, Join) else len(game.rows)
                if budget < 0:
                    raise IllegalError("The file holds too many corrections to long games. Import fewer games at once.")
        except RuleError as error:
            raise type(error)(f"{where}: {error}") from None
        games.append(game)
    attachments = [attachment for kind in GAMES for attachment in view_of(kind).read_attachments(extras)]
    with database().writing() as connection:
        for attach in attachments:
            attach(connection)
    digest = hashlib.sha256(repr((browser, key)).encode() + data).hexdigest() if key else None
    return session_store().of_game(game_store().create(games, browser=browser, key=digest).id)


def _read_file(data: bytes) -> tuple[_File, dict[str, object]]:
    if len(data) > MAX_BYTES:
        raise UnreadableError(f"The file is larger than {MAX_BYTES // 1_000_000} MB.")
    # Art sets make a file large, with few values in it. Millions of tiny values would take gigabytes to parse.
    if sum(map(data.count, b",[{")) > _MOST_VALUES:
        raise UnreadableError(f"The file holds more than {_MOST_VALUES:,} values, which no session does.")
    if not data.strip():
        raise UnreadableError("The file is empty. Choose the .json file that Export gave you.")
    value = parse_json(data)
    if not isinstance(value, dict) or value.get("format") != FORMAT:
        raise UnreadableError("That is not an exported session. Choose the .json file that Export gave you.")
    if isinstance(version := value.get("version"), int) and version > VERSION:
        raise UnreadableError("A later release of Threesomes wrote that file. Upgrade this one to import it.")
    extras = {name: value.pop(name) for kind in GAMES for name in view_of(kind).attachment_shapes if name in value}
    file = validate(_File, value)
    if sum(len(game.changes) for game in file.games) > MAX_CHANGES:
        raise IllegalError(f"A file may hold at most {MAX_CHANGES:,} changes.")
    return file, extras


def _make(game: AnyGame, change: Mapping[str, object]) -> AnyGame:
    if "add" in change:
        at = fields(change, "The change", ["add", "at"]).get("at")
        if isinstance(at, bool) or not isinstance(at, int | float) or not 0 <= at <= _LAST_TIME:
            raise UnreadableError("“at” must be a time, in seconds since 1970.")
        return game.add(change["add"], float(at))
    if "edit" in change:
        entry = fields(change, "The change", ["edit", "entry"]).get("entry")
        return game.edit(whole_number(change["edit"], "“edit”", 1, MAX_CHANGES), entry)
    if "delete" in change:
        return game.delete(whole_number(fields(change, "The change", ["delete"])["delete"], "“delete”", 1, MAX_CHANGES))
    if "rename" in change:
        return game.rename(change["rename"], fields(change, "The change", ["rename", "to"]).get("to"))
    if change == {"undo": True}:
        return game.undo()
    raise UnreadableError("A change must be an add, edit, delete, rename or undo.")


def _export_game(game: AnyGame) -> dict[str, Any]:
    setup = game.setup
    return {
        "kind": game.rules.kind,
        "players": setup.players,
        "options": setup.options,
        "starter": setup.players[setup.starter],
        "started_at": setup.started_at,
        "totals": {game.names[player]: total for player, total in game.position.totals.items()},
        "winners": [game.names[player] for player in game.winners],
        "changes": list(_export_changes(game)),
    }


def _export_changes(game: AnyGame) -> Iterator[dict[str, Any]]:
    """Each change under the names that the players had when it was made."""
    rosters: list[Mapping[PlayerId, str]] = [dict(enumerate(game.setup.players))]
    for change in game.changes:
        names = rosters[-1]
        match change:
            case Add(entry=entry, at=at):
                if isinstance(entry, Join) and entry.player not in names:
                    names = {**names, entry.player: entry.name}
                yield {"add": _write(game, entry, names), "at": at}
            case Edit(entry_id, entry):
                yield {"edit": entry_id, "entry": _write(game, entry, names)}
            case Delete(entry_id):
                yield {"delete": entry_id}
            case Rename(player, name):
                yield {"rename": names[player], "to": name}
                names = {**names, player: name}
            case Undo():
                yield {"undo": True}
                rosters.pop()
                continue
        rosters.append(names)


def _write(game: AnyGame, entry: object, names: Mapping[PlayerId, str]) -> dict[str, Any]:
    return write_common(entry, names) if isinstance(entry, Common) else game.rules.write(entry, names)
