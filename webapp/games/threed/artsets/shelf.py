"""The finished sets. A browser lists only its own, but any phone that knows a set's id can use it."""

import base64
from dataclasses import astuple
from typing import Any, Final, get_args

from threesomes.rules.errors import IllegalError, UnreadableError
from threesomes.rules.threed.art import PICTURES
from threesomes.rules.values import clean_text, fields
from threesomes.webapp.http.home import home
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.photos import jobs
from threesomes.webapp.storage import database
from threesomes.webapp.storage.art_sets import ArtSetStore, Kind, StoredSet, WholeSet
from threesomes.webapp.storage.games import ID_PATTERN

BUILT_IN: Final = "built-in"
LONGEST_NAME: Final = 40
PAPERS: Final = {"A4": (595.276, 841.89), "Letter": (612.0, 792.0)}
"""What a set can be printed on, with each size in points."""

_JPEG_START: Final = b"\xff\xd8\xff"
_DAMAGED: Final = "The art set in that file is damaged. Export it again."


class SetChoice(StoredSet):
    @property
    def mine(self) -> bool:
        return any(own.id == self.id for own in store().of_browser(browser_id()))


_BUILT_IN: Final = SetChoice(BUILT_IN, "Built-in set", "printed")


def store() -> ArtSetStore:
    return ArtSetStore(database())


def choices(also: str | None = None) -> list[SetChoice]:
    """The built-in set, this browser's from the newest, and the set `also`, whoever made it."""
    listed = [_BUILT_IN, *(SetChoice(*astuple(stored)) for stored in store().of_browser(browser_id()))]
    other = find(also)
    return listed if other is None or other in listed else [*listed, other]


def find(set_id: str | None) -> SetChoice | None:
    if set_id == BUILT_IN:
        return _BUILT_IN
    stored = store().find(set_id or "")
    return SetChoice(*astuple(stored)) if stored else None


def exists(set_id: str) -> bool:
    return find(set_id) is not None


def rename(set_id: str, name: object) -> None:
    store().rename(set_id, clean_name(name))


def remove(set_id: str) -> None:
    store().remove(set_id, browser_id())


def clean_name(name: object) -> str:
    return clean_text(name, "The set's name", LONGEST_NAME)


def jpeg(set_id: str, number: int) -> bytes:
    """Picture 0 to 8 of a stored set."""
    found = store().jpeg(set_id, number)
    if found is None:
        raise IllegalError("That art set has just been deleted. Choose another.")
    return found


def export(set_id: str) -> dict[str, Any] | None:
    """A set as JSON for `checked`, or None if there is nothing to carry: it is the built-in one, or it is gone."""
    found = store().find(set_id)
    if found is None:
        return None
    encoded = [base64.b64encode(picture).decode() for picture in store().jpegs(set_id).values()]
    return {"id": found.id, "name": found.name, "kind": found.kind, "pictures": encoded}


def checked(exported: object) -> WholeSet:
    """An exported set, ready to store. It keeps its id, which its games name."""
    given = fields(exported, "An art set", ("id", "name", "kind", "pictures"))
    set_id, encoded = given.get("id"), given.get("pictures")
    kind = next((kind for kind in get_args(Kind) if kind == given.get("kind")), None)
    if not (isinstance(set_id, str) and ID_PATTERN.fullmatch(set_id) and kind):
        raise UnreadableError(_DAMAGED)
    if not isinstance(encoded, list) or len(encoded) != len(PICTURES):
        raise UnreadableError(_DAMAGED)
    name = clean_name(given.get("name"))
    try:
        return WholeSet(set_id, name, kind, [_safe(base64.b64decode(text, validate=True), kind) for text in encoded])
    except (ValueError, TypeError):
        raise UnreadableError(_DAMAGED) from None


def _safe(picture: bytes, kind: Kind) -> bytes:
    """A server draws a stranger's picture again. On a phone, only the browser ever decodes it."""
    if not home().art_tools:
        if not picture.startswith(_JPEG_START):
            raise ValueError("Not a JPEG")
        return picture
    from threesomes.webapp.games.threed.artsets import artwork

    with jobs.slot():
        return artwork.redrawn(picture, kind)
