"""Slow clients, and ordinary HTTP."""

import http.client
import json
import select
import socket
import tempfile
import time
from contextlib import ExitStack, closing, suppress
from dataclasses import replace

import pytest
from flask import request

from tests.servers import serving, stalled_upload
from threesomes.webapp.app import create_app
from threesomes.webapp.serve import spool
from threesomes.webapp.serve.connections import SLOWEST_BYTES_A_SECOND
from threesomes.webapp.settings import Settings

NEW_GAME = {"kind": "threesomes", "players": ["Ana", "Bo"]}
ANALYSE = "/api/v1/threesomes/analyse"
HAND = json.dumps({"cards": "3H 4D 5C 5S 6H 8H 9H"}).encode()


def closed_by_server(connection):
    try:
        while select.select([connection], [], [], 0)[0]:
            if not connection.recv(65536):
                return True
    except OSError:
        return True
    return False


def exchange(port, data):
    with socket.create_connection(("127.0.0.1", port), timeout=60) as connection:
        connection.sendall(data)
        return connection.makefile("rb").read()


def post(port, path, body, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("POST", path, body, headers)
        reply = connection.getresponse()
        return reply.status, reply.read().decode()


@pytest.mark.slow
def test_a_turn_is_recorded_beside_50_stalled_uploads_and_they_are_then_closed(server):
    _, game = server.call("/games", NEW_GAME)
    with ExitStack() as stack:

        def connect(port, data):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=60))
            connection.sendall(data)
            return connection

        stalled = [connect(server.port, stalled_upload()) for _ in range(50)]
        trickling = [connect(server.port, stalled_upload()) for _ in range(10)]
        half_heads = [connect(server.port, b"GET / HTTP/1.1\r\nHost: a\r\nX-Slow: ") for _ in range(10)]
        silent = [connect(port, b"") for port in (server.port, server.https_port) for _ in range(5)]
        slow = stalled + trickling + half_heads + silent

        assert server.call(f"/games/{game['id']}/entries", {"points": 5})[1]["totals"]["Ana"] == 5
        assert not any(map(closed_by_server, slow))

        deadline = time.monotonic() + 60
        while slow := [connection for connection in slow if not closed_by_server(connection)]:
            assert time.monotonic() < deadline
            for connection in trickling + half_heads:
                with suppress(OSError):
                    connection.sendall(b"x" * 10)
            time.sleep(0.1)


def test_by_default_a_stall_or_a_trickle_of_2_kb_a_second_ends_within_a_minute():
    assert Settings().client_timeout / (1 - 2000 / SLOWEST_BYTES_A_SECOND) < 60


def test_a_slow_upload_that_keeps_going_is_taken(app):
    def slowly():
        yield HAND
        for _ in range(15):
            time.sleep(0.1)
            yield b" " * SLOWEST_BYTES_A_SECOND

    with serving(app, patience=1) as port:
        assert post(port, ANALYSE, slowly())[0] == 200


def test_stalled_clients_beyond_the_limit_cannot_keep_a_new_one_out(app):
    with serving(app, most_clients=5) as port, ExitStack() as stack:
        stalled = [stack.enter_context(socket.create_connection(("127.0.0.1", port))) for _ in range(20)]
        assert post(port, ANALYSE, HAND)[0] == 200
        assert sum(map(closed_by_server, stalled)) >= 15


@pytest.mark.parametrize("full", ["folder", "share"])
def test_with_no_room_for_uploads_they_are_told_so_and_scores_still_pass(app, monkeypatch, tmp_path, full):
    if full == "folder":
        monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    else:
        monkeypatch.setattr(spool, "_ALL_ON_DISK", 0)
        monkeypatch.setattr(spool, "_ALL_IN_MEMORY", 0)
    with serving(app) as port:
        status, text = post(port, "/api/v1/recognise", bytes(3_000_000))
        assert (status, "temporary folder is full" in text) == (503, True)
        assert post(port, ANALYSE, HAND)[0] == 200


def test_a_header_with_underscores_does_not_pass_for_a_proxys(settings):
    app = create_app(replace(settings, proxies=1))
    app.add_url_rule("/who", "who", lambda: request.remote_addr, methods=["POST"])
    with serving(app) as port:
        assert (
            post(port, "/who", b"", **{"X-Forwarded-For": "10.0.0.7", "X_Forwarded_For": "10.0.0.8"})[1] == "10.0.0.7"
        )


def test_a_reader_that_stalls_holds_no_thread_and_is_closed(settings):
    app = create_app(replace(settings, threads=2))
    app.add_url_rule("/large", "large", lambda: bytes(20_000_000))
    with serving(app, patience=1) as port, ExitStack() as stack:
        readers = [stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=60)) for _ in range(3)]
        for reader in readers:
            reader.sendall(b"GET /large HTTP/1.1\r\nHost: a\r\n\r\n")
            assert reader.recv(12) == b"HTTP/1.1 200"
        assert post(port, ANALYSE, HAND)[0] == 200
        time.sleep(2)
        for reader in readers:
            with suppress(ConnectionResetError):
                assert len(reader.makefile("rb").read()) < 20_000_000


def test_a_slow_route_is_not_taken_for_a_slow_client(app):
    app.add_url_rule("/slow", "slow", lambda: time.sleep(1.2) or "done", methods=["POST"])
    with serving(app, patience=0.4) as port:
        assert post(port, "/slow", b"a") == (200, "done")


def test_a_request_with_two_lengths_is_refused_and_its_connection_closed(server):
    head = f"POST {ANALYSE} HTTP/1.1\r\nHost: a\r\nContent-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n"
    replies = exchange(server.port, f"{head}0\r\n\r\nGET /healthz HTTP/1.1\r\nHost: a\r\n\r\n".encode())
    assert (replies[:13], replies.count(b"HTTP/1.1 ")) == (b"HTTP/1.1 400 ", 1)


def test_one_connection_carries_every_kind_of_request(server):
    with closing(server.connect()) as connection:

        def ask(method, path, body=None, **headers):
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            return reply.status, reply.read(), reply

        _, style, reply = ask("GET", "/static/core/app.css")
        first = connection.sock
        assert ask("HEAD", "/static/core/app.css")[2].getheader("Content-Length") == str(len(style))
        assert ask("GET", "/static/core/app.css", **{"If-None-Match": reply.getheader("ETag")})[:2] == (304, b"")
        assert ask("POST", ANALYSE, iter([HAND[:9], HAND[9:]]))[0] == 200
        assert ask("POST", ANALYSE, HAND, Expect="100-continue")[0] == 200
        assert ask("POST", ANALYSE, HAND, Connection="Upgrade", Upgrade="h2c")[0] == 200
        assert ask("POST", ANALYSE, bytes(3_000_000))[0] == 413
        assert ask("GET", "/healthz")[0] == 200
        assert connection.sock is first


def test_a_proxys_http_1_0_is_answered_and_nonsense_is_refused(server):
    assert exchange(server.port, b"GET /healthz HTTP/1.0\r\n\r\n").startswith(b"HTTP/1.1 200 ")
    assert exchange(server.port, b"not http\r\n\r\n").startswith(b"HTTP/1.1 400 ")


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(server):
    with closing(server.connect()) as connection:
        connection.request("POST", "/api/v1/recognise", None, {"Content-Length": str(10**9)})
        reply = connection.getresponse()
        assert (reply.status, "too large" in json.load(reply)["error"]) == (413, True)


def test_a_forwarded_scheme_is_not_believed_from_loopback(server):
    with closing(server.connect()) as connection:
        connection.request("GET", "/https", headers={"X-Forwarded-Proto": "https", "X-Forwarded-Ssl": "on"})
        # A request that was taken for HTTPS would be sent straight on.
        assert connection.getresponse().status == 200


def test_an_upload_that_stalls_is_told_why_it_is_closed(app):
    with serving(app, patience=0.5) as port:
        assert exchange(port, stalled_upload()).startswith(b"HTTP/1.1 408 ")
