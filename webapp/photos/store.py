"""Spreads as this browser's drafts, each with its album if it came from a photo."""

from dataclasses import replace
from typing import Final

from pydantic import TypeAdapter, ValidationError

from threesomes.webapp.drafts import store as drafts
from threesomes.webapp.photos.albums import picture_in
from threesomes.webapp.photos.spread import Spread

_FORMAT: Final = TypeAdapter(Spread)


def save(spread: Spread, album: bytes | None = None) -> None:
    drafts.put(_draft(spread.id), _FORMAT.dump_python(spread, mode="json"), album)


def load(spread_id: str) -> Spread | None:
    """This browser's spread, if it is still kept. Its cards outlive its photo."""
    try:
        spread = _FORMAT.validate_python(drafts.get(_draft(spread_id)))
    except ValidationError:
        return None
    if spread.has_photo and not drafts.has_photo(_draft(spread_id)):
        return replace(spread, photo_size=None)
    return spread


def picture(spread_id: str, name: str) -> bytes | None:
    """A JPEG: "photo", or a spot's number for the crop of its corner."""
    album = drafts.photo(_draft(spread_id))
    return None if album is None else picture_in(album, name)


def discard(spread_id: str) -> None:
    drafts.discard(_draft(spread_id))


def _draft(spread_id: str) -> str:
    return f"spread/{spread_id}"
