"""What Threed's templates know as `threed`."""

from typing import Final

from threesomes.rules.messages import _
from threesomes.rules.threed.art import ART_CARDS, HOLE_CODE, PLACES
from threesomes.rules.threed.stakes import open_tricks, prizes
from threesomes.rules.threed.tricks import RANKS, SIDES, SUITS, TrickCard, lane_name, suit_name, suits_to_follow
from threesomes.webapp.games.threed.arrows import walk
from threesomes.webapp.games.threed.forms import step_fields
from threesomes.webapp.games.threed.grids import edited

__all__ = [
    "HOLE_CODE",
    "PLACES",
    "RANKS",
    "SIDES",
    "SUITS",
    "TrickCard",
    "edited",
    "lane_name",
    "open_tricks",
    "prizes",
    "step_fields",
    "suit_name",
    "suits_to_follow",
    "walk",
]

ART_CODES: Final = [str(card) for card in ART_CARDS]
SIDE_NAMES: Final = {"bottom": _("Bottom"), "left": _("Left"), "top": _("Top"), "right": _("Right")}
