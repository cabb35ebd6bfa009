"""A game that is dealt on the screen: the table shows the turn that is due, a person's or the app's."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, Response, abort, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError
from threesomes.rules.parsing import codes, parse_cards
from threesomes.rules.threesomes.dealing import deal
from threesomes.rules.threesomes.game import THREESOMES, Table, Turn
from threesomes.rules.threesomes.opponents import app_play
from threesomes.rules.threesomes.scoring import check_scrap, find_threesomes
from threesomes.rules.threesomes.turns import preview
from threesomes.webapp.drafts import Draft
from threesomes.webapp.games.threesomes import answers
from threesomes.webapp.games.threesomes.spotting import Answer, Board, sort_by
from threesomes.webapp.table.clock import now
from threesomes.webapp.table.play import load, page, record_from, to_table

blueprint = Blueprint("dealt", __name__, url_prefix="/dealt")


class DealtTurn:
    """The cards of the turn that is due, and how far this phone has got with them."""

    def __init__(self, game: Game[Table, Turn]) -> None:
        self.game, self.cards = game, deal(game)
        self.player = THREESOMES.to_play(game.position)
        self.play = app_play(game, self.cards)
        self.draft = Draft(game.id, "dealt", Board)
        # Unlike a photo's, these cards are never corrected: other cards are another deal.
        ended, begun = (self._if_of_these(board) for board in (answers.shown(game, self.cards), self.draft.get()))
        self.board = ended or begun or Board(self.cards, run_points=game.options["suited_run_points"])
        self.spots = THREESOMES.spots(game.options, self.player) or bool(self.board.claims)
        self.is_spotting = self.spots and not ended

    @property
    def points(self) -> int:
        if self.play:
            return self.play.points
        return self.board.points if self.spots else len(find_threesomes(self.cards, self.board.run_points))

    @property
    def is_last(self) -> bool:
        seen = preview(self.game.position, self.cards)
        return self.game.position.time_is_up(now(self.game)) or seen.ends_game(self.points)

    def entry(self, tapped: list[str]) -> dict[str, object]:
        """The turn as `Game.add` takes it, with the scrap that was tapped. Raises `RuleError` for a wrong scrap."""
        if self.play:
            return self.play.entry()
        scrap = parse_cards(tapped)
        if not self.is_last:
            check_scrap(scrap, self.cards)
        entry: dict[str, object] = {"cards": codes(self.cards), "scrap": codes(scrap)}
        return entry | {"claims": [codes(claim.cards) for claim in self.board.spotted]} if self.spots else entry

    def _if_of_these(self, board: Board | None) -> Board | None:
        return board if board and board.cards == self.cards else None


def context(game: Game[Table, Turn], answer: Answer | None = None) -> Mapping[str, Any]:
    """What `dealt.html` shows."""
    turn = DealtTurn(game)
    return {
        "turn": turn,
        "board": turn.board,
        "answer": answer,
        "seen": preview(game.position, turn.cards, scored=turn.points),
        "new": [card for card in turn.cards if card not in game.state.pack.kept],
        "step_url": url_for("threesomes.dealt.step", game_id=game.id, turn=len(game.moves())),
    }


@blueprint.post("/<int:turn>")
def step(game_id: str, turn: int) -> ResponseReturnValue:
    """A claim, a hint, another order, or the end of the spotting, on the page that followed this many turns."""
    game, form = _load(game_id), request.form
    if game.finished or turn != len(game.moves()) or not (due := DealtTurn(game)).is_spotting:
        return to_table(game)
    table = url_for("games.table", game_id=game.id)
    if "sort" in form:
        sort_by(form["sort"])
    elif "hint" in form:
        due.draft.put(due.board.with_hint(), page=table)
    elif "reveal" in form:
        answers.show(game, due.board)
        due.draft.discard()
    else:
        board, answer = due.board.claim(form.getlist("claim"))
        if board != due.board:
            due.draft.put(board, page=table)
        return _page(game, answer=answer)
    return to_table(game)


@blueprint.post("")
def confirm(game_id: str) -> ResponseReturnValue:
    game = _load(game_id)
    try:
        return to_table(record_from(game, lambda seen: DealtTurn(seen).entry(request.form.getlist("scrap"))))
    except RuleError as error:
        game = _load(game_id)
        return to_table(game) if game.finished else _page(game, error=error)


def _load(game_id: str) -> Game[Table, Turn]:
    game = load(game_id, THREESOMES)
    if game.options["deal"] != "screen":
        abort(404)
    return game


def _page(game: Game[Table, Turn], *, answer: Answer | None = None, error: RuleError | None = None) -> Response:
    table = url_for("games.table", game_id=game.id)
    return page(game, "threesomes/dealt.html", error=error, at_table=True, here=table, **context(game, answer))
