"""The addresses at which a phone on the same network reaches this server, read from the machine's own interfaces."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import Final
from urllib.parse import urlsplit

from flask import current_app, request

from threesomes.webapp.settings import Settings

# Containers, virtual machines and VPNs have addresses too, but a phone cannot reach them.
_VIRTUAL_NAME: Final = re.compile(
    r"^(br-|bridge|cali|cni|docker|feth|flannel|ipsec|lx[cd]|incus|podman|ppp|tap|tun|utun|vbox|veth|virbr|vmnet|"
    r"vnic|wg|zt)|virtual|vmware|vpn|tailscale|wireguard|zerotier|nordlynx|mullvad|hamachi|warp|wsl",
    re.IGNORECASE,
)
# Windows calls most of them "Ethernet 2", but the maker shows in the hardware address: VirtualBox, VMware, Hyper-V,
# Parallels, Docker, and Cisco's and Fortinet's VPNs.
_VIRTUAL_MAKERS: Final = ("0a0027", "005056c0", "00155d", "001c42", "0242", "00059a", "00090f")
_VIRTUAL_NETWORKS: Final = (IPv4Network("192.168.56.0/24"), IPv4Network("100.64.0.0/10"))
_WIRELESS_NAME: Final = re.compile(r"^(wl|wi-?fi|en0$)", re.IGNORECASE)
_HOME_NETWORKS: Final = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "0.0.0.0/0")))
_ONE_ADDRESS_MASK: Final = "255.255.255.255"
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
        hardware = "".join(re.sub("[:-]", "", entry.address) for entry in entries if entry.family == psutil.AF_LINK)
        virtual = bool(_VIRTUAL_NAME.search(name)) or hardware.lower().startswith(_VIRTUAL_MAKERS)
        for entry in entries:
            if entry.family == socket.AF_INET:
                is_tunnel = getattr(entry, "netmask", None) == _ONE_ADDRESS_MASK
                found.append(_ranked(IPv4Address(entry.address), name, virtual or is_tunnel))
    return [str(address) for *_, address in sorted(found) if not (address.is_loopback or address.is_link_local)]


def _ranked(address: IPv4Address, interface: str, virtual: bool) -> tuple[bool, bool, int, IPv4Address]:
    """Sorts real before virtual, Wi-Fi before cable, and a home router's usual numbers before others."""
    virtual = virtual or any(address in network for network in _VIRTUAL_NETWORKS)
    usualness = [address in network for network in _HOME_NETWORKS].index(True)
    return virtual, not _WIRELESS_NAME.match(interface), usualness, address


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
