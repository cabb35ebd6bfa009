"""What lasts longer than a game: the home page, sessions, and their export and import."""

from flask import Flask

from threesomes.webapp.sessions import home, pages


def install(app: Flask) -> None:
    for area in (home, pages):
        app.register_blueprint(area.blueprint)
