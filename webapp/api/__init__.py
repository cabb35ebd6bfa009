"""The JSON routes that all games share, their OpenAPI document, and the health check."""

from flask import Flask

from threesomes.webapp.api import advice, bin, cards, document, games, groups, health, sessions, spellings, transfers


def install(app: Flask) -> None:
    for area in (cards, games, advice, sessions, groups, spellings, bin, transfers, document, health):
        app.register_blueprint(area.blueprint)
