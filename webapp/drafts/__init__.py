"""Drafts: all that a browser has entered and not yet recorded, with one undo and redo."""

import time
from contextlib import suppress
from typing import Final

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from threesomes.webapp.drafts import forms
from threesomes.webapp.drafts.draft import Draft, discard
from threesomes.webapp.drafts.forms import FormDraft
from threesomes.webapp.storage import draft_store

__all__ = ["Draft", "FormDraft", "discard", "install"]

_SWEEP_SECONDS: Final = 60


def install(app: Flask) -> None:
    """Old drafts are cleared away by a passing request, at most once a minute."""
    app.register_blueprint(forms.blueprint)
    app.jinja_env.globals["FormDraft"] = FormDraft
    due = 0.0

    @app.before_request
    def sweep_if_due() -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _SWEEP_SECONDS
            # If the database is in trouble, the request that needs it will say so.
            with suppress(SQLAlchemyError):
                draft_store().sweep()
