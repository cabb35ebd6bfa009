"""Forms that are half filled in. One marked `data-keep` is saved here as it changes, so that a reload loses nothing.

Its earlier states are kept too, for undo and redo.
"""

import json
from typing import Final, TypedDict

from flask import Blueprint, abort, request, url_for
from werkzeug.datastructures import MultiDict

from threesomes.webapp.drafts import store as drafts

_MAX_BYTES_KEPT: Final = 40_000
_LONGEST_NAME: Final = 300

_Fields = dict[str, list[str]]

blueprint = Blueprint("unsent", __name__)


class _Saves(TypedDict):
    done: list[_Fields]
    """The form as it is now comes last."""
    undone: list[_Fields]


@blueprint.app_template_global()
def keep_url(name: str) -> str:
    """The value for a form's `data-keep`."""
    return url_for("unsent.keep", name=name)


def fields(name: str) -> MultiDict[str, str]:
    """What to fill a form with: what was just posted, or else what was saved."""
    return MultiDict(request.form) if request.method == "POST" else saved(name)


def saved(name: str) -> MultiDict[str, str]:
    done = _saves(name)["done"]
    return MultiDict(done[-1] if done else {})


def save(name: str, form: MultiDict[str, str]) -> None:
    """A form with another `key` is another entry, and starts afresh."""
    done, now = _saves(name)["done"], form.to_dict(flat=False)
    if done[-1:] == [now]:
        return
    done = [*(earlier for earlier in done if earlier.get("key") == now.get("key")), now]
    while len(done) > 1 and len(json.dumps(done)) > _MAX_BYTES_KEPT:
        del done[: len(done) // 2]
    drafts.put(_draft(name), _Saves(done=done, undone=[]))


def undo(name: str) -> bool:
    """Go back to the save before. False if the form is as it began."""
    saves = _saves(name)
    return _move(name, saves, saves["done"], saves["undone"])


def redo(name: str) -> bool:
    saves = _saves(name)
    return _move(name, saves, saves["undone"], saves["done"])


def can_redo(name: str) -> bool:
    return bool(_saves(name)["undone"])


def forget(name: str) -> None:
    drafts.discard(_draft(name))


@blueprint.post("/unsent")
def keep() -> tuple[str, int]:
    name = request.args["name"]
    if len(name) > _LONGEST_NAME or not name.isprintable():
        abort(400)
    save(name, request.form)
    return "", 204


def _move(name: str, saves: _Saves, source: list[_Fields], target: list[_Fields]) -> bool:
    if not source:
        return False
    target.append(source.pop())
    drafts.put(_draft(name), saves)
    return True


def _saves(name: str) -> _Saves:
    saves: _Saves = drafts.get(_draft(name)) or _Saves(done=[], undone=[])
    return saves


def _draft(name: str) -> str:
    return f"form/{name}"
