import shutil
import socket
import sqlite3
import time
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, func, make_url, select, text
from sqlalchemy.pool import Pool

from tests.webapp.tables import enter, fetch, start, words
from threesomes.webapp import storage
from threesomes.webapp.app import create_app
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.settings import Settings, SettingsError
from threesomes.webapp.storage import drafts as stored_drafts
from threesomes.webapp.storage import tables
from threesomes.webapp.storage.connection import FILE_NAME
from threesomes.webapp.storage.postgres import Postgres, open_engine

only_sqlite = pytest.mark.parametrize("settings", ["sqlite"], indirect=True)


def test_the_migrations_build_the_schema_that_the_code_uses(app):
    with app.app_context(), storage.database().reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


def test_the_secret_is_made_once_and_shared_by_every_server(app, settings, tmp_path):
    assert len(app.secret_key) >= 32
    assert create_app(settings).secret_key == app.secret_key != create_app(Settings(data_dir=tmp_path)).secret_key


def test_a_database_from_a_later_release_stops_start_up(app, settings):
    with app.app_context(), storage.database().writing() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SettingsError, match="later release"):
        create_app(settings)


def test_a_database_that_cannot_be_opened_stops_start_up_with_a_hint(tmp_path):
    (tmp_path / FILE_NAME).write_text("not a database, " * 100)
    with pytest.raises(SettingsError, match=r"not a database\. .*--data-dir"):
        create_app(Settings(data_dir=tmp_path))
    pytest.importorskip("psycopg")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(SettingsError, match="Check DATABASE_URL") as refusal:
            create_app(Settings(database_url=f"postgresql://ana:hunter2@127.0.0.1:{deaf.getsockname()[1]}/games"))
    assert "hunter2" not in str(refusal.value)


@only_sqlite
def test_the_cache_is_only_a_cache_when_a_backup_is_restored_under_it(client, other_client, settings, tmp_path):
    game = enter(client, start(client), 1)
    live = sqlite3.connect(settings.data_dir / FILE_NAME)
    with closing(live), closing(sqlite3.connect(tmp_path / "backup")) as backup:
        live.backup(backup)
        enter(client, game, 2)
        backup.backup(live)
    enter(other_client, game, 7, 1)
    assert fetch(client, game)["totals"] == {"Ana": 2, "Bo": 7}


@only_sqlite
def test_a_full_disk_is_said_so_and_loses_nothing(app, client):
    game = start(client, target=None)
    url = f"/api/v1/games/{game['id']}/entries"

    def allow_no_new_pages(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")

    event.listen(Pool, "checkout", allow_no_new_pages)
    try:
        acknowledged = 0
        while (reply := client.post(url, json={"points": 1, "key": f"{acknowledged:0200}"})).status_code == 200:
            acknowledged += 1
        assert (reply.status_code, "disk is full" in reply.json["error"]) == (503, True)
        assert fetch(client, game)["version"] == acknowledged > 0
    finally:
        event.remove(Pool, "checkout", allow_no_new_pages)
    app.extensions["database"].close()
    assert client.post(url, json={"points": 1, "key": f"{acknowledged:0200}"}).json["version"] == acknowledged + 1


@only_sqlite
def test_a_lost_database_gives_a_clear_page_until_it_is_back(app, client, settings, tmp_path):
    game = enter(client, start(client), 3)
    shutil.move(settings.data_dir / FILE_NAME, tmp_path / "away")
    assert client.post(f"/api/v1/games/{game['id']}/entries", json={"points": 1}).status_code == 503
    app.extensions["database"].close()
    page = client.get(f"/games/{game['id']}")
    assert (page.status_code, "cannot reach its database" in words(page)) == (503, True)
    assert client.get("/healthz").status_code == 503
    shutil.move(tmp_path / "away", settings.data_dir / FILE_NAME)
    assert fetch(client, game) == game


@pytest.mark.parametrize("settings", ["postgresql"], indirect=True)
def test_dropped_postgresql_connections_are_made_again(client, other_client, settings):
    if "pgbouncer" in settings.database_url:
        pytest.skip("The connections to PostgreSQL are the pooler's")
    game = enter(client, start(client), 3)
    others = "application_name = current_setting('application_name') AND pid <> pg_backend_pid()"
    with other_client.application.app_context(), storage.database().writing() as connection:
        assert connection.scalar(
            text(f"SELECT count(pg_terminate_backend(pid, 5000)) FROM pg_stat_activity WHERE {others}")
        )
    assert enter(client, game, 4)["totals"] == {"Ana": 3, "Bo": 4}


def test_a_draft_belongs_to_one_browser_and_keeps_its_photo(app):
    with app.test_request_context():
        storage.draft_store().put(browser_id(), "turn", {"cards": "3H"}, b"\0jpeg")
        storage.draft_store().put(browser_id(), "turn", {"cards": "3H 4D\0"})
        assert (storage.draft_store().get(browser_id(), "turn"), storage.draft_store().photo(browser_id(), "turn")) == (
            {"cards": "3H 4D\0"},
            b"\0jpeg",
        )
        with app.app_context(), app.test_request_context():
            assert (
                storage.draft_store().get(browser_id(), "turn"),
                storage.draft_store().photo(browser_id(), "turn"),
            ) == (None, None)
        storage.draft_store().discard(browser_id(), "turn")
        assert (storage.draft_store().get(browser_id(), "turn"), storage.draft_store().photo(browser_id(), "turn")) == (
            None,
            None,
        )


def test_old_photos_and_then_old_drafts_are_cleared_away(app, monkeypatch):
    def kept_after(seconds):
        monkeypatch.setattr(time, "time", lambda: now + seconds)
        storage.draft_store().sweep()
        with storage.database().reading() as connection:
            return tuple(connection.execute(select(func.count(), func.count(tables.drafts.c.photo))).one())

    with app.test_request_context():
        monkeypatch.setattr(stored_drafts, "MAX_DRAFTS_A_BROWSER", 3)
        monkeypatch.setattr(stored_drafts, "MAX_PHOTOS", 2)
        for number in range(4):
            storage.draft_store().put(browser_id(), str(number), number, b"jpeg")
        now = time.time()
        assert [storage.draft_store().get(browser_id(), str(number)) for number in range(4)] == [None, 1, 2, 3]
        assert [kept_after(seconds) for seconds in (0, stored_drafts.PHOTO_SECONDS, stored_drafts.DRAFT_SECONDS)] == [
            (3, 2),
            (3, 0),
            (0, 0),
        ]


@only_sqlite
def test_a_discarded_photo_is_gone_from_the_file(app, settings):
    with app.test_request_context():
        storage.draft_store().put(browser_id(), "turn", {}, b"a photo of the table" * 1000)
        assert b"a photo of the table" in (settings.data_dir / FILE_NAME).read_bytes()
        storage.draft_store().discard(browser_id(), "turn")
    assert b"a photo of the table" not in (settings.data_dir / FILE_NAME).read_bytes()


def test_on_postgresql_a_write_is_one_transaction_though_its_connection_has_just_read_without_one(postgres_url):
    engine = open_engine(make_url(postgres_url).difference_update_query(["schema"]).render_as_string(False), 1)
    database, transactions = Postgres(engine), []
    for opened in (database.reading, database.writing):
        with opened() as connection:
            transactions.append({connection.exec_driver_sql("SELECT txid_current()").scalar() for _ in range(2)})
    database.close()
    assert list(map(len, transactions)) == [2, 1]
