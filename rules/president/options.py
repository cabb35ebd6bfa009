"""The house rules of President."""

from typing import Final

from threesomes.rules.messages import _, pgettext
from threesomes.rules.options import PACKS, TIME_LIMIT, Choice, Number, Text

OPTIONS: Final = (
    Number(
        "target",
        11,
        _("Points to win"),
        _("The first to this many wins."),
        low=1,
        optional=True,
        prominent=True,
        changeable=True,
    ),
    Number(
        "hands",
        None,
        _("Hands to play"),
        _("Then the leader wins."),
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
        _("Points for a hand"),
        _("The game has no published points."),
        choices={"titles": _("2 for first; with four or more, 1 for second"), "beaten": _("1 for each player beaten")},
        changeable=True,
    ),
    Text(
        "president",
        pgettext("a title", "President"),
        _("Title for first out"),
        _("Takes the two best cards of the last."),
    ),
    Text("vice_president", _("Vice President"), _("Title for second"), _("With four players or more.")),
    Text("citizen", _("Citizen"), _("Title for the middle"), _("Swaps nothing.")),
    Text("dunce", _("Dunce"), _("Title for second to last"), _("With four players or more.")),
    Text("scum", _("Scum"), _("Title for last out"), _("Deals the next hand.")),
)
TITLES: Final = {option.name: option for option in OPTIONS if isinstance(option, Text)}
