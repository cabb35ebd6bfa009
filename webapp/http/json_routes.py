"""Where the JSON routes live, for the shared API and for each game's own."""

from typing import Final

from flask import Blueprint

PREFIX: Final = "/api/v1"


def api_blueprint(area: str) -> Blueprint:
    """A blueprint for one area's routes under /api/v1. Its endpoints are named `api_<area>.<view>`."""
    return Blueprint(f"api_{area}", __name__, url_prefix=PREFIX)
