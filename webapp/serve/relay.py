"""One client's connection through the gateway: a request is taken whole, handed on, and its reply taken whole too.

So however slow the client is, the server behind only ever talks at the speed of loopback.
"""

import asyncio
import hmac
import secrets
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Final
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import h11

from threesomes.webapp.http.limits import MAX_UPLOAD_BYTES, UNREAD
from threesomes.webapp.serve.spool import CHUNK_BYTES, NoRoomError, Room, Spool

SLOWEST_BYTES_A_SECOND: Final = 5_000

_NOTE: Final = b"threesomes-gateway"
# These describe one hop, so each side is given its own.
_NOT_PASSED_ON: Final = (b"connection", b"keep-alive", b"transfer-encoding", b"upgrade", b"expect", b"te", _NOTE)
_REPLIES_WITHOUT_BODY: Final = (HTTPStatus.NO_CONTENT, HTTPStatus.NOT_MODIFIED)

_Headers = list[tuple[bytes, bytes]]


@dataclass(frozen=True)
class Backend:
    """The server behind the gateway. Any program here can reach its loopback port, so it asks for a password."""

    port: int
    password: str = field(default_factory=lambda: secrets.token_urlsafe(24), repr=False)

    def guard(self, app: WSGIApplication) -> WSGIApplication:
        """The app as the backend should run it: seeing the client's address and scheme, not the gateway's."""

        def behind_gateway(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            password, *note = environ.pop("HTTP_THREESOMES_GATEWAY", "").split(" ")
            if not hmac.compare_digest(password.encode(), self.password.encode()):
                start_response("403 Forbidden", [("Content-Type", "text/plain")])
                return [b"This port is internal. Use the address that Threesomes printed when it started."]
            environ["wsgi.url_scheme"], environ["REMOTE_ADDR"], environ["SERVER_PORT"], unread = note
            environ[UNREAD] = int(unread)
            reply = app(environ, start_response)
            # The gateway reads no reply until it has sent the whole body, even one that the app refused.
            while environ["wsgi.input"].read(CHUNK_BYTES):
                pass
            return reply

        return behind_gateway


@dataclass
class _Peer:
    """One end of an HTTP/1.1 connection."""

    http: h11.Connection
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def receive(self) -> object:
        while (event := self.http.next_event()) is h11.NEED_DATA:
            self.http.receive_data(await self.reader.read(CHUNK_BYTES))
        return event

    async def send(
        self, head: h11.Event, chunks: Iterable[bytes], moved: Callable[[int], None] = lambda size: None
    ) -> None:
        """The head leaves with the first chunk, so that a small message is one packet."""
        unsent = self.http.send(head) or b""
        for chunk in chunks:
            self.writer.write(unsent + (self.http.send(h11.Data(chunk)) or b""))
            unsent = b""
            await self.writer.drain()
            moved(len(chunk))
        self.writer.write(unsent + (self.http.send(h11.EndOfMessage()) or b""))
        await self.writer.drain()

    def start_again(self) -> bool:
        """Make ready for the next request, if both ends mean to keep the connection."""
        kept = self.http.our_state is h11.DONE and self.http.their_state is h11.DONE
        if kept:
            self.http.start_next_cycle()
        return kept


class Relay:
    def __init__(self, backend: Backend, room: Room, patience: float) -> None:
        self.answering = False
        """True from when a request is whole until its reply has been sent."""
        self.at_backend = False
        """True while the app has the request. At all other times it is the client that is being waited for."""
        self._backend, self._room, self._patience = backend, room, patience
        self._server: _Peer | None = None

    async def run(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Serve a client until it leaves, dawdles or talks nonsense."""
        client = _Peer(h11.Connection(h11.SERVER), reader, writer)
        try:
            while await self._exchange(client):
                self.answering = False
            writer.close()
            await asyncio.wait_for(writer.wait_closed(), self._patience)
        except TimeoutError:
            if client.http.their_state is h11.SEND_BODY:
                _last_words(client, HTTPStatus.REQUEST_TIMEOUT, "That took too long to send. Try again.")
        except h11.RemoteProtocolError as error:
            if client.http.their_state is h11.ERROR:
                _last_words(client, error.error_status_hint, "That is not an HTTP request that this server can read.")
        except (OSError, h11.LocalProtocolError):
            pass
        finally:
            writer.transport.abort()
            self._hang_up_on_server()

    async def _exchange(self, client: _Peer) -> bool:
        """Pass on one request and its reply. False when the connection is done with."""
        async with asyncio.timeout(self._patience):
            request = await client.receive()
        if not isinstance(request, h11.Request):
            return False
        with Spool(self._room) as answer:
            with Spool(self._room) as body:
                unread = await self._take_body(client, request, body)
                self.answering = self.at_backend = True
                head = self._forwarded(client, request, 0 if unread else body.size, unread)
                reply = await self._ask_server(head, () if unread else body.chunks(), answer)
                self.at_backend = False
            headers = _passed_on(reply)
            if request.method != b"HEAD" and reply.status_code not in _REPLIES_WITHOUT_BODY:
                headers = _with_length(headers, answer.size)
            if unread:
                headers.append((b"Connection", b"close"))
            async with self._paced() as moved:
                await client.send(
                    h11.Response(status_code=reply.status_code, reason=reply.reason, headers=headers),
                    answer.chunks(),
                    moved,
                )
        if unread:
            await self._let_finish(client)
        return client.start_again()

    async def _take_body(self, client: _Peer, request: h11.Request, body: Spool) -> int:
        """0 once the body is whole. Otherwise the status with which the app is to refuse it, in its usual words."""
        if int(dict(request.headers).get(b"content-length", 0)) > MAX_UPLOAD_BYTES:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        if client.http.they_are_waiting_for_100_continue:
            client.writer.write(client.http.send(h11.InformationalResponse(status_code=100, headers=[])) or b"")
        async with self._paced() as moved:
            while isinstance(event := await client.receive(), h11.Data):
                if body.size + len(event.data) > MAX_UPLOAD_BYTES:
                    return HTTPStatus.REQUEST_ENTITY_TOO_LARGE
                try:
                    body.add(event.data)
                except NoRoomError:
                    return HTTPStatus.SERVICE_UNAVAILABLE
                moved(len(event.data))
                # A body in thousands of tiny chunks must not keep the other clients waiting.
                await asyncio.sleep(0)
        return 0

    def _forwarded(self, client: _Peer, request: h11.Request, length: int, unread: int) -> h11.Request:
        about = client.writer.get_extra_info
        scheme = "https" if about("ssl_object") else "http"
        address, own_port = (about("peername") or ["unknown"])[0], about("sockname")[1]
        note = f"{self._backend.password} {scheme} {address} {own_port} {unread:d}"
        headers = [*_with_length(_passed_on(request), length), (_NOTE, note.encode())]
        if b"host" not in dict(request.headers):
            headers.append((b"Host", b"localhost:%d" % own_port))
        return h11.Request(method=request.method, target=request.target, headers=headers)

    async def _ask_server(self, request: h11.Request, body: Iterable[bytes], answer: Spool) -> h11.Response:
        if self._server is not None and (self._server.reader.at_eof() or self._server.writer.is_closing()):
            self._hang_up_on_server()
        if self._server is None:
            streams = await asyncio.open_connection("127.0.0.1", self._backend.port)
            self._server = _Peer(h11.Connection(h11.CLIENT), *streams)
        await self._server.send(request, body)
        reply = await self._server.receive()
        if not isinstance(reply, h11.Response):
            raise ConnectionResetError
        while isinstance(event := await self._server.receive(), h11.Data):
            answer.add(event.data)
        if not self._server.start_again():
            self._hang_up_on_server()
        return reply

    def _hang_up_on_server(self) -> None:
        if self._server is not None:
            self._server.writer.transport.abort()
            self._server = None

    async def _let_finish(self, client: _Peer) -> None:
        """A browser reads no reply until it has sent everything, so let the rest of a refused body run out."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self._patience):
                while await client.reader.read(CHUNK_BYTES):
                    pass

    @asynccontextmanager
    async def _paced(self) -> AsyncIterator[Callable[[int], None]]:
        """A time limit that bytes push back, so that it catches a trickle as well as a stall."""
        loop = asyncio.get_running_loop()
        async with asyncio.timeout(self._patience) as limit:

            def moved(size: int) -> None:
                if not limit.expired():
                    earned = (limit.when() or 0) + size / SLOWEST_BYTES_A_SECOND
                    limit.reschedule(min(earned, loop.time() + self._patience))

            yield moved


def _passed_on(message: h11.Request | h11.Response) -> _Headers:
    return [(name, value) for name, value in message.headers.raw_items() if name.lower() not in _NOT_PASSED_ON]


def _with_length(headers: _Headers, length: int) -> _Headers:
    others = [(name, value) for name, value in headers if name.lower() != b"content-length"]
    return [*others, (b"Content-Length", b"%d" % length)]


def _last_words(client: _Peer, status: int, sentence: str) -> None:
    """Say why the connection is being closed, without waiting for the client to hear it."""
    if client.http.our_state in (h11.IDLE, h11.SEND_RESPONSE) and not client.writer.is_closing():
        headers = _with_length([(b"Content-Type", b"text/plain"), (b"Connection", b"close")], len(sentence))
        head = client.http.send(h11.Response(status_code=status, reason=HTTPStatus(status).phrase, headers=headers))
        client.writer.write((head or b"") + sentence.encode())
