"""The rules pages, to read at the table. A game's own words and pictures are in `templates/KIND/rules.html`."""

from typing import NamedTuple

from flask import Blueprint, abort, render_template, request

from threesomes.rules.games import GAMES
from threesomes.rules.options import Option, Options
from threesomes.webapp.http.navigation import local_url
from threesomes.webapp.table.play import load
from threesomes.webapp.table.view import view_of

blueprint = Blueprint("help", __name__, url_prefix="/rules")


class _HouseRule(NamedTuple):
    label: str
    value: str
    default: str | None
    """Set if the table has changed it."""


@blueprint.get("")
def index() -> str:
    return render_template("help/index.html", kinds=GAMES.values())


@blueprint.get("/<kind>")
def rules(kind: str) -> str:
    """The rules as the game named by `?game=` plays them, or else with the defaults."""
    if kind not in GAMES:
        abort(404, "There are no rules for a game of that name.")
    rules, view = GAMES[kind], view_of(kind)
    game = load(request.args["game"], rules) if "game" in request.args else None
    options = game.options if game else rules.read_options(None)
    defaults = rules.read_options({"preset": options["preset"]} if rules.presets else None)
    house_rules = [
        _house_rule(option, options, defaults)
        for option in rules.options
        if (options[option.name], defaults[option.name]) != (None, None)
    ]
    back = local_url(request.args.get("back"))
    return render_template(
        f"{kind}/rules.html", rules=rules, view=view, game=game, options=options, house_rules=house_rules, back=back
    )


def _house_rule(option: Option, options: Options, defaults: Options) -> _HouseRule:
    value, default = options[option.name], defaults[option.name]
    return _HouseRule(option.label, option.said(value), None if value == default else option.said(default))
