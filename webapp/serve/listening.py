"""Opening the ports: plain HTTP, and HTTPS beside it where that is wanted."""

import errno
import os
import socket
from contextlib import suppress
from ipaddress import ip_address
from typing import TYPE_CHECKING, Final
from urllib.parse import urlsplit

from threesomes.webapp.http.network import lan_addresses
from threesomes.webapp.serve.output import complain
from threesomes.webapp.settings import Settings, SettingsError

if TYPE_CHECKING:
    from threesomes.webapp.serve.certificates import Certificates

HTTPS_FOLDER: Final = "https"

BACKLOG: Final = 2048
# A browser remembers an accepted warning and the camera's permission by port, so the same one is best each time.
_USUAL_HTTPS_PORTS: Final = range(8443, 8453)


def listen(host: str, port: int, flag: str = "--port") -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, backlog=BACKLOG, dualstack_ipv6=both)
    except (OSError, TypeError) as error:
        code = getattr(error, "errno", None) or 0
        if code == errno.EADDRINUSE:
            raise SettingsError(
                f"Port {port} is in use. Stop what is using it, or choose another with {flag}."
            ) from None
        cause = os.strerror(code) if code > 0 else "no such host"
        raise SettingsError(f"Cannot listen on {host}, port {port}: {cause}. Check --host and {flag}.") from None


def wants_https(settings: Settings, bound: str) -> bool:
    """Not behind a proxy, which has its own. On loopback, where browsers allow the camera anyway, only if asked."""
    if settings.proxies or not settings.https:
        return False
    has_proxy = (settings.public_url or "").startswith("https:")
    return settings.https_port is not None or not (has_proxy or ip_address(bound).is_loopback)


def listen_for_https(settings: Settings, bound: str) -> "tuple[socket.socket, Certificates] | None":
    """Unless a port was asked for by number, no trouble with HTTPS stops start-up."""
    if not wants_https(settings, bound):
        if settings.proxies and settings.https and settings.https_port is not None:
            complain("The HTTPS port is left shut: behind a proxy, HTTPS is the proxy's to serve.")
        return None
    try:
        certificates = _certificates(settings, bound)
        if settings.https_port is not None:
            return listen(bound, settings.https_port, "--https-port"), certificates
        for port in _USUAL_HTTPS_PORTS:
            with suppress(SettingsError):
                return listen(bound, port), certificates
        return listen(bound, 0, "--https-port"), certificates
    except SettingsError as error:
        if settings.https_port is not None:
            raise
        complain(f"{error} There is no HTTPS until then, so phones have no live camera.")
        return None


def _certificates(settings: Settings, bound: str) -> "Certificates":
    from threesomes.webapp.serve.certificates import Certificates

    public_host = urlsplit(settings.public_url or "").hostname or ""

    def hosts() -> list[str]:
        own = lan_addresses() if ip_address(bound).is_unspecified else [bound]
        return [*own, settings.host, public_host]

    folder = settings.data_dir / HTTPS_FOLDER
    try:
        return Certificates(folder, hosts, public_host)
    except OSError as error:
        raise SettingsError(f"Cannot keep a certificate in {folder}: {error.strerror}. Mend that.") from None
