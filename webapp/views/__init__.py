"""A package for each game in the table of games, with all that is that game's own; and Score a hand."""

from importlib import import_module

from flask import Flask

from threesomes.rules.games import GAMES
from threesomes.webapp.games.view import register
from threesomes.webapp.views import hand


def install(app: Flask) -> None:
    app.register_blueprint(hand.blueprint)
    for kind in GAMES:
        register(app, kind, import_module(f"{__name__}.{kind}").VIEW)
