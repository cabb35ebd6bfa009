"""The list of sets, a set's own page, its cards as images, and its sheets to print."""

import base64
import io
from typing import Any, Final
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import Blueprint, Response, abort, g, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.errors import RuleError
from threesomes.rules.threed.art import ART_CARDS, PICTURES, ArtCard
from threesomes.vision.photo import Pixels, encode_jpeg, shrink
from threesomes.vision.threed.symbols import SYMBOLS
from threesomes.webapp.games.threed.artsets import shelf
from threesomes.webapp.games.threed.artsets.usual import remember_set
from threesomes.webapp.games.threed.artsets.workbench import Workbench
from threesomes.webapp.http.home import home
from threesomes.webapp.http.navigation import local_url
from threesomes.webapp.languages import flash
from threesomes.webapp.photos import jobs

blueprint: Final = Blueprint("artsets", __name__, url_prefix="/sets")

_CARD_SIDE: Final = 280

blueprint.add_app_template_global(ArtCard.parse, "parse_art")
blueprint.add_app_template_global(shelf.choices, "art_set_choices")


@blueprint.app_template_global()
def symbol_path(letter: str) -> str:
    return SYMBOLS[letter].path


@blueprint.app_template_global()
def art_url(set_id: str | None, card: ArtCard | str) -> str | None:
    """The address of a card's art, or None if there is no such set. A page asks the database once."""
    known = g.setdefault("art_sets", {})
    if set_id not in known:
        known[set_id] = shelf.find(set_id)
    return url_for("artsets.card", set_id=set_id, code=str(card)) if known[set_id] else None


def way_back() -> str | None:
    """The page that sent the player here to choose a set."""
    return local_url(request.args.get("next"))


def carry_way_back(endpoint: str, values: dict[str, Any]) -> None:
    """Every link between these pages remembers the way back, but an image keeps one address."""
    if (request.blueprint or "").startswith("artsets") and not endpoint.endswith((".card", ".picture", ".sheets")):
        values.setdefault("next", way_back())


blueprint.url_defaults(carry_way_back)


def lasting_image(pixels: Pixels, long_side: int) -> Response:
    """An image whose address changes whenever it does."""
    jpeg = encode_jpeg(shrink(pixels, long_side), 80)
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=31536000, immutable"})


@blueprint.get("")
def index() -> str:
    return render_template(
        "threed/artsets/index.html",
        sets=shelf.choices(),
        learning=len(Workbench("learnt").picture_ids()),
        printing=len(Workbench("printed").picture_ids()),
        back=way_back(),
    )


@blueprint.get("/print")
def print_form() -> str:
    return show(shelf.BUILT_IN)


@blueprint.get("/<set_id>")
def show(set_id: str, error: RuleError | None = None) -> str:
    return render_template(
        "threed/artsets/set.html",
        art_set=_found(set_id),
        letters=PICTURES,
        papers=shelf.PAPERS,
        longest_name=shelf.LONGEST_NAME,
        error=error,
    )


@blueprint.post("/<set_id>/use")
def use(set_id: str) -> ResponseReturnValue:
    """Back to where a set was being chosen, or else on to a new game. Either way it is now this browser's usual set."""
    art_set = _found(set_id)
    remember_set(art_set.id)
    if (back := way_back()) is None:
        flash(f"“{art_set.name}” is chosen for your next game and the slide adviser.", "good")
        return redirect(url_for("new_game.form", kind="threed"), 303)
    address = urlsplit(back)
    query = urlencode(dict(parse_qsl(address.query)) | {"set": art_set.id})
    return redirect(address._replace(query=query).geturl(), 303)


@blueprint.post("/<set_id>/name")
def rename(set_id: str) -> ResponseReturnValue:
    try:
        shelf.rename(_own(set_id).id, request.form.get("name", ""))
    except RuleError as error:
        return show(set_id, error), 422
    return redirect(url_for(".show", set_id=set_id), 303)


@blueprint.post("/<set_id>/delete")
def delete(set_id: str) -> ResponseReturnValue:
    art_set = _own(set_id)
    shelf.remove(set_id)
    flash(f"“{art_set.name}” is deleted.")
    return redirect(url_for(".index"), 303)


@blueprint.get("/<set_id>/cards/<code>.jpg")
def card(set_id: str, code: str) -> Response:
    if code not in map(str, ART_CARDS):
        abort(404)
    art, set_id = ArtCard.parse(code), _found(set_id).id
    if not home().art_tools:
        return _cut_by_the_browser(shelf.jpeg(set_id, PICTURES.index(art.picture)), art.panel)
    from threesomes.webapp.games.threed.artsets import artwork

    return lasting_image(artwork.card(set_id, art), _CARD_SIDE)


@blueprint.get("/<set_id>/cards.pdf")
def sheets(set_id: str) -> Response:
    art_set, paper = _found(set_id), request.args.get("paper", "A4")
    if art_set.kind != "printed":
        abort(404, "A learnt set cannot be printed. Print the built-in set, or one from pictures of your own.")
    if paper not in shelf.PAPERS:
        abort(400, "Choose A4 or Letter paper.")
    require_art_tools()
    from threesomes.webapp.games.threed.artsets import artwork, printing

    with jobs.slot():
        pdf = printing.sheets(artwork.pictures(set_id), paper)
    return send_file(io.BytesIO(pdf), "application/pdf", as_attachment=True, download_name=f"threed-{paper}.pdf")


def require_art_tools() -> None:
    if not home().art_tools:
        abort(404, "Learning a set, reading its grid and printing your own pictures need the app on a computer.")


def _cut_by_the_browser(picture: bytes, panel: int) -> Response:
    """A third of a picture, for a set that was imported where there is no OpenCV."""
    source = f"data:image/jpeg;base64,{base64.b64encode(picture).decode()}"
    return Response(
        render_template("threed/artsets/card.svg.html", source=source, panel=panel), mimetype="image/svg+xml"
    )


def _found(set_id: str) -> shelf.SetChoice:
    return shelf.find(set_id) or abort(404, "There is no such art set. It may have been deleted.")


def _own(set_id: str) -> shelf.SetChoice:
    art_set = _found(set_id)
    return art_set if art_set.mine else abort(403, "Only the phone that made a set can rename or delete it.")


def built_in_addresses() -> list[str]:
    """The built-in set's cards and sheets, which the static site draws once, when it is built."""
    cards = [url_for("artsets.card", set_id=shelf.BUILT_IN, code=str(art)) for art in ART_CARDS]
    return cards + [url_for("artsets.sheets", set_id=shelf.BUILT_IN, paper=paper) for paper in shelf.PAPERS]
