"""What beats this? And which cards must the last player give up?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from threesomes.rules.cards import RANKS, Card
from threesomes.rules.errors import IllegalError
from threesomes.rules.messages import _
from threesomes.rules.parsing import by_rank, check_apart
from threesomes.rules.words import listed, rank_plural

LOW_TO_HIGH: Final = (*RANKS[2:], "A", "2")


@dataclass(frozen=True, slots=True)
class Play:
    """Cards to play, and the `rest` of their rank that would be left behind in the hand."""

    cards: tuple[Card, ...]
    rest: tuple[Card, ...]


def beating(lead: Sequence[Card], hand: Sequence[Card], packs: int = 1) -> tuple[Play, ...]:
    """The plays that beat a lead, lowest first. With no lead to beat, they are the sets that could be led."""
    check_apart({_("the lead"): lead, _("the hand"): hand}, packs=packs)
    sets, led = by_rank(hand, LOW_TO_HIGH), by_rank(lead, LOW_TO_HIGH)
    if len(led) > 1:
        raise IllegalError(
            _("A lead is all of one rank, and this has {ranks}. Keep one rank.", ranks=listed(map(rank_plural, led)))
        )
    if not lead:
        return tuple(Play(cards, ()) for cards in sets.values())
    higher = LOW_TO_HIGH[LOW_TO_HIGH.index(lead[0].rank) + 1 :]
    size = len(lead)
    return tuple(
        Play(cards[:size], cards[size:]) for rank, cards in sets.items() if rank in higher and len(cards) >= size
    )


def best_cards(hand: Sequence[Card], count: int) -> tuple[Card, ...]:
    """The cards to give up, best first. Suits do not count, so another of the same rank would do."""
    return tuple(sorted(hand, key=lambda card: -LOW_TO_HIGH.index(card.rank))[:count])
