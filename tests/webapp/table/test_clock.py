"""A time limit counts the time that has passed, whatever is done to the machine's clock."""

import time

import pytest

from threesomes.webapp.table import clock

HOUR = 3600


class Machine:
    def __init__(self, monkeypatch):
        self.wall, self.steady, self.monkeypatch = time.time(), time.monotonic(), monkeypatch
        monkeypatch.setattr(time, "time", lambda: self.wall)
        monkeypatch.setattr(time, "monotonic", lambda: self.steady)
        self.restart()

    def restart(self):
        self.monkeypatch.setattr(clock, "_CLOCK", clock.GameClock())

    def wait(self, minutes):
        self.wall += 60 * minutes
        self.steady += 60 * minutes


@pytest.fixture
def machine(monkeypatch):
    return Machine(monkeypatch)


def timed_game(client):
    new = {"kind": "threesomes", "players": ["Ana", "Bo"], "options": {"time_limit": 20}}
    path = f"/api/v1/games/{client.post('/api/v1/games', json=new).json['id']}/entries"
    return lambda **entry: client.post(path, json=entry).json


@pytest.mark.parametrize("jump", [2 * HOUR, HOUR / 4, -HOUR])
def test_a_jump_neither_ends_a_game_nor_lengthens_it(client, machine, jump):
    before = timed_game(client)
    machine.wait(5)
    machine.wall += jump
    game = before(points=1)
    assert not game["finished"]
    assert game["deadline"] == pytest.approx(machine.wall + 15 * 60)
    machine.wait(14)
    assert not before(points=1)["finished"]
    machine.wait(2)
    assert before(points=1)["finished"]


@pytest.mark.parametrize("restart", [False, True])
def test_an_hour_back_in_a_pause_adds_nothing(client, machine, restart):
    enter = timed_game(client)
    machine.wait(5)
    enter(pause=True)
    machine.wall -= HOUR
    if restart:
        machine.restart()
    assert enter(resume=True)["deadline"] == pytest.approx(machine.wall + 15 * 60)
