"""Whether this server can do its work, for proxies and orchestrators."""

import logging
from functools import cache

import numpy as np
from flask import Blueprint
from flask.typing import ResponseReturnValue

from threesomes.vision.photo import Photo
from threesomes.webapp import storage
from threesomes.webapp.pictures import photos
from threesomes.webapp.plumbing.errors import refusal

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def healthz() -> ResponseReturnValue:
    for part, check in (("database does", storage.database().ping), ("models do", _try_models)):
        try:
            check()
        except Exception:
            logging.getLogger(__name__).exception("Health check failed")
            return refusal(f"The {part} not answer.", 503)
    return {"status": "ok"}


@cache
def _try_models() -> None:
    """Once a process, so that checks stay quick and never wait behind photos."""
    photos.recogniser().read(Photo(np.zeros((64, 64, 3), np.uint8), 64, 64))
