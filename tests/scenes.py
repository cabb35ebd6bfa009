"""Photos for tests, which the real networks read."""

from functools import cache

from threesomes.rules.cards import BY_CODE
from threesomes.training.sample import render_hand


@cache
def photo_of(cards, fan=False):
    """A JPEG of cards given as "3H 10D JOKER"."""
    return render_hand([BY_CODE[code] for code in cards.split()], fan=fan)
