"""Cards from a photo or by hand, kept as a draft and corrected in two taps. Any game's pages can use them."""

from threesomes.webapp.spreads.pages import blueprint
from threesomes.webapp.spreads.spread import Spread
from threesomes.webapp.spreads.store import discard, discard_photo, from_cards, from_photo, load

__all__ = ["Spread", "blueprint", "discard", "discard_photo", "from_cards", "from_photo", "load"]
