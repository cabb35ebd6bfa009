"""A game of President: titles and points from each hand's order, and what they mean for the next deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from threesomes.rules.finishing import FinishingRules
from threesomes.rules.game import Outcome, PlayerId, Position
from threesomes.rules.messages import _
from threesomes.rules.options import Options
from threesomes.rules.president.options import OPTIONS, TITLES

_TITLE_POINTS: Final = {"president": 2, "vice_president": 1}


@dataclass(frozen=True, slots=True)
class Ranking:
    """The last hand's order, and how many hands have been played."""

    order: tuple[PlayerId, ...]
    hands: int


@dataclass(frozen=True, slots=True)
class Swap:
    """`giver` hands over their best `cards`, and gets as many of `taker`'s choice back."""

    giver: PlayerId
    taker: PlayerId
    cards: int


@dataclass(frozen=True, slots=True)
class Deal:
    """The start of a hand. `order` is the last hand's, of those who are still at the table."""

    order: tuple[PlayerId, ...]
    dealer: PlayerId
    leader: PlayerId
    swaps: tuple[Swap, ...]


def offices(players: int) -> tuple[str, ...]:
    """Each place's office, from first out to last. The option of the same name holds its title."""
    top, bottom = (("president", "vice_president"), ("dunce", "scum")) if players >= 4 else (("president",), ("scum",))
    return (*top, *["citizen"] * (players - 2 * len(top)), *bottom)


def title_for(office: str, options: Options) -> str:
    return TITLES[office].said(options[office])


def titles(order: Sequence[PlayerId], options: Options) -> dict[PlayerId, str]:
    return {player: title_for(office, options) for player, office in zip(order, offices(len(order)), strict=True)}


def points_by_place(players: int, options: Options) -> tuple[int, ...]:
    if options["scoring"] == "beaten":
        return tuple(reversed(range(players)))
    return tuple(_TITLE_POINTS.get(office, 0) for office in offices(players))


def next_deal(position: Position[Ranking]) -> Deal:
    """Who deals, leads and swaps. If somebody has left the others close up, and a newcomer swaps nothing."""
    order = tuple(player for player in position.state.order if player in position.seated)
    if len(order) < 2:
        dealer = position.starter if position.starter in position.seated else position.after(position.starter)
        return Deal((), dealer, position.after(dealer), ())
    swaps = [Swap(order[-1], order[0], 2)]
    if "dunce" in offices(len(order)):
        swaps.append(Swap(order[-2], order[1], 1))
    return Deal(order, order[-1], position.after(order[-1]), tuple(swaps))


class President(FinishingRules[Ranking]):
    kind = "president"
    title = _("President")
    other_names = _("Scum or Asshole")
    blurb = _("Go out first to rule the table, and take the best cards.")
    min_players = 3
    goals = ("target", "hands", "time_limit")
    options = OPTIONS

    def start(self, options: Options, players: tuple[PlayerId, ...], starter: PlayerId) -> Ranking:
        return Ranking((), 0)

    def score(self, position: Position[Ranking], order: tuple[PlayerId, ...]) -> Outcome[Ranking]:
        points = dict(zip(order, points_by_place(len(order), position.options), strict=True))
        return Outcome(Ranking(order, position.state.hands + 1), points)

    def aim(self, position: Position[Ranking]) -> str | None:
        hands = position.options["hands"]
        if hands is None:
            return super().aim(position)
        return _("Hand {number} of {hands}", number=min(position.state.hands + 1, hands), hands=hands)

    def winners(self, position: Position[Ranking]) -> tuple[PlayerId, ...] | None:
        leaders, target, hands = self.leaders(position), position.options["target"], position.options["hands"]
        reached = target is not None and position.totals[leaders[0]] >= target
        if not reached and (hands is None or position.state.hands < hands):
            return None
        return tuple(player for player in position.state.order if player in leaders)[:1] or leaders


PRESIDENT: Final = President()
