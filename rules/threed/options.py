"""Threed's house rules."""

from dataclasses import fields
from typing import Final

from threesomes.rules.messages import _
from threesomes.rules.options import TIME_LIMIT, Choice, Numbers, Option, Options, Switch
from threesomes.rules.threed.slides import MOST_MOVES, SlideRules
from threesomes.rules.threed.tricks import DEFAULT_MOVES

OPTIONS: Final[tuple[Option, ...]] = (
    Choice(
        "way",
        "light",
        _("Way to play"),
        _("A refereed game follows the trick cards: it shows what is at stake, and can advise on a card."),
        choices={"light": _("Light: only tricks and slides"), "refereed": _("Refereed: every card, with advice")},
        prominent=True,
        changeable=True,
    ),
    Switch(
        "advice",
        False,
        _("Show the best slide unasked"),
        _("Otherwise a trick's winner finds their own, and sees the advice only on asking."),
        changeable=True,
    ),
    Numbers(
        "moves",
        DEFAULT_MOVES,
        _("Moves for ranks 1 to 9"),
        _("Only six for a 1 and two for a 9 are published. The numbers between are our assumption."),
        high=MOST_MOVES,
        count=len(DEFAULT_MOVES),
    ),
    Switch("columns", False, _("A column counts too"), _("Panels 1, 2 and 3 from top to bottom also make a Threed.")),
    Switch(
        "refill_taken",
        False,
        _("The card just won may be the refill"),
        _("Otherwise it may only when there is nothing else to fill the hole with."),
    ),
    Choice(
        "partner",
        "opposite",
        _("The first player's partner"),
        _("Four players are two teams."),
        choices={"opposite": _("Sits opposite"), "left": _("Sits on their left"), "right": _("Sits on their right")},
    ),
    Switch("pooled", False, _("Partners pool their won cards"), _("For a collection and for refills.")),
    Choice(
        "stalemate",
        "redeal",
        _("When nobody can play"),
        _("In a redeal the trick cards are gathered and dealt again, and the art stays."),
        choices={"redeal": _("Redeal the trick cards"), "draw": _("The game is a draw")},
    ),
    TIME_LIMIT,
)
SLIDE_OPTIONS: Final = tuple(option for option in OPTIONS if option.name in {rule.name for rule in fields(SlideRules)})


def slide_rules(options: Options) -> SlideRules:
    return SlideRules(**{option.name: options[option.name] for option in SLIDE_OPTIONS})
