"""A photo or a frame in, cards to check out. They are kept as a draft and corrected in two taps, in any game."""

from flask import Flask

from threesomes.webapp.pictures import pages, photos, viewfinder
from threesomes.webapp.pictures.albums import album
from threesomes.webapp.pictures.intake import from_cards, from_photo, from_reading
from threesomes.webapp.pictures.letters import learn_letters, letters_of
from threesomes.webapp.pictures.spread import Spread
from threesomes.webapp.pictures.store import discard, load, save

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
    "save",
]


def install(app: Flask) -> None:
    photos.install(app)
    app.register_blueprint(pages.blueprint)
    app.register_blueprint(viewfinder.blueprint)
