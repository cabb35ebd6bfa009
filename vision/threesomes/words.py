"""What the watcher says of its doubts, on a page, aloud or in a terminal."""

from typing import Final

from threesomes.rules.messages import _, joined, ngettext
from threesomes.vision.threesomes.deciding import Doubt, Kind

_DOUBTS: Final[dict[Kind, str]] = {
    "covered": _("Something covers the place of a scrap. Keep hands clear for a moment."),
    "untidy": _("If the deal is done, lay the seven together, with the scraps face down."),
    "unfinished": _("Fewer than three cards have changed, so this is not a new turn yet."),
    "counted": _("These cards came up before, so they are not counted again."),
    "uncertain": _("These cards are taken to be a turn that was entered as points."),
    "rematch": _("A fresh deal. Play again?"),
}


def of_doubt(doubt: Doubt, advice: str | None = None) -> str:
    """`advice` on the phone's place or the light is given where cards are missing or hard to read."""
    if doubt.kind in _DOUBTS:
        return _DOUBTS[doubt.kind]
    if doubt.kind == "many":
        return _("{count} cards in view. Turn the scraps face down.", count=doubt.in_view)
    if doubt.kind == "unsure":
        hard = ngettext("{count} card is hard to read.", "{count} cards are hard to read.", doubt.unread)
        guess = [_("Is one the {card}?", card=doubt.place.card.name)] if doubt.place else []
        return joined([hard, *guess, advice or _("Move the card a little, or the phone closer.")])
    if not doubt.in_view:
        return joined([_("No cards in view."), advice or _("Point the camera at all seven.")])
    in_view = _("{count} of 7 cards in view.", count=doubt.in_view)
    return joined([in_view, advice or _("Move any that is covered, shiny or at the edge.")])


def of_missed(count: int) -> str:
    return ngettext("{count} turn was missed.", "{count} turns were missed.", count)
