"""How a game plugs into the shared pages.

`games/KIND/view.py` holds `VIEW`. `templates/KIND/` holds `table.html`, `edit.html`, `rules.html`, `crib.html` and
`tile.html` (the home page's tile), and optionally `row.html` (a move in the history), `history.html` (in place of the
list of `rows`), `history_links.html`, `over.html`, `options.html` and `seat.html` (beside each name of a new game).
`edit.html` also inserts a move, with `row` set to None.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any, ClassVar, Generic, NamedTuple

from flask import Blueprint, Flask, current_app
from werkzeug.datastructures import MultiDict

from threesomes.rules.engine import Game, Row
from threesomes.rules.errors import IllegalError
from threesomes.rules.game import Move, PlayerId, Position, State
from threesomes.rules.messages import _
from threesomes.webapp.http.models import Body
from threesomes.webapp.storage.attachments import Attachments


class Figure(NamedTuple):
    """One line of a player's figures when the game is over."""

    label: str
    value: str


def mean_of(numbers: Sequence[int]) -> str:
    """A figure's value."""
    return _("{mean:.1f}", mean=fmean(numbers)) if numbers else "–"


class Link(NamedTuple):
    """A way into one of a game's own pages, from a page that all games share."""

    label: str
    endpoint: str
    icon: str
    post: bool = False
    """It starts something, so it is a button."""


class GameView(ABC, Generic[State, Move]):
    blueprint: ClassVar[Blueprint | None] = None
    """Further routes, served under /games/<game_id>/KIND."""
    has_chart: ClassVar[bool] = True
    """Whether the totals are worth a chart, and the moves worth counting."""
    keeps_drafts: ClassVar[bool] = False
    """Recording a move discards only the table's forms, and the game discards its other drafts itself."""
    records_several: ClassVar[bool] = False
    """One photo may add several entries, at one moment. Undo and redo then take them together."""
    stylesheets: ClassVar[tuple[str, ...]] = ()
    scripts: ClassVar[tuple[str, ...]] = ()
    shortcuts: ClassVar[tuple[Link, ...]] = ()
    """For the home page."""
    tools: ClassVar[tuple[Link, ...]] = ()
    """For the game's New game page."""
    advice_body: ClassVar[type[Body]] = Body
    """What a request for advice may say."""
    own_options: ClassVar[tuple[str, ...]] = ()
    """The house rules whose fields `options.html` draws."""
    attachments: ClassVar[Attachments | None] = None
    """What these games need besides their logs, and how it travels with them."""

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

    def seated(self, form: MultiDict[str, str]) -> tuple[list[str], Mapping[str, object]]:
        """From the New game form: the name in each row, perhaps blank; and any house rules that its rows give."""
        return form.getlist("player"), {}

    def advice(self, game: Game[State, Move], body: Any) -> Sequence[tuple[Mapping[str, object], str]]:
        """What to enter next and why, best first. `body` is an `advice_body`."""
        raise IllegalError(_("This game gives no advice."), code="no_advice")

    def figures(self, game: Game[State, Move], player: PlayerId) -> list[Figure]:
        """The same labels for every player."""
        return []


def register(app: Flask, kind: str, view: GameView[Any, Any]) -> None:
    app.extensions.setdefault("game_views", {})[kind] = view
    if view.blueprint is not None:
        app.register_blueprint(view.blueprint, url_prefix=f"/games/<game_id>/{kind}")
    view.install(app)


def view_of(kind: str) -> GameView[Any, Any]:
    """The view of a kind of game that is in the table of games."""
    view: GameView[Any, Any] = current_app.extensions["game_views"][kind]
    return view
