"""Spreads as this browser's drafts, each with its album if it came from a photo."""

from dataclasses import replace

from threesomes.webapp.drafts import Draft
from threesomes.webapp.photos.albums import picture_in
from threesomes.webapp.photos.spread import Spread


def in_scope(spread: Spread, scope: str) -> Spread:
    """A new spread whose corrections are undone along with the other drafts of a scope, if one is given."""
    return replace(spread, id=f"{scope}.{spread.id}") if scope else spread


def save(spread: Spread, album: bytes | None = None, *, page: str | None = None) -> None:
    _draft(spread.id).put(spread, page=page, photo=album)


def load(spread_id: str) -> Spread | None:
    """This browser's spread, if it is still kept. Its cards outlive its photo."""
    spread = _draft(spread_id).get() if spread_id else None
    if spread and spread.has_photo and not _draft(spread_id).has_photo():
        return replace(spread, photo_size=None)
    return spread


def picture(spread_id: str, name: str) -> bytes | None:
    """A JPEG: "photo", or a spot's number for the crop of its corner."""
    album = _draft(spread_id).photo()
    return None if album is None else picture_in(album, name)


def put_away(spread_id: str) -> None:
    """Undo brings it back."""
    _draft(spread_id).put(None)


def discard(spread_id: str) -> None:
    _draft(spread_id).discard()


def _draft(spread_id: str) -> Draft[Spread]:
    return Draft(spread_id.partition(".")[0], f"spread:{spread_id}", Spread)
