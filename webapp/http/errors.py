"""Turns every failure into a sentence, in the form that the caller can use."""

from typing import Final

from flask import Flask, Response, current_app, jsonify, make_response, render_template
from htmx_flask import request
from sqlalchemy.exc import InterfaceError, OperationalError, TimeoutError
from werkzeug.exceptions import HTTPException

from threesomes.rules.errors import RuleError, for_players
from threesomes.vision.photo import PhotoError
from threesomes.webapp.storage.games import NotFoundError, StaleError
from threesomes.webapp.storage.troubles import DATABASE_ERRORS, reason, sentence

# In place of Werkzeug's stock descriptions. One given to abort() is kept.
_SENTENCES: Final = {
    400: "The request could not be understood. Reload the page and try again.",
    404: "There is nothing at this address. It may have been deleted, or the link may be cut short.",
    405: "This address does not take that kind of request.",
    413: "That is too large to send. Choose a smaller file, or enter the cards by hand.",
    500: "Something went wrong on our side. Everything shown as saved is safe; please try again.",
}
_HEADINGS: Final = {404: "Not found", 429: "Busy", 500: "Something went wrong", 503: "Not available just now"}


def install(app: Flask) -> None:
    app.register_error_handler(RuleError, _bad_input)
    app.register_error_handler(PhotoError, _bad_input)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(NotFoundError, lambda error: refusal(str(error), 404))
    app.register_error_handler(StaleError, lambda error: _bad_input(error, 409))
    for trouble in DATABASE_ERRORS:
        app.register_error_handler(trouble, _unavailable)


def refusal(message: str, status: int) -> Response:
    """JSON for a program; plain text for htmx, which shows it over the page it keeps; otherwise a page."""
    if _is_for_a_program():
        return make_response(jsonify(error=message), status)
    if request.htmx:
        return Response(message, status, mimetype="text/plain")
    heading = _HEADINGS.get(status, "That did not work")
    return make_response(render_template("error.html", heading=heading, message=message, status=status), status)


def _is_for_a_program() -> bool:
    path: str = request.path
    return path.startswith("/api/") or path == "/healthz"


def _bad_input(error: ValueError, status: int = 400) -> Response:
    """A program is also told the codes of the cards and options that the sentence names."""
    return refusal(str(error) if _is_for_a_program() else for_players(error), status)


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
