"""The language of a request, and messages said in it."""

from typing import Any

import flask
from flask import Flask
from markupsafe import Markup, escape

from threesomes.rules import messages
from threesomes.rules.messages import ENGLISH, Language, Message

_ENGLISH = Language(ENGLISH)


def install(app: Flask) -> None:
    app.jinja_env.finalize = _printed
    app.jinja_env.globals.update(_=messages._, ngettext=messages.ngettext, pgettext=messages.pgettext)
    app.jinja_env.filters.update(say=say, joined=messages.joined)


def say(text: str) -> str:
    """A message in the language of this request, as plain text: for JSON that a page shows or speaks."""
    return str(_ENGLISH.say(text))


def flash(message: str, kind: str = "message") -> None:
    """Show a message on the next page, in the language of this request."""
    flask.flash(say(message), kind)


def _printed(value: Any) -> Any:
    """What a template prints for a value. A message is translated, and escaped but for the markup among its values."""
    if not isinstance(value, Message):
        return value
    values = {name: _printed(inner) for name, inner in value.values.items()}
    escaped = {name: inner if isinstance(inner, int | float) else escape(inner) for name, inner in values.items()}
    template = escape(_ENGLISH.template_of(value))
    return Markup(_ENGLISH.vformat(str(template), (), escaped)) if values else template
