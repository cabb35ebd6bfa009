"""Every release's database and export must open for ever, and give the games that they gave then."""

import json
import shutil
from pathlib import Path

import pytest

from tests.releases.make import COOKIE
from tests.webapp.tables import fetch
from threesomes.webapp.app import create_app
from threesomes.webapp.settings import Settings
from threesomes.webapp.storage.connection import FILE_NAME


def releases_with(file):
    folders = sorted(path.parent for path in Path(__file__).parent.glob(f"[0-9]*/{file}"))
    return pytest.mark.parametrize("release", folders, ids=lambda path: path.name)


def games_then(release):
    return [json.loads(line) for line in (release / "games.jsonl").read_text(encoding="utf-8").splitlines()]


def assert_same(client, now, then):
    """A later release may add fields and reword notes, and nothing else."""

    def part(fields, like):
        return {name: fields[name] for name in like if name not in ("entries", "options", "notes", "id", "session")}

    assert part(now, then) == part(then, then)
    assert then["options"].items() <= now["options"].items()
    for entry_now, entry_then in zip(now["entries"], then["entries"], strict=True):
        assert part(entry_now, entry_then) == part(entry_then, entry_then)
        if art_set := entry_then.get("art_set"):
            assert client.get(f"/sets/{art_set}/cards/A1.jpg").mimetype == "image/jpeg"
    assert client.get(f"/games/{now['id']}").status_code == 200


@releases_with(FILE_NAME)
def test_its_database_opens_and_play_goes_on(release, tmp_path):
    shutil.copy(release / FILE_NAME, tmp_path)
    client = create_app(Settings(data_dir=tmp_path)).test_client()
    for then in games_then(release):
        assert_same(client, fetch(client, then), then)
        assert client.post(f"/api/v1/games/{then['id']}/undo").json["version"] == then["version"] + 1


@releases_with("export.json")
def test_its_export_imports(release, client):
    reply = client.post("/api/v1/sessions", data=(release / "export.json").read_bytes())
    assert reply.status_code == 201, reply.json
    for now, then in zip(reply.json["games"], games_then(release), strict=True):
        assert_same(client, fetch(client, now), then)


def assert_has_the_club(client):
    (group,) = client.get("/api/v1/groups").json["groups"]
    standings = client.get(f"/api/v1/groups/{group['id']}").json["standings"]
    assert (group["name"], [(line["name"], line["won"]) for line in standings]) == (
        "Tuesday club",
        [("Ana", 2), ("Bo", 0)],
    )
    assert [session["name"] for session in client.get("/api/v1/sessions").json["sessions"]] == ["First night"]


@releases_with("collection.json")
def test_its_groups_are_still_listed_for_their_browser(release, tmp_path):
    shutil.copy(release / FILE_NAME, tmp_path)
    client = create_app(Settings(data_dir=tmp_path)).test_client()
    client.set_cookie(*COOKIE)
    assert_has_the_club(client)


@releases_with("collection.json")
def test_its_file_of_everything_imports(release, client):
    client.post("/api/v1/collection", data=(release / "collection.json").read_bytes())
    assert_has_the_club(client)
