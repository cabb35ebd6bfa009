"""The HTTPS port. uvicorn has one certificate for all its ports, so the handshake is made here."""

import asyncio
import socket
import ssl
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

MOST_HANDSHAKES: Final = 200

_HANDSHAKE_BYTE: Final = b"\x16"
_PAUSE_SECONDS: Final = 0.05


@dataclass(frozen=True)
class TlsPort:
    listener: socket.socket
    context_at: Callable[[str], ssl.SSLContext]
    """The certificate for a connection that came in at one of this machine's addresses."""

    async def serve(self, protocol: Callable[[], asyncio.Protocol], patience: float) -> None:
        """Hand each connection to a new `protocol`, until cancelled."""
        self.listener.setblocking(False)
        handshakes: list[asyncio.Task[None]] = []
        while True:
            try:
                client, _ = await asyncio.get_running_loop().sock_accept(self.listener)
            except OSError:
                # The client has gone already, or the process is out of files.
                await asyncio.sleep(_PAUSE_SECONDS)
                continue
            handshakes.append(asyncio.create_task(self._shake_hands(client, protocol, patience)))
            handshakes[-1].add_done_callback(handshakes.remove)
            await asyncio.sleep(0)
            for oldest in handshakes[:-MOST_HANDSHAKES]:
                oldest.cancel()

    async def _shake_hands(
        self, client: socket.socket, protocol: Callable[[], asyncio.Protocol], patience: float
    ) -> None:
        """Plain HTTP is let through too, and the app sends it on to HTTPS."""
        try:
            async with asyncio.timeout(patience):
                client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                is_tls = await _first_byte(client) == _HANDSHAKE_BYTE
                context = self.context_at(client.getsockname()[0]) if is_tls else None
                await asyncio.get_running_loop().connect_accepted_socket(protocol, client, ssl=context)
        except (OSError, asyncio.CancelledError):
            # A browser breaks off the handshake each time that it shows its warning.
            client.close()


async def _first_byte(client: socket.socket) -> bytes:
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(client, readable.set)
    try:
        await readable.wait()
    finally:
        loop.remove_reader(client)
    return client.recv(1, socket.MSG_PEEK)
