"""How a game plugs into the shared pages.

The package `views.KIND` holds `VIEW`, and `templates/KIND/` holds `table.html`, `edit.html` and `rules.html`, and
optionally `row.html` (a move in the history), `history.html` (in place of the list of `rows`), `over.html`,
`options.html` and `tile.html` (the home page's tile). `edit.html` also inserts a move, with `row` set to None.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from flask import Blueprint, Flask, current_app
from werkzeug.datastructures import MultiDict

from threesomes.rules.engine import Game, Row
from threesomes.rules.game import Move, PlayerId, Position, State
from threesomes.webapp.http.shapes import EntryShape, Schema
from threesomes.webapp.storage.attachments import Attachments


class Figure(NamedTuple):
    """One line of a player's figures when the game is over."""

    label: str
    value: str


class Stepped(NamedTuple):
    """A step of the turn in hand that was undone or redone: what it was, and the page to go on from."""

    what: str
    url: str


class GameView(ABC, Generic[State, Move]):
    blueprint: ClassVar[Blueprint | None] = None
    """Further routes, served under /games/<game_id>/KIND."""
    has_chart: ClassVar[bool] = True
    """Whether the totals are worth a chart, and the moves worth counting."""
    stylesheets: ClassVar[tuple[str, ...]] = ()
    scripts: ClassVar[tuple[str, ...]] = ()
    own_options: ClassVar[tuple[str, ...]] = ()
    """The house rules whose fields `options.html` draws."""
    entry_shapes: ClassVar[Sequence[EntryShape]] = ()
    """The entries that the API takes for this game, for the OpenAPI document."""
    attachments: ClassVar[Attachments | None] = None
    """What these games need besides their logs, and how it travels with them."""
    attachment_shapes: ClassVar[Mapping[str, Schema]] = {}
    """The field that `attachments` adds to an exported file."""
    api_paths: ClassVar[Mapping[str, Schema]] = {}
    api_schemas: ClassVar[Mapping[str, Schema]] = {}
    """The game's own API routes and their shapes, for the same document."""

    def install(self, app: Flask) -> None:
        """Add routes that lie outside any one game, such as an adviser's."""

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

    def undo_in_hand(self, game: Game[State, Move]) -> Stepped | None:
        """Take back the last step of a turn that this phone has not recorded yet. None if there is no such step."""
        return None

    def redo_in_hand(self, game: Game[State, Move]) -> Stepped | None:
        """Put back the step that `undo_in_hand` last took."""
        return None

    def can_redo_in_hand(self, game: Game[State, Move]) -> bool:
        return False

    def drop_in_hand(self, game: Game[State, Move]) -> None:
        """Forget the turn in hand: it clashed with another phone's, and the player has settled that."""


def register(app: Flask, kind: str, view: GameView[Any, Any]) -> None:
    app.extensions.setdefault("game_views", {})[kind] = view
    if view.blueprint is not None:
        app.register_blueprint(view.blueprint, url_prefix=f"/games/<game_id>/{kind}")
    view.install(app)


def view_of(kind: str) -> GameView[Any, Any]:
    """The view of a kind of game that is in the table of games."""
    view: GameView[Any, Any] = current_app.extensions["game_views"][kind]
    return view
