"""uvicorn's HTTP connection, with the limits that it lacks: on slow headers, bodies and readers, and on numbers."""

import asyncio
import math
from typing import Final, cast

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

SLOWEST_BYTES_A_SECOND: Final = 5_000

_TOO_SLOW: Final = b"HTTP/1.1 408 Request Timeout\r\nConnection: close\r\n\r\nThat took too long to send. Try again."


class Connection(H11Protocol):
    """The client has `timeout_keep_alive` seconds for each thing that is its to do. The app has no limit."""

    due = math.inf
    """The loop's time by which the client must have done more."""
    heard_at = 0.0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.heard_at = self.loop.time()
        self._expect_more()
        cast(Clients, self.server_state).make_room()

    def data_received(self, data: bytes) -> None:
        self.heard_at = self.loop.time()
        if self.conn.their_state is h11.IDLE and not self.conn.trailing_data[0]:
            self._expect_more()
        elif self._is_uploading:
            # Bytes push the limit back, so that it catches a trickle as well as a stall.
            self.due = min(self.due + len(data) / SLOWEST_BYTES_A_SECOND, self.heard_at + self.timeout_keep_alive)
        super().data_received(data)

    def handle_events(self) -> None:
        super().handle_events()
        if self._is_being_answered and not self.flow.write_paused:
            self.due = math.inf

    def on_response_complete(self) -> None:
        self._expect_more()
        super().on_response_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._expect_more()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._expect_more()

    def shutdown(self) -> None:
        """A stopping server finishes the requests that it has whole, and waits for no others."""
        if self._is_uploading:
            self.transport.abort()
        else:
            super().shutdown()

    def give_up(self) -> None:
        if self._is_uploading and not self.transport.is_closing():
            self.transport.write(_TOO_SLOW)
        self.transport.abort()

    @property
    def _is_uploading(self) -> bool:
        return self.conn.their_state is h11.SEND_BODY and self.conn.our_state is h11.SEND_RESPONSE

    @property
    def _is_being_answered(self) -> bool:
        return self.conn.their_state is not h11.SEND_BODY and self.conn.our_state is h11.SEND_RESPONSE

    def _expect_more(self) -> None:
        self.due = self.loop.time() + self.timeout_keep_alive


class Clients(ServerState):
    """All of a worker's connections."""

    connections: set[Connection]  # type: ignore[assignment]

    def __init__(self, most: int) -> None:
        super().__init__()
        self._most = most

    def make_room(self) -> None:
        """The one that has been quiet for longest goes, so that no number of them can keep a new one out."""
        if len(self.connections) > self._most:
            quietest = min(self.connections, key=lambda connection: connection.heard_at)
            self.connections.discard(quietest)
            quietest.give_up()

    def drop_overdue(self) -> None:
        now = asyncio.get_running_loop().time()
        for connection in [connection for connection in self.connections if connection.due < now]:
            connection.give_up()
