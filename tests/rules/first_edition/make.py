"""Writes games.json.xz: random games as release 1.0 stored and exported them, with the results that it gave.

It was run once, in a checkout of that release (commit af3a3b6), whose own random players it uses:

    PYTHONPATH=..:. python path/to/make.py
"""

import json
import lzma
import random
from dataclasses import asdict
from pathlib import Path

from tests.rules.random_play import NAMES, START, player_of, random_change
from threesomes.rules import changes
from threesomes.rules.engine import Game
from threesomes.rules.games import GAMES
from threesomes.webapp.table.archive import _export_game

GAMES_A_KIND = 30
ALIKE = ["O'Neil", "O’Neil", "Ｂｏ", "Bo", "Ana"]


def random_games():
    for kind, rules in GAMES.items():
        for seed in range(GAMES_A_KIND):
            rng = random.Random(seed)
            names = (NAMES if seed % 5 else ALIKE)[: rng.randint(rules.min_players, min(rules.max_players, 5))]
            options = player_of(kind).random_options(rng, names) | ({} if seed % 2 else {"time_limit": 3 + seed // 3})
            game = Game.new(rules, names, options, starter=rng.choice(names), at=START)
            for _ in range(rng.randint(5, 45)):
                game = random_change(rng, game)
            yield game


def edge_cases():
    """Each is played otherwise, or refused, when it is entered today."""
    game = Game.new(GAMES["threesomes"], ["Ana", "Bo"], {"time_limit": 1})
    yield game.add({"end": True})
    yield game.add({"points": 1}, 10).add({"points": 2}, 70).undo().undo().add({"points": 1}, 80)
    yield game.add({"join": "Cy"}).delete(1).add({"join": "CY"})
    yield game.add({"join": "Cy"}).delete(1).rename("Cy", "Di").add({"join": "Cy"}).add({"join": "di"})
    yield game.rename("Ana", "O'Neil").add({"join": "O’Neil"}).add({"player": "O’Neil", "points": 2})
    game = Game.new(GAMES["threed"], ["Ana", "Bo", "Cy"], {"time_limit": 1})
    game = game.add({"grid": "A1 B2 C3 D1 / E2 F3 G1 H2 / I3 A2 B3 C1 / D2 E3 F1 G2"})
    yield game.add({"pile_top": "H1"}).add({"take": [1, 1], "winner": "Bo", "rank": 5}, 70)
    for top, winner, (row, column) in [("H1", "Ana", (1, 1)), ("I1", "Bo", (3, 3)), ("A3", "Cy", (0, 3))]:
        game = game.add({"pile_top": top}).add({"take": [row, column], "winner": winner, "rank": 5})
        game = game.add({"slides": [[row, column - 1]], "refill": "pile"})
    yield game.edit(3, {"take": [1, 2], "winner": "Ana", "rank": 5})


def record(game):
    return {
        "setup": asdict(game.setup),
        "stored": [changes.dump(game.rules, change) for change in game.changes],
        "exported": _export_game(game),
        "finished": game.finished,
        "counting": [row.id for row in game.rows if not row.void],
    }


if __name__ == "__main__":
    text = json.dumps([record(game) for game in (*random_games(), *edge_cases())])
    Path(__file__).with_name("games.json.xz").write_bytes(lzma.compress(text.encode()))
