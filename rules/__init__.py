"""The five games and their advisers, as pure functions on frozen values."""

from threesomes.rules.cards import Card
from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError
from threesomes.rules.games import GAMES
from threesomes.rules.parsing import parse_cards
from threesomes.rules.threesomes.analysis import analyse

__all__ = ["GAMES", "Card", "Game", "RuleError", "analyse", "parse_cards"]
