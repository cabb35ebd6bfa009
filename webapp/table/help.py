"""The rules pages and the cribs. A game's own are `rules.html` and `crib.html` in `templates/KIND/`."""

from typing import Any, NamedTuple

from flask import Blueprint, abort, render_template, request

from threesomes.rules.games import GAMES
from threesomes.rules.messages import _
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


@blueprint.get("/<kind>/crib")
def crib(kind: str) -> str:
    """One screen of pictures that teaches the game."""
    return render_template([f"{kind}/crib.html", "help/crib.html"], **_shown(kind))


@blueprint.get("/<kind>")
def rules(kind: str) -> str:
    shown = _shown(kind)
    rules, options = shown["rules"], shown["options"]
    defaults = rules.read_options({"preset": options["preset"]} if rules.presets else None)
    house_rules = [
        _house_rule(option, options, defaults)
        for option in rules.options
        if (options[option.name], defaults[option.name]) != (None, None)
    ]
    return render_template(f"{kind}/rules.html", house_rules=house_rules, **shown)


def _shown(kind: str) -> dict[str, Any]:
    """For a page on the rules as the game named by `?game=` plays them, or else with the defaults."""
    if kind not in GAMES:
        abort(404, _("There are no rules for a game of that name."))
    rules = GAMES[kind]
    game = load(request.args["game"], rules) if "game" in request.args else None
    options = game.options if game else rules.read_options(None)
    back = local_url(request.args.get("back"))
    return {"rules": rules, "view": view_of(kind), "game": game, "options": options, "back": back}


def _house_rule(option: Option, options: Options, defaults: Options) -> _HouseRule:
    value, default = options[option.name], defaults[option.name]
    return _HouseRule(option.label, option.said(value), None if value == default else option.said(default))
