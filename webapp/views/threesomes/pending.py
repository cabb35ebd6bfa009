"""The turn that this phone has begun and not yet recorded. It is a draft, so a reload loses nothing."""

from dataclasses import dataclass, replace
from typing import Final, Self

from pydantic import TypeAdapter, ValidationError

from threesomes.rules.engine import Game
from threesomes.rules.game import PlayerId, StoredCard
from threesomes.rules.threesomes.game import Table, Turn
from threesomes.webapp import pictures
from threesomes.webapp.pictures import Spread
from threesomes.webapp.plumbing import drafts


@dataclass(frozen=True)
class Progress:
    """How far a turn has got."""

    spread_id: str
    version: int
    """The game's version when the cards were entered, so that another phone's change since then is noticed."""
    player: PlayerId | None = None
    """Set when the table says that it is someone else's turn."""
    claims: tuple[tuple[StoredCard, ...], ...] = ()
    revealed: bool = False
    """The spotting is over, and the answers have been shown."""


_FORMAT: Final = TypeAdapter(Progress)


@dataclass(frozen=True)
class Pending:
    game: Game[Table, Turn]
    spread: Spread
    progress: Progress

    @classmethod
    def begin(cls, game: Game[Table, Turn], spread: Spread) -> Self:
        """Start on these cards. After a second photo, the claims made on the first still stand."""
        progress = Progress(spread.id, game.version)
        if earlier := cls.find(game):
            pictures.discard(earlier.spread.id)
            if earlier.progress.version == game.version and not earlier.progress.revealed:
                progress = replace(earlier.progress, spread_id=spread.id)
        return cls(game, spread, progress).keep(progress)

    @classmethod
    def find(cls, game: Game[Table, Turn]) -> Self | None:
        try:
            progress = _FORMAT.validate_python(drafts.get(_draft(game)))
        except ValidationError:
            return None
        spread = pictures.load(progress.spread_id)
        if spread is None:
            return None
        # A card may have been corrected since it was claimed, and a player may have left.
        claims = tuple(claim for claim in progress.claims if set(claim) <= set(spread.cards))
        player = progress.player if progress.player in game.position.seated else None
        return cls(game, spread, replace(progress, claims=claims, player=player))

    def caught_up(self) -> Self | None:
        """Once the game has moved on, the photo goes; so do the cards, if another phone has scored them."""
        if self.progress.version == self.game.version:
            return self
        if set(self.spread.cards) == set(self.game.state.pack.table):
            self.drop()
            return None
        if self.spread.has_photo:
            pictures.discard_photo(self.spread)
        return self

    def keep(self, progress: Progress) -> Self:
        drafts.put(_draft(self.game), _FORMAT.dump_python(progress, mode="json"))
        return replace(self, progress=progress)

    def drop(self) -> None:
        """Forget the turn, and its photo with it."""
        pictures.discard(self.spread.id)
        drafts.discard(_draft(self.game))


def _draft(game: Game[Table, Turn]) -> str:
    return f"turn/{game.id}"
