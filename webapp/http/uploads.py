"""Reading a form with files in it. The files may be large, and go to the temporary folder; the rest may not."""

import threading
from contextlib import suppress
from functools import cache
from tempfile import SpooledTemporaryFile
from typing import IO, Any, Final, cast

from flask import Flask, abort, current_app, g, request
from werkzeug.exceptions import ServiceUnavailable, TooManyRequests
from werkzeug.formparser import FormDataParser

from threesomes.rules.messages import _

MAX_FILES: Final = 40
BYTES_AT_ONCE: Final = 30_000_000
"""Of the large uploads that a worker has in hand. One that is larger still is taken alone."""

_LARGE_BYTES: Final = 1_000_000
_LARGEST_IN_MEMORY: Final = 500_000
# Werkzeug has read this much before it knows whether it is a file's.
_READ_AHEAD: Final = 2 * 64 * 1024


class NoRoomForUpload(ServiceUnavailable):
    def __init__(self) -> None:
        super().__init__(
            _(
                "The server has no room for that file: its temporary folder is full. Try again, free some space on "
                "the server, or enter the cards by hand."
            ),
            retry_after=5,
        )


class _InHand:
    """A route holds its file in memory, even while that waits for its turn."""

    def __init__(self) -> None:
        self._bytes, self._lock = 0, threading.Lock()

    def add(self, size: int) -> None:
        with self._lock:
            if self._bytes and self._bytes + size > BYTES_AT_ONCE:
                raise TooManyRequests(_("The server is busy with other large files. Try again."), retry_after=2)
            self._bytes += size
        g.upload_bytes = size

    def release(self, _error: BaseException | None) -> None:
        with self._lock:
            self._bytes -= g.pop("upload_bytes", 0)


def install(app: Flask) -> None:
    in_hand = app.extensions["uploads"] = _InHand()
    app.teardown_request(in_hand.release)


def take_room() -> None:
    """For this request's body, until the request ends."""
    if (size := request.content_length or 0) > _LARGE_BYTES:
        current_app.extensions["uploads"].add(size)


class _File(SpooledTemporaryFile[bytes]):
    size = 0

    def write(self, data: Any) -> int:
        try:
            written = super().write(data)
            self.flush()
        except OSError:
            raise NoRoomForUpload from None
        self.size += written
        return written


class _Upload:
    """The body as Werkzeug reads it. Werkzeug limits each field by itself; this limits them all together."""

    def __init__(self, stream: IO[bytes], most_text: int) -> None:
        self._stream, self._most_text = stream, most_text
        self._files: list[_File] = []
        self._read = 0

    def read(self, size: int = -1) -> bytes:
        if self._read - sum(file.size for file in self._files) > self._most_text + _READ_AHEAD:
            abort(413, f"That is too large to send: the form's text is larger than {self._most_text:,} bytes.")
        data = self._stream.read(size)
        self._read += len(data)
        return data

    def new_file(self, *_arguments: object, **_options: object) -> IO[bytes]:
        if len(self._files) >= MAX_FILES:
            abort(413, _("That is more than {most} files. Send fewer at a time.", most=MAX_FILES))
        self._files.append(_File(_LARGEST_IN_MEMORY))
        return self._files[-1]

    def discard(self) -> None:
        for file in self._files:
            with suppress(OSError):
                file.close()


@cache
def parser_for(most_text: int) -> type[FormDataParser]:
    """A parser that stops once a form has held `most_text` bytes that are not a file's."""

    class Parser(FormDataParser):
        def parse(self, stream: IO[bytes], *arguments: Any, **options: Any) -> Any:
            upload = _Upload(stream, most_text)
            self.stream_factory = upload.new_file
            try:
                return super().parse(cast(IO[bytes], upload), *arguments, **options)
            except Exception:
                upload.discard()
                raise

    return Parser
