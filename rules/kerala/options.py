"""The house rules of Kerala 9's, and the Yaniv preset."""

from collections.abc import Mapping
from typing import Final

from threesomes.rules.options import PACKS, TIME_LIMIT, Choice, Number, Numbers, Option, Options, Switch

OPTIONS: Final[tuple[Option, ...]] = (
    Choice(
        "preset",
        "kerala",
        "Rules",
        "Sets all the house rules at once.",
        choices={"kerala": "Kerala 9's", "yaniv": "Yaniv"},
        prominent=True,
    ),
    Number(
        "call_limit",
        9,
        "Call with at most",
        "A higher call gets a warning, and still counts.",
        high=50,
        changeable=True,
    ),
    Number("penalty", 20, "A failed call adds", "On top of the caller's hand.", high=1_000, changeable=True),
    Switch("tie_fails", True, "A tie makes the call fail", "The caller has to be lower than everybody else."),
    Switch(
        "lowest_scores_zero",
        True,
        "Catching the caller scores 0",
        "The lowest hand scores 0 when a call fails. Otherwise it scores what it holds.",
    ),
    Number("out_above", 100, "Out above", "A higher total puts a player out.", low=1, changeable=True),
    Numbers(
        "halving",
        (50, 100),
        "Totals that are halved",
        "Landing exactly on one halves it. Leave empty for none.",
        low=2,
        changeable=True,
    ),
    PACKS,
    Number("jokers", 0, "Jokers in each pack", "How many are shuffled in.", high=4),
    Number("joker_value", 0, "A joker is worth", "If there are any.", high=50),
    Switch(
        "last_turn", True, "One more turn after a call", "Everybody else may play once more before hands are shown."
    ),
    TIME_LIMIT,
)

PRESETS: Final[Mapping[str, Options]] = {
    "yaniv": {
        "call_limit": 7,
        "penalty": 30,
        "lowest_scores_zero": False,
        "out_above": 200,
        "halving": (100, 200),
        "jokers": 2,
    }
}
