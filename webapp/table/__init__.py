"""What all games share: starting one, the table, history, players and the rules pages. It knows no game by name."""

from flask import Flask

from threesomes.rules.words import listed
from threesomes.webapp.table import clashes, help, history, new_game, players, rules_change, table, undoing
from threesomes.webapp.table.clock import moment
from threesomes.webapp.table.names import telling_parts


def install(app: Flask) -> None:
    app.add_template_filter(listed)
    app.add_template_filter(moment)
    app.add_template_filter(telling_parts)
    for area in (new_game, table, undoing, clashes, history, players, rules_change, help):
        app.register_blueprint(area.blueprint)
