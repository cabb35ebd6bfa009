"""Where Threesomes' routes are mounted: those of one game on `blueprint`, and the others by `install`."""

from flask import Flask

from threesomes.webapp.games.threesomes import api, dealt, hand, practice, review, solo, steps, watcher

blueprint = steps.blueprint
blueprint.register_blueprint(dealt.blueprint)
blueprint.register_blueprint(review.blueprint)


def install(app: Flask) -> None:
    for routes in (api, hand, practice, solo):
        app.register_blueprint(routes.blueprint)
    watcher.install(app)
