"""The one place where size is checked. Every request passes here before its route does any work.

The limits are well above real use. A route that needs more says so with `allow`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Final, NoReturn, TypeVar

from flask import Flask, abort, current_app, request
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import RequestEntityTooLarge

from threesomes.rules.messages import _
from threesomes.vision.photo import MAX_BYTES
from threesomes.webapp.http import uploads
from threesomes.webapp.http.api import PREFIX
from threesomes.webapp.http.bodies import read_json

MAX_TEXT: Final = 2_000
"""Characters in a field of a form or a query, or in a JSON string."""
MAX_ITEMS: Final = 500
"""Items in a JSON list or object, or values under one name."""
MAX_PARTS: Final = 200
"""Fields and files in a multipart form, which is far slower to parse than a plain one."""
MAX_VALUES: Final = 5_000
MAX_QUERY_BYTES: Final = 8_000
MAX_FORM_BYTES: Final = 100_000
MAX_BODY_BYTES: Final = 1_000_000
MAX_UPLOAD_BYTES: Final = MAX_BYTES + MAX_FORM_BYTES

UNREAD: Final = "threesomes.unread"
"""In the WSGI environ: the status for a request whose body the server would not take."""

_LONGEST_NAME_SHOWN: Final = 40
_MULTIPART: Final = "multipart/form-data"
_URLENCODED: Final = "application/x-www-form-urlencoded"

_View = TypeVar("_View", bound=Callable[..., object])


@dataclass(frozen=True)
class Allowance:
    text: int = MAX_TEXT
    body: int | None = None


def install(app: Flask) -> None:
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_UPLOAD_BYTES, MAX_FORM_MEMORY_SIZE=MAX_FORM_BYTES, MAX_FORM_PARTS=MAX_PARTS
    )
    app.before_request(_check_request)
    uploads.install(app)


def allow(*, text: int = MAX_TEXT, body: int | None = None) -> Callable[[_View], _View]:
    """Let a route take fields of `text` characters, or a raw `body` of so many bytes, which it then checks itself."""

    def mark(view: _View) -> _View:
        view.allowance = Allowance(text, body)  # type: ignore[attr-defined]
        return view

    return mark


def allowance_of(view: object) -> Allowance:
    return getattr(view, "allowance", Allowance())


def _check_request() -> None:
    if unread := request.environ.get(UNREAD):
        raise RequestEntityTooLarge if unread == RequestEntityTooLarge.code else uploads.NoRoomForUpload
    if request.endpoint is None:
        return
    allowed = allowance_of(current_app.view_functions[request.endpoint])
    if len(request.path) > MAX_TEXT:
        abort(404)
    if len(request.query_string) > MAX_QUERY_BYTES:
        abort(414, f"The address is longer than {MAX_QUERY_BYTES:,} bytes. Send less in it.")
    _check_fields(request.args, allowed.text)
    if (request.content_length or 0) > MAX_UPLOAD_BYTES:
        abort(413)
    if request.mimetype == _MULTIPART:
        uploads.take_room()
        request.form_data_parser_class = uploads.parser_for(MAX_FORM_BYTES)
        _check_fields(request.form, allowed.text)
        _check_json([[name, file.filename] for name, file in request.files.items(multi=True)], MAX_TEXT)
    elif allowed.body is not None:
        _limit_body(allowed.body)
        uploads.take_room()
    elif request.mimetype == _URLENCODED and not request.path.startswith(PREFIX):
        _read_body(MAX_FORM_BYTES)
        _check_fields(request.form, allowed.text)
    elif _read_body(MAX_BODY_BYTES) and (request.is_json or request.path.startswith(PREFIX)):
        _check_json(read_json(), allowed.text)


def _limit_body(most: int) -> None:
    if (request.content_length or 0) > most:
        _refuse_body(most)
    # A body that does not state its length is cut off here, so one byte more shows that it was too long.
    request.max_content_length = most + 1


def _read_body(most: int) -> bytes:
    _limit_body(most)
    body = request.get_data()
    if len(body) > most:
        _refuse_body(most)
    return body


def _refuse_body(most: int) -> NoReturn:
    abort(413, _("That is too large to send: the body is larger than {most:,} bytes.", most=most))


def _check_fields(fields: MultiDict[str, str], longest: int) -> None:
    _check_json(fields.to_dict(flat=False), longest)
    if sum(len(name) + len(value) for name, value in fields.items(multi=True)) > MAX_FORM_BYTES:
        _refuse_body(MAX_FORM_BYTES)


def _check_json(whole: object, longest: int) -> None:
    """Each value is looked at once, under the name of the nearest field that holds it."""
    waiting, seen = [("", whole)], 0
    while waiting:
        name, value = waiting.pop()
        if isinstance(value, str) and len(value) > longest:
            values = {"what": _subject(name), "most": longest}
            abort(400, _("{what} is longer than {most:,} characters. Shorten it and send it again.", **values))
        if isinstance(value, dict | list):
            seen += len(value)
            if len(value) > MAX_ITEMS:
                abort(400, f"{_subject(name)} holds more than {MAX_ITEMS:,} items. Send fewer.")
            if seen > MAX_VALUES:
                abort(400, f"The request holds more than {MAX_VALUES:,} values. Send fewer.")
            waiting += _inside(name, value)


def _inside(name: str, value: dict[str, object] | list[object]) -> Iterable[tuple[str, object]]:
    if isinstance(value, list):
        return [(name, item) for item in value]
    return [*value.items(), *((name, key) for key in value)]


def _subject(name: str) -> str:
    shown = name[:_LONGEST_NAME_SHOWN]
    return f'"{shown}"' if shown and shown.isprintable() else _("What was sent")
