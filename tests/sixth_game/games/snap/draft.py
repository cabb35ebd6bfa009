"""The photo of the two cards that a call is about, until the call is recorded."""

from threesomes.webapp import photos
from threesomes.webapp.drafts import Draft


def spread_id(game):
    return Draft(game.id, "cards", str)


def spread_of(game):
    return photos.load(spread_id(game).get() or "")
