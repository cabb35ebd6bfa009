"""The tables of a session. A table is its players: its next game is the later one in which most of them sit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.game import name_key
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.storage import game_store, group_store, result_store, session_store
from threesomes.webapp.storage.games import AnyGame
from threesomes.webapp.storage.groups import Group
from threesomes.webapp.storage.results import Result
from threesomes.webapp.table.standings import distinct_names

_NAMES_OFFERED: Final = 100

blueprint = Blueprint("tables", __name__)


@dataclass(frozen=True, slots=True)
class Sequel:
    """A later game that some of a table's players have started."""

    result: Result
    players: list[str]
    """Those who came from that table."""
    is_next: bool
    """They are more than half of it."""


@blueprint.app_template_global()
def sequels_of(game: AnyGame) -> list[Sequel]:
    """Those still in play, the newest first. A game that has been played on since one began runs beside it."""
    left_at = game.rows[-1].at if game.rows and not game.finished else 0.0
    later = [result for result in result_store().unfinished_after(game.id) if result.started_at >= left_at]
    return _sequels(game, later)


@blueprint.app_template_global()
def next_game_of(game: AnyGame) -> Result | None:
    """The game in play that the table has gone on to."""
    return next((sequel.result for sequel in sequels_of(game) if sequel.is_next), None)


@blueprint.app_template_global()
def names_offered() -> list[str]:
    return distinct_names(result_store().names_known_to(browser_id(), _NAMES_OFFERED))


@blueprint.app_template_global()
def own_groups() -> list[Group]:
    return group_store().of_browser(browser_id())


@blueprint.get("/games/<game_id>/join")
def join(game_id: str) -> ResponseReturnValue:
    """Where a table's QR code leads: to its game, or once that is over, to the last that its players began."""
    game = game_store().get(game_id)
    if game.finished:
        results = result_store().of_session(session_store().of_game(game_id).id)
        ids = [result.game_id for result in results]
        later = results[ids.index(game_id) + 1 :] if game_id in ids else []
        game_id = next((sequel.result.game_id for sequel in _sequels(game, later) if sequel.is_next), game_id)
    return redirect(url_for("games.table", game_id=game_id))


def _sequels(game: AnyGame, later: Sequence[Result]) -> list[Sequel]:
    seated = {name_key(game.names[player]) for player in game.position.seated}
    shared = [(result, [name for name in result.players if name_key(name) in seated]) for result in reversed(later)]
    return [Sequel(result, players, 2 * len(players) > len(seated)) for result, players in shared if players]
