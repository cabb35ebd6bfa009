"""The form that Threesies and President share: a place for each player, given by tapping them in turn."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence

from werkzeug.datastructures import MultiDict

from threesomes.rules.engine import Game, Row
from threesomes.rules.errors import IllegalError
from threesomes.rules.finishing import Finish
from threesomes.rules.game import PlayerId, Position, State
from threesomes.rules.options import Options
from threesomes.rules.values import whole_number
from threesomes.rules.words import ordinal
from threesomes.webapp.http.shapes import NAME, EntryShape, array, said
from threesomes.webapp.table.view import GameView


class FinishingView(GameView[State, Finish]):
    stylesheets = ("widgets/hands.css",)
    scripts = ("widgets/finishing.js",)
    entry_shapes = (EntryShape("Threesies and President: a hand", {"order": said(array(NAME), "First out to last.")}),)

    @abstractmethod
    def labels(self, order: Sequence[PlayerId], options: Options) -> Mapping[PlayerId, str]:
        """What each player is called for going out in this order."""

    def entry(self, position: Position[State], form: MultiDict[str, str]) -> Mapping[str, object]:
        """If just one player has no place, and only the last is free, they were last out."""
        names, last = position.names, len(position.seated)
        at: dict[int, PlayerId] = {}
        for player in position.seated:
            if typed := form.get(f"place-{player}", "").strip():
                place = whole_number(typed, f"{names[player]}’s place", 1, last)
                if place in at:
                    raise IllegalError(f"{names[at[place]]} and {names[player]} cannot both be {ordinal(place)}.")
                at[place] = player
        order = [at[place] for place in sorted(at)]
        if len(order) == last - 1 and last not in at:
            order += [player for player in position.seated if player not in order]
        return {"order": [names[player] for player in order]}

    def fields(self, game: Game[State, Finish], row: Row[State, Finish]) -> Mapping[str, str]:
        order = [player for player in (row.move.order if row.move else ()) if player in row.before.seated]
        return {f"place-{player}": str(place) for place, player in enumerate(order, 1)}
