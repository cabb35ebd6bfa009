"""Threed's built-in art and its sheets to print. They need OpenCV and ReportLab, so the build asks a server."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from werkzeug.test import TestResponse

from threesomes.webapp.app import create_app
from threesomes.webapp.games.threed.artsets.pages import built_in_addresses
from threesomes.webapp.phone.downloads import BuildError
from threesomes.webapp.settings import Settings


def replies() -> Iterator[tuple[str, TestResponse]]:
    """Each address within the site, and what a server answers there."""
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(data_dir=Path(folder), rate_limit=0))
        try:
            with app.test_request_context():
                addresses = built_in_addresses()
            for address in addresses:
                reply = app.test_client().get(address)
                if reply.status_code != 200:
                    raise BuildError(f"The app answered {address} with {reply.status}, so the site would lack it.")
                yield address.removeprefix("/"), reply
        finally:
            app.extensions["database"].close()
