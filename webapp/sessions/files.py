"""Exported files, written and read a piece at a time, so that a large one never has to be in memory as objects.

A piece is one game or one attachment. The rest of the file is its outline. Writing checks the same limits as reading.
"""

import json
import re
import threading
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Final

from werkzeug.exceptions import TooManyRequests

from threesomes.rules.errors import IllegalError, UnreadableError
from threesomes.webapp.http.bodies import parse_json

MAX_BYTES: Final = 60_000_000
MAX_CHANGES: Final = 250_000
MAX_GAMES: Final = 20_000
MAX_ATTACHMENTS: Final = 100

_MOST_BYTES_AT_ONCE: Final = 20_000_000
_MOST_VALUES_AT_ONCE: Final = 1_000_000
_MOST_VALUES: Final = 10_000_000
_WAIT_SECONDS: Final = 10

_UP_TO_A_BRACKET: Final = re.compile(rb'(?:[^"\[\]{}]++|"(?:[^"\\]++|\\.)*+")*+([\[\]{}])', re.DOTALL)
_NAME_OF_A_LIST: Final = re.compile(rb'"(\w+)"\s*:\s*\[\Z')
_LONGEST_NAME_OF_A_LIST: Final = 100

_busy: Final = threading.Lock()


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Held while a file is written, or from before it is read until it is stored: a worker has room for one."""
    if not _busy.acquire(timeout=_WAIT_SECONDS):
        raise TooManyRequests("Another large file is being dealt with. Try again in a minute.", retry_after=30)
    try:
        yield
    finally:
        _busy.release()


class Reader:
    """In `outline`, each object in one of the named `lists` has become a number, which `piece` takes."""

    def __init__(self, data: bytes, lists: Collection[str]) -> None:
        if len(data) > MAX_BYTES:
            raise UnreadableError(f"The file is larger than {MAX_BYTES // 1_000_000} MB.")
        if not data or data.isspace():
            raise UnreadableError("The file is empty. Choose the .json file that Export gave you.")
        self._data = _in_utf8(data)
        _check_values(self._data, _MOST_VALUES)
        self._spans = dict(enumerate(_spans(self._data, {name.encode() for name in lists})))
        self.outline = _parse(b"".join(self._outline_parts()))

    def piece(self, number: object) -> dict[str, Any]:
        span = self._spans.pop(number, None) if type(number) is int else None
        piece = _parse(self._data[span]) if span else None
        if not isinstance(piece, dict):
            raise UnreadableError("It must be an object.")
        return piece

    def _outline_parts(self) -> Iterator[bytes]:
        place = 0
        for number, span in self._spans.items():
            yield from (self._data[place : span.start], b"%d" % number)
            place = span.stop
        yield self._data[place:]


class Piece:
    """A game or an attachment, encoded as soon as it is made."""

    def __init__(self, value: Mapping[str, object]) -> None:
        self.data = _encode(value)
        if len(self.data) > _MOST_BYTES_AT_ONCE or _count_values(self.data) > _MOST_VALUES_AT_ONCE:
            raise IllegalError("One of these games is too long for a file. Export its session for a spreadsheet.")


class Writer:
    """Refuses a file that `Reader` would refuse, with the message `too_large`."""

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
        self.expect(_count_values(data), _MOST_VALUES)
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


def _in_utf8(data: bytes) -> bytes:
    """Windows editors may have saved the file as UTF-16."""
    encoding = json.detect_encoding(data)
    try:
        return data if encoding.startswith("utf-8") else data.decode(encoding).encode()
    except UnicodeError:
        raise UnreadableError("That is not valid JSON: it is not UTF-8 text.") from None


def _spans(data: bytes, lists: Collection[bytes]) -> Iterator[slice]:
    """Where each piece lies. This follows only brackets and quotes: the parser judges the rest."""
    depth = start = place = pieces = brackets = 0
    list_depth = None
    while found := _UP_TO_A_BRACKET.match(data, place):
        bracket, place = found[1], found.end()
        brackets += 1
        if brackets > 2 * _MOST_VALUES_AT_ONCE:
            return  # No piece is this large, so parsing will refuse what is left.
        if bracket in b"[{":
            depth += 1
            if list_depth is None:
                named = _NAME_OF_A_LIST.search(data, max(found.start(), place - _LONGEST_NAME_OF_A_LIST), place)
                list_depth = depth if named and named[1] in lists else None
            elif depth == list_depth + 1:
                start = place - 1
            continue
        depth -= 1
        if depth == list_depth:
            pieces += 1
            if pieces > MAX_GAMES + MAX_ATTACHMENTS:
                raise IllegalError(f"A file may hold at most {MAX_GAMES:,} games.")
            yield slice(start, place)
            brackets = 0
        elif list_depth is not None and depth < list_depth:
            list_depth = None


def _parse(data: bytes) -> object:
    """Text with one emoji in it takes four times its size to parse, and tiny values far more."""
    if len(data) > _MOST_BYTES_AT_ONCE:
        raise UnreadableError(f"One part of the file is larger than {_MOST_BYTES_AT_ONCE // 1_000_000} MB.")
    _check_values(data, _MOST_VALUES_AT_ONCE)
    return parse_json(data)


def _check_values(data: bytes, most: int) -> None:
    if _count_values(data) > most:
        raise UnreadableError(f"The file holds more than {most:,} values in one place, which no export does.")


def _count_values(data: bytes) -> int:
    return sum(map(data.count, b",[{"))
