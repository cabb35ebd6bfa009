"""Half-entered input. A form marked `data-keep` is saved here as it changes, so that a reload loses nothing."""

from typing import Final

from flask import Blueprint, abort, request, url_for
from werkzeug.datastructures import MultiDict

from threesomes.webapp.plumbing import drafts

_MAX_BYTES: Final = 20_000
_LONGEST_NAME: Final = 300

blueprint = Blueprint("unsent", __name__)


@blueprint.app_template_global()
def keep_url(name: str) -> str:
    """The value for a form's `data-keep`."""
    return url_for("unsent.keep", name=name)


def fields(name: str) -> MultiDict[str, str]:
    """What to fill a form with: what was just posted, or else what was saved."""
    return MultiDict(request.form) if request.method == "POST" else saved(name)


def saved(name: str) -> MultiDict[str, str]:
    return MultiDict(drafts.get(_draft(name)) or {})


def save(name: str, form: MultiDict[str, str]) -> None:
    drafts.put(_draft(name), form.to_dict(flat=False))


def forget(name: str) -> None:
    drafts.discard(_draft(name))


@blueprint.post("/unsent")
def keep() -> tuple[str, int]:
    request.max_content_length = _MAX_BYTES
    name = request.args["name"]
    if len(name) > _LONGEST_NAME or not name.isprintable():
        abort(400)
    save(name, request.form)
    return "", 204


def _draft(name: str) -> str:
    return f"unsent/{name}"
