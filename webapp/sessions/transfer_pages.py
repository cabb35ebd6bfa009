"""Taking one's games to another phone or browser: by a code, by a pasted link, or as a file."""

import re
from collections.abc import Mapping
from typing import Final

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.errors import RuleError, UnreadableError, for_players
from threesomes.rules.messages import _, joined, ngettext
from threesomes.rules.words import listed
from threesomes.webapp.http.errors import refuse
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.languages import flash
from threesomes.webapp.sessions import codes, files, imports
from threesomes.webapp.sessions.file_format import attachment_kinds
from threesomes.webapp.sessions.invitations import invitation
from threesomes.webapp.storage import browser_store, result_store
from threesomes.webapp.storage.holdings import HeldGame, HeldGroup
from threesomes.webapp.storage.merging import Changes

# The end of a link that the app gives out, whatever address and prefix the server had then.
_OWN_PATH: Final = re.compile(
    r"/(?:(?:games|sessions|groups|scores|standings)/[0-9a-f]{32}(?:/join)?|move/[0-9A-Z-]{24})"
)
_GAMES_SHOWN: Final = 10

blueprint = Blueprint("transfers", __name__, url_prefix="/move")
blueprint.app_errorhandler(codes.SpentCodeError)(lambda error: refuse(error, 404))


@blueprint.get("")
def index() -> str:
    return _index()


@blueprint.post("/code")
def new_code() -> ResponseReturnValue:
    code, _expires_at = codes.new_code(browser_id())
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
            return _index(for_players(error)), 422
        return redirect(url_for(".confirm", code=code), 303)
    return _index(_("That is neither a link from Threesomes nor a whole code. Copy it again, all of it.")), 422


@blueprint.get("/<code>")
def confirm(code: str) -> ResponseReturnValue:
    """The browser that made a code is shown it. Any other is asked whether it wants what the code brings."""
    try:
        giver = codes.giver_of(code)
    except codes.SpentCodeError as error:
        return _index(for_players(error)), 404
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
        return _index(for_players(error)), 422
    what = _in_words(brought)
    flash(_("Now on this phone too: {things}.", things=what) if what else _("The other phone has no games."), "good")
    return redirect(url_for("home.index"), 303)


def import_upload() -> ResponseReturnValue:
    try:
        if not (upload := request.files.get("file")):
            raise UnreadableError(_("Choose the file that Export gave you."))
        with files.one_at_a_time():
            imported = imports.merge_file(upload.read(files.MAX_BYTES + 1), browser_id())
    except RuleError as error:
        return _index(joined([_("Nothing was imported."), for_players(error)])), 422
    changes = imported.changes
    if len(changes.session_ids) == 1 and not changes.groups:
        onward = url_for("sessions.show", session_id=changes.session_ids[0])
    else:
        onward = url_for("sessions.index")
    news, warnings = _news(imported), _warnings(changes)
    if not (news or warnings or changes.withheld):
        news = [_("Every game in that file is already here.")]
    if changes.withheld or changes.forked:
        return _questions(changes, joined(news), joined(warnings), onward)
    for sentences, kind in ((news, "good"), (warnings, "warning")):
        if sentences:
            flash(joined(sentences), kind)
    return redirect(onward, 303)


def _questions(changes: Changes, news: str, warnings: str, onward: str) -> str:
    """Asks about what the file holds and was deleted here, and about games that went on differently."""
    games = [held.id for held in changes.withheld.values() if isinstance(held, HeldGame)]
    return render_template(
        "transfers/imported.html",
        news=news,
        warnings=warnings,
        onward=onward,
        forked=len(changes.forked),
        games=games,
        results=result_store().of_games(games[:_GAMES_SHOWN]).values(),
        groups=[held for held in changes.withheld.values() if isinstance(held, HeldGroup)],
    )


def _news(imported: imports.Imported) -> list[str]:
    changes = imported.changes
    new = _counted(len(changes.sessions), len(changes.games), len(changes.groups), imported.attachments)
    counted = [
        ngettext("Brought {count} game up to date.", "Brought {count} games up to date.", len(changes.continued)),
        ngettext("Brought back {count} from the bin.", "Brought back {count} from the bin.", len(changes.restored)),
        ngettext("{count} session changed its group.", "{count} sessions changed their group.", len(changes.moved)),
        ngettext("{count} name changed.", "{count} names changed.", len(changes.renamed) + len(changes.spellings)),
    ]
    return [*[_("Imported {things}.", things=new)] * bool(new), *(one for one in counted if one.values["count"])]


def _warnings(changes: Changes) -> list[str]:
    counted = [
        ngettext(
            "{count} game or group was deleted on another phone, and is now in the bin.",
            "{count} games or groups were deleted on another phone, and are now in the bin.",
            len(changes.deleted),
        ),
        ngettext(
            "{count} session was not changed: ask whoever started it to import the file.",
            "{count} sessions were not changed: ask whoever started them to import the file.",
            len(changes.refused),
        ),
    ]
    return [one for one in counted if one.values["count"]]


def _index(error: str | None = None) -> str:
    return render_template(
        "transfers/index.html",
        what=_in_words(codes.belongings_of(browser_id())),
        exported_at=browser_store().exported_at(browser_id()),
        error=error,
    )


def _in_words(belongings: codes.Belongings) -> str:
    return _counted(belongings.sessions, 0, belongings.groups, belongings.attachments)


def _counted(sessions: int, games: int, groups: int, attachments: Mapping[str, int]) -> str:
    """Such as "2 sessions and 1 art set"; empty if there is nothing."""
    counted = [
        ngettext("{count} session", "{count} sessions", sessions),
        ngettext("{count} game", "{count} games", games),
        ngettext("{count} group", "{count} groups", groups),
    ]
    some: list[str] = [one for one in counted if one.values["count"]]
    some += [kind.counted(attachments[kind.field]) for kind in attachment_kinds() if attachments.get(kind.field)]
    return listed(some) if some else ""
