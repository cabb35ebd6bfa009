"""Help for somebody who is spotting: why a threesome counts, what spoils a wrong one, and hints."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final

from threesomes.rules.cards import PACK, SUIT_NAMES, Card
from threesomes.rules.messages import _, ngettext
from threesomes.rules.threesomes.scoring import Kind, Threesome, kinds_of
from threesomes.rules.words import listed, rank_plural

_LIKELIEST_AIM_FIRST: Final[tuple[Kind, ...]] = ("rank", "suit", "run")


@dataclass(frozen=True, slots=True)
class Remark:
    """A few words, and the card that they point at if there is one."""

    text: str
    card: Card | None = None


@dataclass(frozen=True, slots=True)
class Claim:
    """Three cards that score, with every rule that they meet: a point each."""

    cards: tuple[Card, ...]
    kinds: tuple[Kind, ...]

    @property
    def points(self) -> int:
        return len(self.kinds)

    @property
    def why(self) -> str:
        """Such as "A run", "Three hearts" or "Three sevens"."""
        first = self.cards[0]
        if "run" in self.kinds:
            return _("A run, all {suit}", suit=SUIT_NAMES[first.suit]) if "suit" in self.kinds else _("A run")
        return _("Three {cards}", cards=SUIT_NAMES[first.suit] if "suit" in self.kinds else rank_plural(first.rank))

    @property
    def praise(self) -> str:
        return ngettext("{why}: {count} point", "{why}: {count} points", self.points, why=self.why)


def as_claims(threesomes: Iterable[Threesome]) -> tuple[Claim, ...]:
    """A run in one suit is listed twice among threesomes, but is claimed once."""
    claims: dict[frozenset[Card], Claim] = {}
    for threesome in threesomes:
        earlier = claims.get(frozenset(threesome.cards), Claim(threesome.cards, ()))
        claims[frozenset(threesome.cards)] = Claim(earlier.cards, (*earlier.kinds, threesome.kind))
    return tuple(claims.values())


def waits_for(first: Card, second: Card) -> set[Kind]:
    """The kinds of threesome that some third card would make with these two."""
    return {kind for third in PACK if third not in (first, second) for kind in kinds_of(first, second, third)}


def mistake(three: Sequence[Card], aim: Kind | None = None) -> Remark:
    """The card that spoils three that do not score, and why in five words at most. `aim` is the kind being sought."""
    if {card.rank for card in three} == {"K", "A", "2"}:
        return Remark(_("No run around the ace"), next(card for card in three if card.rank == "A"))
    for kind in sorted(_LIKELIEST_AIM_FIRST, key=lambda kind: kind != aim):
        for spoiler in reversed(three):
            first, second = (card for card in three if card != spoiler)
            if kind not in waits_for(first, second):
                continue
            if kind == "run":
                return Remark(_("This one breaks the run"), spoiler)
            shared = SUIT_NAMES[first.suit] if kind == "suit" else rank_plural(first.rank)
            return Remark(_("Only two are {cards}", cards=shared), spoiler)
    return Remark(_("These three share nothing"))


def hints(missed: Sequence[Threesome]) -> tuple[Remark, ...]:
    """How many threesomes are left, then of which kinds, then a card of one of them."""
    left = as_claims(missed)
    if not left:
        return (Remark(_("No more to find")),)
    kinds = Counter(claim.kinds[0] for claim in left)
    counted = (
        ngettext("{count} run", "{count} runs", kinds["run"]) if kinds["run"] else "",
        _("{count} in one suit", count=kinds["suit"]) if kinds["suit"] else "",
        _("{count} of one rank", count=kinds["rank"]) if kinds["rank"] else "",
    )
    return (
        Remark(ngettext("{count} more to find", "{count} more to find", len(left))),
        Remark(_("Look for {kinds}", kinds=listed(filter(None, counted)))),
        Remark(_("Try the {card}", card=left[0].cards[0].name), left[0].cards[0]),
    )
