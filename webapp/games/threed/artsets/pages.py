"""The list of sets, a set's own page, its cards as images, and its sheets to print."""

import io
from typing import Any, Final
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import Blueprint, Response, abort, g, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.errors import RuleError
from threesomes.rules.messages import _
from threesomes.rules.threed.art import ART_CARDS, PICTURES, ArtCard
from threesomes.rules.words import quoted
from threesomes.vision.threed.drawing import PAPERS
from threesomes.vision.threed.symbols import SYMBOLS
from threesomes.webapp.games.threed.artsets import finished, pictures
from threesomes.webapp.games.threed.artsets.last_used import remember_set
from threesomes.webapp.games.threed.artsets.unfinished import UnfinishedSet
from threesomes.webapp.http.home import home
from threesomes.webapp.http.navigation import local_url
from threesomes.webapp.languages import LANGUAGES, flash
from threesomes.webapp.languages.choosing import language_of
from threesomes.webapp.photos import jobs

blueprint: Final = Blueprint("artsets", __name__, url_prefix="/sets")

_CARD_SIDE: Final = 280

blueprint.add_app_template_global(ArtCard.parse, "parse_art")
blueprint.add_app_template_global(finished.choices, "art_set_choices")


@blueprint.app_template_global()
def symbol_path(letter: str) -> str:
    return SYMBOLS[letter].path


@blueprint.app_template_global()
def art_url(set_id: str | None, card: ArtCard | str) -> str | None:
    """The address of a card's art, or None if there is no such set. A page asks the database once."""
    known = g.setdefault("art_sets", {})
    if set_id not in known:
        known[set_id] = finished.find(set_id)
    return url_for("artsets.card", set_id=set_id, code=str(card)) if known[set_id] else None


def way_back() -> str | None:
    """The page that sent the player here to choose a set."""
    return local_url(request.args.get("next"))


def carry_way_back(endpoint: str, values: dict[str, Any]) -> None:
    """Every link between these pages remembers the way back, but an image keeps one address."""
    if (request.blueprint or "").startswith("artsets") and not endpoint.endswith((".card", ".picture", ".sheets")):
        values.setdefault("next", way_back())


blueprint.url_defaults(carry_way_back)


def unchanging_image(job: jobs.Job[bytes]) -> Response:
    """An image whose address changes whenever it does."""
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(jobs.run_at_once(job), mimetype="image/jpeg", headers=headers)


@blueprint.get("")
def index() -> str:
    return render_template(
        "threed/artsets/index.html",
        sets=finished.choices(),
        learning=len(UnfinishedSet("learnt").picture_ids()),
        printing=len(UnfinishedSet("printed").picture_ids()),
        back=way_back(),
    )


@blueprint.get("/print")
def print_form() -> str:
    return show(finished.BUILT_IN)


@blueprint.get("/<set_id>")
def show(set_id: str, error: RuleError | None = None) -> str:
    return render_template(
        "threed/artsets/set.html",
        art_set=_found(set_id),
        letters=PICTURES,
        papers=PAPERS,
        longest_name=finished.LONGEST_NAME,
        error=error,
    )


@blueprint.post("/<set_id>/use")
def use(set_id: str) -> ResponseReturnValue:
    """Back to where a set was being chosen, or else on to a new game. Either way it is now this browser's last set."""
    art_set = _found(set_id)
    remember_set(art_set.id)
    if (back := way_back()) is None:
        flash(_("That set is chosen for your next game and the slide adviser."), "good")
        return redirect(url_for("new_game.form", kind="threed"), 303)
    address = urlsplit(back)
    query = urlencode(dict(parse_qsl(address.query)) | {"set": art_set.id})
    return redirect(address._replace(query=query).geturl(), 303)


@blueprint.post("/<set_id>/name")
def rename(set_id: str) -> ResponseReturnValue:
    try:
        finished.rename(_own(set_id).id, request.form.get("name", ""))
    except RuleError as error:
        return show(set_id, error), 422
    return redirect(url_for(".show", set_id=set_id), 303)


@blueprint.post("/<set_id>/delete")
def delete(set_id: str) -> ResponseReturnValue:
    art_set = _own(set_id)
    finished.remove(set_id)
    flash(_("{name} is deleted.", name=quoted(art_set.name)))
    return redirect(url_for(".index"), 303)


@blueprint.get("/<set_id>/cards/<code>.jpg")
def card(set_id: str, code: str) -> Response:
    if code not in map(str, ART_CARDS):
        abort(404)
    art, set_id = ArtCard.parse(code), _found(set_id).id
    return unchanging_image(pictures.shown(pictures.jpeg(set_id, PICTURES.index(art.picture)), _CARD_SIDE, art.panel))


@blueprint.get("/<set_id>/cards.pdf")
def sheets(set_id: str) -> Response:
    art_set, paper = _found(set_id), request.args.get("paper", "A4")
    if art_set.kind != "printed":
        abort(404, _("A learnt set cannot be printed. Print the built-in set, or one from pictures of your own."))
    if paper not in PAPERS:
        abort(400, _("Choose A4 or Letter paper."))
    if home().in_browser:
        abort(404, _("Printing your own pictures needs the app on a computer."))
    from threesomes.vision.threed.drawing import sheets

    def job(jpegs: list[bytes]) -> jobs.Job[bytes]:
        return sheets.sheets((yield from pictures.opened(jpegs)), paper, map(language_of, LANGUAGES))

    pdf = jobs.run(job([pictures.jpeg(set_id, number) for number in range(len(PICTURES))]))
    return send_file(io.BytesIO(pdf), "application/pdf", as_attachment=True, download_name=f"threed-{paper}.pdf")


def _found(set_id: str) -> finished.SetChoice:
    return finished.find(set_id) or abort(404, _("There is no such art set. It may have been deleted."))


def _own(set_id: str) -> finished.SetChoice:
    art_set = _found(set_id)
    return art_set if art_set.mine else abort(403, _("Only the phone that made a set can rename or delete it."))


def built_in_addresses() -> list[str]:
    """The built-in set's cards and sheets, which the static site draws once, when it is built."""
    cards = [url_for("artsets.card", set_id=finished.BUILT_IN, code=str(art)) for art in ART_CARDS]
    return cards + [url_for("artsets.sheets", set_id=finished.BUILT_IN, paper=paper) for paper in PAPERS]
