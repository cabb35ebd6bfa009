"""Practice: a path of five lessons, each with deals that hold what it teaches and nothing that comes later."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Final

from threesomes.rules.cards import PACK, Card
from threesomes.rules.messages import _
from threesomes.rules.threesomes.hints import Claim, as_claims
from threesomes.rules.threesomes.scoring import TABLE_SIZE, Kind, find_threesomes

STARS: Final = 3
"""A lesson is learnt after this many deals without a fault."""

_HANDFUL: Final = range(3, 7)


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    task: str
    example: tuple[str, ...]
    suits_it: Callable[[Sequence[Claim]], bool]
    """Whether a deal with these threesomes is one for this lesson."""
    aim: Kind | None = None
    """The one kind of threesome that is sought, if there is only one."""
    scraps: bool = False
    """The task is to choose a scrap, and not to spot."""

    def deal(self, rng: Random) -> tuple[Card, ...]:
        while True:
            cards = tuple(rng.sample(PACK, TABLE_SIZE))
            if self.suits_it(as_claims(find_threesomes(cards))):
                return cards


def _one_of(kind: Kind) -> Callable[[Sequence[Claim]], bool]:
    return lambda claims: [claim.kinds for claim in claims] == [(kind,)]


def _several(claims: Sequence[Claim]) -> bool:
    """Three threesomes among seven cards must use a card twice."""
    return len(claims) in _HANDFUL


LESSONS: Final[Mapping[str, Lesson]] = {
    "suits": Lesson(_("Suits"), _("Tap three of one suit"), ("2H", "8H", "JH"), _one_of("suit"), "suit"),
    "ranks": Lesson(_("Ranks"), _("Tap three of one rank"), ("7S", "7D", "7C"), _one_of("rank"), "rank"),
    "runs": Lesson(_("Runs"), _("Tap three in a row"), ("4C", "5H", "6S"), _one_of("run"), "run"),
    "twice": Lesson(_("Cards used twice"), _("Find them all: cards count again"), ("4C", "5H", "6S", "7D"), _several),
    "scraps": Lesson(_("Scraps"), _("Scrap three, leaving the least"), ("3H", "6H", "9H"), _several, scraps=True),
}
