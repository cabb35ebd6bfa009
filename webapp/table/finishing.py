"""A form for games whose hands end in an order: a place for each player, given by tapping them in turn."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from werkzeug.datastructures import MultiDict

from threesomes.rules.engine import Game, Row
from threesomes.rules.errors import IllegalError
from threesomes.rules.finishing import Finish
from threesomes.rules.game import PlayerId, Position, State
from threesomes.rules.messages import _
from threesomes.rules.options import Options
from threesomes.rules.values import whole_number
from threesomes.rules.words import listed, ordinal
from threesomes.webapp.http.models import Entry, Name
from threesomes.webapp.table.view import GameView


class Order(Entry):
    """A hand, as the players from first out to last."""

    order: list[Name]


class FinishingView(GameView[State, Finish]):
    stylesheets: ClassVar[tuple[str, ...]] = ("widgets/hands.css",)
    scripts: ClassVar[tuple[str, ...]] = ("widgets/finishing.js",)

    @abstractmethod
    def labels(self, order: Sequence[PlayerId], options: Options) -> Mapping[PlayerId, str]:
        """What each player is called for going out in this order."""

    def entry(self, position: Position[State], form: MultiDict[str, str]) -> Mapping[str, object]:
        """If just one player has no place, and only the last is free, they were last out."""
        names, last = position.names, len(position.seated)
        at: dict[int, PlayerId] = {}
        for player in position.seated:
            if typed := form.get(f"place-{player}", "").strip():
                place = whole_number(typed, _("{name}’s place", name=names[player]), 1, len(position.totals))
                if place in at:
                    both = listed([names[at[place]], names[player]])
                    raise IllegalError(_("{names} cannot both be {place}.", names=both, place=ordinal(place)))
                at[place] = player
        order = [at[place] for place in sorted(at)]
        if len(order) == last - 1 and len(position.totals) not in at:
            order += [player for player in position.seated if player not in order]
        return {"order": [names[player] for player in order]}

    def fields(self, game: Game[State, Finish], row: Row[State, Finish]) -> Mapping[str, str]:
        order = [player for player in (row.move.order if row.move else ()) if player in row.before.seated]
        return {f"place-{player}": str(place) for place, player in enumerate(order, 1)}
