"""Real servers, each started once for all the tests in this folder."""

import sys

import pytest

from tests.servers import Server


@pytest.fixture(scope="session", params=["gunicorn", "alone"])
def server(request, tmp_path_factory):
    """With HTTPS, and quick to give up on a slow client."""
    if sys.platform == "win32":
        pytest.skip("These tests kill a process group")
    alone = request.param == "alone"
    if not alone and sys.platform != "linux":
        pytest.skip("gunicorn is the server on Linux")
    folder = tmp_path_factory.mktemp("data")
    with Server(folder, alone=alone, workers=1, threads=4, https_port=0, client_timeout=3) as started:
        started.data_dir = folder
        yield started
