import json
import shutil
import sqlite3
import stat
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from tests.servers import Server
from tests.webapp.tables import enter, fetch, start
from threesomes.webapp.app import create_app
from threesomes.webapp.cli import main
from threesomes.webapp.storage.backup import BackupError, write_copy
from threesomes.webapp.storage.connection import FILE_NAME
from threesomes.webapp.storage.drafts import DraftStore

RELEASES = Path(__file__).parents[1] / "releases"
not_on_windows = pytest.mark.skipif(sys.platform == "win32", reason="It needs file modes or process groups")


def back_up(settings, target):
    return write_copy(settings.data_dir / FILE_NAME, target)


@pytest.mark.slow
@not_on_windows
def test_200_backups_under_constant_writing_all_open_whole(settings, tmp_path):
    acknowledged, done, begun = [], threading.Event(), threading.Event()

    def write(server):
        _, game = server.call("/games", {"kind": "threesomes", "players": ["Ana", "Bo"], "options": {"target": None}})
        while not done.is_set():
            assert server.call(f"/games/{game['id']}/entries", {"points": 1})[0] == 200
            acknowledged.append(1)
            begun.set()

    sizes = []
    with Server(settings.data_dir, workers=2, rate_limit=0) as server, ThreadPoolExecutor(4) as pool:
        assert server.port
        writers = [pool.submit(write, server) for _ in range(4)]
        try:
            assert begun.wait(60)
            for _ in range(200):
                before = len(acknowledged)
                back_up(settings, tmp_path / "backup")
                with closing(sqlite3.connect(tmp_path / "backup")) as copy:
                    assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                    (changes,) = copy.execute("SELECT count(*) FROM changes").fetchone()
                    assert copy.execute("SELECT sum(version) FROM games").fetchone() == (changes,)
                assert changes >= before
                sizes.append(changes)
        finally:
            done.set()
        for writer in writers:
            writer.result()
    assert len(set(sizes)) > 20


@not_on_windows
def test_the_command_writes_a_private_copy_without_photos_that_a_server_starts_on(
    app, client, settings, tmp_path, capsys, monkeypatch
):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    game = enter(client, start(client), 3)
    DraftStore(app.extensions["database"]).put("ana", "turn", {}, b"a photo of the table" * 1000)
    with pytest.raises(SystemExit) as stopped:
        main(["backup", str(tmp_path / FILE_NAME), "--data-dir", str(settings.data_dir)])
    assert (stopped.value.code, "1 game." in capsys.readouterr().out) == (0, True)
    assert stat.S_IMODE((tmp_path / FILE_NAME).stat().st_mode) == 0o600
    assert b"a photo of the table" not in (tmp_path / FILE_NAME).read_bytes()
    assert fetch(create_app(replace(settings, data_dir=tmp_path)).test_client(), game) == game


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.unlink(), "no database"),
        (lambda file: file.write_bytes(b""), "is empty"),
        (lambda file: file.write_bytes(file.read_bytes()[:-4096] + bytes(4096)), "damaged"),
        (lambda file: file.write_text("not a database, " * 100), "not a database"),
    ],
    ids=["missing", "empty", "damaged", "another file"],
)
def test_a_backup_that_fails_leaves_the_last_one_and_nothing_else(app, settings, tmp_path, spoil, cause):
    (folder := tmp_path / "backups").mkdir()
    back_up(settings, folder / "last")
    last = (folder / "last").read_bytes()
    app.extensions["database"].close()
    spoil(settings.data_dir / FILE_NAME)
    with pytest.raises(BackupError, match=cause):
        back_up(settings, folder / "last")
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {"last": last}


@pytest.mark.parametrize(
    ("target", "cause"), [(FILE_NAME, "the database itself"), (".", "not a file"), ("nowhere/copy", "Cannot write")]
)
def test_a_place_that_cannot_take_the_copy_is_named(app, settings, target, cause):
    with pytest.raises(BackupError, match=cause):
        back_up(settings, settings.data_dir / target)


def test_postgresql_is_left_to_its_own_tool(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("DATABASE_URL", "postgresql://db/games")
    with pytest.raises(SystemExit):
        main(["backup", str(tmp_path / "copy")])
    assert "pg_dump" in capsys.readouterr().err


def test_an_empty_database_does_not_replace_a_good_backup(client, settings, tmp_path):
    enter(client, start(client), 3)
    back_up(settings, tmp_path / "last")
    good, lost = (tmp_path / "last").read_bytes(), replace(settings, data_dir=tmp_path / "made afresh")
    create_app(lost)
    with pytest.raises(BackupError, match="none of its 1 games"):
        back_up(lost, tmp_path / "last")
    assert (tmp_path / "last").read_bytes() == good


def test_a_copy_that_holds_a_game_which_the_new_one_lacks_is_kept_beside_it(client, settings, tmp_path):
    gone, _kept = start(client), start(client)
    back_up(settings, tmp_path / "last")
    assert back_up(settings, tmp_path / "last") == (2, None)
    client.delete(f"/api/v1/games/{gone['id']}")
    client.delete(f"/api/v1/bin/{gone['id']}")
    games, earlier = back_up(settings, tmp_path / "last")
    with closing(sqlite3.connect(earlier)) as copy:
        assert (games, copy.execute("SELECT count(*) FROM games").fetchone()) == (1, (2,))


@pytest.mark.parametrize(("release", "revision"), [("1.0", "0002"), ("1.1", "0003")])
def test_a_copy_is_made_before_a_migration_and_the_manuals_restore_brings_it_back(settings, release, revision):
    settings.data_dir.mkdir()
    shutil.copy(RELEASES / release / FILE_NAME, settings.data_dir)
    then = json.loads((RELEASES / release / "games.jsonl").read_text(encoding="utf-8").splitlines()[0])
    app = create_app(settings)
    app.test_client().post(f"/api/v1/games/{then['id']}/undo")
    app.extensions["database"].close()
    shutil.copy(settings.data_dir / f"threesomes-before-upgrade-{revision}.sqlite3", settings.data_dir / FILE_NAME)
    assert fetch(create_app(settings).test_client(), then)["version"] == then["version"]
