"""How much a long game and a large database slow a turn: `python -m benchmarks.growth`.

The cases take turns, one after another, so that whatever else the machine is doing weighs on all alike.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median

from flask import Flask
from flask.testing import FlaskClient

from threesomes.rules.cards import PACK
from threesomes.rules.engine import Game
from threesomes.rules.parsing import codes
from threesomes.rules.threesomes.game import THREESOMES
from threesomes.webapp.app import create_app
from threesomes.webapp.settings import Settings
from threesomes.webapp.storage import game_store
from threesomes.webapp.storage.games import AnyGame, new_id

_RNG = random.Random(1)
_ROUNDS = 40
_GZIP = {"Accept-Encoding": "gzip"}


def _seven() -> list[str]:
    return codes(_RNG.sample(PACK, 7))


def _game(entries: int) -> AnyGame:
    game = Game.new(THREESOMES, ["Ana", "Bo"], {"target": None}, id=new_id())
    for _ in range(entries):
        cards = _seven()
        game = game.add({"cards": cards, "scrap": cards[:3]})
    return game


def _store(app: Flask, games: list[AnyGame]) -> str:
    with app.app_context():
        return game_store().create(games, browser=new_id()).id


def _by_api(client: FlaskClient, game_id: str) -> None:
    reply = client.post(f"/api/v1/games/{game_id}/entries", json={"cards": _seven(), "key": new_id()}, headers=_GZIP)
    assert reply.status_code == 200


def _by_pages(client: FlaskClient, game_id: str) -> None:
    """Seven cards by hand, the turn's page with its advice, the tap that confirms, and the table again."""
    form = {"cards": " ".join(_seven()), "key": new_id()}
    for step, lands in (("cards?all", "/threesomes/turn"), ("turn", game_id)):
        reply = client.post(f"/games/{game_id}/threesomes/{step}", data=form, headers=_GZIP, follow_redirects=True)
        assert reply.status_code == 200
        assert reply.request.path.endswith(lands)


def _compare(turn: Callable[[FlaskClient, str], None], cases: dict[str, tuple[Flask, Callable[[], str]]]) -> None:
    clients = {name: app.test_client() for name, (app, _) in cases.items()}
    walls: dict[str, list[float]] = {name: [] for name in cases}
    cpus: dict[str, list[float]] = {name: [] for name in cases}
    for _ in range(_ROUNDS):
        for name, (_, choose) in cases.items():
            game_id = choose()
            clients[name].get(f"/games/{game_id}")
            wall, cpu = time.perf_counter(), time.process_time()
            turn(clients[name], game_id)
            walls[name].append(time.perf_counter() - wall)
            cpus[name].append(time.process_time() - cpu)
    base_wall, base_cpu = (median(next(iter(times.values()))) for times in (walls, cpus))
    for name in cases:
        wall, cpu = median(walls[name]), median(cpus[name])
        print(
            f"  {name:28}{wall * 1e3:7.1f} ms {wall / base_wall:5.2f}x   CPU {cpu * 1e3:6.1f} ms {cpu / base_cpu:5.2f}x"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=1_000)
    parser.add_argument("--games", type=int, default=10_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        small, large = (create_app(Settings(data_dir=Path(folder, name), rate_limit=0)) for name in ("small", "large"))
        short, typical, long = _game(3), _game(20), _game(arguments.entries)
        for _ in range(arguments.games // 10):
            _store(large, [replace(typical, id=new_id()) for _ in range(10)])
        long_id = _store(small, [long])
        cases = {
            "a game of 3 entries": (small, lambda: _store(small, [replace(short, id=new_id())])),
            f"a game of {arguments.entries:,} entries": (small, lambda: long_id),
            f"among {arguments.games:,} games": (large, lambda: _store(large, [replace(short, id=new_id())])),
        }

        started = time.process_time()
        with small.app_context():
            game_store().get(long_id)
        print(f"A worker's first replay of the long game: {(time.process_time() - started) * 1e3:.0f} ms of CPU")
        for title, turn in (("on the pages", _by_pages), ("by the API, whose reply holds every entry", _by_api)):
            print(f"A turn {title} (median of {_ROUNDS})")
            _compare(turn, cases)


if __name__ == "__main__":
    main()
