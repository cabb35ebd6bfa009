"""Every state that the turn in hand has been in, kept as a draft, so that it survives a reload and can be undone."""

from dataclasses import dataclass, replace
from typing import Final, Self

from pydantic import TypeAdapter, ValidationError

from threesomes.rules.game import PlayerId, StoredCard
from threesomes.webapp import photos
from threesomes.webapp.drafts import store as drafts
from threesomes.webapp.photos.spread import Spot

_MOST_STEPS: Final = 20
_MOST_SPREADS: Final = 2
"""How many sets of cards a trail leads back to, each of which may have a photo."""


@dataclass(frozen=True)
class Progress:
    """How far a turn has got."""

    spread_id: str
    version: int
    """The game's version when the cards were entered."""
    player: PlayerId | None = None
    """Whose turn it is. None stands for whoever is to play."""
    claims: tuple[tuple[StoredCard, ...], ...] = ()
    revealed: bool = False
    """The spotting is over, and the answers have been shown."""
    follows: int | None = None
    """The id of the last turn that was on record: this turn's point in the game."""
    hints: int = 0
    spots: tuple[Spot, ...] = ()
    """The cards as they stood, so that a later correction is noticed and can be undone."""


@dataclass(frozen=True)
class Step:
    progress: Progress | None
    """None where there are no cards in hand."""
    what: str = ""
    """What led here, to follow "Undone:"."""


@dataclass(frozen=True)
class Trail:
    steps: tuple[Step, ...] = (Step(None),)
    at: int = 0
    """The present step. Those after it have been undone."""
    version: int = 0
    """The game's version when the trail last changed."""

    @property
    def now(self) -> Step:
        return self.steps[self.at]

    def then(self, step: Step) -> Self:
        """The first step stays, so that undo can always get back to having no cards."""
        longer = replace(self, steps=(*self.steps[: self.at + 1], step), at=self.at + 1)
        while len(longer.steps) > _MOST_STEPS or len(longer.spread_ids) > _MOST_SPREADS:
            longer = replace(longer, steps=(longer.steps[0], *longer.steps[2:]), at=longer.at - 1)
        return longer

    @property
    def spread_ids(self) -> set[str]:
        return {step.progress.spread_id for step in self.steps if step.progress}


_FORMAT: Final = TypeAdapter(Trail)


def load(game_id: str) -> Trail:
    try:
        return _FORMAT.validate_python(drafts.get(_draft(game_id)))
    except ValidationError:
        return Trail()


def save(game_id: str, trail: Trail) -> None:
    """Cards that no step leads back to are discarded, with their photo."""
    unreachable = load(game_id).spread_ids - trail.spread_ids
    if trail.spread_ids:
        drafts.put(_draft(game_id), _FORMAT.dump_python(trail, mode="json"))
    else:
        drafts.discard(_draft(game_id))
    for spread_id in unreachable:
        photos.discard(spread_id)


def forget(game_id: str) -> None:
    if load(game_id).spread_ids:
        save(game_id, Trail())


def _draft(game_id: str) -> str:
    return f"turn/{game_id}"
