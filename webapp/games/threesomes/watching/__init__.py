"""Installs the watcher along with the game's blueprint."""

from flask import Blueprint

from threesomes.webapp.games.threesomes import watcher

blueprint = Blueprint("watcher", __name__)
blueprint.record_once(lambda state: watcher.install(state.app))  # type: ignore[arg-type]
