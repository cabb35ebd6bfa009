"""Running the app: gunicorn on Linux, and waitress where gunicorn does not run well."""

import errno
import io
import os
import socket
import sys
from collections.abc import Iterator
from ipaddress import ip_address
from typing import Final

import click
import segno
from flask import Flask

from threesomes.webapp.app import create_app
from threesomes.webapp.plumbing.network import lan_addresses
from threesomes.webapp.settings import Settings, SettingsError
from threesomes.webapp.storage.connection import Database

# Gunicorn needs fork: Windows has none, and on macOS a forked worker can die in the Objective-C runtime.
_WAITRESS_PLATFORMS: Final = ("win32", "darwin")
_BACKLOG: Final = 2048


def serve(settings: Settings) -> None:
    """Serve until stopped. What can go wrong at start-up does so here, once, as a `SettingsError`."""
    with _listen(settings.host, settings.port) as listener:
        Database.open(settings).close()
        click.echo("\n".join(_greeting(settings, *listener.getsockname()[:2])))
        if sys.platform in _WAITRESS_PLATFORMS:
            _run_waitress(settings, listener)
        else:
            _run_gunicorn(settings, listener)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=both)
    except (OSError, TypeError) as error:
        code = getattr(error, "errno", None) or 0
        if code == errno.EADDRINUSE:
            raise SettingsError(
                f"Port {port} is in use. Stop what is using it, or choose another with --port."
            ) from None
        cause = os.strerror(code) if code > 0 else "no such host"
        raise SettingsError(f"Cannot listen on {host}, port {port}: {cause}. Check --host and --port.") from None


def _greeting(settings: Settings, host: str, port: int) -> Iterator[str]:
    def url(address: str) -> str:
        return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"

    bound = ip_address(host)
    for_phones = [url(address) for address in (lan_addresses() if bound.is_unspecified else [host])]
    if settings.public_url:
        for_phones = [f"{settings.public_url}/"]
    elif bound.is_loopback:
        for_phones = []

    yield "Threesomes is running. Press Ctrl+C to stop it."
    yield f"  On this computer:  {url('127.0.0.1' if bound.is_unspecified else host)}"
    if for_phones:
        yield f"  On a phone:        {'  or  '.join(for_phones[:3])}"
    elif bound.is_loopback:
        yield "  Phones cannot reach that address. Leave out --host to let them in."
    else:
        yield "  This computer is on no network, so phones cannot reach it yet."
    yield f"  Games are kept in: {'PostgreSQL' if settings.database_url else settings.data_dir}"
    if for_phones:
        yield "\nScan this with a phone on the same network:\n"
        yield from _qr_lines(for_phones[0])


def _qr_lines(url: str) -> list[str]:
    """White blocks on black, whatever the terminal's own colours."""
    drawing = io.StringIO()
    segno.make(url, micro=False).terminal(drawing, border=2, compact=True)
    return ["  " + click.style(line, fg="bright_white", bg="black") for line in drawing.getvalue().splitlines()]


def _run_waitress(settings: Settings, listener: socket.socket) -> None:
    import waitress

    # The app itself decides whether to believe forwarded headers.
    waitress.serve(
        create_app(settings),
        sockets=[listener],
        threads=settings.threads,
        connection_limit=500,
        clear_untrusted_proxy_headers=False,
    )


def _run_gunicorn(settings: Settings, listener: socket.socket) -> None:
    from gunicorn.app.base import BaseApplication

    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": settings.workers,
        "worker_class": "gthread",
        "threads": settings.threads,
        "graceful_timeout": 10,
        "control_socket_disable": True,
        "loglevel": "warning",
    }

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in options.items():
                self.cfg.set(name, value)

        def load(self) -> Flask:
            """In each worker, after the fork."""
            return create_app(settings)

    Server().run()
