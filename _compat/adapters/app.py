"""For the parts that the app was put together from, and its OpenAPI document."""

from importlib import import_module
from typing import Any, Final

from flask import Flask

from threesomes.webapp import api, games, pictures, sessions, views
from threesomes.webapp.api import openapi
from threesomes.webapp.games import help
from threesomes.webapp.games.view import GameView
from threesomes.webapp.plumbing import unsent


def view_of(kind: str) -> GameView[Any, Any]:
    """Without an app at hand."""
    view: GameView[Any, Any] = import_module(f"{views.__name__}.{kind}").VIEW
    return view


def install_games(app: Flask) -> None:
    """The shared pages and each game's own, less those that `BLUEPRINTS` brings."""
    whole = _app_with(games, sessions, views)
    app.extensions["game_views"] = whole.extensions["game_views"]
    app.jinja_env.filters.update(whole.jinja_env.filters)
    for name, blueprint in whole.blueprints.items():
        if blueprint not in BLUEPRINTS:
            app.register_blueprint(blueprint, url_prefix=_prefix_of(whole, name))


def _prefix_of(app: Flask, name: str) -> str | None:
    kinds = (kind for kind, view in app.extensions["game_views"].items() if view.blueprint is app.blueprints[name])
    return next((f"/games/<game_id>/{kind}" for kind in kinds), None)


def _app_with(*parts: Any) -> Flask:
    app = Flask(__name__)
    for part in parts:
        part.install(app)
    return app


_bare = _app_with(views, api)

BLUEPRINTS: Final = [
    *(blueprint for name, blueprint in _bare.blueprints.items() if _prefix_of(_bare, name) is None),
    help.blueprint,
    pictures.pages.blueprint,
    unsent.blueprint,
]

with _bare.app_context():
    PATHS: Final = openapi.all_paths()
    SCHEMAS: Final = openapi.all_schemas()
