"""What every request needs, whatever it is about: safety, identity, errors, delivery, templates and drafts."""

from flask import Flask

from threesomes.webapp.plumbing import (
    delivery,
    drafts,
    errors,
    home,
    https,
    identity,
    limits,
    mounting,
    safety,
    templating,
    unsent,
)


def install(app: Flask) -> None:
    # A request meets their checks in this order.
    for piece in (templating, home, delivery, errors, mounting, safety, limits, identity, drafts):
        piece.install(app)
    for area in (https, unsent):
        app.register_blueprint(area.blueprint)
