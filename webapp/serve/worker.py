"""One process of the server: uvicorn, the app on its threads, and the phones that wait."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable
from functools import partial
from typing import Final

import uvicorn
from flask import Flask

from threesomes.webapp.serve.bridge import Bridge
from threesomes.webapp.serve.connections import Clients, Connection
from threesomes.webapp.serve.listening import BACKLOG
from threesomes.webapp.serve.tls import TlsPort
from threesomes.webapp.serve.waiters import Waiters
from threesomes.webapp.settings import Settings

STOPPING_SECONDS: Final = 10

_MOST_HEADER_BYTES: Final = 32_000
# asyncio takes this for the length of the queue too, which `startup` puts right.
_ACCEPTED_AT_ONCE: Final = 8
_TICKS_A_SWEEP: Final = 5
_SWITCH_SECONDS: Final = 0.0005
"""A writer waits for the GIL after each statement. With Python's 5 ms it would hold the database ten times as long."""


class Worker(uvicorn.Server):
    def __init__(self, app: Flask, plain: socket.socket, tls: TlsPort | None, most_clients: int) -> None:
        settings: Settings = app.config["SETTINGS"]
        self._plain, self._tls = plain, tls
        self._waiters = Waiters(app.extensions["database"])
        self._tasks: list[asyncio.Task[None]] = []
        self.heartbeat: Callable[[], None] = lambda: None
        """Called twice a second, while the event loop runs."""
        config = uvicorn.Config(
            Bridge(app, settings.threads, self._waiters),
            http=Connection,
            ws="none",
            lifespan="off",
            # The app itself decides whether to believe forwarded headers.
            proxy_headers=False,
            # Paths hold ids, and a client's nonsense is not worth a line.
            access_log=False,
            log_level="error",
            backlog=_ACCEPTED_AT_ONCE,
            timeout_keep_alive=settings.client_timeout,
            timeout_graceful_shutdown=STOPPING_SECONDS,
            h11_max_incomplete_event_size=_MOST_HEADER_BYTES,
        )
        super().__init__(config)
        self.server_state = self._clients = Clients(most_clients)

    def work(self) -> None:
        """Serve until a signal, or until `should_exit` is set."""
        gc.freeze()  # The libraries and the app stay for good, so no collection need go through them.
        sys.setswitchinterval(_SWITCH_SECONDS)
        # Windows' own loop cannot look at a connection's first byte.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve([self._plain]))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._plain.listen(BACKLOG)
        self._tasks.append(asyncio.create_task(self._waiters.run()))
        if self._tls:
            protocol = partial(Connection, self.config, self.server_state, {})
            self._tasks.append(asyncio.create_task(self._tls.serve(protocol, self.config.timeout_keep_alive)))

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_A_SWEEP == 0:
            self.heartbeat()
            self._clients.drop_overdue()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in self._tasks:
            task.cancel()
        self._waiters.let_go()
        await super().shutdown(sockets)
