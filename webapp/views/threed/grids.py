"""Getting a grid into the app: from a photo, which is kept as a draft until it is confirmed, or by hand."""

import secrets
from dataclasses import dataclass, field
from typing import Final

from flask import Response, abort, after_this_request, request
from werkzeug.datastructures import MultiDict

from threesomes.rules.errors import UnreadableError
from threesomes.rules.threed.art import HOLE_CODE, PLACES, ArtCard, Grid
from threesomes.rules.words import plural
from threesomes.vision.photo import PhotoError, decode
from threesomes.webapp.pictures import photos
from threesomes.webapp.plumbing import drafts
from threesomes.webapp.views.threed.artsets import shelf
from threesomes.webapp.views.threed.artsets.pages import require_art_tools

_SET_COOKIE: Final = "art_set"
_YEAR: Final = 365 * 24 * 3600


@dataclass(frozen=True, slots=True)
class Sketch:
    """A grid while it is being entered. Each of its 16 codes may still be blank."""

    codes: list[str]
    unsure: list[int] = field(default_factory=list)
    reading: str = ""  # the id of the photo's draft
    answers: dict[int, list[str]] = field(default_factory=dict)  # the likely codes where the photo left doubt


def sketch(form: MultiDict[str, str], grid: Grid | None, reading: str = "") -> Sketch:
    """What has been entered so far, or else what the photo showed, or else this grid."""
    seen = drafts.get(_draft(reading)) if reading else None
    answers = {doubt["place"]: doubt["answers"] for doubt in seen["doubts"]} if seen else {}
    if len(codes := form.getlist("place")) == len(PLACES) and form.get("reading", "") == reading:
        unsure = form.get("unsure", "").split()
        return Sketch(codes, [place.number for place in PLACES if str(place.number) in unsure], reading, answers)
    if seen:
        return Sketch(seen["codes"], list(answers), reading, answers)
    return Sketch(codes_of(grid) if grid else [""] * len(PLACES), reading=reading)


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
        _remember_set(set_id)
    return "" if "by_hand" in form else _read_photo(set_id)


def _read_photo(set_id: str) -> str:
    """Read the uploaded photo into a draft, and give the draft's id. Only the crops of unsure places are kept."""
    if not set_id:
        raise PhotoError("A photo can be read only with a set of art cards. Choose one, or enter the grid by hand.")
    require_art_tools()
    from threesomes.webapp.views.threed.artsets import artwork

    data = photos.uploaded()
    with photos.slot():
        places = artwork.read_grid(set_id, decode(data)).places
    doubts, crops = [], b""
    for number, place in enumerate(places):
        if not place.sure:
            answers = [_code(card) for card in dict.fromkeys((place.card, *place.alternatives))]
            doubts.append({"place": number, "answers": answers, "crop": [len(crops), len(crops) + len(place.crop)]})
            crops += place.crop
    reading = secrets.token_urlsafe(9)
    drafts.put(_draft(reading), {"codes": [_code(place.card) for place in places], "doubts": doubts}, crops)
    return reading


def discard(reading: str) -> None:
    if reading:
        drafts.discard(_draft(reading))


def crop(reading: str, place: int) -> Response:
    seen, crops = drafts.get(_draft(reading)), drafts.photo(_draft(reading))
    span = next((doubt["crop"] for doubt in seen["doubts"] if doubt["place"] == place), None) if seen else None
    if span is None or crops is None:
        abort(404, "That photo is no longer kept. Take another.")
    return Response(crops[slice(*span)], mimetype="image/jpeg", headers={"Cache-Control": "no-store"})


def usual_set() -> str:
    """The set just learnt, or else the one that this browser used last."""
    chosen = request.args.get("set", request.cookies.get(_SET_COOKIE, shelf.BUILT_IN))
    return chosen if not chosen or shelf.exists(chosen) else shelf.BUILT_IN


def _remember_set(set_id: str) -> None:
    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(_SET_COOKIE, set_id, max_age=_YEAR, httponly=True, samesite="Lax")
        return response


def _code(card: ArtCard | None) -> str:
    return str(card) if card else HOLE_CODE


def _draft(reading: str) -> str:
    return f"threed-grid/{reading}"
