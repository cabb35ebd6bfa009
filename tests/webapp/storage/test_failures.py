"""A database that is replaced, restored, emptied, damaged or full is noticed, named, and shown by /healthz."""

import random
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from sqlalchemy import make_url, text

from tests.webapp.tables import enter, fetch, start
from threesomes.rules.errors import IllegalError
from threesomes.webapp.app import create_app
from threesomes.webapp.settings import SettingsError
from threesomes.webapp.storage import capacity, drafts, postgres, sqlite
from threesomes.webapp.storage.connection import FILE_NAME
from threesomes.webapp.storage.drafts import DraftStore
from threesomes.webapp.storage.failures import UnusableError

only_sqlite = pytest.mark.parametrize("settings", ["sqlite"], indirect=True)
only_postgresql = pytest.mark.parametrize("settings", ["postgresql"], indirect=True)


@pytest.fixture
def file(settings):
    return settings.data_dir / FILE_NAME


def assert_named(client, game, cause):
    replies = client.get("/healthz"), client.post(f"/api/v1/games/{game['id']}/entries", json={"points": 1})
    assert [(reply.status_code, cause in reply.json["error"]) for reply in replies] == [(503, True)] * 2


def test_a_sound_database_is_healthy_however_many_servers_write_to_it(client, other_client):
    game = start(client)
    for writer in (client, other_client, client):
        enter(writer, game, 1)
    assert client.get("/healthz").json == other_client.get("/healthz").json == {"status": "ok"}


@only_sqlite
def test_a_commit_survives_a_power_cut(app):
    extra = 3
    with app.extensions["database"].writing() as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == extra


@only_sqlite
def test_starting_on_a_current_database_and_checking_it_write_nothing(app, settings, file):
    before = file.read_bytes()
    assert create_app(settings).test_client().get("/healthz").status_code == 200
    assert file.read_bytes() == before


@only_sqlite
def test_a_replaced_file_is_named_until_a_restart(client, settings, file, tmp_path):
    game = enter(client, start(client), 3)
    shutil.copy(file, tmp_path / "copy")
    (tmp_path / "copy").replace(file)
    assert_named(client, game, "replaced")
    assert enter(create_app(settings).test_client(), game, 4)["totals"] == {"Ana": 3, "Bo": 4}


@only_sqlite
def test_an_emptied_file_is_named_and_stops_start_up(client, settings, file, monkeypatch):
    game = start(client)
    file.write_bytes(b"")
    assert_named(client, game, "empty")
    monkeypatch.setattr(sqlite, "_FIRST_WRITE_SECONDS", 0)
    with pytest.raises(SettingsError, match=f"{FILE_NAME}.*empty.*delete the file"):
        create_app(settings)
    assert file.read_bytes() == b""


@only_sqlite
def test_a_zeroed_page_is_named(client, other_client, file):
    game = enter(client, start(client), 3)
    assert other_client.get("/healthz").status_code == 200
    enter(client, game, 4)
    with closing(sqlite3.connect(file)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'changes'").fetchone()
    with file.open("r+b") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(bytes(4096))
    assert_named(other_client, game, "damaged")


@only_sqlite
@pytest.mark.parametrize("how", ["SQLite's restore", "a plain copy"])
def test_play_goes_on_from_a_backup_that_is_restored_under_running_servers(client, other_client, file, tmp_path, how):
    game = enter(client, start(client), 1)
    shutil.copy(file, tmp_path / "backup")
    enter(other_client, enter(client, game, 2), 3)
    if how == "a plain copy":
        shutil.copyfile(tmp_path / "backup", file)
    else:
        with closing(sqlite3.connect(tmp_path / "backup")) as backup, closing(sqlite3.connect(file)) as live:
            backup.backup(live)
    assert enter(client, game, 7) == fetch(other_client, game)
    assert fetch(client, game)["totals"] == {"Ana": 1, "Bo": 7}


@only_postgresql
def test_tables_that_are_dropped_and_made_again_are_noticed(app, client, settings):
    game, schema = start(client), make_url(settings.database_url).query["schema"]
    with app.extensions["database"].writing() as connection:
        connection.execute(text(f"DROP SCHEMA {schema} CASCADE; CREATE SCHEMA {schema}"))
    assert_named(client, game, "lost its tables")
    create_app(settings)
    assert client.get("/healthz").status_code == 200


def test_a_full_database_takes_no_new_game_but_lets_one_in_play_go_on_for_a_while(client, settings, monkeypatch):
    monkeypatch.setattr(capacity, "_MEASURE_SECONDS", 0)
    game = start(client, target=None)
    app = create_app(replace(settings, database_mb=1))
    stranger, store = app.test_client(), DraftStore(app.extensions["database"])
    # Random bytes, since PostgreSQL would compress any others away.
    photos = (random.Random(number).randbytes(40_000) for number in range(100))

    def fill_until_refused(path, body):
        for number, photo in enumerate(photos):
            if (reply := stranger.post(path, json=body)).status_code == 503:
                return reply.json["error"]
            with suppress(UnusableError):
                store.put(path[-20:], str(number), None, photo)

    entries = f"/api/v1/games/{game['id']}/entries"
    assert "database is full" in fill_until_refused("/api/v1/games", {"kind": "threesomes", "players": ["A", "B"]})
    assert "is full" in stranger.get("/healthz").json["warning"]
    assert stranger.post(entries, json={"points": 1}).status_code == 200
    assert "database is full" in fill_until_refused(entries, {"points": 1})
    assert stranger.delete(f"/api/v1/games/{game['id']}").status_code == 204


def test_drafts_are_capped_in_size_and_across_all_browsers(app, monkeypatch):
    store = DraftStore(app.extensions["database"])
    with pytest.raises(IllegalError, match="too much to keep"):
        store.put("ana", "turn", "x" * drafts.MAX_DRAFT_BYTES)
    monkeypatch.setattr(drafts, "MAX_DRAFTS", 3)
    for browser in "abcde":
        store.put(browser, "turn", 1)
    assert [store.get(browser, "turn") for browser in "abcde"] == [None, None, 1, 1, 1]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\db"), "file:////nas/games/db?mode=rw"),
        (PureWindowsPath(r"C:\games\db"), "file:///C:/games/db?mode=rw"),
        (PurePosixPath("/games/a?b #1/db"), "file:///games/a%3Fb%20%231/db?mode=rw"),
    ],
)
def test_a_network_folder_is_not_taken_for_the_host_of_a_uri(path, uri):
    assert sqlite.uri(path) == uri


@pytest.mark.parametrize(
    ("query", "kept"),
    [
        ("pgbouncer=true&schema=public&connection_limit=1", {}),
        ("sslmode=verify-full&ssl=true&supa=base-pooler.x", {"sslmode": "verify-full"}),
        ("ssl=true", {"sslmode": "require"}),
    ],
)
def test_what_hosts_add_to_their_urls_for_other_drivers_is_left_out(query, kept):
    assert dict(postgres.libpq_url(make_url(f"postgres://ana@db/games?{query}")).query) == kept
