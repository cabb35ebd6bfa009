"""What a game's forms carry besides their input: a key, the version that they showed, and the page they are on."""

import hashlib
import re
from typing import Final

from flask import request
from werkzeug.datastructures import MultiDict

from threesomes.webapp.drafts.forms import saved_forms
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.storage import game_store
from threesomes.webapp.storage.games import AnyGame
from threesomes.webapp.table.writing import Key

_KEY: Final = re.compile(r"[\w-]{1,40}", re.ASCII)
_DIGEST_LENGTH: Final = 16


def key_of(form: MultiDict[str, str]) -> Key | None:
    if not _KEY.fullmatch(key := form.get("key", "")):
        return None
    return Key(key, digest(request.path, sorted(form.items(multi=True)))[:_DIGEST_LENGTH], this_phone())


def version_of(form: MultiDict[str, str]) -> int | None:
    return form.get("version", type=int)


def this_phone() -> str:
    return digest(browser_id())[:_DIGEST_LENGTH]


def is_recorded(game: AnyGame, form: MultiDict[str, str]) -> bool:
    """Whether any try at this form has been stored."""
    key = key_of(form)
    return key is not None and game_store().has_key_starting(game.id, f"{key.form}:")


def drafted(game: AnyGame, scope: str, step: str) -> MultiDict[str, str]:
    """What was being typed in the forms of the page at the path `step`, unless it has been recorded since."""
    typed: MultiDict[str, str] = MultiDict()
    for form in saved_forms(scope):
        if form.get("step") == step and not is_recorded(game, form):
            typed.update(form)
    return typed


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()
