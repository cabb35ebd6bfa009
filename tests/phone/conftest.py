"""The built site on a host, and a phone for it. Both fail their test on any error that a script did not catch."""

import pytest

from tests.phone.handsets import Handset
from tests.phone.hosting import Host, built_site


@pytest.fixture
def host():
    with Host(built_site()) as host:
        yield host


@pytest.fixture
def handset(playwright, tmp_path):
    with Handset(playwright, tmp_path / "profile") as handset:
        yield handset
    assert handset.faults == []


@pytest.fixture(scope="module")
def offline(playwright, tmp_path_factory):
    """A phone that has stored the site, whose host has since stopped, and the site's address. A module shares it."""
    with Host(built_site()) as host, Handset(playwright, tmp_path_factory.mktemp("profile")) as handset:
        handset.open(host.url)
        host.stop()
        yield handset, host.url
    assert handset.faults == []


@pytest.fixture
def page(offline):
    """That phone's one open tab, at the home page, with Python running."""
    handset, url = offline
    return handset.only_tab(url)
