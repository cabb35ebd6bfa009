"""Turns every failure into a sentence and a code, in the form that the caller can use."""

from collections.abc import Mapping
from typing import Final

from flask import Flask, Response, current_app, jsonify, make_response, render_template
from htmx_flask import request
from sqlalchemy.exc import InterfaceError, OperationalError, TimeoutError
from werkzeug.exceptions import HTTPException

from threesomes.rules.errors import RuleError, for_players
from threesomes.rules.messages import Message, _
from threesomes.vision.photo import PhotoError
from threesomes.webapp.languages import say
from threesomes.webapp.storage.failures import DATABASE_ERRORS, reason, sentence
from threesomes.webapp.storage.games import NotFoundError, StaleError

_CODES: Final = {
    400: "bad_request",
    403: "forbidden",
    404: "not_found",
    405: "wrong_method",
    409: "stale",
    413: "too_large",
    414: "too_large",
    429: "busy",
    503: "unavailable",
}
# In place of Werkzeug's stock descriptions. One given to abort() is kept.
_SENTENCES: Final = {
    400: _("The request could not be understood. Reload the page and try again."),
    404: _("There is nothing at this address. It may have been deleted, or the link may be cut short."),
    405: _("This address does not take that kind of request."),
    413: _("That is too large to send. Choose a smaller file, or enter the cards by hand."),
    500: _("Something went wrong on our side. Everything shown as saved is safe; please try again."),
}
_HEADINGS: Final = {
    404: _("Not found"),
    429: _("Busy"),
    500: _("Something went wrong"),
    503: _("Not available just now"),
}


def install(app: Flask) -> None:
    app.register_error_handler(RuleError, lambda error: refuse(error, 400))
    app.register_error_handler(PhotoError, lambda error: refuse(error, 400, "bad_photo"))
    app.register_error_handler(NotFoundError, lambda error: refuse(error, 404))
    app.register_error_handler(StaleError, lambda error: refusal(for_players(error), 409))
    app.register_error_handler(HTTPException, _http_error)
    for failure in DATABASE_ERRORS:
        app.register_error_handler(failure, _unavailable)


def refusal(message: str, status: int, code: str | None = None, *, for_scripts: str | None = None) -> Response:
    """JSON for a program; plain text for htmx, which shows it over the page it keeps; otherwise a page.

    Without a `code`, the status gives one. `for_scripts` is the sentence for a program, where that differs.
    """
    if request.path.startswith("/api/") or request.path == "/healthz":
        code = code or _CODES.get(status, "failed")
        return make_response(jsonify(error=for_scripts or message, code=code, values=_values(message)), status)
    if request.htmx:
        return Response(say(message), status, mimetype="text/plain")
    heading = _HEADINGS.get(status, _("That did not work"))
    return make_response(render_template("error.html", heading=heading, message=message, status=status), status)


def refuse(error: Exception, status: int, code: str | None = None) -> Response:
    """The refusal for an error whose first argument is its message. Its own `code`, if it has one, comes first."""
    return refusal(for_players(error), status, getattr(error, "code", code), for_scripts=str(error))


def _values(message: str) -> Mapping[str, object]:
    """What a message names, as JSON can hold it. Sentences that were joined give all of theirs."""
    if not isinstance(message, Message):
        return {}
    if message.context == "joined":
        return {name: value for part in message.values.values() for name, value in _values(part).items()}
    return {name: value if isinstance(value, int | float) else str(value) for name, value in message.values.items()}


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    message = error.description or error.name
    if message == type(error).description:
        message = _SENTENCES.get(status, message)
    response = refusal(message, status)
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _unavailable(error: Exception) -> Response:
    expected = isinstance(error, OperationalError | InterfaceError | TimeoutError)
    current_app.logger.error("The database failed: %s", reason(error), exc_info=not expected)
    response = refusal(sentence(error), 503)
    response.headers["Retry-After"] = "5"
    return response
