"""Getting a grid into the app: from a photo, which is kept as a draft until it is confirmed, or by hand."""

import secrets
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from flask import Response, abort, request
from werkzeug.datastructures import MultiDict

from threesomes.rules.errors import UnreadableError
from threesomes.rules.threed.art import HOLE_CODE, PLACES, ArtCard, Grid
from threesomes.rules.words import plural
from threesomes.vision.photo import Photo, PhotoError
from threesomes.webapp.drafts import Draft
from threesomes.webapp.games.threed.artsets import shelf
from threesomes.webapp.games.threed.artsets.pages import require_art_tools
from threesomes.webapp.games.threed.artsets.usual import remember_set
from threesomes.webapp.photos import albums, jobs
from threesomes.webapp.photos.viewfinder import Marker, sight

if TYPE_CHECKING:
    from threesomes.vision.threed.reading import GridReading


@dataclass(frozen=True, slots=True)
class Sketch:
    """A grid while it is being entered. Each of its 16 codes may still be blank."""

    codes: list[str]
    unsure: list[int] = field(default_factory=list)
    reading: str = ""  # the id of the photo's draft
    answers: dict[int, list[str]] = field(default_factory=dict)  # the likely codes where the photo left doubt


def sketch(form: MultiDict[str, str], grid: Grid | None, reading: str = "") -> Sketch:
    """What has been entered so far, or else what the photo showed, or else this grid."""
    seen = _sketch_of(reading)
    answers = seen.answers if seen else {}
    if len(codes := form.getlist("place")) == len(PLACES) and form.get("reading", "") == reading:
        unsure = form.get("unsure", "").split()
        return Sketch(codes, [place.number for place in PLACES if str(place.number) in unsure], reading, answers)
    return seen or Sketch(codes_of(grid) if grid else [""] * len(PLACES), reading=reading)


def _sketch_of(reading: str) -> Sketch | None:
    """What a photo showed, if its draft is still kept."""
    return _draft(reading).get() if reading else None


def codes_of(grid: Grid) -> list[str]:
    return list(map(_code, grid.cards))


def entered(form: MultiDict[str, str]) -> Grid:
    codes = [code.strip() for code in form.getlist("place")]
    if blank := [place for place, code in zip(PLACES, codes, strict=False) if not code]:
        raise UnreadableError(
            f"The grid lacks {plural(len(blank), 'card')}, the first at {blank[0].name}. Tap the place, then its card."
        )
    return Grid(tuple(None if code == HOLE_CODE else ArtCard.parse(code) for code in codes))


def begin(form: MultiDict[str, str]) -> str:
    """Take the form that chooses a set. Gives the id of the photo's reading, or "" for a grid entered by hand."""
    set_id = form.get("art_set", "")
    if not set_id or shelf.exists(set_id):
        remember_set(set_id)
    return "" if "by_hand" in form else _read_photo(set_id)


def _read_photo(set_id: str) -> str:
    """Read the uploaded photo into a draft, and give the draft's id. Only the crops of unsure places are kept."""
    if not set_id:
        raise PhotoError("A photo can be read only with a set of art cards. Choose one, or enter the grid by hand.")
    places = jobs.run(_read(jobs.uploaded(), set_id))[1].places
    doubts = {number: place for number, place in enumerate(places) if not place.sure}
    answers = {number: [*map(_code, dict.fromkeys((seen.card, *seen.alternatives)))] for number, seen in doubts.items()}
    read = Sketch([_code(place.card) for place in places], list(doubts), secrets.token_urlsafe(9), answers)
    crops = albums.pack({str(number): place.crop for number, place in doubts.items()})
    _draft(read.reading).put(read, photo=crops)
    return read.reading


def _read(data: bytes, set_id: str) -> jobs.Job[tuple[Photo, "GridReading"]]:
    require_art_tools()
    from threesomes.webapp.games.threed.artsets import artwork

    photo = yield from jobs.decoded(data)
    return photo, artwork.read_grid(set_id, photo)


def marks() -> str:
    """What the viewfinder shows over a frame of the grid."""
    try:
        frame, seen = jobs.run(_read(jobs.uploaded(), request.values.get("art_set", "")), frame=True)
    except PhotoError as error:
        return sight((1, 1), [], str(error).replace(", or enter the grid by hand", ""), None)
    markers = [Marker(place.at[0] * frame.width, place.at[1] * frame.height, place.sure) for place in seen.places]
    sure = sum(marker.sure for marker in markers)
    found = str(seen.grid) if sure == len(PLACES) else None
    hint = "The whole grid. Hold still…" if found else f"{sure} of {len(PLACES)} places are clear."
    return sight((frame.width, frame.height), markers, hint, found)


def discard(reading: str) -> None:
    if reading:
        _draft(reading).discard()


def crop(reading: str, place: int) -> Response:
    crops = _draft(reading).photo()
    jpeg = (crops and albums.picture_in(crops, str(place))) or abort(404, "That photo is no longer kept. Take another.")
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "no-store"})


def _code(card: ArtCard | None) -> str:
    return str(card) if card else HOLE_CODE


def _draft(reading: str) -> Draft[Sketch]:
    return Draft(f"threed-grid/{reading}", "grid", Sketch)
