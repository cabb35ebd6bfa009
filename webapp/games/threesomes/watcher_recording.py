"""Keep the score from what the camera has decided. A player who spots gets the cards in hand until the next deal."""

import secrets
import time
from collections.abc import Callable, Iterable
from dataclasses import replace

from threesomes.rules.cards import Card
from threesomes.rules.engine import Game
from threesomes.rules.threesomes.game import THREESOMES, Table, Turn
from threesomes.rules.threesomes.scoring import TABLE_SIZE
from threesomes.vision.threesomes.record import Deal, Record
from threesomes.webapp import photos
from threesomes.webapp.games.threesomes.draft import Pending
from threesomes.webapp.storage import game_store, session_store
from threesomes.webapp.table.forms import this_phone
from threesomes.webapp.table.writing import Key, store_change


def in_hand(game: Game[Table, Turn]) -> Pending | None:
    """The turn that is being spotted on this phone, if it is still the game's next."""
    pending = Pending.find(game)
    if pending is None or game.finished or pending.overtaken or pending.spread.fault:
        return None
    return pending if pending.spots else None


def record_of(game: Game[Table, Turn]) -> Record:
    """The game as the camera should think of it: the turn in hand has been dealt, though it is not yet scored."""
    pending = in_hand(game)
    dealt = game.add(pending.entry(), time.time()) if pending else game
    return replace(Record.of(dealt, () if game.moves() else _left_over(game)), finished=game.finished)


def take(game: Game[Table, Turn], deals: Iterable[Deal]) -> Game[Table, Turn]:
    """Record these deals. Raises `StaleError` if something else has been recorded since `game` was loaded."""
    for deal in deals:
        if pending := in_hand(game):
            game = end_turn(pending)
        if game.finished:
            break
        entry = deal.entry(game)
        player = game.position.find(entry["player"])
        if THREESOMES.spots(game.position.options, player):
            if earlier := Pending.find(game):
                earlier.drop()
            Pending.begin(game, photos.from_cards(deal.cards, count=TABLE_SIZE, scope=game.id), player)
        else:
            game = _add(game, entry)
    return game


def end_turn(pending: Pending) -> Game[Table, Turn]:
    game = _add(pending.game, pending.entry())
    pending.drop()
    return game


def with_claims_kept(game: Game[Table, Turn]) -> Game[Table, Turn]:
    """Another watching phone may have seen the next deal first, and ended the turn without this phone's claims."""
    pending = Pending.find(game)
    if pending is None or pending.caught_up():
        return game
    for row, turn in game.moves()[-2:]:
        if pending.board.spotted and turn.claims == () and set(turn.cards) == set(pending.spread.cards):
            game = _edit(game, row.id, pending.entry())
    pending.drop()
    return game


def _add(game: Game[Table, Turn], entry: dict[str, object]) -> Game[Table, Turn]:
    return _store(game, lambda seen: seen.add(entry, time.time()))


def _edit(game: Game[Table, Turn], entry_id: int, entry: dict[str, object]) -> Game[Table, Turn]:
    return _store(game, lambda seen: seen.edit(entry_id, entry))


def _store(game: Game[Table, Turn], make: Callable[[Game[Table, Turn]], Game[Table, Turn]]) -> Game[Table, Turn]:
    """No try is ever repeated: after a lost reply the next frame is judged afresh, against the game as it then is."""
    return store_change(game, make, key=Key(secrets.token_urlsafe(12), phone=this_phone()), version=game.version)


def _left_over(game: Game[Table, Turn]) -> tuple[Card, ...]:
    """The last cards of the session's game before this one."""
    ids = list(session_store().of_game(game.id).games)
    if not (place := ids.index(game.id)):
        return ()
    state = game_store().get(ids[place - 1]).state
    return state.pack.seen if isinstance(state, Table) else ()
