"""The JSON routes that all games share, their OpenAPI document, and the health check."""

from flask import Flask

from threesomes.webapp.api import cards, document, games, groups, health, sessions, transfers


def install(app: Flask) -> None:
    for area in (cards, games, sessions, groups, transfers, document, health):
        app.register_blueprint(area.blueprint)
