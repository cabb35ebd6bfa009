"""What can I play? The legal plays on a pile, and what each does, under the table's own special ranks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Final

from threesomes.rules.cards import RANK_NAMES, RANKS, Card
from threesomes.rules.options import PACKS, Options
from threesomes.rules.parsing import by_rank, check_apart
from threesomes.rules.words import listed, rank_plural

LOW_TO_HIGH: Final = (*RANKS[1:], "A")
POWERS: Final = ("reset", "mirror", "lower", "burn")
"""The options that each give one rank a special job."""

_ROW: Final = 4


@dataclass(frozen=True, slots=True)
class Play:
    """Cards of one rank, of which any number from `fewest` up has this `effect`."""

    cards: tuple[Card, ...]
    fewest: int
    effect: str
    removes_pile: bool = False
    goes_again: bool = False


def ordinary_ranks(options: Options) -> tuple[str, ...]:
    """The ranks with no special job, from low to high. The lowest one held starts."""
    return tuple(rank for rank in LOW_TO_HIGH if rank not in [options[power] for power in POWERS])


def legal_plays(pile: Sequence[Card], hand: Sequence[Card], options: Options) -> tuple[Play, ...]:
    """The plays from a hand, lowest rank first. `pile` is the pile's top cards, in the order they were played."""
    check_apart({"the pile": pile, "the hand": hand}, packs=options.get(PACKS.name, PACKS.default))
    ranks = _still_there(pile, options)
    return tuple(
        play
        for rank, cards in by_rank(hand, LOW_TO_HIGH).items()
        if _goes_on(rank, _to_beat(ranks, options), options)
        for play in _plays_of(cards, ranks, options)
    )


def hides_what_counts(pile: Sequence[Card], options: Options) -> bool:
    """Whether these top cards are all mirrors, so that what may be played depends on the card under them."""
    return bool(_still_there(pile, options)) and all(card.rank == options["mirror"] for card in pile)


def demand(pile: Sequence[Card], options: Options) -> str:
    """What the pile asks of the next card, in a line."""
    ranks = _still_there(pile, options)
    top = _to_beat(ranks, options)
    if top is None:
        return "Anything goes." if ranks or not pile else "That pile has been removed, so anything goes."
    seen_through = f"The {RANK_NAMES[ranks[-1]]} stands for the {RANK_NAMES[top]}. " if ranks[-1] != top else ""
    wild = [options[power] for power in ("reset", "mirror", "burn") if options[power]]
    also = listed([RANK_NAMES[rank] for rank in wild if _goes_on(rank, top, options)], "or")
    return f"{seen_through}Play {_wanted(top, options)}{f', or any {also}' if also else ''}."


def _plays_of(cards: tuple[Card, ...], pile: Sequence[str], options: Options) -> Iterator[Play]:
    rank = cards[0].rank
    if rank == options["burn"]:
        yield Play(cards, 1, "Removes the pile, and you go again.", removes_pile=True, goes_again=True)
        return
    lacking = _ROW - _in_a_row(rank, pile, options)
    if lacking > 1:
        yield Play(cards[: lacking - 1], 1, _effect(rank, pile, options))
    if len(cards) >= lacking:
        again = options["four_goes_again"]
        effect = f"Makes four {rank_plural(rank)} in a row, which removes the pile{', and you go again' * again}."
        yield Play(cards, lacking, effect, removes_pile=True, goes_again=again)


def _effect(rank: str, pile: Sequence[str], options: Options) -> str:
    top = _to_beat([*pile, rank], options)
    if top is None:
        return "Resets the pile: anything goes next." if rank == options["reset"] else "Anything goes next."
    stands_for = f"Stands for the {RANK_NAMES[top]}. " if top != rank else ""
    return f"{stands_for}The next player needs {_wanted(top, options)}."


def _wanted(top: str, options: Options) -> str:
    card = f"{'an' if top in ('8', 'A') else 'a'} {RANK_NAMES[top]}"
    if top == options["lower"]:
        return f"{card} or lower"
    return card if top == LOW_TO_HIGH[-1] else f"{card} or higher"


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


def _still_there(pile: Sequence[Card], options: Options) -> list[str]:
    """The ranks played since the pile was last removed."""
    ranks: list[str] = []
    for card in pile:
        ranks.append(card.rank)
        if card.rank == options["burn"] or _in_a_row(card.rank, ranks, options) == _ROW:
            ranks.clear()
    return ranks
