"""How a game plugs into the shared pages.

The module `views.KIND` holds `VIEW`, and `templates/KIND/` holds `table.html`, `edit.html` and `rules.html`, and
optionally `row.html` (a move in the history), `over.html`, `options.html` and `art.html` (the home page's tile).
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from importlib import import_module
from typing import Any, ClassVar, Generic, NamedTuple

from flask import Blueprint
from werkzeug.datastructures import MultiDict

from threesomes.rules.engine import Game, Row
from threesomes.rules.game import Move, PlayerId, Position, State


class Figure(NamedTuple):
    """One line of a player's figures when the game is over."""

    label: str
    value: str


class GameView(ABC, Generic[State, Move]):
    blueprint: ClassVar[Blueprint | None] = None
    """Further routes, served under /games/<game_id>/KIND."""
    stylesheets: ClassVar[tuple[str, ...]] = ()
    scripts: ClassVar[tuple[str, ...]] = ()
    own_options: ClassVar[tuple[str, ...]] = ()
    """The house rules whose fields `options.html` draws."""

    @abstractmethod
    def entry(self, position: Position[State], form: MultiDict[str, str]) -> Mapping[str, object]:
        """A posted form, new or edited, as the entry that the API would take. Raises `RuleError`."""

    @abstractmethod
    def fields(self, game: Game[State, Move], row: Row[State, Move]) -> Mapping[str, str | list[str]]:
        """What the edit form of a move starts with."""

    def context(self, game: Game[State, Move]) -> Mapping[str, object]:
        """Further variables for `table.html`."""
        return {}

    def figures(self, game: Game[State, Move], player: PlayerId) -> list[Figure]:
        """The same labels for every player."""
        return []


def view_of(kind: str) -> GameView[Any, Any]:
    """The view of a kind of game that is in the table of games."""
    view: GameView[Any, Any] = import_module(f"{__name__}.{kind}").VIEW
    return view
