"""The OpenAPI document of /api/v1. A test holds it to the routes, and schemathesis to their replies."""

from typing import Any

from flask import request

from threesomes.webapp.api import PREFIX, api_blueprint
from threesomes.webapp.api.openapi.paths import PATHS
from threesomes.webapp.api.openapi.schemas import SCHEMAS

blueprint = api_blueprint("openapi")


@blueprint.get("/openapi.json")
def document() -> dict[str, Any]:
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Threesomes",
            "version": "1",
            "description": "Read playing cards from a photo, get advice, and keep score. An id is the only key needed.",
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "servers": [{"url": request.script_root + PREFIX}],
        "paths": PATHS,
        "components": {"schemas": SCHEMAS},
    }
