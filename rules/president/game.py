"""A game of President: titles and points from each hand's order, and what they mean for the next deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from threesomes.rules.finishing import FinishingRules
from threesomes.rules.game import Outcome, PlayerId, Position
from threesomes.rules.options import PACKS, TIME_LIMIT, Choice, Number, Options, Text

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


def titles(order: Sequence[PlayerId], options: Options) -> dict[PlayerId, str]:
    return {player: options[office] for player, office in zip(order, offices(len(order)), strict=True)}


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
    title = "President"
    blurb = "Go out first to rule the table, and take the best cards."
    min_players = 3
    goals = ("target", "hands", "time_limit")
    options = (
        Number(
            "target",
            11,
            "Points to win",
            "The first to this many wins.",
            low=1,
            optional=True,
            prominent=True,
            changeable=True,
        ),
        Number(
            "hands",
            None,
            "Hands to play",
            "Then the leader wins.",
            low=1,
            high=1_000,
            optional=True,
            suggested=10,
            changeable=True,
        ),
        TIME_LIMIT,
        PACKS,
        Choice(
            "scoring",
            "titles",
            "Points for a hand",
            "The game has no published points.",
            choices={"titles": "2 for first; with four or more, 1 for second", "beaten": "1 for each player beaten"},
            changeable=True,
        ),
        Text("president", "President", "Title for first out", "Takes the two best cards of the last."),
        Text("vice_president", "Vice President", "Title for second", "With four players or more."),
        Text("citizen", "Citizen", "Title for the middle", "Swaps nothing."),
        Text("dunce", "Dunce", "Title for second to last", "With four players or more."),
        Text("scum", "Scum", "Title for last out", "Deals the next hand."),
    )

    def start(self, options: Options, players: tuple[PlayerId, ...], starter: PlayerId) -> Ranking:
        return Ranking((), 0)

    def score(self, position: Position[Ranking], order: tuple[PlayerId, ...]) -> Outcome[Ranking]:
        points = dict(zip(order, points_by_place(len(order), position.options), strict=True))
        return Outcome(Ranking(order, position.state.hands + 1), points)

    def aim(self, position: Position[Ranking]) -> str | None:
        hands = position.options["hands"]
        return super().aim(position) if hands is None else f"Hand {min(position.state.hands + 1, hands)} of {hands}"

    def winners(self, position: Position[Ranking]) -> tuple[PlayerId, ...] | None:
        leaders, target, hands = self.leaders(position), position.options["target"], position.options["hands"]
        reached = target is not None and position.totals[leaders[0]] >= target
        if not reached and (hands is None or position.state.hands < hands):
            return None
        return tuple(player for player in position.state.order if player in leaders)[:1] or leaders


PRESIDENT: Final = President()
