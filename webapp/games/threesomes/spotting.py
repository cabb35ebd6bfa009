"""The spotting screen, which a turn, Practice and Review share. Nothing on it gives an answer away unasked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final, Literal, Self

from flask import session

from threesomes.rules.cards import RANKS, SUITS, Card
from threesomes.rules.errors import RuleError, for_players
from threesomes.rules.game import StoredCard
from threesomes.rules.messages import _
from threesomes.rules.parsing import parse_cards
from threesomes.rules.threesomes.hints import Claim, Remark, as_claims, hints, mistake
from threesomes.rules.threesomes.scoring import Kind, Verdict, check_claim, judge_claims

_ORDERS: Final[Mapping[str, Callable[[Card], tuple[int, int]]]] = {
    "suit": lambda card: (SUITS.index(card.suit), RANKS.index(card.rank)),
    "rank": lambda card: (RANKS.index(card.rank), SUITS.index(card.suit)),
}


@dataclass(frozen=True)
class Answer:
    """What is said to a claim, with its cards and the one of them that spoils it."""

    kind: Literal["good", "warning"]
    text: str
    cards: tuple[Card, ...] = ()
    spoiler: Card | None = None

    def mark_of(self, card: Card) -> str:
        """The class that shows this answer on a card."""
        if card not in self.cards:
            return ""
        return "lit" if self.kind == "good" else "spoils" if card == self.spoiler else "tried"


@dataclass(frozen=True)
class Board:
    """Seven cards, what has been claimed among them, and how many hints have been asked for since the last claim."""

    cards: tuple[StoredCard, ...]
    claims: tuple[tuple[StoredCard, ...], ...] = ()
    hints_taken: int = 0
    run_points: int = 2

    @cached_property
    def verdict(self) -> Verdict:
        return judge_claims(self.claims, self.cards, self.run_points)

    @property
    def points(self) -> int:
        return len(self.verdict.spotted)

    @property
    def spotted(self) -> tuple[Claim, ...]:
        return as_claims(self.verdict.spotted)

    @property
    def missed(self) -> tuple[Claim, ...]:
        return as_claims(self.verdict.missed)

    @property
    def lapsed(self) -> list[tuple[Card, ...]]:
        """The claims that stopped holding when a card was corrected."""
        holding = [set(claim.cards) for claim in self.spotted]
        return [claim for claim in self.claims if set(claim) not in holding]

    @property
    def hint(self) -> Remark | None:
        """The last that was asked for."""
        taken = hints(self.verdict.missed)[: self.hints_taken]
        return taken[-1] if taken else None

    @property
    def has_another_hint(self) -> bool:
        return self.hints_taken < len(hints(self.verdict.missed))

    def with_hint(self) -> Self:
        return replace(self, hints_taken=self.hints_taken + 1)

    def claim(self, tapped: Sequence[str], aim: Kind | None = None) -> tuple[Self, Answer]:
        """The board with this claim, if it scores, and what to say. `aim` is the kind of threesome being sought."""
        three: tuple[Card, ...] = ()
        try:
            three = parse_cards(list(tapped))
            [scored] = as_claims(check_claim(three, self.cards, self.claims, self.run_points))
        except RuleError as refusal:
            if refusal.code == "not_a_threesome":
                why = mistake(three, aim)
                return self, Answer("warning", why.text, three, why.card)
            return self, Answer(
                "warning", _("Already claimed") if refusal.code == "claimed" else for_players(refusal), three
            )
        return replace(self, claims=(*self.claims, three), hints_taken=0), Answer("good", scored.praise, three)

    @property
    def order(self) -> str | None:
        """How this phone sorts the cards: by "suit", by "rank", or not at all."""
        return session.get("sort")

    @property
    def in_order(self) -> Sequence[Card]:
        key = _ORDERS.get(self.order or "")
        return sorted(self.cards, key=key) if key else self.cards


def sort_by(order: str) -> None:
    """This phone's choice, which lasts from turn to turn."""
    session["sort"] = order if order in _ORDERS else None
