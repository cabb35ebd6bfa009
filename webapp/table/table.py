"""The table, which becomes Game over, and what is done from it."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from threesomes.rules.errors import RuleError, for_players
from threesomes.rules.messages import _, joined
from threesomes.webapp.drafts.forms import discard_forms
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.languages import flash
from threesomes.webapp.storage import game_store, session_store
from threesomes.webapp.storage.games import AnyGame, StaleError
from threesomes.webapp.table.chart import chart_of
from threesomes.webapp.table.clock import now
from threesomes.webapp.table.play import (
    page,
    record_from,
    session_of,
    submit,
    to_table,
)
from threesomes.webapp.table.view import view_of
from threesomes.webapp.table.writing import latest_change

blueprint = Blueprint("games", __name__, url_prefix="/games/<game_id>")


@blueprint.get("")
def table(game_id: str) -> Response:
    """Opening a game's link joins its session."""
    session_store().join(session_of(game_id).id, browser_id(), game_id)
    return table_page(game_store().get(game_id))


@blueprint.post("/entries")
def add(game_id: str) -> ResponseReturnValue:
    game = game_store().get(game_id)
    view = view_of(game.rules.kind)
    try:
        record_from(game, lambda seen: view.entry(seen.position, request.form))
    except RuleError as error:
        return table_page(game_store().get(game_id), error)
    return to_table(game)


@blueprint.post("/clear")
def clear(game_id: str) -> ResponseReturnValue:
    """Throw away what was half entered."""
    discard_forms(game_id)
    return to_table(game_store().get(game_id))


@blueprint.post("/end")
def end(game_id: str) -> ResponseReturnValue:
    return add_signal(game_id, "end", _("You have not ended the game, since another phone got in first."))


def add_signal(game_id: str, signal: str, refused: str) -> ResponseReturnValue:
    """Record an entry that is one tap, such as "end". `refused` is said if another phone got in first."""
    game = game_store().get(game_id)
    try:
        submit(game, lambda seen: seen.add({signal: True}, now(seen)))
    except RuleError as error:
        flash_refusal(game_id, error, refused)
    return to_table(game)


def table_page(game: AnyGame, error: RuleError | None = None) -> Response:
    view = view_of(game.rules.kind)
    if not game.finished:
        template = f"{game.rules.kind}/table.html"
        return page(game, template, error=error, apart=False, at_table=True, **view.context(game))
    return page(
        game,
        "table/over.html",
        error=error,
        at_table=True,
        figures={player: view.figures(game, player) for player in game.ranking()},
        chart=chart_of(game) if view.has_chart else None,
    )


def flash_refusal(game_id: str, error: RuleError, outcome: str) -> None:
    if isinstance(error, StaleError):
        flash(joined([outcome, latest_change(game_store().get(game_id))]), "warning")
    else:
        flash(for_players(error), "warning")
