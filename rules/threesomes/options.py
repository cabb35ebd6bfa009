"""The house rules of Threesomes."""

from collections.abc import Collection
from typing import Final

from threesomes.rules.engine import MAX_NAMES
from threesomes.rules.game import PlayerId
from threesomes.rules.messages import _
from threesomes.rules.options import TIME_LIMIT, Choice, Number, Numbers, Option, Options, Switch

MAX_TARGET: Final = 1_000_000
STRONGEST: Final = 3

OPTIONS: Final[tuple[Option, ...]] = (
    Number(
        "target",
        25,
        _("Points to win"),
        _("The game ends when somebody has this many."),
        low=1,
        high=MAX_TARGET,
        optional=True,
        prominent=True,
        changeable=True,
    ),
    TIME_LIMIT,
    Choice(
        "deal",
        "pack",
        _("Cards"),
        _("On the screen, the app deals and you pass the phone."),
        choices={"pack": _("A real pack"), "screen": _("On the screen")},
        prominent=True,
    ),
    Choice(
        "way",
        "count",
        _("Who finds the threesomes"),
        _("A player who spots scores only what they claim."),
        choices={"count": _("Count for us"), "spot": _("Spot them yourself"), "mixed": _("Some of each")},
        changeable=True,
    ),
    Numbers(
        "spotters",
        (),
        _("Players who spot"),
        _("With “Some of each”: their numbers, from 1 in the order they were named."),
        low=1,
        high=MAX_NAMES,
        changeable=True,
    ),
    Numbers(
        "opponents",
        (),
        _("The app’s seats"),
        _("For each player in the order they were named: 0 for a person, or the app’s strength from 1 to 3."),
        high=STRONGEST,
    ),
    Numbers(
        "head_starts",
        (),
        _("Head starts"),
        _("For each player in the order they were named: the points that they start with."),
        high=MAX_TARGET,
    ),
    Switch(
        "advice",
        True,
        _("Offer scrap advice"),
        _("Shows the scrap that leaves the next player least."),
        changeable=True,
    ),
    Choice(
        "suited_run_points",
        2,
        _("A run in one suit"),
        _("It is both a run and three of a suit, and is claimed once."),
        choices={2: _("2 points"), 1: _("1 point")},
    ),
    Choice(
        "empty_pack",
        "reshuffle",
        _("When the pack is used up"),
        _("That happens after 16 turns."),
        choices={"reshuffle": _("Shuffle the scraps into a new pack"), "end": _("The game ends")},
    ),
    Switch(
        "finish_round",
        False,
        _("Finish the round"),
        _("Once the target is reached, play on until all have had equal turns."),
        changeable=True,
    ),
)


def of_player(options: Options, name: str, player: PlayerId) -> int:
    """A player's number in `opponents` or `head_starts`. Those past the end of the list, late joiners too, have 0."""
    numbers: tuple[int, ...] = options[name]
    return numbers[player] if player < len(numbers) else 0


def who_spots(spotters: Collection[PlayerId], people: Collection[PlayerId]) -> Options:
    """The house rules under which just these of the `people` do their own spotting."""
    if spotters and set(people) - set(spotters):
        return {"way": "mixed", "spotters": sorted(player + 1 for player in spotters)}
    return {"way": "spot" if spotters else "count", "spotters": []}
