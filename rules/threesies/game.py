"""A game of Threesies: a tally of first-outs, which are the totals, and of last-outs."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final

from threesomes.rules.cards import RANK_NAMES
from threesomes.rules.errors import IllegalError
from threesomes.rules.finishing import FinishingRules
from threesomes.rules.game import Outcome, PlayerId, Position
from threesomes.rules.options import PACKS, TIME_LIMIT, Choice, Number, Options, Switch
from threesomes.rules.threesies.plays import LOW_TO_HIGH, POWERS

_RANK_CHOICES: Final = {rank: RANK_NAMES[rank].capitalize() if rank else "No rank" for rank in (*LOW_TO_HIGH, None)}


@dataclass(frozen=True, slots=True)
class Tally:
    """The last hand's order, and how often each player has been last out and first out. No adjustment changes these."""

    order: tuple[PlayerId, ...]
    last_outs: Mapping[PlayerId, int]
    first_outs: Mapping[PlayerId, int] = field(default_factory=dict)


class Threesies(FinishingRules[Tally]):
    kind = "threesies"
    title = "Threesies"
    blurb = "Three down, three up, three in hand. Don’t be last out."
    max_players = 5
    goals = ("target", "time_limit")
    options = (
        Number(
            "target",
            3,
            "First-outs to win",
            "Going out first counts one.",
            low=1,
            optional=True,
            prominent=True,
            changeable=True,
        ),
        TIME_LIMIT,
        PACKS,
        Choice("reset", "2", "Resets the pile", "Goes on anything, and anything goes on it.", choices=_RANK_CHOICES),
        Choice("mirror", "3", "Mirrors", "Goes on anything, and stands for the card under it.", choices=_RANK_CHOICES),
        Choice("lower", "7", "Forces lower", "The next card must be this rank or lower.", choices=_RANK_CHOICES),
        Choice("burn", "10", "Burns the pile", "Removes the pile, and its player goes again.", choices=_RANK_CHOICES),
        Switch("burn_on_lower", True, "Burning beats forcing lower", "With the usual ranks: a ten may go on a seven."),
        Switch("four_goes_again", True, "Go again after four of a kind", "For whoever plays the fourth."),
        Switch("mirror_breaks_row", True, "A mirror breaks four of a kind", "When it lies between the four."),
    )

    def read_options(self, given: object) -> Options:
        options = super().read_options(given)
        ranks = [options[power] for power in POWERS if options[power]]
        for rank in ranks:
            if ranks.count(rank) > 1:
                raise IllegalError(f"The {RANK_NAMES[rank]} has two special jobs. Give each job a rank of its own.")
        return options

    def start(self, options: Options, players: tuple[PlayerId, ...], starter: PlayerId) -> Tally:
        return Tally((), {})

    def score(self, position: Position[Tally], order: tuple[PlayerId, ...]) -> Outcome[Tally]:
        last_outs, first_outs = Counter(position.state.last_outs), Counter(position.state.first_outs)
        last_outs[order[-1]] += 1
        first_outs[order[0]] += 1
        return Outcome(Tally(order, last_outs, first_outs), {order[0]: 1})

    def dealer(self, position: Position[Tally]) -> PlayerId:
        """The last one out deals, or else the first player. If they have left, the deal passes to their left."""
        dealer = position.state.order[-1] if position.state.order else position.starter
        return dealer if dealer in position.seated else position.after(dealer)

    def winners(self, position: Position[Tally]) -> tuple[PlayerId, ...] | None:
        leaders, target = self.leaders(position), position.options["target"]
        return leaders if target is not None and position.totals[leaders[0]] >= target else None


THREESIES: Final = Threesies()
