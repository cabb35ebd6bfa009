"""The table of games. A game's views and templates are found by its kind."""

from collections.abc import Mapping
from typing import Any, Final

from threesomes.rules.errors import UnreadableError
from threesomes.rules.game import Rules
from threesomes.rules.kerala.game import KERALA
from threesomes.rules.president.game import PRESIDENT
from threesomes.rules.threed.game import THREED
from threesomes.rules.threesies.game import THREESIES
from threesomes.rules.threesomes.game import THREESOMES
from threesomes.rules.words import listed, quoted

_TABLE: Final[tuple[Rules[Any, Any], ...]] = (
    # One line a game, in the order of the home page's tiles.
    THREESOMES,
    THREED,
    KERALA,
    THREESIES,
    PRESIDENT,
)

GAMES: Final[Mapping[str, Rules[Any, Any]]] = {rules.kind: rules for rules in _TABLE}


def rules_of(kind: object) -> Rules[Any, Any]:
    if not isinstance(kind, str) or kind not in GAMES:
        raise UnreadableError(f"There is no kind of game called {quoted(kind)}. Choose {listed(list(GAMES), 'or')}.")
    return GAMES[kind]
