"""Snap, a toy game: whoever calls first scores a point."""

from dataclasses import dataclass

from threesomes.rules.errors import IllegalError
from threesomes.rules.game import Outcome, Rules
from threesomes.rules.options import TIME_LIMIT, Number
from threesomes.rules.values import fields


@dataclass(frozen=True)
class Call:
    player: int


class SnapRules(Rules):
    kind = "snap"
    title = "Snap"
    blurb = "Call first"
    options = (
        Number("target", 2, "Target", "The first to call this often wins.", low=1, high=20, changeable=True),
        TIME_LIMIT,
    )
    move_type = Call

    def start(self, options, players, starter):
        return None

    def read(self, position, entry):
        return Call(position.find(fields(entry, "A call", ["snapper"]).get("snapper")))

    def write(self, move, names):
        return {"snapper": names[move.player]}

    def play(self, position, move):
        if move.player not in position.seated:
            raise IllegalError("They were not in the game by then.")
        return Outcome(None, {move.player: 1})

    def describe(self, move, names):
        return f"{names[move.player]} called snap"

    def winners(self, position):
        return self.leaders(position) if max(position.totals.values()) >= position.options["target"] else None


SNAP = SnapRules()
