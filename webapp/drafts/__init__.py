"""Drafts: all that a browser has entered and not yet recorded, with one undo and redo."""

from flask import Flask

from threesomes.webapp.drafts import forms
from threesomes.webapp.drafts.draft import Draft, discard
from threesomes.webapp.drafts.forms import FormDraft

__all__ = ["Draft", "FormDraft", "discard", "install"]


def install(app: Flask) -> None:
    app.register_blueprint(forms.blueprint)
    app.jinja_env.globals["FormDraft"] = FormDraft
