"""Messages in the language of the request."""

from typing import Any

import flask
from markupsafe import Markup, escape

from threesomes.rules.messages import Message
from threesomes.webapp.languages.choosing import language_code, language_of


def say(text: str) -> str:
    """A message as plain text, for JSON that a page shows or speaks. Any other text comes back as it is."""
    return str(language_of(language_code()).say(text))


def flash(message: str, kind: str = "message") -> None:
    """Show a message on the next page."""
    flask.flash(say(message), kind)


def printed(value: Any) -> Any:
    """What a template prints for a value. A message is translated, and escaped but for the markup among its values."""
    if not isinstance(value, Message):
        return value
    language = language_of(language_code())
    if not (value.values and _holds_markup(value)):
        return language.say(value)
    values = {name: it if isinstance(it, int | float) else escape(printed(it)) for name, it in value.values.items()}
    return Markup(language.vformat(str(escape(language.template_of(value))), (), values))


def isolated(name: str) -> Markup:
    """A name that keeps its own direction of writing inside a sentence."""
    return Markup("<bdi>{}</bdi>").format(printed(name))


def _holds_markup(value: Any) -> bool:
    return isinstance(value, Markup) or (isinstance(value, Message) and any(map(_holds_markup, value.values.values())))
