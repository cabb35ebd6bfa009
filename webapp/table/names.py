"""Players' names on a page. Those that start alike must be told apart where there is little room."""

import unicodedata
from collections.abc import Iterable
from typing import Any, Final

from threesomes.rules.engine import Game
from threesomes.rules.game import PlayerId

_ALIKE: Final = 3
"""How many first letters always fit."""
_TELLING: Final = 2


def name_in(player: PlayerId, game: Game[Any, Any]) -> str:
    return game.names[player]


def telling_parts(name: str, everybody: Iterable[str]) -> tuple[str, str, str] | None:
    """A name as the start that it shares with another, the letters that tell them apart, and the rest.

    None if its first letters are enough.
    """
    shared = max((_shared_letters(name, other) for other in everybody if other != name), default=0)
    if shared < _ALIKE:
        return None
    # A name that is the start of another is told by its end.
    start = _letter_at(name, min(shared, len(name) - _TELLING), -1)
    end = _letter_at(name, start + _TELLING, +1)
    return name[:start], name[start:end], name[end:]


def _shared_letters(name: str, other: str) -> int:
    pairs = enumerate(zip(name, other, strict=False))
    return next((place for place, (one, two) in pairs if one.lower() != two.lower()), min(len(name), len(other)))


def _letter_at(name: str, place: int, step: int) -> int:
    """The nearest place that does not part a letter from its accent or vowel sign."""
    while 0 < place < len(name) and unicodedata.category(name[place]).startswith("M"):
        place += step
    return place
