"""The table of languages, and which of them a request is answered in."""

import gettext
from collections.abc import Mapping
from pathlib import Path
from typing import Final

from flask import has_request_context, request

from threesomes.rules.messages import ENGLISH, Language

LANGUAGES: Final[Mapping[str, str]] = {
    # One line a language, under its own name. Its catalogue is catalogues/CODE.po.
    "en": "English",
    "es": "Español",
    "fr": "Français",
    "de": "Deutsch",
}
LOADED: Final = {"en": Language(ENGLISH)}
COOKIE: Final = "language"
CATALOGUES: Final = Path(__file__).with_name("catalogues")


def language_code() -> str:
    """The language that this phone has chosen, or else the one that it is set to. Scripts always get English."""
    if not has_request_context():
        return "en"
    if (code := request.environ.get("threesomes.language")) is None:
        code = request.environ["threesomes.language"] = "en" if request.path.startswith("/api/") else _asked_for()
    return str(code)


def language_of(code: str) -> Language:
    """A catalogue is read when its language is first asked for."""
    if code not in LOADED:
        with (CATALOGUES / f"{code}.mo").open("rb") as compiled:
            LOADED[code] = Language(gettext.GNUTranslations(compiled))
    return LOADED[code]


def _asked_for() -> str:
    """A region makes no difference: es-MX is Spanish."""
    accepted = (tag.partition("-")[0].lower() for tag in request.accept_languages.values())
    return next((code for code in (request.cookies.get(COOKIE, ""), *accepted) if code in LANGUAGES), "en")
