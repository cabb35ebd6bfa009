"""What every request needs, whatever it is about: safety, identity, errors, delivery and templates."""

from flask import Flask

from threesomes.webapp.http import (
    delivery,
    errors,
    home,
    https,
    identity,
    limits,
    mounting,
    routes,
    safety,
    templating,
)


def install(app: Flask) -> None:
    app.url_rule_class = routes.LazyRule
    # A request meets their checks in this order.
    for piece in (templating, home, delivery, errors, mounting, safety, limits, identity):
        piece.install(app)
    app.register_blueprint(https.blueprint)
