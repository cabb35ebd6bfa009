"""What the watcher says, on a page, aloud or in a terminal."""

from threesomes.rules.threesomes.scoring import TABLE_SIZE
from threesomes.vision.watching.deciding import Doubt

_DOUBTS = {
    "few": "{in_view} of 7 cards in view. Move any that is covered, shiny or at the edge.",
    "many": "{in_view} cards in view. Turn the scraps face down.",
    "unsure": "One card is hard to read. It may be the {card}. Move it a little.",
    "covered": "Something covers the place of a scrap. Keep hands clear for a moment.",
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
