"""A fresh app and database for each test."""

import pytest

from threesomes.webapp.app import create_app
from threesomes.webapp.settings import Settings


@pytest.fixture
def settings(tmp_path):
    return Settings(data_dir=tmp_path / "data")


@pytest.fixture
def app(settings):
    return create_app(settings)


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture(scope="session")
def playwright():
    """One for the whole run, since two cannot be alive at once."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as started:
        yield started
