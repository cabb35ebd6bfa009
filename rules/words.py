"""Small pieces of English that the games' messages share."""

from collections.abc import Iterable

from threesomes.rules.cards import RANK_NAMES

_LONGEST_QUOTE = 24


def plural(count: int, noun: str) -> str:
    """A count with its noun: "1 card", "3 cards"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def rank_plural(rank: str) -> str:
    """Several cards of a rank: "sixes", "queens"."""
    return "sixes" if rank == "6" else f"{RANK_NAMES[rank]}s"


def listed(items: Iterable[str], last: str = "and") -> str:
    """A list as it is said: "Ana, Bo and Cy"."""
    words = list(items)
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def percent(chance: float) -> str:
    """A chance in whole percent, never rounded to impossible or to certain."""
    if 0 < chance < 0.01:
        return "under 1%"
    if 0.99 < chance < 1:
        return "over 99%"
    return f"{chance:.0%}"


def quoted(value: object) -> str:
    """Somebody's input, cut short and made printable, to be named in a message."""
    text = "".join(char if char.isprintable() else "?" for char in str(value)[: _LONGEST_QUOTE + 1])
    return f"“{text[:_LONGEST_QUOTE]}…”" if len(text) > _LONGEST_QUOTE else f"“{text}”"


def ordinal(place: int) -> str:
    """A place in an order: "1st", "12th", "23rd"."""
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"
