"""Drafts: what a browser has entered and not yet recorded."""

from flask import Flask

from threesomes.webapp.drafts import store, unsent


def install(app: Flask) -> None:
    store.install(app)
    app.register_blueprint(unsent.blueprint)
