"""The finished sets. A browser lists only its own, but any phone that knows a set's id can use it."""

from dataclasses import astuple
from typing import Final

from threesomes.rules.errors import IllegalError
from threesomes.rules.messages import _
from threesomes.rules.values import clean_text
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.storage import database
from threesomes.webapp.storage.art_sets import ArtSetStore, StoredSet

BUILT_IN: Final = "built-in"
LONGEST_NAME: Final = 40


class SetChoice(StoredSet):
    @property
    def mine(self) -> bool:
        return any(own.id == self.id for own in store().of_browser(browser_id()))


_BUILT_IN: Final = SetChoice(BUILT_IN, _("Built-in set"), "printed")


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
    return clean_text(name, _("The set’s name"), LONGEST_NAME)


def jpeg(set_id: str, number: int) -> bytes:
    """Picture 0 to 8 of a stored set."""
    found = store().jpeg(set_id, number)
    if found is None:
        raise IllegalError(_("That art set has just been deleted. Choose another."))
    return found
