"""Games that release 1.0 stored or exported give the players, totals and winners that they gave then."""

import json
import lzma
from pathlib import Path

import pytest

from threesomes.rules import changes
from threesomes.rules.engine import Game, Setup
from threesomes.rules.games import GAMES
from threesomes.rules.transcript import read_game, write_game

RECORDS = json.loads(lzma.decompress(Path(__file__).with_name("games.json.xz").read_bytes()))


def from_storage(record):
    rules, setup = GAMES[record["exported"]["kind"]], record["setup"]
    setup = Setup(**setup | {"players": tuple(setup["players"]), "options": rules.read_options(setup["options"])})
    return Game.begin(rules, setup).replay(changes.load(rules, change) for change in record["stored"])


def from_export(record):
    return read_game(record["exported"])


def exported_again(record):
    return read_game(json.loads(json.dumps(write_game(from_storage(record)))))


@pytest.mark.parametrize("opened", [from_storage, from_export, exported_again])
@pytest.mark.parametrize("kind", sorted({record["exported"]["kind"] for record in RECORDS}))
def test_a_game_has_the_result_that_it_had(kind, opened):
    for record in (record for record in RECORDS if record["exported"]["kind"] == kind):
        game, then = opened(record), record["exported"]
        totals = [(game.names[player], total) for player, total in game.position.totals.items()]
        assert totals == list(then["totals"].items())
        assert ([game.names[player] for player in game.winners], game.finished) == (then["winners"], record["finished"])
        assert [row.id for row in game.rows if not row.void] == record["counting"]


def test_the_games_hold_every_sort_of_change():
    stored = [change for record in RECORDS for change in record["stored"]]
    assert {change["op"] for change in stored} == {"add", "edit", "delete", "rename", "undo"}
    assert {change.get("type") for change in stored} >= {"move", "adjust", "join", "leave", "end"}
