"""Threesomes on the shared game pages."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Final

from flask import Flask
from werkzeug.datastructures import MultiDict

from threesomes.rules.cards import Card
from threesomes.rules.changes import Add, Edit
from threesomes.rules.engine import Game, Row
from threesomes.rules.game import PlayerId, Position
from threesomes.rules.parsing import codes, in_order
from threesomes.rules.threesomes.game import THREESOMES, Table, Turn
from threesomes.rules.threesomes.scoring import after_correction, find_threesomes
from threesomes.rules.threesomes.turns import Record, figures, records
from threesomes.rules.words import percent
from threesomes.webapp.games.threesomes import hand, practice, steps, watching
from threesomes.webapp.games.threesomes.draft import Pending
from threesomes.webapp.games.threesomes.forms import turn_entry
from threesomes.webapp.http.shapes import BOOLEAN, CARDS, NAME, POINTS, EntryShape, array, or_null, said
from threesomes.webapp.table.view import Figure, GameView

_RESHUFFLED: Final = said(or_null(BOOLEAN), "The pack ran out after this turn, whatever the count of turns says.")
_DUE: Final = said(or_null(BOOLEAN), "It is for whoever is due, and moves with the turns before it.")

steps.blueprint.register_blueprint(watching.blueprint)


class ThreesomesView(GameView[Table, Turn]):
    blueprint = steps.blueprint
    keeps_drafts = True
    own_options = ("spotters",)
    entry_shapes = (
        EntryShape(
            "Threesomes: a turn",
            {"cards": CARDS},
            {
                "player": or_null(NAME),
                "claims": or_null(array(CARDS)),
                "points": or_null(POINTS),
                "scrap": or_null(CARDS),
                "reshuffled": _RESHUFFLED,
                "due": _DUE,
            },
        ),
        EntryShape(
            "Threesomes: points alone",
            {"points": POINTS},
            {"player": or_null(NAME), "reshuffled": _RESHUFFLED, "due": _DUE},
        ),
        EntryShape("Threesomes: a missed turn", {"missed": BOOLEAN}, {"player": or_null(NAME), "due": _DUE}),
    )

    def install(self, app: Flask) -> None:
        app.register_blueprint(hand.blueprint)
        app.register_blueprint(practice.blueprint)

    def entry(self, position: Position[Table], form: MultiDict[str, str]) -> Mapping[str, object]:
        return turn_entry(form)

    def fields(self, game: Game[Table, Turn], row: Row[Table, Turn]) -> Mapping[str, str | list[str]]:
        turn = row.move
        assert turn is not None
        claims = _claims_of(game, row, turn)
        return {
            "player": game.names[turn.player],
            "cards": " ".join(codes(turn.cards)),
            "points": "" if turn.points is None else str(turn.points),
            "scrap": codes(turn.scrap),
            "claims": [" ".join(codes(in_order(claim))) for claim in claims or ()],
            "spotted": "" if claims is None else "1",
            "reshuffled": "1" if turn.reshuffled else "",
            "due": "1" if turn.due else "",
        }

    def context(self, game: Game[Table, Turn]) -> Mapping[str, object]:
        pending = Pending.find(game)
        return {
            "pending": pending and pending.caught_up(),
            "advice": steps.last_advice(game),
            "recent": records(game)[-2:],
        }

    def figures(self, game: Game[Table, Turn], player: PlayerId) -> list[Figure]:
        """Only the figures that somebody has."""
        everyone = figures(game)
        own = everyone[player]
        lines = (
            ("Points a turn", "points_a_turn", "{:.1f}".format),
            ("Best turn", "best_turn", str),
            ("Share spotted", "share_spotted", percent),
            ("Best scraps", "share_best_scraps", percent),
        )
        return [
            Figure(label, "–" if getattr(own, name) is None else written(getattr(own, name)))
            for label, name, written in lines
            if any(getattr(other, name) is not None for other in everyone.values())
        ]

    def record(self, game: Game[Table, Turn], row: Row[Table, Turn]) -> Record | None:
        """How a turn in the history was played, if it still counts."""
        return _records_by_row(game).get(row.id)

    def claimable(self, row: Row[Table, Turn]) -> list[list[str]]:
        """Each three of a turn's cards that scores, written as `fields` writes a claim."""
        found = find_threesomes(row.move.cards if row.move else ())
        return [codes(three) for three in dict.fromkeys(in_order(threesome.cards) for threesome in found)]


def _claims_of(game: Game[Table, Turn], row: Row[Table, Turn], turn: Turn) -> list[tuple[Card, ...]] | None:
    """What was spotted, or None if the player was counted for. Points typed over claims leave them in the log."""
    if turn.points is None:
        return None if turn.claims is None else list(turn.claims)
    for change in reversed(game.standing):
        earlier = change.entry if isinstance(change, Add | Edit) and change.id == row.id else None
        if isinstance(earlier, Turn) and earlier.points is None:
            if earlier.claims is None:
                return None
            return [after_correction(claim, earlier.cards, turn.cards) for claim in earlier.claims]
    return [] if THREESOMES.spots(row.before.options, turn.player) else None


@lru_cache(maxsize=4)
def _records_by_row(game: Game[Table, Turn]) -> dict[int, Record]:
    """The history asks once a row."""
    return {record.row.id: record for record in records(game)}


VIEW = ThreesomesView()
