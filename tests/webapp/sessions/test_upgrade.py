"""Release 1.0's database, on either kind of server, and the command that lists what is in one."""

import hashlib
import json
import shutil
import sqlite3
import subprocess
from collections import Counter
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pytest
from alembic import command
from alembic.config import Config
from click.testing import CliRunner
from sqlalchemy import make_url, text

from tests.webapp.sessions.evenings import RELEASE, listed, new_group, table, win
from tests.webapp.tables import words
from threesomes.webapp import storage
from threesomes.webapp.app import create_app
from threesomes.webapp.cli.sessions import sessions
from threesomes.webapp.storage.connection import FILE_NAME, Database

COOKIES = {"ana": "a" * 43, "bo": "b" * 43}
SECOND_SESSION = "2" * 32


@pytest.fixture
def old_database(settings):
    """The released file's rows at revision 0002, as two sessions: both are Ana's, and the second is Bo's too."""
    with patch.object(Database, "_migrate"):
        database = storage.open_database(settings)
    config = Config()
    config.set_main_option("script_location", str(Path(storage.__file__).with_name("migrations")))
    released = sqlite3.connect(f"{(RELEASE / FILE_NAME).as_uri()}?mode=ro", uri=True)
    released.row_factory = sqlite3.Row
    with closing(released), database.writing() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0002")
        for name in ("sessions", "games", "changes", "art_sets", "art_pictures"):
            rows = [dict(row) for row in released.execute(f"SELECT * FROM {name}")]
            columns, values = ", ".join(f'"{column}"' for column in rows[0]), ", :".join(rows[0])
            connection.execute(text(f"INSERT INTO {name} ({columns}) VALUES (:{values})"), rows)
        first = connection.scalar(text("SELECT id FROM sessions"))
        connection.execute(text("INSERT INTO sessions VALUES (:id, 1)"), {"id": SECOND_SESSION})
        connection.execute(
            text("UPDATE games SET session_id = :id WHERE place BETWEEN 5 AND 10"), {"id": SECOND_SESSION}
        )
        for who, session_id in [("ana", first), ("ana", SECOND_SESSION), ("bo", SECOND_SESSION)]:
            member = {"browser": hashlib.sha256(COOKIES[who].encode()).hexdigest(), "id": session_id}
            connection.execute(text("INSERT INTO members VALUES (:browser, :id)"), member)
    database.close()
    return first


def browser(app, who):
    client = app.test_client()
    client.set_cookie("threesomes_browser", COOKIES[who])
    return client


def test_every_session_is_still_listed_for_its_browser(old_database, settings):
    app = create_app(settings)
    ana, bo = browser(app, "ana"), browser(app, "bo")
    for path in ("/", "/sessions"):
        assert [ana.get(path).text.count(f'href="/sessions/{one}"') for one in (old_database, SECOND_SESSION)] == [1, 1]
    assert (listed(bo), listed(app.test_client())) == ([SECOND_SESSION], [])
    assert "Delete session" in words(bo.get(f"/sessions/{SECOND_SESSION}"))
    watch_ids = {ana.get(f"/api/v1/sessions/{session}").json["watch_id"] for session in listed(ana)}
    assert [ana.get(f"/scores/{watch_id}").status_code for watch_id in watch_ids] == [200, 200]


def test_its_games_count_in_a_group_with_the_winners_that_they_had(old_database, settings):
    ana = browser(create_app(settings), "ana")
    group = new_group(ana, {"session": old_database}, {"session": SECOND_SESSION})
    then = [json.loads(line) for line in (RELEASE / "games.jsonl").read_text(encoding="utf-8").splitlines()]
    finished = [game for game in then if game["finished"]]
    reply = ana.get(f"/api/v1/groups/{group['id']}")
    person = lambda name: reply.json["spellings"].get(name, name)  # noqa: E731
    played = Counter(person(name) for game in finished for name in game["players"])
    won = Counter(person(name) for game in finished for name in game["winners"])
    assert table(reply) == {name: (played[name], won[name]) for name in played}


@pytest.mark.parametrize("settings", ["postgresql"], indirect=True)
def test_the_manuals_restore_of_a_dump_from_before_an_upgrade_starts_and_opens_whole(old_database, settings, tmp_path):
    if not shutil.which("pg_dump"):
        pytest.skip("PostgreSQL's own tools are not installed")
    url = make_url(settings.database_url)
    schema, plain = url.query["schema"], url.set(query={}).render_as_string(hide_password=False)
    subprocess.run(["pg_dump", "--format=custom", "--schema", schema, "--file", tmp_path / "dump", plain], check=True)
    upgraded = create_app(settings)
    before = browser(upgraded, "ana").get(f"/api/v1/sessions/{old_database}").json["games"]
    upgraded.extensions["database"].close()
    subprocess.run(["psql", "--quiet", "--command", f"DROP SCHEMA {schema} CASCADE", plain], check=True)
    subprocess.run(
        ["pg_restore", "--single-transaction", "--no-owner", "--dbname", plain, tmp_path / "dump"], check=True
    )
    assert browser(create_app(settings), "ana").get(f"/api/v1/sessions/{old_database}").json["games"] == before


def run(settings, *arguments):
    environment = {"DATABASE_URL": settings.database_url, "THREESOMES_PUBLIC_URL": "https://cards.example/club"}
    return CliRunner().invoke(sessions, ["--data-dir", str(settings.data_dir), *arguments], env=environment)


def test_the_command_lists_every_session_with_its_date_name_players_and_link(old_database, client, settings):
    game = win(client, ["Zoë", "Bo"])
    client.patch(f"/api/v1/sessions/{game['session']}", json={"name": "Easter"})
    group = new_group(client, game)
    lines = run(settings).output.splitlines()
    assert sorted(line[-32:] for line in lines) == sorted([old_database, SECOND_SESSION, game["session"]])
    assert f"  Easter: Zoë, Bo  https://cards.example/club/sessions/{game['session']}" in {line[10:] for line in lines}
    assert all(line.startswith("2027-01-1") and "(no name): " in line for line in lines if "Easter" not in line)
    assert run(settings, "--groups").output.endswith(f"Club  https://cards.example/club/groups/{group['id']}\n")


@pytest.mark.parametrize("settings", ["sqlite"], indirect=True)
def test_the_command_makes_no_database_in_the_wrong_folder(settings):
    result = run(settings)
    assert (result.exit_code, "no database" in result.output, settings.data_dir.exists()) == (1, True, False)
