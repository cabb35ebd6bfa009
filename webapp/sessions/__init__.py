"""What lasts longer than a game: the home page, sessions, groups, and taking them to another phone."""

from flask import Flask

from threesomes.webapp.sessions import (
    bin_pages,
    group_pages,
    home,
    owners,
    pages,
    sharing,
    tables,
    time_zone,
    transfer_pages,
)


def install(app: Flask) -> None:
    owners.install(app)
    time_zone.install(app)
    for area in (home, pages, tables, sharing, group_pages, bin_pages, transfer_pages):
        app.register_blueprint(area.blueprint)
