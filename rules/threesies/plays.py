"""What can I play? The legal plays on a pile, and what each does, under the table's own special ranks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Final

from threesomes.rules.cards import Card
from threesomes.rules.messages import _
from threesomes.rules.options import Options
from threesomes.rules.parsing import by_rank
from threesomes.rules.threesies.options import LOW_TO_HIGH, POWERS

_ROW: Final = 4


@dataclass(frozen=True, slots=True)
class Play:
    """Cards of one rank, of which any number from `fewest` up has this `effect`, if any."""

    cards: tuple[Card, ...]
    fewest: int
    effect: str
    removes_pile: bool = False
    goes_again: bool = False


def ordinary_ranks(options: Options) -> tuple[str, ...]:
    """The ranks with no special job, from low to high. The lowest one held starts."""
    return tuple(rank for rank in LOW_TO_HIGH if rank not in [options[power.name] for power in POWERS])


def legal_plays(pile: Sequence[str], hand: Sequence[Card], options: Options) -> tuple[Play, ...]:
    """The plays from a hand, lowest rank first. `pile` is the ranks of its top cards, in the order they were played."""
    playable, still_there = playable_ranks(pile, options), _still_there(pile, options)
    sets = (cards for rank, cards in by_rank(hand, LOW_TO_HIGH).items() if rank in playable)
    return tuple(play for cards in sets for play in _plays_of(cards, still_there, options))


def playable_ranks(pile: Sequence[str], options: Options) -> tuple[str, ...]:
    """The ranks that can go on a pile, from low to high."""
    top = _to_beat(_still_there(pile, options), options)
    return tuple(rank for rank in LOW_TO_HIGH if _goes_on(rank, top, options))


def _plays_of(cards: tuple[Card, ...], pile: Sequence[str], options: Options) -> Iterator[Play]:
    rank = cards[0].rank
    effect = next((power.help for power in POWERS if options[power.name] == rank), "")
    if rank == options["burn"]:
        yield Play(cards, 1, effect, removes_pile=True, goes_again=True)
        return
    lacking = _ROW - _in_a_row(rank, pile, options)
    if lacking > 1:
        yield Play(cards[: lacking - 1], 1, effect)
    if len(cards) >= lacking:
        yield Play(cards, lacking, four_in_a_row(options), removes_pile=True, goes_again=options["four_goes_again"])


def four_in_a_row(options: Options) -> str:
    """What four of a rank do."""
    if options["four_goes_again"]:
        return _("Four in a row remove the pile, and you go again.")
    return _("Four in a row remove the pile.")


def _goes_on(rank: str, top: str | None, options: Options) -> bool:
    if top is None or rank in (options["reset"], options["mirror"]):
        return True
    rise = LOW_TO_HIGH.index(rank) - LOW_TO_HIGH.index(top)
    if top == options["lower"]:
        return rise <= 0 or (rank == options["burn"] and options["burn_on_lower"])
    return rise >= 0 or rank == options["burn"]


def _to_beat(pile: Sequence[str], options: Options) -> str | None:
    """The rank that the next card must answer, with mirrors seen through; None if anything goes."""
    top = next((rank for rank in reversed(pile) if rank != options["mirror"]), None)
    return None if top == options["reset"] else top


def _in_a_row(rank: str, pile: Sequence[str], options: Options) -> int:
    """How many of this rank the pile ends with."""
    if rank != options["mirror"] and not options["mirror_breaks_row"]:
        pile = [played for played in pile if played != options["mirror"]]
    return len(list(takewhile(rank.__eq__, reversed(pile))))


def _still_there(pile: Sequence[str], options: Options) -> list[str]:
    """The ranks played since the pile was last removed."""
    ranks: list[str] = []
    for rank in pile:
        ranks.append(rank)
        if rank == options["burn"] or _in_a_row(rank, ranks, options) == _ROW:
            ranks.clear()
    return ranks
