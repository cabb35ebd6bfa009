"""Snap on the shared game pages."""

from threesomes.webapp.games.snap import draft, routes
from threesomes.webapp.table.view import GameView


class SnapView(GameView):
    blueprint = routes.blueprint

    def entry(self, position, form):
        return {"snapper": form.get("snapper", "")}

    def fields(self, game, row):
        return {"snapper": game.names[row.move.player]}

    def context(self, game):
        return {"spread": draft.spread_of(game)}


VIEW = SnapView()
