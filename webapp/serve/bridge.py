"""From uvicorn's ASGI to Flask's WSGI. All waiting is done here, on the event loop, so that it holds no thread.

A body is taken whole before a thread is lent, a reply is taken whole before the client gets it, and a long poll's
204 is held back until there is news.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from io import BytesIO
from typing import IO, Any, Final, NamedTuple, cast
from wsgiref.types import WSGIApplication, WSGIEnvironment

from a2wsgi.asgi_typing import HTTPScope, Receive, Send
from a2wsgi.wsgi import build_environ
from cachetools import TTLCache
from werkzeug.test import run_wsgi_app

from threesomes.webapp.http.limits import MAX_UPLOAD_BYTES, UNREAD
from threesomes.webapp.http.waiting import HOLD, Hold
from threesomes.webapp.serve.spool import CHUNK_BYTES, NoRoomError, Spool, Usage
from threesomes.webapp.serve.waiters import Waiters

_MOST_REMEMBERED: Final = 10_000
_SECONDS_TO_ASK_AGAIN: Final = 2
_SHORTEST_WAIT_REMEMBERED: Final = 2
"""In seconds. A shorter one might end before the next look for changes."""
_TWO_LENGTHS: Final = b"A request cannot have both Content-Length and Transfer-Encoding."


class _Reply(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: IO[bytes]
    hold: Hold | None = None


class Bridge:
    def __init__(self, app: WSGIApplication, threads: int, waiters: Waiters) -> None:
        self._app, self._waiters = app, waiters
        self._threads = ThreadPoolExecutor(threads, "request")
        self._usage = Usage()
        self._ran_out: TTLCache[int, _Reply] = TTLCache(_MOST_REMEMBERED, _SECONDS_TO_ASK_AGAIN)
        """By request, the long polls that have just ended with no news. Asked again, they wait on without the app."""

    async def __call__(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        if b"content-length" in headers and b"transfer-encoding" in headers:
            # A proxy in front might split such a request where we do not.
            return await _send(_Reply(400, [(b"connection", b"close")], BytesIO(_TWO_LENGTHS)), send)
        with Spool(self._usage) as outgoing:
            with Spool(self._usage) as body:
                try:
                    refusal = await _take_body(int(headers.get(b"content-length", 0)), receive, body)
                except ConnectionError:
                    return None
                request = hash((scope["method"], scope["path"], scope["query_string"], *headers.items()))
                reply = self._ran_out.pop(request, None) or await self._run(scope, body, refusal)
                if scope["method"] not in ("GET", "HEAD"):
                    self._waiters.look_now()
                if reply.hold:
                    reply = await self._wait(scope, body, receive, reply, reply.hold.seconds)
                if reply.hold and reply.hold.seconds > _SHORTEST_WAIT_REMEMBERED:
                    self._ran_out[request] = reply
                try:
                    reply = _spooled(reply, outgoing)
                except NoRoomError:
                    reply = await self._run(scope, body, HTTPStatus.SERVICE_UNAVAILABLE)
            return await _send(reply, send)

    async def _wait(self, scope: HTTPScope, body: Spool, receive: Receive, reply: _Reply, seconds: float) -> _Reply:
        """Run the route again at each change, until it has something to say or the time is up."""
        until = asyncio.get_running_loop().time() + seconds
        gone: asyncio.Future[Any] = asyncio.ensure_future(receive())
        try:
            while reply.hold and await self._waiters.wait(reply.hold, until, gone):
                reply = await self._run(scope, body)
        finally:
            gone.cancel()
        return reply

    async def _run(self, scope: HTTPScope, body: Spool, refusal: int | None = None) -> _Reply:
        """With a `refusal`, the app says why in its usual words, and runs no route."""
        # In WSGI, X_Forwarded_For would pass for the X-Forwarded-For that a proxy has set.
        scope["headers"] = [(name, value) for name, value in scope["headers"] if b"_" not in name]
        environ = cast(WSGIEnvironment, build_environ(scope, cast(Any, body.rewound())))
        environ.pop("HTTP_TRANSFER_ENCODING", None)
        environ |= {"CONTENT_LENGTH": str(body.size), UNREAD: refusal}
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._call_app, environ)

    def _call_app(self, environ: WSGIEnvironment) -> _Reply:
        holds: list[Hold] = []
        chunks, status, headers = run_wsgi_app(self._app, environ | {HOLD: holds.append}, buffered=True)
        encoded = [(name.encode("latin1"), value.encode("latin1")) for name, value in headers]
        return _Reply(int(status[:3]), encoded, BytesIO(b"".join(chunks)), *holds)


async def _take_body(length: int, receive: Receive, body: Spool) -> int | None:
    """None once the body is whole, or else the status to refuse it with. Raises `ConnectionError` if it breaks off."""
    while max(length, body.size) <= MAX_UPLOAD_BYTES:
        message = await receive()
        if message["type"] != "http.request":
            raise ConnectionResetError
        try:
            body.add(message.get("body", b""))
        except NoRoomError:
            return HTTPStatus.SERVICE_UNAVAILABLE
        if not message.get("more_body"):
            return None
    return HTTPStatus.REQUEST_ENTITY_TOO_LARGE


def _spooled(reply: _Reply, spool: Spool) -> _Reply:
    """A large reply leaves memory, since its reader may be slow."""
    while chunk := reply.body.read(CHUNK_BYTES):
        spool.add(chunk)
    return reply._replace(body=spool.rewound())


async def _send(reply: _Reply, send: Send) -> None:
    await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
    while len(chunk := reply.body.read(CHUNK_BYTES)) == CHUNK_BYTES:
        await send({"type": "http.response.body", "body": chunk, "more_body": True})
    await send({"type": "http.response.body", "body": chunk})
