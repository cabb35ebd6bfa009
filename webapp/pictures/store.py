"""Spreads as drafts. The photo and its crops are one zip in the draft's photo, so that they expire together."""

import io
import zipfile
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Final

from pydantic import TypeAdapter, ValidationError

from threesomes.rules.cards import PACK, Card
from threesomes.webapp.pictures import photos
from threesomes.webapp.pictures.spread import Spread
from threesomes.webapp.plumbing import drafts

_FORMAT: Final = TypeAdapter(Spread)


def from_photo(data: bytes, *, count: int | None, possible: Collection[Card] | None = None, jokers: int = 0) -> Spread:
    """Read a photo into a new spread. Raises `PhotoError` or `photos.Busy`."""
    photo, reading = photos.read(data, expect=count, possible=possible)
    out = () if possible is None else tuple(card for card in PACK if card not in possible)
    spread = Spread.of_reading(reading, count, jokers, out)
    album = io.BytesIO()
    with zipfile.ZipFile(album, "w") as pictures:
        pictures.writestr("photo", photo.jpeg())
        for spot in spread.spots:
            pictures.writestr(str(spot.number), photo.index_crop(reading.cards[spot.number]))
    save(spread, album.getvalue())
    return spread


def from_cards(cards: Iterable[Card], *, count: int | None, jokers: int = 0) -> Spread:
    spread = Spread.of_cards(cards, count, jokers)
    save(spread)
    return spread


def save(spread: Spread, album: bytes | None = None) -> None:
    drafts.put(_draft(spread.id), _FORMAT.dump_python(spread, mode="json"), album)


def load(spread_id: str) -> Spread | None:
    """This browser's spread, if it is still kept. Its cards outlive its photo."""
    try:
        spread = _FORMAT.validate_python(drafts.get(_draft(spread_id)))
    except ValidationError:
        return None
    if spread.has_photo and drafts.photo(_draft(spread_id)) is None:
        return replace(spread, photo_size=None)
    return spread


def picture(spread_id: str, name: str) -> bytes | None:
    """A JPEG: "photo", or a spot's number for the crop of its corner."""
    album = drafts.photo(_draft(spread_id))
    if album is None:
        return None
    with zipfile.ZipFile(io.BytesIO(album)) as pictures:
        return pictures.read(name) if name in pictures.namelist() else None


def discard_photo(spread: Spread) -> None:
    discard(spread.id)
    save(spread)


def discard(spread_id: str) -> None:
    drafts.discard(_draft(spread_id))


def _draft(spread_id: str) -> str:
    return f"spread/{spread_id}"
