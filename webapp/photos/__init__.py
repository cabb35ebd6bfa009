"""A photo or a frame in, cards to check out. They are kept as a draft and corrected in two taps, in any game."""

from flask import Flask

from threesomes.webapp.photos import jobs, pages, viewfinder
from threesomes.webapp.photos.albums import album
from threesomes.webapp.photos.intake import from_cards, from_photo, from_reading
from threesomes.webapp.photos.letters import learn_letters, letters_of
from threesomes.webapp.photos.spread import Spread
from threesomes.webapp.photos.store import discard, load, put_away, save

__all__ = [
    "Spread",
    "album",
    "discard",
    "from_cards",
    "from_photo",
    "from_reading",
    "install",
    "learn_letters",
    "letters_of",
    "load",
    "put_away",
    "save",
]


def install(app: Flask) -> None:
    jobs.install(app)
    app.register_blueprint(pages.blueprint)
    app.register_blueprint(viewfinder.blueprint)
