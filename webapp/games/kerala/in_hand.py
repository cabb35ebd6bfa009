"""The photo that this phone is looking over, of one hand or of them all. Undo puts it aside; redo brings it back."""

from dataclasses import asdict, dataclass, replace

from flask import url_for

from threesomes.rules.engine import Game
from threesomes.rules.kerala.game import Showdown, State
from threesomes.rules.kerala.scoring import jokers_in, packs_in
from threesomes.webapp import photos
from threesomes.webapp.drafts import store as drafts
from threesomes.webapp.photos import Spread, jobs
from threesomes.webapp.table.view import Stepped


@dataclass(frozen=True)
class InHand:
    spread_id: str
    url: str
    """The page on which it is looked over."""
    version: int
    """The game's version when it was taken."""
    aside: bool = False


def read_photo(game: Game[State, Showdown]) -> Spread:
    """The cards in the posted photo. Raises `PhotoError`."""
    jokers, packs = jokers_in(game.options), packs_in(game.options)
    return photos.from_photo(jobs.uploaded(), count=None, jokers=jokers, packs=packs, game_id=game.id)


def hold(game: Game[State, Showdown], spread: Spread, url: str) -> None:
    drop(game)
    drafts.put(_draft(game), asdict(InHand(spread.id, url, game.version)))


def find(game: Game[State, Showdown]) -> InHand | None:
    kept = drafts.get(_draft(game))
    return InHand(**kept) if kept else None


def can_put(game: Game[State, Showdown], *, aside: bool) -> InHand | None:
    held = find(game)
    return held if held and held.version == game.version and held.aside != aside else None


def put(game: Game[State, Showdown], *, aside: bool) -> Stepped | None:
    if (held := can_put(game, aside=aside)) is None:
        return None
    drafts.put(_draft(game), asdict(replace(held, aside=aside)))
    return Stepped("the photo", url_for("games.table", game_id=game.id) if aside else held.url)


def drop(game: Game[State, Showdown]) -> None:
    if held := find(game):
        photos.discard(held.spread_id)
        drafts.discard(_draft(game))


def _draft(game: Game[State, Showdown]) -> str:
    return f"hands/{game.id}"
