"""Readings that a test makes up, where it is about what the pages do with one."""

import io

from tests.scenes import photo_of
from threesomes.rules.parsing import parse_card
from threesomes.vision.reading import Reading, SeenCard
from threesomes.webapp.photos import jobs


def will_read(monkeypatch, reading):
    """Have the next photos read in this way. Gives the hints that the recogniser was last given."""
    told = {}

    def read(photo, **hints):
        told.update(hints)
        yield from ()
        return reading

    monkeypatch.setattr(jobs, "reading", read)
    return told


def seen(code, at=(300, 300), *, sure=True, or_else="", **more):
    card = parse_card(code)
    return SeenCard(card, 0.9, sure, tuple(map(parse_card, or_else.split())), (at,), 20, 0, card, **more)


def row_of(cards, unsure="", **more):
    """A reading of cards that lie in a row."""
    found = (
        seen(code, (100 + 130 * at, 300), sure=code not in unsure.split()) for at, code in enumerate(cards.split())
    )
    return Reading(1200, 900, tuple(found), **more)


def any_photo(cards="3H 4D 5C 5S 6H 8H 9H"):
    """A file for a form's field."""
    return io.BytesIO(photo_of(cards)), "photo.jpg"
