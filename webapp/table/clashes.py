"""Settling a clash: two different entries were made for one point in the game."""

from typing import Final

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from threesomes.rules.errors import RuleError
from threesomes.rules.messages import _
from threesomes.webapp import drafts
from threesomes.webapp.http import limits
from threesomes.webapp.http.bodies import parse_json
from threesomes.webapp.languages import flash
from threesomes.webapp.storage import game_store
from threesomes.webapp.table.clock import now
from threesomes.webapp.table.play import submit, to_table
from threesomes.webapp.table.table import table_page

_LONGEST_ENTRY: Final = 20_000

blueprint = Blueprint("clashes", __name__, url_prefix="/games/<game_id>/clash")


@blueprint.post("")
@limits.allow(text=_LONGEST_ENTRY)
def settle(game_id: str) -> ResponseReturnValue:
    """The form holds the entry, and one of `discard`, `replace` (an entry's id), `add` and `add_for` (a name)."""
    game, sent = game_store().get(game_id), request.form
    try:
        entry = parse_json(sent.get("entry", "").encode())
        if not isinstance(entry, dict):
            abort(400)
        if "discard" in sent:
            flash(_("Yours was discarded."))
        elif (replaced := sent.get("replace", type=int)) is not None:
            submit(game, lambda seen: seen.edit(replaced, entry))
            flash(_("Replaced. Undo brings the other back."), "good")
        else:
            entry |= {"player": sent["add_for"]} if "add_for" in sent else {}
            submit(game, lambda seen: seen.add(entry, now(seen)))
    except RuleError as error:
        return table_page(game_store().get(game_id), error)
    if "is_move" in sent:
        drafts.discard(game.id)
    return to_table(game)
