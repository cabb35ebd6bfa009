"""Games in which a hand is recorded as the order in which the players went out."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from threesomes.rules.errors import IllegalError, UnreadableError
from threesomes.rules.game import Outcome, PlayerId, Position, Rules, State
from threesomes.rules.messages import _, ngettext
from threesomes.rules.values import fields
from threesomes.rules.words import listed


@dataclass(frozen=True, slots=True)
class Finish:
    """The players from first out to last."""

    order: tuple[PlayerId, ...]


class FinishingRules(Rules[State, Finish]):
    unit = "hand"
    has_starter = False
    move_type = Finish

    @abstractmethod
    def score(self, position: Position[State], order: tuple[PlayerId, ...]) -> Outcome[State]:
        """What a hand does, given the order of two or more seated players."""

    def read(self, position: Position[State], entry: Mapping[str, object]) -> Finish:
        given = fields(entry, "A hand", ["order"]).get("order")
        if not isinstance(given, list | tuple):
            raise UnreadableError('Give the "order" as a list of names, from first out to last.')
        order: list[PlayerId] = []
        for name in given:
            if (player := position.find(name)) in order:
                raise IllegalError(
                    _("{name} is in the order twice. Give each player one place.", name=position.names[player])
                )
            order.append(player)
        if lacking := [position.names[player] for player in position.seated if player not in order]:
            raise IllegalError(
                ngettext(
                    "{names} is missing from the order. Give each player one place.",
                    "{names} are missing from the order. Give each player one place.",
                    len(lacking),
                    names=listed(lacking),
                )
            )
        return Finish(tuple(order))

    def write(self, move: Finish, names: Mapping[PlayerId, str]) -> dict[str, Any]:
        return {"order": [names[player] for player in move.order]}

    def play(self, position: Position[State], move: Finish) -> Outcome[State]:
        order = tuple(player for player in move.order if player in position.seated)
        if len(order) < 2:
            raise IllegalError(_("Too few of those who played this hand were in the game by then."))
        notes = tuple(
            _("{name} was not in the game by then, so their place no longer counts.", name=position.names[player])
            for player in move.order
            if player not in order
        )
        missing = tuple(player for player in position.seated if player not in order)
        return replace(self.score(position, order), notes=notes, missing=missing)

    def describe(self, move: Finish, names: Mapping[PlayerId, str]) -> str:
        return _("Out in this order: {names}", names=", ".join(names[player] for player in move.order))
