"""Several workers and servers on one database, and what is left after they are killed."""

import http.client
import json
import select
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.servers import Server
from tests.webapp.tables import fetch

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="These tests kill a process group")

ENDLESS = {"kind": "threesomes", "players": ["Ana", "Bo"], "options": {"target": None}}


def numbered(number):
    """An entry that can be told from every other."""
    return {"adjust": {"player": "Ana", "points": 1, "reason": str(number)}, "key": f"key-{number}"}


def numbers(game):
    return sorted(int(entry["adjust"]["reason"]) for entry in game["entries"])


@pytest.mark.slow
def test_two_workers_keep_200_entries_from_8_threads_once_each_and_all_acknowledged_after_kill_9(settings, request):
    with Server(settings.data_dir, settings.database_url, workers=2) as server:
        _, game = server.call("/games", ENDLESS)
        path = f"/games/{game['id']}"

        # Every fourth entry is sent twice, by two threads at once.
        sent = sorted([*range(200), *range(0, 200, 4)])
        with ThreadPoolExecutor(8) as pool:
            statuses = set(pool.map(lambda number: server.call(f"{path}/entries", numbered(number))[0], sent))
        _, game = server.call(path)
        assert (statuses, numbers(game), game["version"]) == ({200}, list(range(200)), 200)

        with ThreadPoolExecutor(8) as pool:
            racing = [numbered(number) | {"version": 200} for number in range(200, 208)]
            statuses = sorted(pool.map(lambda entry: server.call(f"{path}/entries", entry)[0], racing))
        assert statuses == [200] + [409] * 7

        acknowledged, enough = [], threading.Event()

        def write_until_killed(first):
            try:
                for number in range(first, first + 500):
                    assert server.call(f"{path}/entries", numbered(number))[0] == 200
                    acknowledged.append(number)
                    if len(acknowledged) >= 30:
                        enough.set()
            except (OSError, http.client.HTTPException):
                return "cut off"

        with ThreadPoolExecutor(8) as pool:
            ends = pool.map(write_until_killed, range(1000, 9000, 1000))
            assert enough.wait(60)
            server.kill()
        assert set(ends) == {"cut off"}

    game = fetch(request.getfixturevalue("client"), game)
    assert set(acknowledged) <= set(numbers(game))
    assert len(set(numbers(game))) == len(game["entries"]) == game["version"] == game["totals"]["Ana"]


@pytest.mark.slow
def test_two_servers_on_one_postgresql_wake_each_others_phones_and_lose_nothing_to_a_kill(postgres_url, tmp_path):
    # They start together on an empty database, so they also race to migrate it.
    with (
        Server(tmp_path / "a", postgres_url, workers=1) as doomed,
        Server(tmp_path / "b", postgres_url, workers=1) as other,
    ):
        _, game = doomed.call("/games", ENDLESS)
        path = f"/games/{game['id']}"
        assert other.call(path) == (200, game)
        for waits_at, plays_at in ((doomed, other), (other, doomed)):
            seen = plays_at.call(path)[1]["version"]
            with closing(waits_at.hold(f"/api/v1{path}?seen={seen}&wait=30")) as waiting:
                assert not select.select([waiting.sock], [], [], 0.3)[0]
                _, game = plays_at.call(f"{path}/undo", {}) if seen else plays_at.call(f"{path}/entries", {"points": 1})
                assert json.load(waiting.getresponse()) == game
        answered_by, enough = {}, threading.Event()

        def write(number):
            """As a proxy would: a request that got no answer goes, under its key, to the other server."""
            for server in (doomed, other)[number % 2 :]:
                try:
                    assert server.call(f"{path}/entries", numbered(number))[0] == 200
                except (OSError, http.client.HTTPException):
                    continue
                answered_by[number] = server
                break
            if len(answered_by) >= 40:
                enough.set()

        with ThreadPoolExecutor(8) as pool:
            writing = pool.map(write, range(160))
            assert enough.wait(60)
            doomed.kill()
            list(writing)

        assert numbers(other.call(path)[1]) == sorted(answered_by) == list(range(160))
        assert {answered_by[number] for number in range(0, 160, 2)} == {doomed, other}
    assert list(tmp_path.iterdir()) == []
