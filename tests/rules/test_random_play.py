"""Every game is played at random, with random corrections, and must keep the same promises."""

import json
import random

import pytest

from tests.rules.random_play import random_change, random_game, random_move
from tests.sixth_game.adding import add_snap
from threesomes.rules import changes as log
from threesomes.rules.engine import Game
from threesomes.rules.entries import HouseRules, Pause, Resume, Seats
from threesomes.rules.games import GAMES
from threesomes.rules.transcript import MAX_ROWS_REPLAYED, Budget, read_game, rows_replayed, write_game


@pytest.fixture(params=[*GAMES, "snap"])
def kind(request, monkeypatch):
    add_snap(monkeypatch)
    return request.param


def outcome(game):
    rows = [(row.id, row.entry, row.points, row.void, row.missing, row.notes, row.winners) for row in game.rows]
    return list(game.position.totals.items()), game.position, game.to_play, game.deadline, rows


def from_storage(game):
    stored = [json.dumps(log.dump(game.rules, change)) for change in game.changes]
    return Game.begin(game.rules, game.setup).replay(log.load(game.rules, json.loads(text)) for text in stored)


def check_invariants(game):
    totals = game.position.totals
    assert totals == {player: sum(row.points.get(player, 0) for row in game.rows) for player in totals}
    assert set(game.winners) <= set(game.position.seated) <= set(totals)
    assert game.to_play is None or game.to_play in game.position.seated
    assert all(row.after == row.before and not row.points for row in game.rows if row.void)
    assert all(game.describe(row.entry) for row in game.rows)


def test_totals_always_equal_a_fresh_replay(kind):
    seen = set()
    for seed in range(8):
        rng = random.Random(seed)
        game = random_game(rng, kind)
        standing, undone = [game], []
        for _ in range(50):
            game = random_change(rng, game)
            change = game.changes[-1]
            seen.add(type(change))
            if isinstance(change, log.Add):
                seen.add(type(change.entry) if change.before is None else "insert")
            check_invariants(game)
            assert outcome(game) == outcome(from_storage(game))
            if isinstance(change, log.Undo):
                undone.append(standing.pop())
            else:
                standing.append(undone.pop() if isinstance(change, log.Redo) else game)
            assert outcome(game) == outcome(standing[-1])
        budget = Budget()
        imported = read_game(json.loads(json.dumps(write_game(game))), budget=budget)
        assert rows_replayed(game) == MAX_ROWS_REPLAYED - budget.rows
        assert (imported.setup, imported.changes) == (game.setup, game.changes)
    assert seen >= {log.Add, log.Edit, log.Delete, log.Rename, log.Undo, log.Redo, "insert", HouseRules, Pause, Resume}
    assert (Seats in seen) != GAMES[kind].fixed_seats


def test_plain_play_ends_and_every_entry_reads_back_as_it_was_written(kind):
    for seed in range(4):
        rng = random.Random(seed)
        game = random_game(rng, kind)
        while not game.finished:
            before, game = game, random_move(rng, game)
            row = game.rows[-1]
            assert row.void is None
            assert before.add(json.loads(json.dumps(game.write(row.entry)))).rows[-1].entry == row.entry
            assert game.version < 2000
        check_invariants(game)
