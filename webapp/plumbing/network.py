"""The addresses at which a phone on the same network reaches this machine, read from its own interfaces."""

import socket
from ipaddress import IPv4Address, IPv4Network
from typing import Final

import psutil

# Containers, virtual machines and VPNs have addresses too, but a phone cannot reach them.
_VIRTUAL: Final = ("br-", "bridge", "docker", "tailscale", "tap", "tun", "utun", "vbox", "veth", "virbr", "virtual",
                   "vmnet", "vmware", "wg", "zt")  # fmt: skip
_HOME_NETWORKS: Final = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "0.0.0.0/0")))


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the one that a phone is likeliest to reach first. Nothing is sent."""
    try:
        states, interfaces = psutil.net_if_stats(), psutil.net_if_addrs()
    except OSError:
        return []
    found = [
        (name.lower().startswith(_VIRTUAL), IPv4Address(address.address))
        for name, addresses in interfaces.items()
        for address in addresses
        if address.family == socket.AF_INET and (name not in states or states[name].isup)
    ]
    found.sort(key=lambda pair: (pair[0], [pair[1] in network for network in _HOME_NETWORKS].index(True)))
    return [str(address) for _, address in found if not (address.is_loopback or address.is_link_local)]
