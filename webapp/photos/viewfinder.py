"""What the viewfinder shows over the live camera: the cards in a frame, and whether it is the picture to take.

Frames are read and forgotten.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

from flask import Blueprint, render_template, request

from threesomes.rules.cards import Card
from threesomes.rules.messages import _, joined, ngettext
from threesomes.vision.reading import Problem, Reading
from threesomes.webapp.photos import jobs

_MOST_EXPECTED: Final = 54
_MOST_PACKS: Final = 2
_ADVICE: Final[dict[Problem, str]] = {
    "dark": _("Add light."),
    "blurred": _("Hold still."),
    "distant": _("Move closer."),
    "crowded": _("Show fewer cards."),
}

blueprint = Blueprint("viewfinder", __name__)


class Marker(NamedTuple):
    """Something seen, at a place in the frame's pixels. One without a `card` is drawn as a ring."""

    x: float
    y: float
    sure: bool
    card: Card | None = None


@blueprint.post("/viewfinder")
def cards() -> str:
    """Playing cards: `?expect=` of them, or as many as there are."""
    expect = min(max(request.args.get("expect", 0, type=int), 0), _MOST_EXPECTED)
    packs = min(max(request.args.get("packs", 1, type=int), 1), _MOST_PACKS)
    # The recogniser is not told how many to expect: it must not make up the number from a view of fewer.
    _photo, reading = jobs.run(jobs.read(jobs.uploaded(), packs=packs), frame=True)
    markers = [Marker(*seen.at[0], seen.sure, seen.card) for seen in reading.cards]
    markers += [Marker(*unread.at, sure=False) for unread in reading.unread]
    complete = bool(markers) and all(marker.sure for marker in markers) and expect in (0, len(markers))
    found = " ".join(sorted(str(seen.card) for seen in reading.cards)) if complete else None
    return sight((reading.width, reading.height), markers, _hint(reading, expect, complete), found, bool(expect))


def sight(size: tuple[int, int], markers: Sequence[Marker], hint: str, found: str | None, counted: bool = True) -> str:
    """The answer to a frame.

    `found` names what is in view, once all of it is there and sure. The picture is taken when frames agree on that;
    they must do so for longer if it was not `counted`, since more may be on its way.
    """
    return render_template("viewfinder/sight.html", size=size, markers=markers, hint=hint, found=found, counted=counted)


def _hint(reading: Reading, expect: int, complete: bool) -> str:
    count = len(reading.cards) + len(reading.unread)
    if complete:
        return ngettext("{count} card. Hold still…", "{count} cards. Hold still…", count)
    advice = [_ADVICE[problem] for problem in reading.problems]
    if not count:
        return joined([_("No cards in view yet."), *advice])
    if expect and count < expect:
        return joined([_("{count} of {wanted} cards in view.", count=count, wanted=expect), *advice])
    if expect and count > expect:
        return _("{count} cards in view: only {wanted} are wanted.", count=count, wanted=expect)
    return joined([_("Not sure of those marked ?."), *(advice or [_("Show their corners.")])])
