"""What all games share: starting one, the table, history, players and the rules pages. It knows no game by name."""

from flask import Flask

from threesomes.rules.words import counted, listed, numbered
from threesomes.webapp.table import (
    checkup,
    clashes,
    deleting,
    help,
    history,
    language,
    new_game,
    picker,
    players,
    polling,
    rules_change,
    table,
    undoing,
)
from threesomes.webapp.table.clock import moment
from threesomes.webapp.table.names import name_in, telling_parts


def install(app: Flask) -> None:
    app.add_template_filter(counted)
    app.add_template_filter(listed)
    app.add_template_filter(name_in)
    app.add_template_filter(numbered)
    app.add_template_filter(moment)
    app.add_template_filter(telling_parts)
    playing = (new_game, table, polling, undoing, clashes, history, deleting)
    for area in (*playing, players, rules_change, help, language, checkup, picker):
        app.register_blueprint(area.blueprint)
