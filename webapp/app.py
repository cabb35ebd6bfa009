"""The app factory."""

from flask import Blueprint, Flask
from htmx_flask import Htmx

from threesomes.webapp import delivery, errors, templating
from threesomes.webapp.api import threed as threed_api
from threesomes.webapp.settings import Settings

BLUEPRINTS: list[Blueprint] = [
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
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app
