"""The app factory."""

from flask import Flask
from htmx_flask import Htmx

from threesomes.webapp import api, drafts, games, http, languages, photos, sessions, storage, table
from threesomes.webapp.settings import Settings


def create_app(settings: Settings) -> Flask:
    """A new app on the database that `settings` name. The models load when the first photo comes."""
    app = Flask("threesomes.webapp")
    app.config["SETTINGS"] = settings
    Htmx(app)
    for part in (http, languages, storage, drafts, photos, table, sessions, games, api):
        part.install(app)
    return app
