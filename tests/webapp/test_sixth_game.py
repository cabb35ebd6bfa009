"""A new game needs its rules, its view, its templates and one line. Everything else follows."""

import pytest

from tests.sixth_game.adding import app_with_snap
from threesomes.rules.games import GAMES
from threesomes.webapp.table.view import view_of


@pytest.fixture
def app(settings, monkeypatch):
    return app_with_snap(settings, monkeypatch)


def test_every_game_describes_its_entries(app):
    with app.app_context():
        assert [kind for kind in GAMES if not view_of(kind).entry_shapes] == []


def test_its_entry_and_options_are_in_the_openapi_document(client):
    schemas = client.get("/api/v1/openapi.json").json["components"]["schemas"]
    assert ["snapper"] in [schema.get("required") for schema in (*schemas.values(), *schemas["NewEntry"]["anyOf"])]
    assert "The first to call this often wins." in str(schemas["NewGame"]["oneOf"][-1])


def test_it_is_played_corrected_exported_and_imported(client):
    assert "Call first" in client.get("/").text
    table = client.post("/new/snap", data={"player": ["Ana", "Bo"]}).location
    for snapper in ("Ana", "Bo"):
        client.post(f"{table}/entries", data={"snapper": snapper})
    client.post(f"{table}/history/1", data={"snapper": "Bo"})
    game = client.get(f"/api/v1{table}").json
    assert (game["totals"], game["winners"]) == ({"Ana": 0, "Bo": 2}, ["Bo"])

    exported = client.get(f"/api/v1/sessions/{game['session']}/export.json").data
    assert client.post("/api/v1/sessions", data=exported).json["games"][0]["winners"] == ["Bo"]
