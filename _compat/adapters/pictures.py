"""For the cards of a photo."""

from threesomes.webapp.pictures import store
from threesomes.webapp.pictures.spread import Spread


def discard_photo(spread: Spread) -> None:
    store.discard(spread.id)
    store.save(spread)
