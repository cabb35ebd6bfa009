"""Real servers on loopback, started as a user starts them, for tests and benchmarks."""

import http.client
import io
import json
import os
import re
import signal
import socket
import ssl
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from flask import Flask
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from threesomes.webapp.serve.worker import Worker

Upload = tuple[str, bytes]
"""A request's content type and body."""


def photo_upload(photo: bytes, **fields: str) -> Upload:
    boundary, data = encode_multipart({"photo": FileStorage(io.BytesIO(photo), "photo.jpg"), **fields})
    return f'multipart/form-data; boundary="{boundary}"', data


def stalled_upload() -> bytes:
    """The start of a photo's upload, from a phone that then left the Wi-Fi."""
    kind, body = photo_upload(bytes(300_000))
    head = f"POST /api/v1/recognise HTTP/1.1\r\nHost: a\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n"
    return head.encode() + body[:20_000]


@contextmanager
def serving(app: Flask, *, port: int = 0, patience: float = 60, most_clients: int = 100) -> Iterator[int]:
    """One worker on a thread of this process. Gives its port."""
    with socket.create_server(("127.0.0.1", port)) as listener:
        worker = Worker(app, listener, None, most_clients)
        worker.config.timeout_keep_alive = patience  # type: ignore[assignment]
        thread = threading.Thread(target=worker.work)
        port = listener.getsockname()[1]
        thread.start()
        try:
            yield port
        finally:
            worker.should_exit = True
            thread.join()


class Server:
    """`threesomes serve` in a process group of its own. It listens at once, and answers when a worker is up."""

    def __init__(
        self,
        data_dir: Path | str,
        database_url: str | None = None,
        *,
        alone: bool = False,
        python: list[str] | None = None,
        **settings: object,
    ) -> None:
        """`alone` runs it without gunicorn, as on Windows and macOS. `python` is a command that runs a program."""
        as_elsewhere = "from threesomes.webapp.serve import server; server._HAS_GUNICORN = False; " if alone else ""
        program = f"from threesomes.webapp.cli import main; {as_elsewhere}main()"
        environment = {name: value for name, value in os.environ.items() if not name.startswith("THREESOMES_")}
        environment |= {f"THREESOMES_{name.upper()}": str(value) for name, value in settings.items()}
        self.process = subprocess.Popen(
            [*(python or [sys.executable, "-c"]), program, "serve"],
            env=environment
            | {
                "DATABASE_URL": database_url or "",
                "THREESOMES_DATA_DIR": str(data_dir),
                "THREESOMES_HOST": "127.0.0.1",
                "THREESOMES_PORT": "0",
            },
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self._greeting = ""
        assert self.process.stdout
        self._output = self.process.stdout

    @property
    def greeting(self) -> str:
        """What it printed when it started."""
        while "Games are kept" not in self._greeting:
            line = self._output.readline()
            assert line, "The server did not start"
            self._greeting += line
        return self._greeting

    @property
    def port(self) -> int:
        return int(re.findall(r"http://127\.0\.0\.1:(\d+)", self.greeting)[0])

    @property
    def https_port(self) -> int:
        """Of a server that was started with `https_port=0`."""
        return int(re.findall(r"https://127\.0\.0\.1:(\d+)", self.greeting)[0])

    @property
    def root_certificate(self) -> str:
        """What the server offers to install, as PEM."""
        with closing(self.connect()) as connection:
            connection.request("GET", "/https/threesomes.crt")
            return ssl.DER_cert_to_PEM_cert(connection.getresponse().read())

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def call(self, path: str, body: object = None) -> tuple[int, Any]:
        """The status and JSON of a GET, or with a body a POST, under /api/v1."""
        with closing(self.connect()) as connection:
            connection.request(
                "GET" if body is None else "POST", f"/api/v1{path}", None if body is None else json.dumps(body)
            )
            reply = connection.getresponse()
            return reply.status, json.load(reply)

    def hold(self, path: str, **headers: str) -> http.client.HTTPConnection:
        """Send a GET, and leave its reply for `getresponse`."""
        connection = self.connect()
        connection.request("GET", path, headers=headers)
        return connection

    def kill(self) -> None:
        """kill -9, to the server and all its workers."""
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self._output.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
