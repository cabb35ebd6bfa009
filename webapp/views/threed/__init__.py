"""Threed at the table: one screen for each step, with a page each for entering the grid and for one's own slide."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Final
from urllib.parse import urlencode

from flask import Blueprint, Flask, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from threesomes.rules.engine import Game, Row
from threesomes.rules.errors import RuleError, UnreadableError
from threesomes.rules.game import PlayerId, Position
from threesomes.rules.threed.adviser import advise
from threesomes.rules.threed.art import PLACES, Place
from threesomes.rules.threed.game import THREED
from threesomes.rules.threed.moves import Cross, Lay, Move, SetGrid, Slide, Take, TurnUp
from threesomes.rules.threed.slides import slide
from threesomes.rules.threed.state import State
from threesomes.rules.values import whole_number
from threesomes.vision.photo import PhotoError
from threesomes.webapp.games.play import is_repeat, load, page, record, to_table
from threesomes.webapp.games.view import Figure, GameView
from threesomes.webapp.plumbing.identity import browser_id
from threesomes.webapp.storage.art_sets import MAX_SETS_A_BROWSER, store_set
from threesomes.webapp.storage.connection import Attachment
from threesomes.webapp.views.threed import adviser, api, grids, openapi
from threesomes.webapp.views.threed.adviser import chosen_plan
from threesomes.webapp.views.threed.artsets import making, pages, shelf

_Form = MultiDict[str, str]

_SETTINGS: Final = ("art_set", "first_side", "empty_side")

blueprint = Blueprint("threed_game", __name__)


class ThreedView(GameView[State, Move]):
    blueprint = blueprint
    stylesheets = ("artsets.css", "threed.css")
    scripts = ("threed.js", "threed-slots.js")
    entry_shapes = openapi.ENTRIES
    attachment_shapes = openapi.ATTACHMENTS
    api_paths = openapi.PATHS
    api_schemas = openapi.SCHEMAS

    def install(self, app: Flask) -> None:
        for area in (adviser, api, making, pages):
            app.register_blueprint(area.blueprint)

    def export_attachments(self, games: Sequence[Game[State, Move]]) -> Mapping[str, list[Any]]:
        named = {row.move.art_set for game in games for row in game.rows if isinstance(row.move, SetGrid)}
        return {"art_sets": [*filter(None, map(shelf.export, sorted(filter(None, named))))]}

    def read_attachments(self, file: Mapping[str, object]) -> list[Attachment]:
        given = file.get("art_sets", [])
        if not isinstance(given, list) or len(given) > MAX_SETS_A_BROWSER:
            raise UnreadableError(f"“art_sets” must be a list of at most {MAX_SETS_A_BROWSER}.")
        return [partial(store_set, whole=shelf.checked(art_set), browser=browser_id()) for art_set in given]

    def entry(self, position: Position[State], form: _Form) -> Mapping[str, object]:
        match form.get("sort"):
            case "grid":
                return {"grid": str(grids.entered(form))} | {name: form[name] for name in _SETTINGS if name in form}
            case "pile_top":
                return {"pile_top": _tapped(form, "top", "the card on top of the pile")}
            case "card":
                card = {"suit": _tapped(form, "suit", "the card's suit"), "rank": _tapped(form, "rank", "its rank")}
                return {"card": card, "lane": _tapped(form, "lane", "the place where the card lies")}
            case "crossing":
                return {"crossing": _place(_tapped(form, "take", "the crossing that was picked"))}
            case "trick":
                return {
                    "take": _place(_tapped(form, "take", "the art card that was won")),
                    "winner": position.names[_number(_tapped(form, "winner", "the winner"), len(position.seated))],
                    "rank": _tapped(form, "rank", "the winning card's rank"),
                }
            case "slide":
                return _slide_entry(position.state, form)
            case "draw":
                return {"draw": True}
        raise UnreadableError("That form is out of date. Reload the page and try again.")

    def fields(self, game: Game[State, Move], row: Row[State, Move]) -> Mapping[str, str | list[str]]:
        match row.move:
            case SetGrid(grid, art_set, first_side, empty_side):
                settings = zip(_SETTINGS, (art_set, first_side, empty_side), strict=True)
                return {"place": grids.codes_of(grid)} | {name: value for name, value in settings if value is not None}
            case TurnUp(top):
                return {"top": str(top)}
            case Lay(_, card, lane):
                return {"suit": card.suit, "rank": str(card.rank), "lane": str(lane)}
            case Cross(place):
                return {"take": str(place.number)}
            case Take(place, winner, rank):
                return {"take": str(place.number), "winner": str(winner), "rank": str(rank)}
            case Slide(slides, refill, moves):
                made = {"slides": " ".join(str(place.number) for place in slides), "refill": str(refill or "")}
                return made if moves is None else made | {"allowed": str(moves)}
        return {}

    def context(self, game: Game[State, Move]) -> Mapping[str, object]:
        state = game.state
        if state.step != "slide":
            return {"usual_set": grids.usual_set()} if state.step == "grid" else {}
        # What the address asks for holds for one slide only, though a phone that is watching reloads it later.
        asked = request.args if request.args.get("version") == str(game.version) else MultiDict()
        allowed = asked.get("allowed", -1, type=int)
        position = state.position(allowed if 0 <= allowed <= state.rules.most_moves else None)
        plans = advise(position)
        return {"slide": position, "plans": plans, "plan": chosen_plan(plans, asked)}

    def figures(self, game: Game[State, Move], player: PlayerId) -> list[Figure]:
        slides = (move for row, move in game.moves() if isinstance(move, Slide) and row.before.state.to_play == player)
        return [
            Figure("Art cards held", str(len(game.state.won[player]))),
            Figure("Cards slid", str(sum(len(move.slides) for move in slides))),
        ]


VIEW: Final = ThreedView()


@blueprint.route("/photo", methods=["GET", "POST"])
def photo(game_id: str) -> ResponseReturnValue:
    """Choose the set, then photograph the grid or go on to enter it by hand."""
    game = load(game_id, THREED)
    if game.finished:
        return to_table(game)
    usual_set = game.state.art_set if game.state.grid and "set" not in request.args else grids.usual_set()
    if request.method == "GET":
        return page(game, "threed/photo.html", usual_set=usual_set)
    settings = {name: request.form[name] for name in _SETTINGS if name in request.form}
    try:
        reading = grids.begin(request.form)
    except PhotoError as error:
        return page(game, "threed/photo.html", usual_set=usual_set, error=error)
    return redirect(f"{url_for('.grid', game_id=game.id)}?{urlencode(settings | {'reading': reading})}", 303)


@blueprint.route("/grid", methods=["GET", "POST"])
def grid(game_id: str) -> ResponseReturnValue:
    game, reading = load(game_id, THREED), request.args.get("reading", "")
    return _step(game, "threed/grid.html", lambda: grids.discard(reading))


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
            record(game, VIEW.entry(game.position, request.form))
    except RuleError as error:
        return page(game, template, error=error)
    tidy()
    return to_table(game)


def _tapped(form: _Form, name: str, what: str) -> str:
    if not form.get(name):
        raise UnreadableError(f"Tap {what}.")
    return form[name]


def _number(text: str, count: int) -> int:
    return whole_number(text, "What was tapped", 0, count - 1)


def _place(text: str) -> Place:
    return PLACES[_number(text, len(PLACES))]


def _slide_entry(state: State, form: _Form) -> Mapping[str, object]:
    """The slide as it was tapped in, up to the moment that it makes a Threed."""
    allowed = whole_number(form.get("allowed"), "The moves", 0, state.rules.most_moves)
    slides = [_place(text) for text in form.get("slides", "").split()]
    position = state.position(allowed)
    moves = {} if allowed == state.position().moves else {"moves": allowed}
    for count in range(len(slides) + 1):
        if slide(position, slides[:count])[1]:
            return {"slides": slides[:count], "refill": None} | moves
    return {"slides": slides, "refill": _tapped(form, "refill", "the refill")} | moves
