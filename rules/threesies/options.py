"""The house rules of Threesies."""

from typing import Final

from threesomes.rules.cards import RANK_NAMES, RANKS
from threesomes.rules.messages import _
from threesomes.rules.options import PACKS, TIME_LIMIT, Choice, Number, Switch

LOW_TO_HIGH: Final = (*RANKS[1:], "A")
_RANK_CHOICES: Final = {rank: _("{rank!c}", rank=RANK_NAMES[rank]) for rank in LOW_TO_HIGH} | {None: _("No rank")}

POWERS: Final = tuple(
    Choice(name, rank, label, effect, choices=_RANK_CHOICES)
    for name, rank, label, effect in (
        ("reset", "2", _("Resets the pile"), _("Goes on anything, and anything goes on it.")),
        ("mirror", "3", _("Mirrors"), _("Goes on anything, and stands for the card under it.")),
        ("lower", "7", _("Forces lower"), _("The next card must be this rank or lower.")),
        ("burn", "10", _("Burns the pile"), _("Removes the pile, and its player goes again.")),
        ("skip", None, _("Skips a player"), _("The next player misses their turn.")),
        ("reverse", None, _("Turns the order round"), _("Play goes the other way round the table.")),
    )
)
"""The options that each give one rank a special job."""

OPTIONS: Final = (
    Number(
        "target",
        3,
        _("First-outs to win"),
        _("Going out first counts one."),
        low=1,
        optional=True,
        prominent=True,
        changeable=True,
    ),
    TIME_LIMIT,
    PACKS,
    *POWERS,
    Switch(
        "burn_on_lower", True, _("Burning beats forcing lower"), _("With the usual ranks: a ten may go on a seven.")
    ),
    Switch("four_goes_again", True, _("Go again after four of a kind"), _("For whoever plays the fourth.")),
    Switch("mirror_breaks_row", True, _("A mirror breaks four of a kind"), _("When it lies between the four.")),
)
