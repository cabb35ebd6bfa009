"""A package for each game in the table of games, with all that is that game's own."""

from importlib import import_module

from flask import Flask

from threesomes.rules.games import GAMES
from threesomes.webapp.table.view import register


def install(app: Flask) -> None:
    for kind in GAMES:
        register(app, kind, import_module(f"{__name__}.{kind}.view").VIEW)
