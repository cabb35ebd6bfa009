"""The pages that make a set: learnt from photos of its cards, or from pictures that are to be printed."""

import secrets
from typing import Final

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.errors import RuleError, for_players
from threesomes.rules.messages import _, ngettext
from threesomes.rules.threed.art import PICTURE_NAMES, PICTURES
from threesomes.rules.values import whole_number
from threesomes.rules.words import quoted
from threesomes.vision.photo import PhotoError, Pixels
from threesomes.vision.threed.learning import learn
from threesomes.webapp.drafts import Draft, FormDraft
from threesomes.webapp.games.threed.artsets import finished, pictures
from threesomes.webapp.games.threed.artsets.pages import carry_way_back, unchanging_image
from threesomes.webapp.games.threed.artsets.unfinished import Added, UnfinishedSet
from threesomes.webapp.languages import flash
from threesomes.webapp.photos import jobs
from threesomes.webapp.storage.art_sets import Kind

blueprint: Final = Blueprint("artsets_making", __name__, url_prefix="/sets/new")
blueprint.url_defaults(carry_way_back)

_KIND: Final = "/<any(learnt, printed):kind>"
_LAST_PHOTO: Final = Draft("art set", "last photo", bool)
_MARKING_SIDE: Final = 1600
_PREVIEW_SIDE: Final = 720
_CORNER_STEPS: Final = 1000


@blueprint.get(_KIND)
def show(kind: Kind, error: RuleError | None = None) -> str:
    return render_template(
        "threed/artsets/unfinished.html",
        kind=kind,
        pictures=UnfinishedSet(kind).picture_ids(),
        names=list(PICTURE_NAMES.items()),
        can_mark=kind == "learnt" and _LAST_PHOTO.has_photo(),
        form=FormDraft(f"art set/{kind}").fields(),
        longest_name=finished.LONGEST_NAME,
        error=error,
    )


@blueprint.get(f"{_KIND}/<picture_id>.jpg")
def picture(kind: Kind, picture_id: str) -> Response:
    jpeg = UnfinishedSet(kind).jpegs().get(picture_id) or abort(404)
    return unchanging_image(pictures.shown(jpeg, _PREVIEW_SIDE))


@blueprint.post(f"{_KIND}/photos")
def add(kind: Kind) -> ResponseReturnValue:
    """Take pictures from each photo sent; with ?replace=ID, one in that picture's place. A bad photo stops no other."""
    files = [file.read() for file in request.files.getlist("photo") if file.filename]
    if not files:
        flash(_("No photo came with that. Take or choose one."), "error")
    elif len(files) > len(PICTURES):
        flash(_("A set has nine pictures, so only the first nine photos were used."), "warning")
    found, last_photo, problems = jobs.run(_pictures_in(files[: len(PICTURES)], kind))
    for number, problem in problems.items():
        flash(_("Photo {number}: {problem}", number=number, problem=problem) if len(files) > 1 else problem, "error")
    replaced = request.args.get("replace")
    try:
        if found and not replaced:
            _report(UnfinishedSet(kind).add(found))
        elif len(found) > 1:
            flash(_("That photo shows several pictures. To replace one, photograph it alone."), "error")
        elif found and replaced:
            UnfinishedSet(kind).replace(replaced, found[0])
    except RuleError as error:
        flash(for_players(error), "error")
    if last_photo:
        _LAST_PHOTO.put(True, photo=last_photo)
    return _to_set(kind)


@blueprint.post(f"{_KIND}/pictures")
def change(kind: Kind) -> ResponseReturnValue:
    unfinished, picture_id = UnfinishedSet(kind), request.args.get("picture", "")
    ids, form = unfinished.picture_ids(), request.form
    place = ids.index(picture_id) if picture_id in ids else None
    if "clear" in form:
        unfinished.clear()
        _tidy(kind)
    elif "turn" in form:
        unfinished.turn(ids if form["turn"] == "all" else [picture_id])
    elif "remove" in form:
        unfinished.remove(picture_id)
    else:
        place = whole_number(form.get("place"), _("A picture’s place"), 0, len(PICTURES) - 1)
        unfinished.move(picture_id, place)
    return _to_set(kind, place)


@blueprint.post(_KIND)
def keep(kind: Kind) -> ResponseReturnValue:
    try:
        set_id = UnfinishedSet(kind).finish(request.form.get("name", ""))
    except RuleError as error:
        return show(kind, error), 422
    _tidy(kind)
    flash(_("{name} is kept for later games.", name=quoted(finished.clean_name(request.form["name"]))), "good")
    return redirect(url_for("artsets.show", set_id=set_id), 303)


@blueprint.route("/learnt/corners", methods=["GET", "POST"])
def corners() -> ResponseReturnValue:
    """For a picture that was missed or badly cut: the player marks its corners on the last photo."""
    photo, error = _LAST_PHOTO.photo(), None
    if photo is None:
        flash(_("That photo is no longer kept. Take it again."), "warning")
        return _to_set("learnt")
    if request.method == "POST":
        try:
            _report(UnfinishedSet("learnt").add([_marked(photo)]))
        except RuleError as refusal:
            error = refusal
        else:
            return _to_set("learnt")
    return render_template("threed/artsets/corners.html", steps=_CORNER_STEPS, error=error), 422 if error else 200


@blueprint.get("/learnt/photo")
def last_photo() -> Response:
    return Response(_LAST_PHOTO.photo() or abort(404), mimetype="image/jpeg")


def _pictures_in(files: list[bytes], kind: Kind) -> jobs.Job[tuple[list[Pixels], bytes | None, dict[int, str]]]:
    """The pictures; the last photo, in which one may be marked; and what was wrong with each bad file, by number."""
    found, last_photo, problems = [], None, dict[int, str]()
    for number, data in enumerate(files, 1):
        try:
            photo = yield from jobs.decoded(data)
        except PhotoError:
            problems[number] = _("That file cannot be opened as a picture. Choose another.")
            continue
        try:
            if kind == "printed":
                found.append(pictures.printable(photo))
            else:
                last_photo = yield from jobs.shown(photo, _MARKING_SIDE)
                found += learn(photo.pixels)
        except PhotoError as error:
            problems[number] = error.message
    return found, last_photo, problems


def _marked(photo: bytes) -> Pixels:
    typed = [request.form.get(f"{axis}{corner}") for corner in range(4) for axis in "xy"]
    shares = [whole_number(text, _("A corner"), 0, _CORNER_STEPS) / _CORNER_STEPS for text in typed]
    return jobs.run(pictures.marked(photo, shares))


def _report(added: Added) -> None:
    if added.new:
        flash(ngettext("Added {count} picture.", "Added {count} pictures.", added.new), "good")
    if added.repeated:
        flash(_("Pictures that the set already has were left out."), "warning")
    if added.surplus:
        flash(_("The set has its nine, so the rest were left out. Remove one to make room."), "warning")


def _tidy(kind: Kind) -> None:
    FormDraft(f"art set/{kind}").discard()
    if kind == "learnt":
        _LAST_PHOTO.discard()


def _to_set(kind: Kind, place: int | None = None) -> ResponseReturnValue:
    """Back to the set, at the picture that changed. Without the query, a browser would only scroll, and not reload."""
    if place is None:
        return redirect(url_for(".show", kind=kind), 303)
    return redirect(url_for(".show", kind=kind, at=secrets.token_hex(2), _anchor=f"picture-{place}"), 303)
