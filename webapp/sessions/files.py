"""Reading and writing exported files, within one set of limits. A file is written a game at a time."""

import json
import re
import secrets
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Final

from werkzeug.exceptions import TooManyRequests

from threesomes.rules.errors import IllegalError, UnreadableError
from threesomes.rules.messages import _
from threesomes.webapp.http.bodies import parse_json

MAX_BYTES: Final = 60_000_000
MAX_CHANGES: Final = 250_000
MAX_GAMES: Final = 20_000
MAX_ATTACHMENTS: Final = 100
NOT_AN_EXPORT: Final = _("That is not an exported session, or it is cut off. Choose the file that Export gave you.")

# In memory a list or an object takes up to 200 bytes, and any other value up to 60.
_MOST_CONTAINERS: Final = 1_000_000
_MOST_VALUES: Final = 3_500_000
_WAIT_SECONDS: Final = 10
_GAME_LINE: Final = re.compile(rb'(?<=\n)(?=.*"changes":)\{.*\}')

_busy: Final = threading.Lock()


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Held while a file is written, or from before it is read until it is stored: a worker has room for one."""
    if not _busy.acquire(timeout=_WAIT_SECONDS):
        raise TooManyRequests(_("Another large file is being dealt with. Try again in a minute."), retry_after=30)
    try:
        yield
    finally:
        _busy.release()


def read(data: bytes) -> tuple[dict[str, Any], dict[str, bytes]]:
    """The object in a file, and any games that are left unparsed, by the texts that stand in for them there.

    The largest files would not fit in memory parsed whole, but every release writes each game on a line of its own.
    Raises `UnreadableError`.
    """
    unparsed: dict[str, bytes] = {}

    def set_aside(line: re.Match[bytes]) -> bytes:
        unparsed[stand_in := secrets.token_hex()] = line[0]
        return _encode(stand_in)

    if len(data) <= MAX_BYTES and _is_too_full(data):
        data = _GAME_LINE.sub(set_aside, data, count=MAX_GAMES)
    return parsed(data), unparsed


def parsed(data: bytes) -> dict[str, Any]:
    """The object in a file, or in one of its lines. Raises `UnreadableError`."""
    if len(data) > MAX_BYTES or _is_too_full(data):
        raise UnreadableError(_("That file is larger than any export."), code="too_large")
    try:
        contents = parse_json(data)
    except UnreadableError as error:
        raise UnreadableError(NOT_AN_EXPORT, code=error.code) from None
    if not isinstance(contents, dict):
        raise UnreadableError(NOT_AN_EXPORT)
    return contents


class Piece:
    """A game or an attachment, encoded as soon as it is made."""

    def __init__(self, value: Mapping[str, object]) -> None:
        self.data = _encode(value)


class Writer:
    """Refuses a file that `read` would refuse, with the message `too_large`."""

    def __init__(self, too_large: str) -> None:
        self._too_large = too_large
        self._bytes = 0

    def expect(self, count: int, most: int) -> None:
        if count > most:
            raise IllegalError(self._too_large, code="too_large")

    def piece(self, value: Mapping[str, object]) -> Piece:
        piece = Piece(value)
        self._bytes += len(piece.data)
        self.expect(self._bytes, MAX_BYTES)
        return piece

    def file(self, outline: Mapping[str, object]) -> bytes:
        data = b"".join(_parts(outline))
        self.expect(len(data), MAX_BYTES)
        return data


def _parts(value: object) -> Iterator[bytes]:
    """JSON with a line for each item of a list."""
    if isinstance(value, Piece):
        yield value.data
    elif isinstance(value, Mapping) and value:
        for place, (name, item) in enumerate(value.items()):
            yield from (b"," if place else b"{", _encode(name), b":")
            yield from _parts(item)
        yield b"}"
    elif isinstance(value, list) and value:
        for place, item in enumerate(value):
            yield b",\n" if place else b"[\n"
            yield from _parts(item)
        yield b"\n]"
    else:
        yield _encode(value)


def _encode(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _is_too_full(data: bytes) -> bool:
    containers = data.count(b"[") + data.count(b"{")
    return containers > _MOST_CONTAINERS or containers + data.count(b",") > _MOST_VALUES
