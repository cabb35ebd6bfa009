"""The JSON routes that all games share, their OpenAPI document, and the health check."""

from flask import Flask

from threesomes.webapp.api import cards, games, health, openapi, sessions


def install(app: Flask) -> None:
    for area in (cards, games, sessions, openapi, health):
        app.register_blueprint(area.blueprint)
