"""Threed's house rules."""

from dataclasses import fields
from typing import Final

from threesomes.rules.options import TIME_LIMIT, Choice, Numbers, Option, Options, Switch
from threesomes.rules.threed.slides import MOST_MOVES, SlideRules
from threesomes.rules.threed.tricks import DEFAULT_MOVES

OPTIONS: Final[tuple[Option, ...]] = (
    Choice(
        "way",
        "light",
        "Way to play",
        "A refereed game also follows the trick cards, and names each trick's winner.",
        choices={"light": "Light: tap each trick", "refereed": "Refereed: tap every card"},
        prominent=True,
        changeable=True,
    ),
    Switch(
        "advice",
        True,
        "Show the best slide unasked",
        "Otherwise a trick's winner finds their own, and sees the advice only on asking.",
        changeable=True,
    ),
    Numbers(
        "moves",
        DEFAULT_MOVES,
        "Moves for ranks 1 to 9",
        "Only six for a 1 and two for a 9 are published. The numbers between are our assumption.",
        high=MOST_MOVES,
        count=len(DEFAULT_MOVES),
    ),
    Switch("columns", False, "A column counts too", "Panels 1, 2 and 3 from top to bottom also make a Threed."),
    Switch(
        "refill_taken",
        False,
        "The card just won may be the refill",
        "Otherwise it may only when there is nothing else to fill the hole with.",
    ),
    Choice(
        "partner",
        "opposite",
        "The first player's partner",
        "Four players are two teams.",
        choices={"opposite": "Sits opposite", "left": "Sits on their left", "right": "Sits on their right"},
    ),
    Switch("pooled", False, "Partners pool their won cards", "For a collection and for refills."),
    Choice(
        "stalemate",
        "redeal",
        "When nobody can play",
        "In a redeal the trick cards are gathered and dealt again, and the art stays.",
        choices={"redeal": "Redeal the trick cards", "draw": "The game is a draw"},
    ),
    TIME_LIMIT,
)
SLIDE_OPTIONS: Final = tuple(option for option in OPTIONS if option.name in {rule.name for rule in fields(SlideRules)})


def slide_rules(options: Options) -> SlideRules:
    return SlideRules(**{option.name: options[option.name] for option in SLIDE_OPTIONS})
