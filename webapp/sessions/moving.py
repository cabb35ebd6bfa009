"""Taking one's games to another phone or browser: by a code, by a pasted link, or as a file."""

import re
from collections.abc import Mapping
from typing import Final

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.errors import RuleError, UnreadableError, for_players
from threesomes.rules.words import listed, plural
from threesomes.webapp.http.errors import refusal
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.languages import flash
from threesomes.webapp.sessions import codes, collection, files
from threesomes.webapp.sessions.archive import attachment_kinds
from threesomes.webapp.sessions.invitations import invitation

# The end of a link that the app gives out, whatever address and prefix the server had then.
_OWN_PATH: Final = re.compile(
    r"/(?:(?:games|sessions|groups|scores|standings)/[0-9a-f]{32}(?:/join)?|move/[0-9A-Z-]{24})"
)

blueprint = Blueprint("moving", __name__, url_prefix="/move")
blueprint.app_errorhandler(codes.SpentCodeError)(lambda error: refusal(str(error), 404))


@blueprint.get("")
def index() -> str:
    return _index()


@blueprint.post("/code")
def new_code() -> ResponseReturnValue:
    code, _ = codes.new_code(browser_id())
    return redirect(url_for(".confirm", code=code), 303)


@blueprint.post("/open")
def open_link() -> ResponseReturnValue:
    """An app on the home screen has no address bar, and links open outside it."""
    typed = request.form.get("link", "")
    if found := _OWN_PATH.search(typed):
        return redirect(request.script_root + found[0], 303)
    if code := codes.read_code(typed):
        try:
            codes.giver_of(code)
        except codes.SpentCodeError as error:
            return _index(str(error)), 422
        return redirect(url_for(".confirm", code=code), 303)
    return _index("That is neither a link from Threesomes nor a whole code. Copy it again, all of it."), 422


@blueprint.get("/<code>")
def confirm(code: str) -> ResponseReturnValue:
    """The browser that made a code is shown it. Any other is asked whether it wants what the code brings."""
    try:
        giver = codes.giver_of(code)
    except codes.SpentCodeError as error:
        return _index(str(error)), 404
    what = _in_words(codes.belongings_of(giver))
    if giver != browser_id():
        return render_template("transfers/confirm.html", code=code, what=what)
    link = invitation(url_for(".confirm", code=code))
    return render_template("transfers/code.html", code=code, what=what, invitation=link, minutes=codes.LIFE_MINUTES)


@blueprint.post("/<code>")
def redeem(code: str) -> ResponseReturnValue:
    try:
        brought = codes.redeem(code, browser_id())
    except (RuleError, codes.SpentCodeError) as error:
        return _index(str(error)), 422
    flash(f"Now on this phone too: {_in_words(brought) or 'nothing, since the other phone has no games'}.", "good")
    return redirect(url_for("home.index"), 303)


def import_upload() -> ResponseReturnValue:
    try:
        if not (upload := request.files.get("file")):
            raise UnreadableError("Choose the .json file that Export gave you.")
        with files.one_at_a_time():
            added = collection.import_file(upload.read(files.MAX_BYTES + 1), browser_id())
    except RuleError as error:
        return _index(f"Nothing was imported. {for_players(error)}"), 422
    _tell_of(added)
    if len(added.session_ids) == 1 and not added.groups:
        return redirect(url_for("sessions.show", session_id=added.session_ids[0]), 303)
    return redirect(url_for("sessions.index"), 303)


def _tell_of(added: collection.Imported) -> None:
    new = _counted({"session": added.sessions, "game": added.games, "group": added.groups}, added.attachments)
    news = [f"Imported {new}."] if new else []
    if added.continued:
        news.append(f"Brought {plural(added.continued, 'game')} up to date.")
    flash(" ".join(news) or "Every game in that file is already here.", "good")
    if added.forked:
        flash(
            f"{plural(added.forked, 'game')} went on differently here and in the file, so both ways are kept. "
            "Delete the one that you do not want, or it will count twice.",
            "warning",
        )


def _index(error: str | None = None) -> str:
    return render_template("transfers/index.html", what=_in_words(codes.belongings_of(browser_id())), error=error)


def _in_words(belongings: codes.Belongings) -> str:
    return _counted({"session": belongings.sessions, "group": belongings.groups}, belongings.attachments)


def _counted(things: Mapping[str, int], attachments: Mapping[str, int]) -> str:
    """Such as "2 sessions and 1 art set"; empty if there is nothing."""
    counts = {**things, **{kind.noun: attachments.get(kind.field, 0) for kind in attachment_kinds()}}
    some = [plural(count, noun) for noun, count in counts.items() if count]
    return listed(some) if some else ""
