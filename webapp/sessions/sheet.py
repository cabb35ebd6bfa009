"""A session as CSV for a spreadsheet: a line an entry, and two columns a player."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from threesomes.rules.game import name_key
from threesomes.webapp.games.clock import moment
from threesomes.webapp.storage.games import AnyGame

# Where the list separator is a semicolon, a spreadsheet starts a new cell at one, whatever the quotes say.
_FORMULA_START: Final = re.compile(r"""(^|;)(?=[\s"\u200b-\u200f\ufeff]*[=+\-@＝＋－＠])""")


def to_csv(games: Sequence[AnyGame]) -> bytes:
    """UTF-8 with the byte order mark that Excel needs to read names in any script."""
    people = {name_key(game.names[player]): game.names[player] for game in games for player in game.position.totals}
    header = ["Game", "Kind", "Number", "Time (UTC)", "What happened", "Counts", "Won by"]
    header += [f"{name} {column}" for name in people.values() for column in ("points", "total")]
    text = io.StringIO()
    writer = csv.writer(text)
    lines: list[Sequence[object]] = [header]
    for number, game in enumerate(games, 1):
        lines += _lines(number, game, people)
    for line in lines:
        writer.writerow(_FORMULA_START.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in line)
    return text.getvalue().encode("utf-8-sig")


def _lines(number: int, game: AnyGame, people: Iterable[str]) -> Iterator[list[object]]:
    ids = {name_key(name): player for player, name in game.names.items()}
    for row in game.rows:
        winners = ", ".join(game.names[player] for player in row.winners or ()) if row.void is None else ""
        line: list[object] = [number, game.rules.title, None if row.move is None else row.number]
        line += [f"{moment(row.at):%Y-%m-%d %H:%M:%S}", game.describe(row.entry), "no" if row.void else "yes", winners]
        for person in people:
            player = ids.get(person, -1)
            line += [row.points.get(player), row.after.totals.get(player)]
        yield line
