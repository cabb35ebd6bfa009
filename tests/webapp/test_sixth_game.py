"""A new game needs its three folders and one line. Everything else follows."""

import re

import pytest

from tests.sixth_game.adding import app_with_snap
from tests.webapp.pages import link, words
from tests.webapp.readings import any_photo, seen, will_read
from tests.webapp.table.phones import Phone
from tests.webapp.tables import enter, fetch, start
from threesomes.vision.reading import Reading


@pytest.fixture
def app(settings, monkeypatch):
    return app_with_snap(settings, monkeypatch)


def test_its_photo_and_its_corrections_are_a_draft_that_survives_a_reload_and_is_undone_step_by_step(app, monkeypatch):
    game = enter(app.test_client(), start(app.test_client(), "snap"), {"snapper": "Ana"})
    will_read(monkeypatch, Reading(1200, 900, (seen("7H", (100, 100)), seen("8S", (600, 100)))))
    phone = Phone(app, game)
    assert "No match" in words(phone.send("/snap/photo", photo=any_photo()))
    phone.client.post(link(phone.page, "Change the eight of spades"), data={"card": "7S"})
    assert "They match" in words(phone.open())
    shown = [re.findall("They match|No match", words(phone.send(way))) for way in ["/undo"] * 2 + ["/redo"] * 2]
    assert shown == [["No match"], [], ["No match"], ["They match"]]
    assert "match" not in words(phone.send("/entries", snapper="Bo"))
    assert fetch(phone.client, game)["totals"] == {"Ana": 1, "Bo": 1}


def test_its_entry_and_options_are_in_the_openapi_document(client):
    schemas = client.get("/api/v1/openapi.json").json["components"]["schemas"]
    assert ["snapper"] in [schema.get("required") for schema in (*schemas.values(), *schemas["NewEntry"]["anyOf"])]
    assert "The first to call this often wins." in str(schemas["NewGame"]["oneOf"][-1])


def test_it_is_played_corrected_exported_and_imported(client):
    assert "Snap" in client.get("/").text
    table = client.post("/new/snap", data={"player": ["Ana", "Bo"]}).location
    for snapper in ("Ana", "Bo"):
        client.post(f"{table}/entries", data={"snapper": snapper})
    client.post(f"{table}/history/1", data={"snapper": "Bo"})
    game = client.get(f"/api/v1{table}").json
    assert (game["totals"], game["winners"]) == ({"Ana": 0, "Bo": 2}, ["Bo"])

    exported = client.get(f"/api/v1/sessions/{game['session']}/export.json").data
    assert client.post("/api/v1/sessions", data=exported).json["games"][0]["winners"] == ["Bo"]
