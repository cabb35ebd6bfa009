"""The tests in this folder run on SQLite, and on PostgreSQL too when TEST_DATABASE_URL names one."""

import os
import secrets

import pytest
from sqlalchemy import make_url

from threesomes.webapp.app import create_app
from threesomes.webapp.settings import Settings
from threesomes.webapp.storage import postgres
from threesomes.webapp.storage.postgres import open_engine


@pytest.fixture
def postgres_url(monkeypatch):
    """The URL of an empty schema, which is dropped afterwards."""
    if not (given := os.environ.get("TEST_DATABASE_URL")):
        pytest.skip("TEST_DATABASE_URL is not set; .ci/postgres starts a PostgreSQL and prints one")
    url, schema = make_url(given), f"test_{secrets.token_hex(6)}"
    engine = open_engine(given, 1).execution_options(isolation_level="AUTOCOMMIT")
    opened = []
    monkeypatch.setattr(postgres, "open_engine", lambda *given: opened.append(open_engine(*given)) or opened[-1])
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
        own = url.update_query_dict({"schema": schema, "application_name": schema})
        yield own.render_as_string(hide_password=False)
        for app_engine in opened:
            app_engine.dispose()
        connection.exec_driver_sql(f"DROP SCHEMA {schema} CASCADE")
    engine.dispose()


@pytest.fixture(params=["sqlite", "postgresql"])
def settings(request, tmp_path):
    url = request.getfixturevalue("postgres_url") if request.param == "postgresql" else None
    return Settings(data_dir=tmp_path / "data", database_url=url)


@pytest.fixture
def other_client(settings):
    """A client of a second server on the same database."""
    return create_app(settings).test_client()
