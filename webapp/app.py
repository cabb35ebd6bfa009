"""The app factory."""

from flask import Flask
from htmx_flask import Htmx

from threesomes.webapp import api, games, pictures, plumbing, sessions, storage, views
from threesomes.webapp.settings import Settings


def create_app(settings: Settings) -> Flask:
    """A new app on the database that `settings` name. The models load when the first photo comes."""
    app = Flask("threesomes.webapp")
    app.config["SETTINGS"] = settings
    Htmx(app)
    for part in (plumbing, storage, pictures, games, sessions, views, api):
        part.install(app)
    return app
