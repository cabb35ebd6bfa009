"""The spotting screen, which a turn and Practice share. Nothing on it gives an answer away unasked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final, NamedTuple

from flask import session

from threesomes.rules.cards import RANKS, SUITS, Card
from threesomes.rules.errors import RuleError, for_players
from threesomes.rules.parsing import parse_cards
from threesomes.rules.threesomes.hints import Claim, Hint, as_claims, hints
from threesomes.rules.threesomes.scoring import Verdict, check_claim, judge_claims

_ORDERS: Final[Mapping[str, Callable[[Card], tuple[int, int]]]] = {
    "suit": lambda card: (SUITS.index(card.suit), RANKS.index(card.rank)),
    "rank": lambda card: (RANKS.index(card.rank), SUITS.index(card.suit)),
}


class Answer(NamedTuple):
    """What is said to a claim: the kind of notice, and the sentence."""

    kind: str
    text: str


@dataclass(frozen=True)
class Board:
    """Seven cards, what has been claimed among them, and how many hints have been asked for since the last claim."""

    cards: tuple[Card, ...]
    claims: tuple[tuple[Card, ...], ...]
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
    def hints(self) -> tuple[Hint, ...]:
        return hints(self.verdict.missed)[: self.hints_taken]

    @property
    def has_another_hint(self) -> bool:
        return self.hints_taken < len(hints(self.verdict.missed))

    def judge(self, tapped: Sequence[str]) -> tuple[tuple[Card, ...] | None, Answer]:
        """The claim if it scores, and what to say."""
        try:
            claim = parse_cards(list(tapped))
            scored = check_claim(claim, self.cards, self.claims, self.run_points)
        except RuleError as refusal:
            return None, Answer("warning", for_players(refusal))
        return claim, Answer("good", as_claims(scored)[0].praise)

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
