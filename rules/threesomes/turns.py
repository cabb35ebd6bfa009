"""A turn before it is recorded, with advice; and the turns afterwards, with how well they were played."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import zip_longest
from statistics import fmean
from typing import Self

from threesomes.rules.cards import Card
from threesomes.rules.engine import Game, Row
from threesomes.rules.game import PlayerId, Position
from threesomes.rules.threesomes.advice import Scrap, is_end_game, rank_scraps
from threesomes.rules.threesomes.analysis import Analysis, analyse
from threesomes.rules.threesomes.game import THREESOMES, Table, Turn
from threesomes.rules.threesomes.pack import Pack
from threesomes.rules.threesomes.scoring import MOST_POINTS, Threesome, find_threesomes, judge_claims
from threesomes.rules.words import ordinal, percent


@dataclass(frozen=True)
class Preview:
    """Seven cards on the table, and what recording them would mean."""

    position: Position[Table]
    cards: tuple[Card, ...]
    player: PlayerId
    scored: int | None = None
    """What the player gets for them, where that is not every point that they hold."""

    @property
    def next_player(self) -> PlayerId:
        return self.position.after(self.player)

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.position.state.pack.disagreements(self.cards)

    @cached_property
    def pack(self) -> Pack:
        return self.position.state.pack.after(self.cards)

    @property
    def last_scrap(self) -> tuple[Card, ...]:
        return self.pack.last_scrap

    @property
    def needs(self) -> int | None:
        """What the next player lacks, if one turn could bring that much: the target, or in the last round the lead."""
        options = self.position.options
        lacking = (self.lead_to_catch or options["target"] or 0) - self.position.totals[self.next_player]
        return lacking if options["target"] and 0 < lacking <= MOST_POINTS[options["suited_run_points"]] else None

    @cached_property
    def lead_to_catch(self) -> int | None:
        """The leader's total after this turn, if the last round has begun by then."""
        options = self.position.options
        held = len(find_threesomes(self.cards, options["suited_run_points"]))
        after = self._after(held if self.scored is None else self.scored)
        if options["finish_round"] and THREESOMES.target_is_reached(after):
            return max(after.totals[player] for player in after.seated)
        return None

    @cached_property
    def analysis(self) -> Analysis:
        options, pack = self.position.options, self.pack
        return analyse(self.cards, scrapped=[*pack.scrapped], options=options, pack_left=pack.left, needs=self.needs)

    @property
    def reason(self) -> str:
        return self.analysis.reason(self.position.names[self.next_player], to_draw=bool(self.lead_to_catch))

    def ends_game(self, points: int) -> bool:
        """Whether scoring this much ends the game, the clock aside."""
        return THREESOMES.winners(self._after(points)) is not None

    def advises(self, points: int) -> bool:
        """Whether to offer a scrap: the table wants advice, and there will be a next turn."""
        return self.position.options["advice"] and not self.ends_game(points)

    def _after(self, points: int) -> Position[Table]:
        totals = {**self.position.totals, self.player: self.position.totals[self.player] + points}
        return replace(self.position, totals=totals, state=Table(self.player, self.pack))


def preview(
    position: Position[Table], cards: Sequence[Card], player: PlayerId | None = None, scored: int | None = None
) -> Preview:
    """Look at seven cards for `player`, or for whoever's turn it is."""
    return Preview(position, tuple(cards), THREESOMES.to_play(position) if player is None else player, scored)


@dataclass(frozen=True, slots=True)
class Review:
    """The scrap that was made beside the best one. Equally good scraps share a `place`."""

    chosen: Scrap
    best: Scrap
    place: int
    by_chance: bool
    next_player: str

    @classmethod
    def among(cls, scraps: Sequence[Scrap], made: Collection[Card], next_player: str) -> Self:
        """`scraps` are all 35, best first."""
        chosen = next(candidate for candidate in scraps if set(made) == set(candidate.cards))
        merits = [(candidate.expected, candidate.chance) for candidate in scraps]
        place = merits.index((chosen.expected, chosen.chance)) + 1
        return cls(chosen, scraps[0], place, is_end_game(scraps), next_player)

    @property
    def extra(self) -> float:
        """The expected points that it gave away."""
        return max(0.0, self.chosen.expected - self.best.expected)

    @property
    def line(self) -> str:
        if self.place == 1:
            return "The best scrap."
        start = f"{ordinal(self.place)} best of 35: it left {self.next_player}"
        chosen = percent(self.chosen.chance or 0)
        best = percent(self.best.chance or 0) if self.best.is_risky else "hardly any"
        if self.by_chance and self.chosen.is_risky and (chosen != best or not self.extra):
            compared = "only a little more than the best" if chosen == best else f"and the best left {best}"
            return f"{start} a chance of {chosen} to reach the target, {compared}."
        compared = "hardly more than the best" if self.extra < 0.1 else f"and the best left {self.best.expected:.1f}"
        return f"{start} about {self.chosen.expected:.1f} points, {compared}."


@dataclass(frozen=True)
class Record:
    """A turn that counts. Its `scrap` is as the next turn's cards show it, or else as it was recorded."""

    row: Row[Table, Turn]
    turn: Turn
    scrap: tuple[Card, ...]

    @property
    def points(self) -> int:
        return self.row.points[self.turn.player]

    @property
    def available(self) -> int | None:
        """The points that the cards held, if they were recorded."""
        return len(find_threesomes(self.turn.cards, self._run_points)) if self.turn.cards else None

    @property
    def missed(self) -> tuple[Threesome, ...]:
        claims = self.turn.claims
        return () if claims is None else judge_claims(claims, self.turn.cards, self._run_points).missed

    @property
    def preview(self) -> Preview:
        """The turn as it stood when the scrap was to be chosen."""
        return preview(self.row.before, self.turn.cards, self.turn.player, self.points)

    @property
    def review(self) -> Review | None:
        if not self.scrap or self.row.winners is not None:
            return None
        seen = self.preview
        next_player = self.row.before.names[seen.next_player]
        return _review(seen.cards, frozenset(self.scrap), seen.pack, seen.needs, self._run_points, next_player)

    @property
    def _run_points(self) -> int:
        return int(self.row.before.options["suited_run_points"])


def records(game: Game[Table, Turn]) -> list[Record]:
    moves = game.moves()
    shown = [row.after.state.pack.last_scrap for row, _ in moves[1:]]
    return [Record(row, turn, scrap or turn.scrap) for (row, turn), scrap in zip_longest(moves, shown)]


@dataclass(frozen=True, slots=True)
class Figures:
    """One player's game. A figure is None where there is nothing to go on."""

    points_a_turn: float | None
    best_turn: int | None
    share_spotted: float | None
    """Of the points on the table, in the turns where the player did the spotting."""
    share_best_scraps: float | None


def figures(game: Game[Table, Turn]) -> dict[PlayerId, Figures]:
    turns = records(game)
    return {player: _figures([one for one in turns if one.turn.player == player]) for player in game.position.totals}


def _figures(turns: Sequence[Record]) -> Figures:
    points = [record.points for record in turns]
    spotting = [one for one in turns if one.turn.cards and (one.turn.claims, one.turn.points) != (None, None)]
    available = sum(record.available or 0 for record in spotting)
    reviews = [review for record in turns if (review := record.review)]
    return Figures(
        points_a_turn=fmean(points) if points else None,
        best_turn=max(points, default=None),
        share_spotted=sum(record.points for record in spotting) / available if available else None,
        share_best_scraps=fmean(review.place == 1 for review in reviews) if reviews else None,
    )


@lru_cache(maxsize=5_000)
def _review(
    cards: tuple[Card, ...], scrap: frozenset[Card], pack: Pack, needs: int | None, run_points: int, next_player: str
) -> Review:
    scraps = rank_scraps(cards, pack.scrapped, pack_left=pack.left, needs=needs, suited_run_points=run_points)
    return Review.among(scraps, scrap, next_player)
