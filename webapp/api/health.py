"""Whether this server can do its work, for proxies and orchestrators."""

import logging

from flask import Blueprint
from flask.typing import ResponseReturnValue

from threesomes.webapp import storage
from threesomes.webapp.http.errors import refusal
from threesomes.webapp.photos import jobs
from threesomes.webapp.storage import failures

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def healthz() -> ResponseReturnValue:
    try:
        warning = storage.database().check()
    except (*failures.DATABASE_ERRORS, OSError) as error:
        logging.getLogger(__name__).error("Health check failed: %s", failures.reason(error))
        return refusal(failures.sentence(error, "The database does not answer."), 503)
    try:
        if not jobs.reads_rightly():
            return refusal("The models read a known photo wrongly.", 503, "misreads")
    except Exception:
        logging.getLogger(__name__).exception("Health check failed")
        return refusal("The models do not answer.", 503)
    return {"status": "ok"} | ({"warning": warning} if warning else {})
