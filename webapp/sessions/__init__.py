"""What lasts longer than a game: the home page, sessions, groups, and taking them to another phone."""

from flask import Flask

from threesomes.webapp.sessions import group_pages, home, moving, pages, sharing, tables


def install(app: Flask) -> None:
    for area in (home, pages, tables, sharing, group_pages, moving):
        app.register_blueprint(area.blueprint)
