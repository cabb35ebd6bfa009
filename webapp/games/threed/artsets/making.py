"""The pages that make a set: learnt from photos of its cards, or from pictures that are to be printed."""

import secrets
from typing import Final

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.errors import RuleError
from threesomes.rules.threed.art import PICTURE_NAMES, PICTURES
from threesomes.rules.values import whole_number
from threesomes.rules.words import plural, quoted
from threesomes.vision.photo import PhotoError, Pixels, decode, decode_own
from threesomes.webapp.drafts import Draft, FormDraft
from threesomes.webapp.games.threed.artsets import shelf
from threesomes.webapp.games.threed.artsets.pages import carry_way_back, lasting_image, require_art_tools
from threesomes.webapp.games.threed.artsets.workbench import Added, Workbench
from threesomes.webapp.languages import flash
from threesomes.webapp.photos import jobs
from threesomes.webapp.storage.art_sets import Kind

blueprint: Final = Blueprint("artsets_making", __name__, url_prefix="/sets/new")
blueprint.url_defaults(carry_way_back)
blueprint.before_request(require_art_tools)

_KIND: Final = "/<any(learnt, printed):kind>"
_LAST_PHOTO: Final = Draft("art set", "last photo", bool)
_MARKING_SIDE: Final = 1600
_PREVIEW_SIDE: Final = 720
_CORNER_STEPS: Final = 1000


@blueprint.get(_KIND)
def bench(kind: Kind, error: RuleError | None = None) -> str:
    return render_template(
        "threed/artsets/bench.html",
        kind=kind,
        pictures=Workbench(kind).picture_ids(),
        names=list(PICTURE_NAMES.items()),
        can_mark=kind == "learnt" and _LAST_PHOTO.has_photo(),
        form=FormDraft(f"art set/{kind}").fields(),
        longest_name=shelf.LONGEST_NAME,
        error=error,
    )


@blueprint.get(f"{_KIND}/<picture_id>.jpg")
def picture(kind: Kind, picture_id: str) -> Response:
    pixels = Workbench(kind).picture(picture_id)
    return abort(404) if pixels is None else lasting_image(pixels, _PREVIEW_SIDE)


@blueprint.post(f"{_KIND}/photos")
def add(kind: Kind) -> ResponseReturnValue:
    """Take pictures from each photo sent; with ?replace=ID, one in that picture's place. A bad photo stops no other."""
    files = [file for file in request.files.getlist("photo") if file.filename]
    if not files:
        flash("No photo came with that. Take or choose one.", "error")
    elif len(files) > len(PICTURES):
        flash("A set has nine pictures, so only the first nine photos were used.", "warning")
    workbench, replaced, found = Workbench(kind), request.args.get("replace"), []
    with jobs.slot():
        for number, file in enumerate(files[: len(PICTURES)], 1):
            try:
                found += _pictures_in(file.read(), kind)
            except PhotoError as error:
                # Entering cards by hand is the way out elsewhere, but not here.
                advice = str(error).replace(", or enter the cards by hand", "")
                flash(f"Photo {number}: {advice}" if len(files) > 1 else advice, "error")
        if not replaced:
            _report(workbench.add(found) if found else Added(0, 0, 0))
        elif len(found) == 1:
            try:
                workbench.replace(replaced, found[0])
            except RuleError as error:
                flash(str(error), "error")
        elif found:
            flash(f"That photo shows {len(found)} pictures. To replace one, photograph it alone.", "error")
    return _to_bench(kind)


@blueprint.post(f"{_KIND}/pictures")
def change(kind: Kind) -> ResponseReturnValue:
    workbench, picture_id = Workbench(kind), request.args.get("picture", "")
    ids, form = workbench.picture_ids(), request.form
    place = ids.index(picture_id) if picture_id in ids else None
    if "clear" in form:
        workbench.clear()
        _tidy(kind)
    elif "turn" in form:
        for turned in ids if form["turn"] == "all" else [picture_id]:
            workbench.turn(turned)
    elif "remove" in form:
        workbench.remove(picture_id)
    else:
        place = whole_number(form.get("place"), "A picture's place", 0, len(PICTURES) - 1)
        workbench.move(picture_id, place)
    return _to_bench(kind, place)


@blueprint.post(_KIND)
def keep(kind: Kind) -> ResponseReturnValue:
    try:
        set_id = Workbench(kind).finish(request.form.get("name", ""))
    except RuleError as error:
        return bench(kind, error), 422
    _tidy(kind)
    flash(f"{quoted(shelf.clean_name(request.form['name']))} is kept for later games.", "good")
    return redirect(url_for("artsets.show", set_id=set_id), 303)


@blueprint.route("/learnt/corners", methods=["GET", "POST"])
def corners() -> ResponseReturnValue:
    """For a picture that was missed or badly cut: the player marks its corners on the last photo."""
    photo, error = _LAST_PHOTO.photo(), None
    if photo is None:
        flash("That photo is no longer kept. Take it again.", "warning")
        return _to_bench("learnt")
    if request.method == "POST":
        try:
            _report(Workbench("learnt").add([_marked(decode_own(photo))]))
        except RuleError as refusal:
            error = refusal
        else:
            return _to_bench("learnt")
    return render_template("threed/artsets/corners.html", steps=_CORNER_STEPS, error=error), 422 if error else 200


@blueprint.get("/learnt/photo")
def last_photo() -> Response:
    return Response(_LAST_PHOTO.photo() or abort(404), mimetype="image/jpeg")


def _pictures_in(data: bytes, kind: Kind) -> list[Pixels]:
    from threesomes.vision.threed.learning import learn
    from threesomes.webapp.games.threed.artsets.artwork import printable

    photo = decode(data)
    if kind == "printed":
        return [printable(photo)]
    _LAST_PHOTO.put(True, photo=photo.jpeg(_MARKING_SIDE))
    return learn(photo.pixels)


def _marked(pixels: Pixels) -> Pixels:
    from threesomes.webapp.games.threed.artsets.artwork import marked

    typed = [request.form.get(f"{axis}{corner}") for corner in range(4) for axis in "xy"]
    return marked(pixels, [whole_number(text, "A corner", 0, _CORNER_STEPS) / _CORNER_STEPS for text in typed])


def _report(added: Added) -> None:
    if added.new:
        flash(f"Added {plural(added.new, 'picture')}.", "good")
    if added.repeated:
        flash(f"Left out {plural(added.repeated, 'picture')} that the set already has.", "warning")
    if added.surplus:
        flash(f"Left out {plural(added.surplus, 'picture')}: the set has its nine. Remove one to make room.", "warning")


def _tidy(kind: Kind) -> None:
    FormDraft(f"art set/{kind}").discard()
    if kind == "learnt":
        _LAST_PHOTO.discard()


def _to_bench(kind: Kind, place: int | None = None) -> ResponseReturnValue:
    """Back to the set, at the picture that changed. Without the query, a browser would only scroll, and not reload."""
    if place is None:
        return redirect(url_for(".bench", kind=kind), 303)
    return redirect(url_for(".bench", kind=kind, at=secrets.token_hex(2), _anchor=f"picture-{place}"), 303)
