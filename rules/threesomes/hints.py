"""Help for somebody who is spotting: hints that give away a little more each time, and why a threesome counts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final

from threesomes.rules.cards import RANK_NAMES, SUIT_NAMES, Card
from threesomes.rules.threesomes.scoring import Kind, Threesome
from threesomes.rules.words import listed, plural, rank_plural

_KINDS: Final[dict[Kind, tuple[str, str]]] = {
    "run": ("a run", "runs"),
    "suit": ("one suit", "in one suit"),
    "rank": ("three of a rank", "of one rank"),
}


@dataclass(frozen=True, slots=True)
class Hint:
    """A sentence, and the card that it ends with if it shows one."""

    text: str
    card: Card | None = None


@dataclass(frozen=True, slots=True)
class Claim:
    """Three cards that score, with every rule that they meet: a point each."""

    cards: tuple[Card, ...]
    kinds: tuple[Kind, ...]

    @property
    def why(self) -> str:
        """Such as "A run: three, four, five", "Three hearts" or "Three sevens"."""
        first = self.cards[0]
        if "run" not in self.kinds:
            return f"Three {SUIT_NAMES[first.suit] if 'suit' in self.kinds else rank_plural(first.rank)}"
        run = f"A run: {', '.join(RANK_NAMES[card.rank] for card in self.cards)}"
        return f"{run}; and three {SUIT_NAMES[first.suit]}" if "suit" in self.kinds else run

    @property
    def praise(self) -> str:
        return f"Yes, {' and '.join(_KINDS[kind][0] for kind in self.kinds)}: {plural(len(self.kinds), 'point')}."


def as_claims(threesomes: Iterable[Threesome]) -> tuple[Claim, ...]:
    """A run in one suit is listed twice among threesomes, but is claimed once."""
    claims: dict[frozenset[Card], Claim] = {}
    for threesome in threesomes:
        earlier = claims.get(frozenset(threesome.cards), Claim(threesome.cards, ()))
        claims[frozenset(threesome.cards)] = Claim(earlier.cards, (*earlier.kinds, threesome.kind))
    return tuple(claims.values())


def hints(missed: Sequence[Threesome]) -> tuple[Hint, ...]:
    """How many threesomes are left, then of which kinds, then a card of one of them."""
    left = as_claims(missed)
    if not left:
        return (Hint("There are no more to find."),)
    kinds = Counter(claim.kinds[0] for claim in left)
    counted = [
        "1 run" if (kind, kinds[kind]) == ("run", 1) else f"{kinds[kind]} {several}"
        for kind, (_, several) in _KINDS.items()
        if kinds[kind]
    ]
    return (
        Hint(f"{plural(len(left), 'threesome')} still to find."),
        Hint(f"Look for {listed(counted)}."),
        Hint("One of them has this card:" if len(left) > 1 else "It has this card:", left[0].cards[0]),
    )
