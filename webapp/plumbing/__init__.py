"""What every request needs, whatever it is about: safety, identity, errors, delivery, templates and drafts."""

from flask import Flask

from threesomes.webapp.plumbing import delivery, drafts, errors, identity, safety, templating, unsent


def install(app: Flask) -> None:
    for piece in (templating, delivery, errors, safety, identity, drafts):
        piece.install(app)
    app.register_blueprint(unsent.blueprint)
