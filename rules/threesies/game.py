"""A game of Threesies: a tally of first-outs, which are the totals, and of last-outs."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final

from threesomes.rules.cards import RANK_NAMES
from threesomes.rules.errors import IllegalError
from threesomes.rules.finishing import FinishingRules
from threesomes.rules.game import Outcome, PlayerId, Position
from threesomes.rules.messages import _
from threesomes.rules.options import Options
from threesomes.rules.threesies.options import OPTIONS, POWERS


@dataclass(frozen=True, slots=True)
class Tally:
    """The last hand's order, and how often each player has been last out and first out. No adjustment changes these."""

    order: tuple[PlayerId, ...]
    last_outs: Mapping[PlayerId, int]
    first_outs: Mapping[PlayerId, int] = field(default_factory=dict)


class Threesies(FinishingRules[Tally]):
    kind = "threesies"
    title = _("Threesies")
    other_names = _("Palace, Shithead or Three Up Three Down")
    blurb = _("Three down, three up, three in hand. Don’t be last out.")
    max_players = 5
    goals = ("target", "time_limit")
    options = OPTIONS

    def read_options(self, given: object) -> Options:
        options = super().read_options(given)
        ranks = [options[power.name] for power in POWERS if options[power.name]]
        for rank in ranks:
            if ranks.count(rank) > 1:
                raise IllegalError(
                    _("The {rank} has two special jobs. Give each job a rank of its own.", rank=RANK_NAMES[rank])
                )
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
