"""The five games and their advisers, as pure functions on frozen values."""

from typing import TYPE_CHECKING

from threesomes import _compat
from threesomes.rules._lazy import importer

# Every other package imports this one first, so released names that have moved are found in all of them.
_compat.install()

__all__ = ["GAMES", "Card", "Game", "RuleError", "analyse", "parse_cards"]

if TYPE_CHECKING:
    from threesomes.rules.cards import Card
    from threesomes.rules.engine import Game
    from threesomes.rules.errors import RuleError
    from threesomes.rules.games import GAMES
    from threesomes.rules.parsing import parse_cards
    from threesomes.rules.threesomes.analysis import analyse
else:
    __getattr__ = importer(
        __name__,
        GAMES="games",
        Card="cards",
        Game="engine",
        RuleError="errors",
        analyse="threesomes.analysis",
        parse_cards="parsing",
    )
