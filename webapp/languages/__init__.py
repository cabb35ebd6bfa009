"""Each phone's language: choosing it, and saying messages, dates and cards in it."""

from flask import Flask

from threesomes.rules import messages
from threesomes.webapp.languages import dates
from threesomes.webapp.languages.choosing import LANGUAGES, language_code
from threesomes.webapp.languages.saying import flash, isolated, printed, say
from threesomes.webapp.languages.typed_cards import translate_typed_cards

__all__ = ["LANGUAGES", "flash", "install", "language_code", "say"]


def install(app: Flask) -> None:
    app.before_request(translate_typed_cards)
    app.jinja_env.finalize = printed
    app.jinja_env.globals.update(_=messages._, ngettext=messages.ngettext, pgettext=messages.pgettext)
    app.jinja_env.globals.update(LANGUAGES=LANGUAGES, language_code=language_code)
    app.jinja_env.filters.update(say=say, joined=messages.joined, bdi=isolated, day=dates.day, month=dates.month)
