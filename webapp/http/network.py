"""The addresses at which a phone on the same network reaches this server, read from the machine's own interfaces."""

from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import Final
from urllib.parse import urlsplit

from flask import current_app, request

from threesomes.webapp.settings import Settings

_HOME_NETWORKS: Final = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "0.0.0.0/0")))
_ONE_ADDRESS: Final = "255.255.255.255"
_USUAL_PORTS: Final = {"http": 80, "https": 443}


@dataclass(frozen=True)
class OwnHttps:
    """What `threesomes serve` tells the app when it serves HTTPS beside plain HTTP."""

    port: int
    plain_port: int
    root_certificate: Callable[[], bytes]


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the one that a phone is likeliest to reach first. Nothing is sent."""
    import socket

    import psutil

    try:
        states, interfaces = psutil.net_if_stats(), psutil.net_if_addrs()
    except OSError:
        return []
    found = []
    for name, entries in interfaces.items():
        if name in states and not states[name].isup:
            continue
        has_hardware = any(entry.family == psutil.AF_LINK for entry in entries)
        for entry in entries:
            if entry.family == socket.AF_INET:
                # A VPN's tunnel has no hardware address, or no network about it.
                is_tunnel = not has_hardware or entry.netmask == _ONE_ADDRESS
                found.append(_ranked(IPv4Address(entry.address), is_tunnel))
    return [str(address) for *_, address in sorted(found) if not (address.is_loopback or address.is_link_local)]


def _ranked(address: IPv4Address, is_tunnel: bool) -> tuple[bool, int, IPv4Address]:
    """Sorts real networks before virtual ones, and a home router's usual numbers before others.

    To its containers and virtual machines, a computer is the router, at .1.
    """
    is_virtual = is_tunnel or str(address).endswith(".1")
    return is_virtual, [address in network for network in _HOME_NETWORKS].index(True), address


def origin(scheme: str, host: str, port: int | None) -> str:
    written = f"[{host}]" if ":" in host else host
    return f"{scheme}://{written}" if port in (None, _USUAL_PORTS.get(scheme)) else f"{scheme}://{written}:{port}"


def origins() -> list[str]:
    """Where another phone might reach this server, the likeliest first. Add what `url_for` gives to make a link."""
    settings: Settings = current_app.config["SETTINGS"]
    if settings.public_origin:
        return [settings.public_origin]
    here = urlsplit(request.host_url)
    scheme, hosts, port = here.scheme, [here.hostname or "localhost"], here.port
    if request.is_secure and (https := own_https()):
        # Plain HTTP opens without a warning.
        scheme, port = "http", https.plain_port
    if settings.host in ("0.0.0.0", "::"):
        if is_loopback(request.host_url):
            hosts = lan_addresses() or hosts
        elif not settings.proxies and hosts[0] in (own := lan_addresses()):
            hosts += own
    return [origin(scheme, host, port) for host in dict.fromkeys(hosts)]


def is_loopback(url: str) -> bool:
    """Whether the address would send another phone to itself."""
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"


def own_https() -> OwnHttps | None:
    return current_app.extensions.get("own_https")


def is_https_only() -> bool:
    """Whether a cookie may be marked `Secure`. On our own HTTPS it may not: plain HTTP must know the same phone."""
    return request.is_secure and own_https() is None
