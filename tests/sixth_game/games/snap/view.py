"""Snap's view, which the test lets the app find as `views.snap`."""

from threesomes.webapp.http.shapes import NAME, EntryShape
from threesomes.webapp.table.view import GameView


class SnapView(GameView):
    entry_shapes = (EntryShape("Snap: a call", {"snapper": NAME}),)

    def entry(self, position, form):
        return {"snapper": form.get("snapper", "")}

    def fields(self, game, row):
        return {"snapper": game.names[row.move.player]}


VIEW = SnapView()
