"""The house rules of Kerala 9's, and the Yaniv preset."""

from collections.abc import Mapping
from typing import Final

from threesomes.rules.messages import _
from threesomes.rules.options import PACKS, TIME_LIMIT, Choice, Number, Numbers, Option, Options, Switch

OPTIONS: Final[tuple[Option, ...]] = (
    Choice(
        "preset",
        "kerala",
        _("Rules"),
        _("Sets all the house rules at once."),
        choices={"kerala": _("Kerala 9's"), "yaniv": _("Yaniv")},
        prominent=True,
    ),
    Number(
        "call_limit",
        9,
        _("Call with at most"),
        _("A higher call gets a warning, and still counts."),
        high=50,
        changeable=True,
    ),
    Number("penalty", 20, _("A failed call adds"), _("On top of the caller's hand."), high=1_000, changeable=True),
    Switch("tie_fails", True, _("A tie makes the call fail"), _("The caller has to be lower than everybody else.")),
    Switch(
        "lowest_scores_zero",
        True,
        _("Catching the caller scores 0"),
        _("The lowest hand scores 0 when a call fails. Otherwise it scores what it holds."),
    ),
    Number("out_above", 100, _("Out above"), _("A higher total puts a player out."), low=1, changeable=True),
    Numbers(
        "halving",
        (50, 100),
        _("Totals that are halved"),
        _("Landing exactly on one halves it. Leave empty for none."),
        low=2,
        changeable=True,
    ),
    PACKS,
    Number("jokers", 0, _("Jokers in each pack"), _("How many are shuffled in."), high=4),
    Number("joker_value", 0, _("A joker is worth"), _("If there are any."), high=50),
    Switch(
        "last_turn",
        True,
        _("One more turn after a call"),
        _("Everybody else may play once more before hands are shown."),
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
