"""Starting the server: several workers under gunicorn on Linux, and elsewhere one by itself."""

import os
import sys
from contextlib import ExitStack, closing, suppress
from typing import Final

import click

from threesomes.webapp.app import create_app
from threesomes.webapp.http.network import OwnHttps
from threesomes.webapp.serve.greeting import greeting
from threesomes.webapp.serve.listening import listen, listen_for_https
from threesomes.webapp.serve.output import complain
from threesomes.webapp.serve.tls import TlsPort
from threesomes.webapp.serve.worker import Worker
from threesomes.webapp.settings import Settings, SettingsError
from threesomes.webapp.storage import open_database
from threesomes.webapp.storage.failures import DATABASE_ERRORS, is_disk_full, sentence

# Gunicorn needs fork: Windows has none, and on macOS a forked worker can die in the Objective-C runtime.
_HAS_GUNICORN: Final = sys.platform not in ("win32", "darwin")
_MOST_CLIENTS: Final = 5000
# Windows can watch only 512 sockets, those still in a handshake included.
_MOST_CLIENTS_ON_WINDOWS: Final = 300
# Its socket and a body in the temporary folder; and one to spare, for all else that a worker opens.
_FILES_A_CLIENT: Final = 3


def serve(settings: Settings) -> None:
    """Serve until stopped. What can go wrong at start-up does so here, once, as a `SettingsError`."""
    # The settings have it already, and it would be taken for a part of every path.
    os.environ.pop("SCRIPT_NAME", None)
    with ExitStack() as sockets:
        plain = sockets.enter_context(listen(settings.host, settings.port))
        bound, port = plain.getsockname()[:2]
        _check_database(settings)
        tls = https = None
        if opened := listen_for_https(settings, bound):
            secure, certificates = opened
            tls = TlsPort(sockets.enter_context(secure), certificates.context)
            https = OwnHttps(secure.getsockname()[1], port, certificates.root)
        most_clients = _allow_many_clients()

        def new_worker() -> Worker:
            app = create_app(settings)
            app.extensions["own_https"] = https
            return Worker(app, plain, tls, most_clients)

        click.echo("\n".join(greeting(settings, bound, port, https.port if https else None)))
        if _HAS_GUNICORN:
            from threesomes.webapp.serve.supervisor import supervise

            supervise(new_worker, settings.workers, plain)
        else:
            with suppress(KeyboardInterrupt):
                new_worker().work()


def _check_database(settings: Settings) -> None:
    with closing(open_database(settings)) as database:
        try:
            database.check()
        except DATABASE_ERRORS as error:
            if not is_disk_full(error):
                raise SettingsError(f"Cannot use {database.place}. {sentence(error)}") from None
            complain("The disk is full. Scores can be read, but none can be saved until some space is freed.")


def _allow_many_clients() -> int:
    """Raise the limit on open files, which starts at 256 on a Mac. Returns how many clients a worker may have."""
    if sys.platform == "win32":
        return _MOST_CLIENTS_ON_WINDOWS
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MOST_CLIENTS * _FILES_A_CLIENT
    if most != resource.RLIM_INFINITY:
        wanted = min(wanted, most)
    while 0 <= allowed < wanted:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
            break
        except (OSError, ValueError):
            wanted //= 2  # A Mac allows fewer than it says.
    return wanted // _FILES_A_CLIENT
