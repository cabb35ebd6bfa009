"""The ways to a saved spread: from a photo, from a reading that was made elsewhere, or from cards."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from threesomes.rules.cards import PACK, Card
from threesomes.vision.reading import Reading
from threesomes.webapp.photos import albums, jobs, store
from threesomes.webapp.photos.letters import learn_letters, letters_of
from threesomes.webapp.photos.spread import Spread


def from_photo(
    data: bytes,
    *,
    count: int | None,
    possible: Collection[Card] | None = None,
    jokers: int = 0,
    packs: int = 1,
    game_id: str = "",
    scope: str = "",
) -> Spread:
    """Read a photo into a new spread. Raises `PhotoError` or `Busy`."""
    hints = {"expect": count, "possible": possible, "packs": packs, "letters": letters_of(game_id)}

    def read() -> jobs.Job[tuple[Reading, bytes]]:
        photo, reading = yield from jobs.read(data, jokers=jokers or None, **hints)
        return reading, (yield from albums.album(photo, reading))

    reading, album = jobs.run(read())
    return from_reading(
        reading, count=count, possible=possible, jokers=jokers, packs=packs, game_id=game_id, scope=scope, album=album
    )


def from_reading(
    reading: Reading,
    *,
    count: int | None,
    possible: Collection[Card] | None = None,
    jokers: int = 0,
    packs: int = 1,
    game_id: str = "",
    scope: str = "",
    album: bytes | None = None,
) -> Spread:
    """Cards to check, whoever read them. The game of `game_id` learns its pack's letters from them."""
    out = () if possible is None else tuple(card for card in PACK if card not in possible)
    spread = store.in_scope(replace(Spread.of_reading(reading, count, jokers, out, packs), game_id=game_id), scope)
    if album is None:
        spread = replace(spread, photo_size=None)
    store.save(spread, album)
    learn_letters(game_id, reading.letters)
    return spread


def from_cards(cards: Iterable[Card], *, count: int | None, jokers: int = 0, scope: str = "") -> Spread:
    spread = store.in_scope(Spread.of_cards(cards, count, jokers), scope)
    store.save(spread)
    return spread
