"""Serving under a path."""

from dataclasses import replace

import pytest

from threesomes.webapp.app import create_app

NEW_GAME = {"player": ["Ana", "Bo"]}


@pytest.mark.parametrize("proxy_strips_it", [True, False])
@pytest.mark.parametrize(
    ("given", "headers", "prefix"),
    [
        ({"script_name": "/cards/here"}, {}, "/cards/here"),
        ({"script_name": "/games"}, {}, "/games"),
        ({"public_url": "https://example.org/play"}, {"Origin": "https://example.org"}, "/play"),
        ({"proxies": 1}, {"X-Forwarded-Prefix": "/play/"}, "/play"),
    ],
)
def test_a_game_is_played_under_a_prefix(settings, given, headers, prefix, proxy_strips_it):
    client = create_app(replace(settings, **given)).test_client()

    def arriving(path):
        return path.removeprefix(prefix) if proxy_strips_it else path

    table = client.post(arriving(f"{prefix}/new/threesomes"), data=NEW_GAME, headers=headers).location
    assert table.startswith(f"{prefix}/games/")
    for path in (table, f"{prefix}/"):
        page = client.get(arriving(path), headers=headers)
        assert (page.status_code, f'href="{prefix}/static/core/app.css' in page.text) == (200, True)


@pytest.mark.parametrize(("proxies", "prefix"), [(0, "/play"), (1, "//elsewhere.test"), (1, "/a/../b")])
def test_a_forwarded_prefix_is_believed_only_from_a_proxy_and_only_as_a_path(settings, proxies, prefix):
    client = create_app(replace(settings, proxies=proxies)).test_client()
    reply = client.post("/new/threesomes", data=NEW_GAME, headers={"X-Forwarded-Prefix": prefix})
    assert reply.location.startswith("/games/")
