"""The house rules of Threesomes."""

from typing import Final

from threesomes.rules.engine import MAX_NAMES
from threesomes.rules.options import TIME_LIMIT, Choice, Number, Numbers, Option, Switch

MAX_TARGET: Final = 1_000_000

OPTIONS: Final[tuple[Option, ...]] = (
    Number(
        "target",
        25,
        "Points to win",
        "The game ends when somebody has this many.",
        low=1,
        high=MAX_TARGET,
        optional=True,
        prominent=True,
        changeable=True,
    ),
    TIME_LIMIT,
    Choice(
        "way",
        "count",
        "Who finds the threesomes",
        "Spotting them yourself is the game as published: only what you name scores.",
        choices={"count": "Count for us", "spot": "Spot them yourself", "mixed": "Some of each"},
        prominent=True,
        changeable=True,
    ),
    Numbers(
        "spotters",
        (),
        "Players who spot",
        "With “Some of each”: their numbers, from 1 in the order they were named. The others are counted for.",
        low=1,
        high=MAX_NAMES,
        changeable=True,
    ),
    Switch("advice", True, "Offer scrap advice", "Shows the scrap that leaves the next player least.", changeable=True),
    Choice(
        "suited_run_points",
        2,
        "A run in one suit",
        "It is both a run and three of a suit, and is claimed once.",
        choices={2: "2 points", 1: "1 point"},
    ),
    Choice(
        "empty_pack",
        "reshuffle",
        "When the pack is used up",
        "That happens after 16 turns.",
        choices={"reshuffle": "Shuffle the scraps into a new pack", "end": "The game ends"},
    ),
    Switch(
        "finish_round",
        False,
        "Finish the round",
        "Once the target is reached, play on until all have had equal turns.",
        changeable=True,
    ),
)
