"""Adds the shared pages, and each game's own routes, to the app."""

from flask import Flask

from threesomes.rules.games import GAMES
from threesomes.rules.words import listed
from threesomes.webapp.games import history, home, new_game, players, sessions, table
from threesomes.webapp.games.clock import moment
from threesomes.webapp.views import view_of


def install(app: Flask) -> None:
    app.add_template_filter(listed)
    app.add_template_filter(moment)
    for area in (home, new_game, table, history, players, sessions):
        app.register_blueprint(area.blueprint)
    for kind in GAMES:
        if (blueprint := view_of(kind).blueprint) is not None:
            app.register_blueprint(blueprint, url_prefix=f"/games/<game_id>/{kind}")
