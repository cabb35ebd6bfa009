"""What the server prints when it starts: its addresses, and a QR code for a phone."""

import io
from collections.abc import Iterator
from ipaddress import ip_address

import click
import segno

from threesomes.webapp.http.network import lan_addresses, origin
from threesomes.webapp.settings import Settings


def greeting(settings: Settings, host: str, port: int, https_port: int | None = None) -> Iterator[str]:
    def url(address: str, scheme: str = "http", port: int = port) -> str:
        return f"{origin(scheme, address, port)}{settings.prefix}/"

    bound = ip_address(host)
    own = "127.0.0.1" if bound.is_unspecified else host
    hosts = lan_addresses() if bound.is_unspecified else [] if bound.is_loopback else [host]
    for_phones = [f"{settings.public_origin}{settings.prefix}/"] if settings.public_url else list(map(url, hosts))

    yield "Threesomes is running. Press Ctrl+C to stop it."
    yield f"  On this computer:  {url(own)}"
    if for_phones:
        yield f"  On a phone:        {'  or  '.join(for_phones[:3])}"
    elif bound.is_loopback:
        yield "  Phones cannot reach that address. Leave out --host to let them in."
    else:
        yield "  This computer is on no network, so phones cannot reach it yet."
    if https_port is not None:
        yield f"  For a live camera: {url([*hosts, own][0], 'https', https_port)}  (the browser warns once)"
    yield f"  Games are kept in: {'PostgreSQL' if settings.database_url else settings.data_dir}"
    if for_phones:
        yield "\nScan this with a phone on the same network:\n"
        yield from _qr_lines(for_phones[0])


def _qr_lines(url: str) -> list[str]:
    """White blocks on black, whatever the terminal's own colours."""
    drawing = io.StringIO()
    segno.make(url, micro=False).terminal(drawing, border=2, compact=True)
    return ["  " + click.style(line, fg="bright_white", bg="black") for line in drawing.getvalue().splitlines()]
