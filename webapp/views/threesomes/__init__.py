"""Threesomes on the shared game pages."""

from collections.abc import Mapping
from functools import lru_cache

from werkzeug.datastructures import MultiDict

from threesomes.rules.engine import Game, Row
from threesomes.rules.game import PlayerId, Position
from threesomes.rules.parsing import codes, in_order
from threesomes.rules.threesomes.game import Table, Turn
from threesomes.rules.threesomes.scoring import find_threesomes
from threesomes.rules.threesomes.turns import Record, figures, records
from threesomes.rules.words import percent
from threesomes.webapp.games.view import Figure, GameView
from threesomes.webapp.plumbing.shapes import BOOLEAN as BOOLEAN
from threesomes.webapp.plumbing.shapes import CARD as CARD
from threesomes.webapp.plumbing.shapes import (
    CARDS,
    NAME,
    POINTS,
    EntryShape,
    array,
    or_null,
)
from threesomes.webapp.plumbing.shapes import INTEGER as INTEGER
from threesomes.webapp.plumbing.shapes import NUMBER as NUMBER
from threesomes.webapp.plumbing.shapes import SHARE as SHARE
from threesomes.webapp.plumbing.shapes import STRING as STRING
from threesomes.webapp.plumbing.shapes import Schema as Schema
from threesomes.webapp.plumbing.shapes import body as body
from threesomes.webapp.plumbing.shapes import by_name as by_name
from threesomes.webapp.plumbing.shapes import either as either
from threesomes.webapp.plumbing.shapes import house_rules as house_rules
from threesomes.webapp.plumbing.shapes import record as record
from threesomes.webapp.plumbing.shapes import ref as ref
from threesomes.webapp.plumbing.shapes import said as said
from threesomes.webapp.plumbing.shapes import whole as whole
from threesomes.webapp.views.threesomes import steps
from threesomes.webapp.views.threesomes.forms import turn_entry
from threesomes.webapp.views.threesomes.pending import Pending


class ThreesomesView(GameView[Table, Turn]):
    blueprint = steps.blueprint
    entry_shapes = (
        EntryShape(
            "Threesomes: a turn",
            {"cards": CARDS},
            {
                "player": or_null(NAME),
                "claims": or_null(array(CARDS)),
                "points": or_null(POINTS),
                "scrap": or_null(CARDS),
            },
        ),
        EntryShape("Threesomes: points alone", {"points": POINTS}, {"player": or_null(NAME)}),
    )

    def entry(self, position: Position[Table], form: MultiDict[str, str]) -> Mapping[str, object]:
        return turn_entry(form)

    def fields(self, game: Game[Table, Turn], row: Row[Table, Turn]) -> Mapping[str, str | list[str]]:
        turn = row.move
        assert turn is not None
        return {
            "player": game.names[turn.player],
            "cards": " ".join(codes(turn.cards)),
            "points": "" if turn.points is None else str(turn.points),
            "scrap": codes(turn.scrap),
            "claims": [" ".join(codes(in_order(claim))) for claim in turn.claims or ()],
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


@lru_cache(maxsize=4)
def _records_by_row(game: Game[Table, Turn]) -> dict[int, Record]:
    """The history asks once a row."""
    return {record.row.id: record for record in records(game)}


VIEW = ThreesomesView()
