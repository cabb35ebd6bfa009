"""The gateway stands between the network and gunicorn or waitress, on one thread of each worker.

It speaks HTTPS beside HTTP, which neither of them can, and it does all the waiting for slow clients, which would
otherwise hold the threads that keep the score. `relay` has what it does with each connection.
"""

import asyncio
import socket
import ssl
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final

from threesomes.webapp.serve.relay import Backend, Relay
from threesomes.webapp.serve.spool import Room

_PAUSE_SECONDS: Final = 0.05


@dataclass(frozen=True)
class Listener:
    socket: socket.socket
    tls: Callable[[], ssl.SSLContext] | None = None
    """Asked at each connection, so that a renewed certificate is used at once."""

    @property
    def port(self) -> int:
        return int(self.socket.getsockname()[1])


class Gateway:
    def __init__(self, listeners: Sequence[Listener], backend: Backend, patience: float, most_clients: int) -> None:
        self._listeners, self._backend = listeners, backend
        self._patience, self._most_clients = patience, most_clients
        self._room = Room()
        self._relays: dict[asyncio.Task[None], Relay] = {}
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="gateway", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self, seconds: float) -> None:
        """Take no more clients, and give the replies that are on their way some time to arrive."""
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join(seconds)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        accepting = [asyncio.create_task(self._accept(listener)) for listener in self._listeners]
        await self._stopping.wait()
        for task in accepting:
            task.cancel()
        while any(relay.answering for relay in self._relays.values()):
            await asyncio.sleep(_PAUSE_SECONDS)

    async def _accept(self, listener: Listener) -> None:
        listener.socket.setblocking(False)
        while True:
            try:
                connection, _ = await self._loop.sock_accept(listener.socket)
            except OSError:
                # The client has gone already, or the process is out of files.
                await asyncio.sleep(_PAUSE_SECONDS)
                continue
            if len(self._relays) >= self._most_clients:
                self._make_room()
            relay = Relay(self._backend, self._room, self._patience)
            task = asyncio.create_task(self._welcome(connection, listener, relay))
            self._relays[task] = relay
            task.add_done_callback(self._relays.pop)
            await asyncio.sleep(0)

    def _make_room(self) -> None:
        """Drop the oldest client that is being waited for, so that no number of them can keep a new one out."""
        for task, relay in self._relays.items():
            if not relay.at_backend and not task.cancelling():
                task.cancel()
                return

    async def _welcome(self, connection: socket.socket, listener: Listener, relay: Relay) -> None:
        reader = asyncio.StreamReader()
        protocol = asyncio.StreamReaderProtocol(reader)
        try:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            tls = listener.tls() if listener.tls else None
            transport, _ = await self._loop.connect_accepted_socket(
                lambda: protocol, connection, ssl=tls, ssl_handshake_timeout=self._patience if tls else None
            )
        except OSError:
            # A browser breaks off the handshake each time that it shows its warning.
            connection.close()
            return
        await relay.run(reader, asyncio.StreamWriter(transport, protocol, reader, self._loop))
