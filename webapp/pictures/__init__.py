"""A photo or a frame in, cards to check out. They are kept as a draft and corrected in two taps, in any game."""

from flask import Flask

from threesomes.webapp.pictures import pages, photos
from threesomes.webapp.pictures.spread import Spread
from threesomes.webapp.pictures.store import discard, discard_photo, from_cards, from_photo, load

__all__ = ["Spread", "discard", "discard_photo", "from_cards", "from_photo", "install", "load"]


def install(app: Flask) -> None:
    photos.install(app)
    app.register_blueprint(pages.blueprint)
