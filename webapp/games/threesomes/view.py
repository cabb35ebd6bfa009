"""Threesomes on the shared game pages."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from flask import Flask
from werkzeug.datastructures import MultiDict

from threesomes.rules.cards import Card
from threesomes.rules.changes import Add, Edit
from threesomes.rules.engine import Game, Row
from threesomes.rules.game import PlayerId, Position
from threesomes.rules.messages import _
from threesomes.rules.parsing import codes, in_order
from threesomes.rules.threesomes.game import THREESOMES, Table, Turn
from threesomes.rules.threesomes.opponents import STRENGTHS, says, strength_of
from threesomes.rules.threesomes.review import openings
from threesomes.rules.threesomes.scoring import after_correction, find_threesomes
from threesomes.rules.threesomes.turns import Record, records
from threesomes.webapp.games.threesomes import api, dealt, routes, steps
from threesomes.webapp.games.threesomes.draft import Pending
from threesomes.webapp.games.threesomes.forms import seats, turn_entry
from threesomes.webapp.table.view import Figure, GameView, Link, mean_of


class ThreesomesView(GameView[Table, Turn]):
    blueprint = routes.blueprint
    keeps_drafts = True
    stylesheets = ("games/threesomes/threesomes.css",)
    shortcuts = (
        Link(_("Play the app"), "solo.form", "play"),
        Link(_("Score a hand"), "hand.start", "camera"),
        Link(_("Practice"), "practice.start", "cards"),
    )
    own_options = ("way", "spotters", "opponents", "head_starts")
    advice_body = api.CardsOnTheTable

    def install(self, app: Flask) -> None:
        routes.install(app)
        app.jinja_env.globals.update(STRENGTHS=STRENGTHS, openings=openings, says=says, strength_of=strength_of)

    def seated(self, form: MultiDict[str, str]) -> tuple[list[str], Mapping[str, object]]:
        return seats(form)

    def advice(self, game: Game[Table, Turn], body: api.CardsOnTheTable) -> Sequence[tuple[Mapping[str, object], str]]:
        return api.advice(game, body)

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
        if game.options["deal"] == "screen":
            return dealt.context(game)
        pending, last = Pending.find(game), next(reversed(records(game)), None)
        return {"pending": pending and pending.caught_up(), "last": last, "scrap": _scrap_to_show(game, last)}

    def figures(self, game: Game[Table, Turn], player: PlayerId) -> list[Figure]:
        """Nothing here grades anybody: that is for Review."""
        points = [row.points[player] for row, turn in game.moves() if turn.player == player and not turn.missed]
        return [
            Figure(_("Points a turn"), mean_of(points)),
            Figure(_("Best turn"), str(max(points, default="–"))),
        ]

    def record(self, game: Game[Table, Turn], row: Row[Table, Turn]) -> Record | None:
        """How a turn in the history was played, if it still counts."""
        return _records_by_row(game).get(row.id)

    def claimable(self, row: Row[Table, Turn]) -> list[list[str]]:
        """Each three of a turn's cards that scores, written as `fields` writes a claim."""
        found = find_threesomes(row.move.cards if row.move else ())
        return [codes(three) for three in dict.fromkeys(in_order(threesome.cards) for threesome in found)]


def _scrap_to_show(game: Game[Table, Turn], last: Record | None) -> tuple[Card, ...]:
    """The scrap on record, as the app's is; or else the best, which a player who is counted for has been shown."""
    if last is None or last.scrap:
        return last.scrap if last else ()
    advice = steps.last_advice(game) if last.turn.claims is None else None
    return advice.analysis.best.cards if advice else ()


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
