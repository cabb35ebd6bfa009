"""Running the app behind its gateway: with gunicorn on Linux, and waitress where gunicorn does not run well."""

import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from typing import Final
from wsgiref.types import WSGIApplication

import click

from threesomes.webapp.app import create_app
from threesomes.webapp.http.network import OwnHttps
from threesomes.webapp.serve.gateway import Gateway, Listener
from threesomes.webapp.serve.greeting import greeting
from threesomes.webapp.serve.listening import listen, listen_for_https
from threesomes.webapp.serve.output import complain
from threesomes.webapp.serve.relay import Backend
from threesomes.webapp.settings import Settings, SettingsError
from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.troubles import DATABASE_ERRORS, is_disk_full, sentence

# Gunicorn needs fork: Windows has none, and on macOS a forked worker can die in the Objective-C runtime.
_WAITRESS_PLATFORMS: Final = ("win32", "darwin")
_CLIENTS_A_WORKER: Final = 1000
# On Windows, waitress can watch only 512 sockets.
_CLIENTS_OF_WAITRESS: Final = 450
_OPEN_FILES: Final = 8192
_STOPPING_SECONDS: Final = 10
# The gateway closes idle connections. If the server behind did so first, a request could cross with that and be lost.
_BACKEND_IDLE_SECONDS: Final = 3600

_Start = Callable[[int], tuple[WSGIApplication, Gateway]]


def serve(settings: Settings) -> None:
    """Serve until stopped. What can go wrong at start-up does so here, once, as a `SettingsError`."""
    with ExitStack() as sockets:
        plain = Listener(sockets.enter_context(listen(settings.host, settings.port)))
        bound = plain.socket.getsockname()[0]
        _check_database(settings)
        listeners, https = [plain], None
        if opened := listen_for_https(settings, bound):
            secure, certificates = opened
            listeners.append(Listener(sockets.enter_context(secure), certificates.context))
            https = OwnHttps(listeners[-1].port, plain.port, certificates.root)
        inner = sockets.enter_context(listen("127.0.0.1", 0))
        backend = Backend(inner.getsockname()[1])

        def start(most_clients: int) -> tuple[WSGIApplication, Gateway]:
            """In each worker, after the fork."""
            app = create_app(settings)
            app.extensions["own_https"] = https
            gateway = Gateway(listeners, backend, settings.client_timeout, most_clients)
            gateway.start()
            return backend.guard(app), gateway

        _allow_many_open_files()
        click.echo("\n".join(greeting(settings, bound, plain.port, https.port if https else None)))
        run = _run_waitress if sys.platform in _WAITRESS_PLATFORMS else _run_gunicorn
        run(settings, inner, start)


def _check_database(settings: Settings) -> None:
    with closing(Database.open(settings)) as database:
        try:
            database.check()
        except DATABASE_ERRORS as error:
            if not is_disk_full(error):
                raise SettingsError(f"Cannot use {database.place}. {sentence(error)}") from None
            complain("The disk is full. Scores can be read, but none can be saved until some space is freed.")


def _allow_many_open_files() -> None:
    """A client takes up to four, and a Mac starts a program with 256."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(_OPEN_FILES, most)
        if 0 <= allowed < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _run_waitress(settings: Settings, inner: socket.socket, start: _Start) -> None:
    import waitress

    app, gateway = start(_CLIENTS_OF_WAITRESS)
    try:
        waitress.serve(
            app,
            sockets=[inner],
            threads=settings.threads,
            connection_limit=_CLIENTS_OF_WAITRESS + 50,
            channel_timeout=_BACKEND_IDLE_SECONDS,
            asyncore_use_poll=True,
            # The app itself decides whether to believe forwarded headers.
            clear_untrusted_proxy_headers=False,
            # Without this it would print its internal port.
            _quiet=True,
        )
    finally:
        gateway.stop(1)


def _run_gunicorn(settings: Settings, inner: socket.socket, start: _Start) -> None:
    from gunicorn.app.base import BaseApplication
    from gunicorn.arbiter import Arbiter

    # The settings have it already, and gunicorn would refuse every path that a proxy has taken it from.
    os.environ.pop("SCRIPT_NAME", None)
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    gateways: list[Gateway] = []

    def stop_gateway(*_: object) -> None:
        for gateway in gateways:
            gateway.stop(1)

    options = {
        "bind": f"fd://{inner.detach()}",
        "workers": settings.workers,
        "worker_class": "gthread",
        "threads": settings.threads,
        "worker_connections": _CLIENTS_A_WORKER * (settings.workers + 1),
        "keepalive": _BACKEND_IDLE_SECONDS,
        "limit_request_line": 0,
        # The app itself decides whether to believe forwarded headers.
        "forwarded_allow_ips": "",
        "graceful_timeout": _STOPPING_SECONDS,
        "worker_exit": lambda arbiter, worker: stop_gateway(),
        "control_socket_disable": True,
        "loglevel": "warning",
    }

    class Application(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in options.items():
                self.cfg.set(name, value)

        def load(self) -> WSGIApplication:
            # The master stops its workers, so that the requests in hand are finished first.
            signal.signal(signal.SIGHUP, signal.SIG_IGN)
            app, gateway = start(_CLIENTS_A_WORKER)
            gateways.append(gateway)
            return app

    class Master(Arbiter):  # type: ignore[misc]
        def handle_hup(self) -> None:
            """The terminal has closed. Gunicorn would take that for a wish to reload, and keep the port."""
            if not under_nohup:
                self.handle_term()

    Master(Application()).run()
