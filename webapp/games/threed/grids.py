"""Entering a grid: checking what a photo showed, or tapping the cards in."""

from dataclasses import dataclass, field

from werkzeug.datastructures import MultiDict

from threesomes.rules.errors import UnreadableError
from threesomes.rules.messages import ngettext
from threesomes.rules.threed.art import PLACES, Grid
from threesomes.webapp.games.threed import sightings
from threesomes.webapp.games.threed.artsets import finished
from threesomes.webapp.games.threed.artsets.last_used import remember_set
from threesomes.webapp.games.threed.sightings import Sighting, code_of


@dataclass(frozen=True, slots=True)
class EditedGrid:
    """A grid while it is being entered. Each of its 16 codes may still be blank."""

    codes: list[str]
    unsure: list[int] = field(default_factory=list)
    reading: str = ""  # the id of the photo's draft
    answers: dict[int, list[str]] = field(default_factory=dict)  # the likely codes where the photo left doubt


def edited(form: MultiDict[str, str], grid: Grid | None, reading: str = "") -> EditedGrid:
    """What has been entered so far, or else what the photo showed, or else this grid."""
    seen = sightings.draft(reading).get() if reading else None
    if len(codes := form.getlist("place")) == len(PLACES) and form.get("reading", "") == reading:
        unsure = [place.number for place in PLACES if str(place.number) in form.get("unsure", "").split()]
        return EditedGrid(codes, unsure, reading, seen.answers if seen else {})
    if seen:
        return EditedGrid(seen.codes, list(seen.answers), reading, seen.answers)
    return EditedGrid(codes_of(grid) if grid else [""] * len(PLACES), reading=reading)


def codes_of(grid: Grid) -> list[str]:
    return list(map(code_of, grid.cards))


def entered(form: MultiDict[str, str]) -> Grid:
    codes = [code.strip() for code in form.getlist("place")]
    if blank := [place for place, code in zip(PLACES, codes, strict=False) if not code]:
        raise UnreadableError(
            ngettext(
                "The grid lacks {count} card, at {place}. Tap the place, then its card.",
                "The grid lacks {count} cards, the first at {place}. Tap the place, then its card.",
                len(blank),
                place=blank[0].name,
            )
        )
    return Sighting(codes).grid


def begin(form: MultiDict[str, str]) -> str:
    """Take the form that chooses a set. Gives the id of the photo's sighting, or "" for a grid entered by hand."""
    set_id = form.get("art_set", "")
    if not set_id or finished.exists(set_id):
        remember_set(set_id)
    return "" if "by_hand" in form else sightings.keep(*sightings.from_photo(set_id))
