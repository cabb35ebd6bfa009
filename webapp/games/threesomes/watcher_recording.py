"""Keep the score from what the camera has decided. A player who spots gets the cards in hand until the next deal."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import replace

from threesomes.rules.cards import Card
from threesomes.rules.engine import Game
from threesomes.rules.parsing import codes
from threesomes.rules.threesomes.game import THREESOMES, Table, Turn
from threesomes.rules.threesomes.gaps import GAP
from threesomes.rules.threesomes.opponents import app_play
from threesomes.rules.threesomes.scoring import TABLE_SIZE
from threesomes.vision.threesomes.record import Deal, Record
from threesomes.vision.threesomes.waiting import Waiting
from threesomes.webapp import photos
from threesomes.webapp.drafts import Draft
from threesomes.webapp.games.threesomes.draft import Pending
from threesomes.webapp.storage import game_store, session_store
from threesomes.webapp.table.clock import now
from threesomes.webapp.table.forms import this_phone
from threesomes.webapp.table.writing import Key, store_change


def in_hand(game: Game[Table, Turn]) -> Pending | None:
    """The turn that is being spotted on this phone, if it is still the game's next."""
    pending = Pending.find(game)
    if pending is None or game.finished or pending.overtaken or pending.spread.fault:
        return None
    return pending if pending.spots else None


def waiting(game: Game[Table, Turn]) -> Waiting:
    """The deals that this phone has seen, and keeps until the players say whose they are."""
    return Waiting() if game.finished else (_waiting_draft(game).get() or Waiting()).caught_up(game)


def with_turn_in_hand(game: Game[Table, Turn]) -> Game[Table, Turn]:
    """The game as it will be once the turn that is being spotted has ended."""
    pending = in_hand(game)
    return game.add(pending.entry(), now(game)) if pending else game


def record_of(game: Game[Table, Turn]) -> Record:
    """The game as the camera should think of it: with all that has been dealt, whether or not it is scored yet."""
    record = Record.of(with_turn_in_hand(game), () if game.moves() else _left_over(game))
    return replace(waiting(game).added_to(record), finished=game.finished)


def take(game: Game[Table, Turn], deals: tuple[Deal, ...]) -> None:
    """Record these deals, or keep them waiting. Raises `StaleError` if the game has changed since it was loaded."""
    if deals or _waiting_draft(game).get():
        record_ready(game, waiting(game).followed_by(deals, game))


def record_ready(game: Game[Table, Turn], seen: Waiting) -> None:
    """Record the deals whose players are known, and keep the rest."""
    ready, rest = seen.split()
    if seen.deals and (pending := in_hand(game)):
        game = end_turn(pending)
    for deal in ready:
        for _gap in range(deal.missed):
            game = game if game.finished else _add(game, GAP)
        if not game.finished:
            game = _play(game, deal, is_past=deal is not seen.deals[-1])
    if rest.deals:
        _waiting_draft(game).put(replace(rest, version=game.version))
    else:
        _waiting_draft(game).discard()


def _play(game: Game[Table, Turn], deal: Deal, is_past: bool) -> Game[Table, Turn]:
    """Give a deal to whoever is due. If they spot and it `is_past`, only they know their points: it leaves a gap."""
    if play := app_play(game, deal.cards):
        return _add(game, (replace(play, scrap=()) if is_past else play).entry())
    if not THREESOMES.spots(game.position.options, THREESOMES.to_play(game.position)):
        return _add(game, {"cards": codes(deal.cards)})
    if is_past:
        return _add(game, GAP)
    if earlier := Pending.find(game):
        earlier.drop()
    Pending.begin(game, photos.from_cards(deal.cards, count=TABLE_SIZE, scope=game.id))
    return game


def _waiting_draft(game: Game[Table, Turn]) -> Draft[Waiting]:
    """It has a scope of its own, so that undo and the turns entered by hand leave it alone."""
    return Draft(f"{game.id}/watching", "waiting", Waiting)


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


def _add(game: Game[Table, Turn], entry: Mapping[str, object]) -> Game[Table, Turn]:
    return _store(game, lambda seen: seen.add(entry, now(seen)))


def _edit(game: Game[Table, Turn], entry_id: int, entry: Mapping[str, object]) -> Game[Table, Turn]:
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
