"""A fresh app and database for each test."""

import gc
import shutil
from functools import partialmethod

import pytest
from jinja2 import Environment, FileSystemBytecodeCache

from threesomes.webapp.app import create_app
from threesomes.webapp.settings import Settings
from threesomes.webapp.storage import open_database


def pytest_collection_finish():
    """Each test's app becomes garbage, and every collection of it would search all the libraries too."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _compile_each_template_once(tmp_path_factory):
    """Every test has an app of its own, which would spend most of its time compiling."""
    cache, begin = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates")), Environment.__init__
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Environment, "__init__", partialmethod(begin, bytecode_cache=cache))
        yield


@pytest.fixture
def settings(tmp_path):
    return Settings(data_dir=tmp_path / "data")


@pytest.fixture(scope="session")
def empty_data(tmp_path_factory):
    """The migrations would take most of a test's time, so they are run once."""
    folder = tmp_path_factory.mktemp("empty")
    open_database(Settings(data_dir=folder)).close()
    return folder


@pytest.fixture
def app(settings, empty_data):
    if not (settings.database_url or settings.data_dir.exists()):
        shutil.copytree(empty_data, settings.data_dir)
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
