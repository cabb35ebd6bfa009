"""How much a large group slows its standings and its owner's home page: `python -m benchmarks.standings`.

The cases take turns, one after another, so that whatever else the machine is doing weighs on all alike.
"""

import argparse
import random
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

from flask.testing import FlaskClient

from threesomes.rules.engine import Game
from threesomes.rules.threesomes.game import THREESOMES
from threesomes.webapp.app import create_app
from threesomes.webapp.settings import Settings
from threesomes.webapp.storage import game_store
from threesomes.webapp.storage.games import MAX_GAMES_IN_SESSION, AnyGame, new_id

_FEW_GAMES = 20
_GAMES_AN_EVENING = 10
_PLAYERS = [f"Player {number}" for number in range(1, 17)]
_TABLES = 60
_WEEK = 7 * 24 * 3600
_FROM_A_PHONE = "http://cards.example"


@dataclass(frozen=True)
class Club:
    owner: FlaskClient
    group_id: str


def _finished_game(rng: random.Random) -> AnyGame:
    game = Game.new(THREESOMES, rng.sample(_PLAYERS, 4))
    while not game.finished:
        game = game.add({"points": rng.randrange(8)})
    return game


def _club(folder: Path, games: int, an_evening: int) -> Club:
    """A server with one group, whose sixteen players meet weekly and play in fours."""
    rng, app = random.Random(1), create_app(Settings(data_dir=folder, rate_limit=0))
    tables, owner = [_finished_game(rng) for _ in range(_TABLES)], app.test_client()
    app.config["SERVER_NAME"] = _FROM_A_PHONE.removeprefix("http://")
    group_id = owner.post("/api/v1/groups", json={"name": "Club"}).get_json()["id"]
    for week in range(games // an_evening):
        evening = [
            replace(game, id=new_id(), setup=replace(game.setup, started_at=time.time() - week * _WEEK))
            for game in rng.choices(tables, k=an_evening)
        ]
        with app.app_context():
            first = game_store().create(evening)
        session = f"/api/v1/sessions/{owner.get(f'/api/v1/games/{first.id}').get_json()['session']}"
        owner.post(f"{session}/join")
        owner.patch(session, json={"group": group_id})
    standings = owner.get(f"/api/v1/groups/{group_id}").get_json()["standings"]
    assert sum(standing["won"] for standing in standings) == games
    return Club(owner, group_id)


def _compare(path: str, clubs: dict[str, Club], rounds: int) -> None:
    walls: dict[str, list[float]] = {name: [] for name in clubs}
    cpus: dict[str, list[float]] = {name: [] for name in clubs}
    for _ in range(rounds):
        for name, club in clubs.items():
            wall, cpu = time.perf_counter(), time.process_time()
            reply = club.owner.get(path.format(group=club.group_id))
            walls[name].append(time.perf_counter() - wall)
            cpus[name].append(time.process_time() - cpu)
            assert "Player" in reply.text
    base_wall, base_cpu = (median(next(iter(times.values()))) for times in (walls, cpus))
    for name in clubs:
        wall, cpu = median(walls[name]), median(cpus[name])
        print(
            f"  {name:32}{wall * 1e3:6.1f} ms {wall / base_wall:5.2f}x   CPU {cpu * 1e3:5.1f} ms {cpu / base_cpu:5.2f}x"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2_000, help=f"a multiple of {MAX_GAMES_IN_SESSION}")
    parser.add_argument("--rounds", type=int, default=40)
    arguments = parser.parse_args()
    shapes = [
        (_FEW_GAMES, _GAMES_AN_EVENING),
        *((arguments.games, n) for n in (_GAMES_AN_EVENING, MAX_GAMES_IN_SESSION)),
    ]
    pages = {
        "The group's standings": "/groups/{group}",
        "Those of one game and year": f"/groups/{{group}}?kind=threesomes&period={time.gmtime().tm_year}",
        "The owner's home page": "/",
    }
    with tempfile.TemporaryDirectory() as folder:
        clubs = {
            f"{games:,} games, {an_evening} an evening": _club(Path(folder, str(place)), games, an_evening)
            for place, (games, an_evening) in enumerate(shapes)
        }
        for title, path in pages.items():
            print(f"{title} (median of {arguments.rounds})")
            _compare(path, clubs, arguments.rounds)


if __name__ == "__main__":
    main()
