"""A game gone over afterwards: what each turn missed, and what its scrap gave the next player."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Final, Self

from threesomes.rules.cards import Card
from threesomes.rules.engine import Game
from threesomes.rules.game import PlayerId
from threesomes.rules.messages import _
from threesomes.rules.threesomes.advice import Scrap, is_end_game, rank_scraps
from threesomes.rules.threesomes.game import Table, Turn
from threesomes.rules.threesomes.hints import Claim, as_claims, waits_for
from threesomes.rules.threesomes.pack import Pack
from threesomes.rules.threesomes.scoring import Kind, find_threesomes
from threesomes.rules.threesomes.turns import Record, records

NEXT_TO_NOTHING: Final = 0.05
"""Fewer points than this show as 0.0."""

_EASIEST_FIRST: Final[tuple[Kind, ...]] = ("suit", "run", "rank")


@dataclass(frozen=True, slots=True)
class Comparison:
    """The scrap that was made beside the best one."""

    chosen: Scrap
    best: Scrap
    given_away: float
    """How many more points it left the next player, on average, than the scrap that leaves fewest."""
    by_chance: bool
    """The best is the one that leaves the least chance of reaching the target, whatever its points."""

    @classmethod
    def among(cls, scraps: Sequence[Scrap], made: Collection[Card]) -> Self:
        """`scraps` are all 35, best first."""
        chosen = next(scrap for scrap in scraps if set(made) == set(scrap.cards))
        return cls(chosen, scraps[0], chosen.expected - min(scrap.expected for scrap in scraps), is_end_game(scraps))

    @property
    def is_best(self) -> bool:
        """True for a scrap that ties with the best, too."""
        return (self.chosen.expected, self.chosen.chance) == (self.best.expected, self.best.chance)

    @property
    def is_good(self) -> bool:
        """Whether it is the best, or too near it to tell apart on a page."""
        is_riskier = self.by_chance and round(self.chosen.chance or 0, 2) > round(self.best.chance or 0, 2)
        return not is_riskier and self.chosen.expected - self.best.expected < NEXT_TO_NOTHING

    @property
    def verdict(self) -> str:
        if self.is_good:
            return _("The best scrap") if self.is_best else _("As good as the best")
        if self.by_chance and (self.chosen.chance or 0) > (self.best.chance or 0):
            return _("A safer scrap was there")
        return _("Gave away {points:.1f} points", points=self.given_away)


@dataclass(frozen=True, slots=True)
class Opening:
    """What a scrap leaves the next player: three cards that score again, or two that wait for a third."""

    cards: tuple[Card, ...]
    kind: Kind


def openings(kept: Sequence[Card]) -> list[Opening]:
    """Why four cards leave what they do: their threesomes, then the other pairs, the easiest to complete first."""
    whole = [Opening(claim.cards, claim.kinds[0]) for claim in as_claims(find_threesomes(kept))]
    pairs = [pair for pair in combinations(kept, 2) if not any(set(pair) < set(three.cards) for three in whole)]
    return whole + [Opening(pair, kind) for kind in _EASIEST_FIRST for pair in pairs if kind in waits_for(*pair)]


@dataclass(frozen=True)
class ReviewedTurn:
    """One turn. A figure is None where the cards, or the scrap, are not known."""

    record: Record

    @property
    def player(self) -> PlayerId:
        return self.record.turn.player

    @property
    def missed(self) -> int | None:
        """The points that were not claimed."""
        available = self.record.available
        return None if available is None else available - self.record.points

    @property
    def missed_claims(self) -> tuple[Claim, ...]:
        return as_claims(self.record.missed)

    @property
    def best(self) -> Scrap | None:
        """The adviser's scrap, by what was known of the pack then."""
        if self.comparison:
            return self.comparison.best
        return self.record.preview.analysis.best if self.record.turn.cards else None

    @cached_property
    def comparison(self) -> Comparison | None:
        if not self.record.scrap:
            return None
        seen = self.record.preview
        run_points = seen.position.options["suited_run_points"]
        return _compared(seen.cards, self.record.scrap, seen.pack, seen.needs, run_points)

    @property
    def given_away(self) -> float | None:
        return self.comparison.given_away if self.comparison else None

    @property
    def cost(self) -> float:
        return (self.missed or 0) + (self.given_away or 0)

    @property
    def has_lesson(self) -> bool:
        """Whether anything was missed, or a better scrap was there."""
        return bool(self.missed) or (self.comparison is not None and not self.comparison.is_good)


@dataclass(frozen=True, slots=True)
class Totals:
    """One player's game, over the `turns` whose cards are known."""

    turns: int
    missed: int
    given_away: float

    @classmethod
    def of(cls, player: PlayerId, reviewed: Sequence[ReviewedTurn]) -> Self:
        own = [turn for turn in reviewed if turn.player == player and turn.missed is not None]
        return cls(len(own), sum(turn.missed or 0 for turn in own), sum(turn.given_away or 0 for turn in own))

    @property
    def lost_a_turn(self) -> float:
        return (self.missed + self.given_away) / self.turns if self.turns else 0.0


def review(game: Game[Table, Turn]) -> list[ReviewedTurn]:
    """Every turn that counts, in the order of play."""
    return [ReviewedTurn(record) for record in records(game)]


@lru_cache(maxsize=5_000)
def _compared(
    cards: tuple[Card, ...], scrap: tuple[Card, ...], pack: Pack, needs: int | None, run_points: int
) -> Comparison:
    scraps = rank_scraps(cards, pack.scrapped, pack_left=pack.left, needs=needs, suited_run_points=run_points)
    return Comparison.among(scraps, scrap)
