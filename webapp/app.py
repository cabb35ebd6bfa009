"""The app factory."""

from flask import Blueprint, Flask
from htmx_flask import Htmx

from threesomes.webapp import (
    delivery,
    drafts,
    errors,
    hand,
    health,
    help,
    identity,
    photos,
    safety,
    spreads,
    storage,
    templating,
    unsent,
)
from threesomes.webapp.api import cards as cards_api
from threesomes.webapp.api import games as games_api
from threesomes.webapp.api import openapi
from threesomes.webapp.api import sessions as sessions_api
from threesomes.webapp.api import threed as threed_api
from threesomes.webapp.artsets import making as artsets_making
from threesomes.webapp.artsets import pages as artsets
from threesomes.webapp.games import setup as games
from threesomes.webapp.settings import Settings
from threesomes.webapp.threed import pages as threed

BLUEPRINTS: list[Blueprint] = [
    artsets.blueprint,
    artsets_making.blueprint,
    cards_api.blueprint,
    games_api.blueprint,
    sessions_api.blueprint,
    openapi.blueprint,
    hand.blueprint,
    health.blueprint,
    help.blueprint,
    spreads.blueprint,
    unsent.blueprint,
    threed.blueprint,
    threed_api.blueprint,
]


def create_app(settings: Settings) -> Flask:
    """A new app on the database that `settings` name. The models load when the first photo comes."""
    app = Flask("threesomes.webapp")
    app.config["SETTINGS"] = settings
    Htmx(app)
    templating.install(app)
    delivery.install(app)
    errors.install(app)
    photos.install(app)
    safety.install(app)
    storage.install(app)
    identity.install(app)
    drafts.install(app)
    games.install(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app
