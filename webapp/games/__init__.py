"""What all games share: starting one, the table, history, players and the rules pages. It knows no game by name."""

from flask import Flask

from threesomes.rules.words import listed
from threesomes.webapp.games import help, history, new_game, players, table
from threesomes.webapp.games.clock import moment


def install(app: Flask) -> None:
    app.add_template_filter(listed)
    app.add_template_filter(moment)
    for area in (new_game, table, history, players, help):
        app.register_blueprint(area.blueprint)
