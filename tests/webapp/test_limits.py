"""Size is checked before any work."""

import errno
import io
import json
import random
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import wraps

import pytest
from flask import request

from tests import oversize
from tests.servers import photo_upload
from threesomes.webapp.http import limits, uploads

HAND = "3H 4D 5C 5S 6H 8H 9H"
ANALYSE = "/api/v1/threesomes/analyse"


@pytest.fixture
def settings(settings):
    return replace(settings, rate_limit=0)


@pytest.fixture
def echo(app, client):
    """Posts to a route that takes anything."""
    app.add_url_rule(
        "/echo", "echo", lambda: {"form": len(request.form), "files": len(request.files)}, methods=["POST"]
    )
    return lambda **sent: client.post("/echo", **sent)


@pytest.mark.slow
def test_every_field_of_every_route_refuses_what_is_too_long_or_too_wide_before_the_route_runs(app, client):
    routes, rng = oversize.routes(app), random.Random(15)
    assert {"cards", "player", "players", "name", "key"} <= {field for route in routes for field in route.fields}
    for endpoint, view in app.view_functions.items():
        app.view_functions[endpoint] = wraps(view)(lambda **_: "The route ran")
    for route in routes:
        assert client.open(route.path(), method=route.method).text == "The route ran"
        for sent in oversize.too_much(route, rng):
            reply = client.open(
                f"{route.path()}?{sent.query}",
                method=route.method,
                data=sent.body,
                headers={"Content-Type": sent.content_type, "HX-Request": "true"},
            )
            assert reply.status_code in (400, 413, 414), f"{route.method} {route.rule} took {sent.about}"
        most = route.allowance.body or limits.MAX_BODY_BYTES
        heavy = client.open(route.path(), method=route.method, environ_overrides={"CONTENT_LENGTH": str(most + 1)})
        assert heavy.status_code == 413


def test_the_refusal_names_the_field_and_the_limit(client):
    reply = client.post("/api/v1/games", json={"kind": "kerala", "players": ["Ana", "a" + "\u0301\u0316" * 50_000]})
    assert reply.json["error"].startswith('"players" is longer than 2,000 characters.')


@pytest.mark.parametrize("content_type", [oversize.JSON, oversize.FORM, "text/plain"])
def test_json_is_checked_whatever_type_it_claims(client, content_type):
    def status(body):
        return client.post(ANALYSE, data=body, content_type=content_type).status_code

    assert status(json.dumps({"cards": HAND}).ljust(limits.MAX_BODY_BYTES)) == 200
    assert status(json.dumps({"cards": HAND}).ljust(limits.MAX_BODY_BYTES + 1)) == 413
    assert status(json.dumps({"cards": HAND.ljust(limits.MAX_TEXT)})) == 200
    assert status(json.dumps({"cards": HAND.ljust(limits.MAX_TEXT + 1)})) == 400


def test_a_body_that_does_not_state_its_length_is_measured(client):
    body = io.BytesIO(json.dumps({"cards": HAND}).ljust(2 * limits.MAX_BODY_BYTES).encode())
    unstated = {"wsgi.input": body, "wsgi.input_terminated": True}
    assert client.post(ANALYSE, environ_overrides=unstated).status_code == 413


def test_many_small_lists_are_too_much_together(client):
    assert "5,000 values" in client.post(ANALYSE, json={"cards": [[1] * 100] * 100}).json["error"]


def test_a_form_with_a_photo_may_be_large_but_its_text_may_not(echo):
    def photo():
        return {"photo": (io.BytesIO(bytes(3_000_000)), "photo.jpg")}

    assert echo(data=photo() | {f"f{n}": "x" * 1000 for n in range(90)}).json == {"form": 90, "files": 1}
    assert echo(data=photo() | {f"f{n}": "x" * 1000 for n in range(110)}).status_code == 413
    assert echo(data={"photo": [(io.BytesIO(b"x"), "a.jpg") for _ in range(uploads.MAX_FILES + 1)]}).status_code == 413


def test_a_form_of_text_is_refused_before_the_rest_of_it_is_read(echo):
    body = io.BytesIO(oversize.sending("multipart", "", {f"f{n}": ["x" * 90_000] for n in range(100)}).body)
    assert echo(input_stream=body, content_type=oversize.MULTIPART).status_code == 413
    assert body.tell() < 400_000


def test_large_uploads_are_not_all_in_hand_at_once(app, monkeypatch):
    monkeypatch.setattr(uploads, "BYTES_AT_ONCE", 3_000_000)

    def send(path, size):
        kind, body = photo_upload(bytes(size))
        return app.test_client().post(path, data=body, content_type=kind)

    def meanwhile():
        with ThreadPoolExecutor(1) as other_phone:
            return [other_phone.submit(send, "/quick", size).result().status_code for size in (2_000_000, 200_000)]

    app.add_url_rule("/slow", "slow", meanwhile, methods=["POST"])
    app.add_url_rule("/quick", "quick", lambda: "", methods=["POST"])
    assert send("/slow", 4_000_000).json == [429, 200]
    assert send("/quick", 2_000_000).status_code == 200


def test_a_full_temporary_folder_is_said_so(client, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    kind, body = photo_upload(bytes(3_000_000))
    monkeypatch.setattr(tempfile, "TemporaryFile", full)
    reply = client.post("/api/v1/recognise", data=body, content_type=kind)
    assert (reply.status_code, "temporary folder is full" in reply.json["error"]) == (503, True)
