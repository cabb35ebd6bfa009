"""Small phrases that the games' messages share."""

from collections.abc import Iterable
from typing import Final, Literal

from threesomes.rules.messages import _, joined, ngettext

_LONGEST_QUOTE: Final = 24
_RANK_PLURALS: Final = {
    "A": _("aces"),
    "2": _("twos"),
    "3": _("threes"),
    "4": _("fours"),
    "5": _("fives"),
    "6": _("sixes"),
    "7": _("sevens"),
    "8": _("eights"),
    "9": _("nines"),
    "10": _("tens"),
    "J": _("jacks"),
    "Q": _("queens"),
    "K": _("kings"),
}


def plural(count: int, noun: str) -> str:
    """A count with its noun: "1 card", "3 cards"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def counted(count: int, unit: str) -> str:
    """So many of a game's moves, which it calls turns, hands or steps: "3 turns"."""
    if unit == "hand":
        return ngettext("{count} hand", "{count} hands", count)
    if unit == "step":
        return ngettext("{count} step", "{count} steps", count)
    return ngettext("{count} turn", "{count} turns", count)


def numbered(number: int, unit: str) -> str:
    """One of a game's moves: "turn 3"."""
    if unit == "hand":
        return _("hand {number}", number=number)
    return _("step {number}", number=number) if unit == "step" else _("turn {number}", number=number)


def rank_plural(rank: str) -> str:
    """Several cards of a rank: "sixes", "queens"."""
    return _RANK_PLURALS[rank]


def listed(items: Iterable[str], last: Literal["and", "or"] = "and") -> str:
    """A list as it is said: "Ana, Bo and Cy"."""
    words = list(items)
    if len(words) < 2:
        return words[0] if words else ""
    if last == "or":
        return _("{others} or {last}", others=joined(words[:-1], ", "), last=words[-1])
    return _("{others} and {last}", others=joined(words[:-1], ", "), last=words[-1])


def percent(chance: float) -> str:
    """A chance in whole percent, never rounded to impossible or to certain."""
    if 0 < chance < 0.01:
        return _("under 1%")
    if 0.99 < chance < 1:
        return _("over 99%")
    return _("{percent:.0f}%", percent=100 * chance)


def quoted(value: object) -> str:
    """Somebody's input, cut short and made printable, to be named in a message."""
    text = "".join(char if char.isprintable() else "?" for char in str(value)[: _LONGEST_QUOTE + 1])
    return f"“{text[:_LONGEST_QUOTE]}…”" if len(text) > _LONGEST_QUOTE else f"“{text}”"


def ordinal(place: int) -> str:
    """A place in an order: "1st", "12th", "23rd"."""
    ending = 0 if place % 100 in (11, 12, 13) else place % 10
    if ending == 1:
        return _("{place}st", place=place)
    if ending == 2:
        return _("{place}nd", place=place)
    return _("{place}rd", place=place) if ending == 3 else _("{place}th", place=place)
