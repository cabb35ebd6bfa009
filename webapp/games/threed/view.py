"""Threed: the table, with one screen for each step; the slide adviser; and the art sets."""

from collections.abc import Mapping, Sequence
from typing import Final

from flask import Flask, request
from werkzeug.datastructures import MultiDict

from threesomes.rules.changes import Add
from threesomes.rules.engine import Game, Row
from threesomes.rules.game import PlayerId, Position
from threesomes.rules.messages import _
from threesomes.rules.threed.advice import advice_for, slide_plans
from threesomes.rules.threed.adviser import advise
from threesomes.rules.threed.game import THREED
from threesomes.rules.threed.moves import Move, SetGrid, Slide, read_trick_card
from threesomes.rules.threed.state import State
from threesomes.webapp import watching
from threesomes.webapp.games.threed import adviser, api, helpers, routes
from threesomes.webapp.games.threed.adviser import chosen_plan
from threesomes.webapp.games.threed.artsets import making, pages
from threesomes.webapp.games.threed.artsets.exports import ArtSets
from threesomes.webapp.games.threed.artsets.last_used import last_set
from threesomes.webapp.games.threed.forms import step_entry, step_fields
from threesomes.webapp.games.threed.hands import hand_of
from threesomes.webapp.games.threed.watcher import ThreedWatcher
from threesomes.webapp.table.view import Figure, GameView, Link


class ThreedView(GameView[State, Move]):
    blueprint = routes.blueprint
    has_chart = False
    records_several = True
    tools = (Link(_("Slide adviser"), "threed.adviser", "cards"), Link(_("Art sets"), "artsets.index", "image"))
    stylesheets = ("games/threed/artsets.css", "games/threed/threed.css")
    scripts = ("games/threed/threed.js", "games/threed/threed-slots.js")
    attachments = ArtSets()
    advice_body = api.HeldCards

    def install(self, app: Flask) -> None:
        for area in (adviser, api, making, pages):
            app.register_blueprint(area.blueprint)
        app.jinja_env.globals["threed"] = helpers
        watching.register(app, ThreedWatcher())

    def advice(self, game: Game[State, Move], body: api.HeldCards) -> Sequence[tuple[Mapping[str, object], str]]:
        hand = None if body.hand is None else [read_trick_card(card.model_dump()) for card in body.hand]
        return [(THREED.write(one.move, game.names), one.reason) for one in advice_for(game.state, game.names, hand)]

    def entry(self, position: Position[State], form: MultiDict[str, str]) -> Mapping[str, object]:
        return step_entry(position, form)

    def fields(self, game: Game[State, Move], row: Row[State, Move]) -> Mapping[str, str | list[str]]:
        return step_fields(row.move)

    def context(self, game: Game[State, Move]) -> Mapping[str, object]:
        state = game.state
        if state.step == "grid":
            return {"chosen_set": last_set(), "taken_back": _grid_taken_back(game)}
        if state.step != "slide":
            return {}
        # What the address asks for holds for one slide only, though a phone that is watching reloads it later.
        asked = request.args if request.args.get("version") == str(game.version) else MultiDict()
        allowed = asked.get("allowed", -1, type=int)
        position = state.position(allowed if 0 <= allowed <= state.rules.most_moves else None)
        if not (game.options["advice"] or "plan" in asked):
            return {"slide": position, "plan": None}
        if position == state.position():
            plans = slide_plans(state, hand_of(game) or None)
        else:
            plans = [(plan, plan.reason) for plan in advise(position)]
        return {"slide": position, "plans": plans, "plan": chosen_plan(plans, asked)}

    def figures(self, game: Game[State, Move], player: PlayerId) -> list[Figure]:
        slides = (move for row, move in game.moves() if isinstance(move, Slide) and row.before.state.to_play == player)
        return [
            Figure(_("Art cards held"), str(len(game.state.won[player]))),
            Figure(_("Cards slid"), str(sum(len(move.slides) for move in slides))),
        ]


def _grid_taken_back(game: Game[State, Move]) -> SetGrid | None:
    """The setup that was just undone, so that its 16 cards need not be entered again."""
    last = game.undone[-1] if game.undone else None
    return last.entry if isinstance(last, Add) and isinstance(last.entry, SetGrid) else None


VIEW: Final = ThreedView()
