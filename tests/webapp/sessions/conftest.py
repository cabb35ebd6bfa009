"""These tests run on SQLite, and on PostgreSQL too when TEST_DATABASE_URL names one."""

import os

import pytest

from tests.webapp.storage.conftest import postgres_url as postgres_url
from threesomes.webapp.settings import Settings


@pytest.fixture(params=["sqlite", "postgresql"] if os.environ.get("TEST_DATABASE_URL") else ["sqlite"])
def settings(request, tmp_path):
    url = request.getfixturevalue("postgres_url") if request.param == "postgresql" else None
    return Settings(data_dir=tmp_path / "data", database_url=url, rate_limit=0)


@pytest.fixture
def other(app):
    """A second browser on the same server."""
    return app.test_client()
