"""The steps that have a page of their own: entering the grid, and a slide of one's own."""

from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlencode

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError
from threesomes.rules.threed.art import ArtCard
from threesomes.rules.threed.game import THREED
from threesomes.rules.threed.moves import Move, TurnUp
from threesomes.rules.threed.state import State, seating
from threesomes.rules.threed.stories import Story
from threesomes.rules.threed.tricks import SIDES
from threesomes.vision.photo import PhotoError
from threesomes.webapp.games.threed import grids, hands, photos, sightings
from threesomes.webapp.games.threed.artsets.last_used import last_set
from threesomes.webapp.games.threed.forms import settings_in, step_entry
from threesomes.webapp.games.threed.stories import record_story
from threesomes.webapp.table.play import as_seen, is_repeat, load, page, record, to_table

blueprint = Blueprint("threed_game", __name__)
blueprint.register_blueprint(photos.blueprint)
blueprint.register_blueprint(hands.blueprint)


@blueprint.route("/photo", methods=["GET", "POST"])
def photo(game_id: str) -> ResponseReturnValue:
    """Choose the set, then photograph the grid or go on to enter it by hand."""
    game = load(game_id, THREED)
    if game.finished:
        return to_table(game)
    chosen_set = game.state.art_set if game.state.grid and "set" not in request.args else last_set()
    if request.method == "GET":
        return page(game, "threed/photo.html", chosen_set=chosen_set)
    settings = settings_in(request.form)
    try:
        _check_sides(game.state, request.form)
        if "same_grid" in request.form and (grid := as_seen(game).state.grid):
            return to_table(record(game, {"grid": str(grid)} | settings))
        reading = grids.begin(request.form)
    except (PhotoError, RuleError) as error:
        return page(game, "threed/photo.html", chosen_set=chosen_set, error=error)
    return redirect(f"{url_for('.grid', game_id=game.id)}?{urlencode(settings | {'reading': reading})}", 303)


@blueprint.route("/grid", methods=["GET", "POST"])
def grid(game_id: str) -> ResponseReturnValue:
    game, draft = load(game_id, THREED), sightings.draft(request.args.get("reading", ""))

    def finish() -> None:
        """A photo of the setup shows the pile's top too."""
        laid, seen = load(game_id, THREED), draft.get()
        if seen and laid.state.step == "pile_top" and len(tops := [*seen.beside]) == 1:
            with suppress(RuleError):
                record_story(laid, Story(laid.state).then(TurnUp(ArtCard.parse(tops[0]))), None)
        draft.discard()

    return _step(game, "threed/grid.html", finish)


@blueprint.route("/slide", methods=["GET", "POST"])
def own_slide(game_id: str) -> ResponseReturnValue:
    game = load(game_id, THREED)
    return (
        to_table(game) if request.method == "GET" and game.state.step != "slide" else _step(game, "threed/slide.html")
    )


def _step(game: Game[State, Move], template: str, tidy: Callable[[], None] = lambda: None) -> ResponseReturnValue:
    """Show a step that has a page of its own, or record it."""
    if request.method == "GET":
        return to_table(game) if game.finished else page(game, template)
    try:
        if not is_repeat(game):
            record(game, step_entry(as_seen(game).position, request.form))
    except RuleError as error:
        return page(game, template, error=error)
    tidy()
    return to_table(game)


def _check_sides(state: State, form: MultiDict[str, str]) -> None:
    """Refuse seats that cannot be, before anybody has tapped in 16 cards."""
    first, empty = ([side for side in SIDES if side == form.get(name)] for name in ("first_side", "empty_side"))
    if first and empty:
        seating(state.players, first[0], empty[0])
