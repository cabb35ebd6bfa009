"""Dealing on the screen. The cards follow from the game's seed and its turns, so a reload or an undo deals the same."""

from collections.abc import Iterable
from random import Random

from threesomes.rules.cards import PACK, Card
from threesomes.rules.engine import Game
from threesomes.rules.threesomes.game import Table, Turn
from threesomes.rules.threesomes.pack import TURNS_A_PACK
from threesomes.rules.threesomes.scoring import SCRAP_SIZE, TABLE_SIZE


def luck(game: Game[Table, Turn], purpose: str) -> Random:
    """Random numbers that are the same for one game and purpose on any phone, and after an export.

    The seed is the millisecond at which the game began, which is stored with it.
    """
    return Random(f"{round(game.setup.started_at * 1000)} {purpose}")


def shuffled(cards: Iterable[Card], rng: Random) -> list[Card]:
    """Of a generator's methods, Python promises only `random` to give the same results in every version."""
    return sorted(cards, key=lambda card: rng.random())


def deal(game: Game[Table, Turn]) -> tuple[Card, ...]:
    """The seven cards of the turn that is due: three from the top of the pack, in the places of the last scrap.

    Where the last turn was recorded with no scrap, its first three cards go.
    """
    pack = game.state.pack
    order = shuffled(PACK, luck(game, f"shuffle {len(game.moves()) // TURNS_A_PACK}"))
    if not pack.seen:
        return tuple(order[:TABLE_SIZE])
    scrap = pack.scrap or pack.seen[:SCRAP_SIZE]
    gone = set(pack.seen).difference(scrap) if pack.reshuffle_due else pack.out.union(pack.seen)
    top = (card for card in order if card not in gone)
    return tuple(next(top) if card in scrap else card for card in pack.seen)
