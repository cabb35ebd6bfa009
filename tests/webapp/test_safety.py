import logging
from dataclasses import replace

import pytest

from tests.webapp.tables import fetch, start
from threesomes.webapp.app import create_app
from threesomes.webapp.http import safety

NEW_GAME = {"player": ["Ana", "Bo"]}


def test_every_reply_has_a_strict_policy_and_sends_no_referrer_to_another_site(client):
    for path in ("/", "/nowhere", "/api/v1/openapi.json"):
        headers = client.get(path).headers
        assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self'; style-src 'self';")
        assert headers["Referrer-Policy"] == "same-origin"


def test_posts_from_another_site_are_refused_on_plain_http_too(client):
    game = start(client)
    for headers in (
        {"Origin": "http://elsewhere.test"},
        {"Origin": "http://localhost:81"},
        {"Origin": "null"},
        {"Origin": "http://localhost", "Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site"},
    ):
        for path in (f"/games/{game['id']}/end", f"/api/v1/games/{game['id']}/entries", "/new/threesomes"):
            assert client.post(path, data=NEW_GAME, headers=headers).status_code == 403
    assert fetch(client, game)["version"] == 0
    for headers in ({}, {"Origin": "http://localhost"}, {"Origin": "null", "Sec-Fetch-Site": "same-origin"}):
        assert client.post("/new/threesomes", data=NEW_GAME, headers=headers).status_code == 303


@pytest.mark.parametrize("host", ["kitchen_laptop:8000", "Cards.Test", "[fd00::7]:8000"])
def test_a_post_from_our_own_page_is_taken_under_any_host_name(client, host):
    headers = {"Host": host, "Origin": f"http://{host.lower()}"}
    assert client.post("/new/threesomes", data=NEW_GAME, headers=headers).status_code == 303


def test_a_host_that_cannot_be_read_matches_no_origin(client):
    assert client.post("/new/threesomes", data=NEW_GAME, headers={"Host": "a!b", "Origin": "null"}).status_code == 403


def test_a_burst_of_1000_passes_and_a_flood_from_one_address_does_not(app, settings, monkeypatch):
    monkeypatch.setattr(safety.time, "monotonic", lambda: 0.0)
    app.add_url_rule("/quick", "quick", lambda: "")
    client = app.test_client()
    assert {client.get("/quick").status_code for _ in range(1000)} == {200}

    client = create_app(replace(settings, rate_limit=1, proxies=1)).test_client()

    def ask(address):
        return client.get("/api/v1/games/none", headers={"X-Forwarded-For": address})

    assert [ask("192.0.2.1").status_code for _ in range(11)] == [404] * 10 + [429]
    assert (ask("192.0.2.1").headers["Retry-After"], ask("192.0.2.2").status_code) == ("1", 404)
    monkeypatch.setattr(safety.time, "monotonic", lambda: 1.0)
    assert [ask("192.0.2.1").status_code for _ in range(2)] == [404, 429]


@pytest.mark.parametrize(("proxies", "origin"), [(0, "http://table.test"), (1, "https://cards.test")])
def test_forwarded_headers_are_believed_only_behind_a_proxy(settings, proxies, origin):
    client = create_app(replace(settings, proxies=proxies)).test_client()
    headers = {"Host": "table.test", "X-Forwarded-Proto": "https", "X-Forwarded-Host": "cards.test"}
    assert (
        f'value="{origin}/sessions/' in client.get(f"/sessions/{start(client)['session']}/share", headers=headers).text
    )
    assert ("Secure" in client.get("/", headers=headers).headers["Set-Cookie"]) == bool(proxies)


def test_an_upload_past_the_limit_is_refused_unread(client):
    reply = client.post("/api/v1/sessions", environ_overrides={"CONTENT_LENGTH": str(10**9)})
    assert (reply.status_code, "too large" in reply.json["error"]) == (413, True)


def test_no_game_id_reaches_the_log(app, client, caplog):
    @app.get("/games/<game_id>/fault")
    def fault(game_id):
        raise KeyError(game_id)

    game_id = start(client)["id"]
    assert client.get(f"/games/{game_id}/fault").status_code == 500
    logging.getLogger("gunicorn.error").error("Error handling request %s", f"/games/{game_id}")
    assert game_id not in caplog.text
    assert "/games/<id>/fault" in caplog.text
    assert "KeyError: '<id>'" in caplog.text
