"""A session as CSV for a spreadsheet: a line an entry, and two columns a player."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Final

from threesomes.rules.game import PlayerId, name_key
from threesomes.webapp.storage.games import AnyGame
from threesomes.webapp.table.clock import moment

SEPARATORS: Final = {"comma": ",", "semicolon": ";"}

_FORMULA: Final = r"""(?=[\s"\u200b-\u200f\ufeff]*[=+\-@＝＋－＠])"""
# A spreadsheet that expects the other separator starts a new cell at one, whatever the quotes say.
_FORMULA_STARTS: Final = {",": re.compile(f"(^|;){_FORMULA}"), ";": re.compile(f"(^|[,;]){_FORMULA}")}


def to_csv(games: Iterable[AnyGame], *, separator: str = "comma", people: Mapping[str, str] | None = None) -> bytes:
    """UTF-8 with the byte order mark that Excel needs.

    `games` is gone through twice. `people` says whom a spelling of a name stands for.
    """
    columns: dict[str, str] = {}
    players = [_players_by_column(game, people or {}, columns) for game in games]
    header = ["Game", "Kind", "Number", "Time (UTC)", "What happened", "Counts", "Won by"]
    header += [f"{name} {column}" for name in columns.values() for column in ("points", "total")]
    text, delimiter = io.StringIO(), SEPARATORS[separator]
    writer, formula_start = csv.writer(text, delimiter=delimiter), _FORMULA_STARTS[delimiter]

    def write(line: Iterable[object]) -> None:
        writer.writerow(formula_start.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in line)

    write(header)
    for number, (game, by_column) in enumerate(zip(games, players, strict=True), 1):
        for line in _lines(number, game, [by_column.get(column, -1) for column in columns]):
            write(line)
    return text.getvalue().encode("utf-8-sig")


def _players_by_column(game: AnyGame, people: Mapping[str, str], columns: dict[str, str]) -> dict[str, PlayerId]:
    """Adds the heading of each to `columns`. Two players of one game never share a column."""
    players: dict[str, PlayerId] = {}
    for player in game.position.totals:
        person = people.get(game.names[player], game.names[player])
        column = name_key(person)
        if column in players:
            person, column = game.names[player], f"{column}\n{game.names[player]}"
        columns[column], players[column] = person, player
    return players


def _lines(number: int, game: AnyGame, players: Sequence[PlayerId]) -> Iterator[list[object]]:
    for row in game.rows:
        has_winners = row.void is None and row.played
        winners = ", ".join(game.names[player] for player in row.winners or ()) if has_winners else ""
        line: list[object] = [number, game.title, None if row.move is None else row.number]
        line += [f"{moment(row.at):%Y-%m-%d %H:%M:%S}", game.describe(row.entry), "no" if row.void else "yes", winners]
        for player in players:
            line += [row.points.get(player), row.after.totals.get(player)]
        yield line
