"""What the watcher says, on a page, aloud or in a terminal."""

import math
from collections.abc import Collection

from threesomes.rules.threesomes.scoring import TABLE_SIZE
from threesomes.vision.reading import Problem
from threesomes.vision.threesomes.deciding import Doubt
from threesomes.vision.watching.tracking import View

_TOO_LOW = math.radians(71)
"""A tilt from which the far cards are slivers."""

_DOUBTS = {
    "few": "{in_view} of 7 cards in view. Move any that is covered, shiny or at the edge.",
    "many": "{in_view} cards in view. Turn the scraps face down.",
    "unsure": "One card is hard to read. It may be the {card}. Move it a little.",
    "covered": "Something covers the place of a scrap. Keep hands clear for a moment.",
    "untidy": "If the deal is done, lay the seven together, with the scraps face down.",
    "unfinished": "Fewer than three cards have changed, so this is not a new turn yet.",
    "counted": "These cards came up before, so they are not counted again.",
    "uncertain": "These cards are taken to be a turn that was entered as points.",
    "rematch": "A fresh deal. Play again?",
}


def of_doubt(doubt: Doubt) -> str:
    if doubt.kind == "few" and not doubt.in_view:
        return f"No cards in view. Point the camera at all {TABLE_SIZE}."
    return _DOUBTS[doubt.kind].format(in_view=doubt.in_view, card=doubt.place.card.name if doubt.place else "")


def of_jump(missed: int) -> str:
    return "A turn was missed." if missed == 1 else f"At least {missed} turns were missed."


def of_aim(view: View | None, problems: Collection[Problem]) -> str | None:
    """What would help, if the trouble lies with the phone's place or the light."""
    if "dark" in problems:
        return "It is too dark. Add some light."
    if view and view.tilt >= _TOO_LOW:
        return "Raise the phone."
    if view and "blurred" in problems:
        return "The picture is blurred. Wipe the lens, or move the phone back."
    return "Move the phone closer." if view and "distant" in problems else None
