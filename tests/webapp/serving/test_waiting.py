"""Long polls: phones wait for a change, on real servers."""

import http.client
import json
import os
import select
import signal
import sys
import threading
import time
from contextlib import ExitStack, closing
from dataclasses import replace

import psutil
import pytest
from sqlalchemy import Engine, event

from tests.servers import Server, serving
from tests.webapp.tables import enter, start
from threesomes.webapp.app import create_app
from threesomes.webapp.http.waiting import stamp_of
from threesomes.webapp.serve import waiters
from threesomes.webapp.storage import database, session_store, versions

NEW_GAME = {"kind": "threesomes", "players": ["Ana", "Bo"]}
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="gunicorn supervises only there")


def next_version(game, wait=30):
    return f"/api/v1/games/{game['id']}?seen={game['version']}&wait={wait}"


def is_held(*connections):
    return not select.select([connection.sock for connection in connections], [], [], 0.3)[0]


def answer(connection):
    with closing(connection):
        reply = connection.getresponse()
        return reply.status, reply.read().decode()


@pytest.fixture
def hold(app):
    """Sends a GET to a worker of this app, and leaves the reply to be read."""
    with serving(app) as port, ExitStack() as stack:

        def send(path, **headers):
            connection = stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", port, timeout=20)))
            connection.request("GET", path, headers=headers)
            return connection

        yield send


def test_a_script_waits_until_the_version_changes_or_its_time_is_up(server):
    _, game = server.call("/games", NEW_GAME)
    assert answer(server.hold(next_version(game, wait=0.2))) == (204, "")
    waiting = server.hold(next_version(game))
    server.call("/games", NEW_GAME | {"session": game["session"]})
    assert is_held(waiting)
    _, changed = server.call(f"/games/{game['id']}/entries", {"points": 5})
    assert json.loads(answer(waiting)[1]) == changed
    assert json.loads(answer(server.hold(next_version(game)))[1]) == changed


def test_under_a_plain_wsgi_server_the_answer_comes_at_once(client):
    game = start(client)
    assert client.get(next_version(game)).status_code == 204
    assert client.get(next_version(game, wait="soon")).json["values"]["field"] == "wait"


def test_a_deleted_game_lets_its_phones_go(client, hold):
    game = start(client)
    waiting = hold(next_version(game))
    assert is_held(waiting)
    client.delete(f"/api/v1/games/{game['id']}")
    assert answer(waiting)[0] == 404


def test_one_request_brings_each_kind_of_page(app, client, hold):
    game = start(client)
    with app.test_request_context():
        session = session_store().of_game(game["id"])
    table, of_game = f"/games/{game['id']}", stamp_of(session, game["id"])
    pages = {table: of_game, f"/sessions/{session.id}": session.stamp, f"/scores/{session.watch_id}": session.stamp}
    waiting = [hold(path, Prefer="wait=30", **{"Threesomes-Seen": stamp}) for path, stamp in pages.items()]
    strip = hold(f"{table}/poll?seen={of_game}", Prefer="wait=30")
    assert is_held(*waiting, strip)
    enter(client, game, 17)
    for status, page in map(answer, waiting):
        assert (status, "<html" in page, "17" in page) == (200, True, True)
    assert "From another phone" in answer(strip)[1]


def test_waiting_phones_hold_no_thread_and_share_one_query(settings):
    app, queries, holds = create_app(replace(settings, threads=2)), [], threading.Semaphore(0)
    app.teardown_request(lambda _error: holds.release())
    games = [start(app.test_client()) for _ in range(3)]

    def count(_connection, _cursor, statement, *_):
        queries.extend([statement] * statement.startswith("SELECT"))

    with serving(app) as port, ExitStack() as stack:
        phones = [stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", port))) for _ in range(30)]
        for phone, game in zip(phones, games * 10, strict=True):
            phone.request("GET", next_version(game))
        assert all(holds.acquire(timeout=20) for _ in (*games, *phones))
        began = time.monotonic()
        event.listen(Engine, "before_cursor_execute", count)
        assert is_held(*phones)
        event.remove(Engine, "before_cursor_execute", count)
        assert len(queries) <= 1 + (time.monotonic() - began) / waiters.LOOK_SECONDS
        enter(app.test_client(), games[0], 1)
        assert [answer(phone)[0] for phone in phones[::3]] == [200] * 10
        assert is_held(*phones[1::3], *phones[2::3])


def test_a_phone_that_asks_again_waits_on_without_the_app_and_misses_nothing(app, client, monkeypatch):
    monkeypatch.setattr("threesomes.webapp.serve.bridge._SHORTEST_WAIT_REMEMBERED", 0)
    runs = []
    app.teardown_request(runs.append)
    game = start(client)
    with serving(app) as port, closing(http.client.HTTPConnection("127.0.0.1", port)) as phone:

        def ask():
            phone.request("GET", next_version(game, wait=1))
            reply = phone.getresponse()
            return reply.status, reply.read()

        runs.clear()
        assert ([ask()[0], ask()[0]], len(runs)) == ([204, 204], 1)
        enter(client, game, 17)
        assert json.loads(ask()[1])["version"] == game["version"] + 1


def test_the_one_query_gives_the_stamps_that_pages_show(app, client):
    game = enter(client, start(client), 3)
    others = [client.post("/api/v1/games", json=NEW_GAME | {"session": game["session"]}).json for _ in range(2)]
    gone, kept = (enter(client, other, 2)["id"] for other in others)
    client.delete(f"/api/v1/games/{gone}")
    with app.test_request_context():
        session = session_store().get(game["session"])
        assert versions.stamps(database(), [game["id"], kept, gone], [session.id]) == {
            session.id: stamp_of(session),
            **{game_id: stamp_of(session, game_id) for game_id in (game["id"], kept)},
        }


@on_linux
@pytest.mark.slow
def test_kill_9_of_a_worker_loses_no_turn_and_no_phone_and_a_stop_lets_all_go_at_once(tmp_path):
    with Server(tmp_path, workers=1) as server:
        _, game = server.call("/games", NEW_GAME)
        _, game = server.call(f"/games/{game['id']}/entries", {"points": 5})
        waiting = server.hold(next_version(game))
        assert is_held(waiting)
        (worker,) = psutil.Process(server.process.pid).children()
        worker.kill()
        with pytest.raises(ConnectionError):
            answer(waiting)

        waiting = server.hold(next_version(game))
        assert server.call(f"/games/{game['id']}") == (200, game)
        _, game = server.call(f"/games/{game['id']}/entries", {"points": 2})
        assert json.loads(answer(waiting)[1])["totals"] == {"Ana": 5, "Bo": 2}

        waiting = server.hold(next_version(game))
        assert is_held(waiting)
        os.kill(server.process.pid, signal.SIGTERM)
        # Had it waited out its grace, the worker would have broken the connection instead.
        assert answer(waiting) == (204, "")
        assert server.process.wait(30) == 0
