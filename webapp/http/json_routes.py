"""The older way to make a blueprint under /api/v1."""

from threesomes.webapp.http.api import Api as api_blueprint

__all__ = ["api_blueprint"]
