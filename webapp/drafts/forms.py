"""Half-filled forms as drafts. A page's script sends a `form[data-keep]` here as it changes."""

from dataclasses import dataclass
from typing import Final

from flask import Blueprint, abort, request, url_for
from werkzeug.datastructures import MultiDict

from threesomes.webapp.drafts.draft import Draft, discard, history
from threesomes.webapp.http.navigation import local_url, this_page

_PREFIX: Final = "form:"
_LONGEST_NAME: Final = 300

blueprint = Blueprint("drafts", __name__)


@dataclass(frozen=True)
class FormDraft:
    scope: str
    name: str = ""
    """Tells the forms of one scope apart."""

    @property
    def _draft(self) -> Draft[dict[str, list[str]]]:
        return Draft(self.scope, f"{_PREFIX}{self.name}:", dict[str, list[str]])

    def url(self, page: str | None = None) -> str:
        """The value for the form's `data-keep`. `page` is where the form is, if not at this address."""
        return url_for("drafts.keep", scope=self.scope, name=self.name, page=page or this_page())

    def saved(self) -> MultiDict[str, str]:
        return MultiDict(self._draft.get() or {})

    def fields(self) -> MultiDict[str, str]:
        """What to fill the form with: what was just posted, or else what was saved."""
        return MultiDict(request.form) if request.method == "POST" else self.saved()

    def save(self, form: MultiDict[str, str], page: str | None = None) -> None:
        self._draft.put(form.to_dict(flat=False), page=page)

    def discard(self) -> None:
        self._draft.discard()


def saved_forms(scope: str) -> list[MultiDict[str, str]]:
    return [MultiDict(fields) for name, fields in history(scope).states.items() if name.startswith(_PREFIX)]


def discard_forms(scope: str) -> None:
    discard(scope, _PREFIX)


@blueprint.post("/drafts")
def keep() -> tuple[str, int]:
    scope, name = request.args["scope"], request.args.get("name", "")
    if len(scope + name) > _LONGEST_NAME or not (scope + name).isprintable():
        abort(400)
    FormDraft(scope, name).save(request.form, local_url(request.args.get("page")))
    return "", 204
