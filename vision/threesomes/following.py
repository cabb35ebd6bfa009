"""Follow a whole game from a run of frames, with nobody to ask: the command's way, and the benchmarks'."""

import math
from collections.abc import Callable
from functools import partial

from threesomes.rules.engine import Game
from threesomes.rules.threesomes.game import Table, Turn
from threesomes.rules.threesomes.scoring import TABLE_SIZE
from threesomes.vision.imaging import Pixels
from threesomes.vision.reading import Letters
from threesomes.vision.recogniser import Recogniser
from threesomes.vision.threesomes.deciding import Decision, decide
from threesomes.vision.threesomes.memory import Memory
from threesomes.vision.threesomes.record import Record
from threesomes.vision.watching.looking import area, look
from threesomes.vision.watching.stillness import Grey, Stillness


class Follower:
    """Where it cannot tell how many turns it missed, it takes the fewest."""

    def __init__(self, game: Game[Table, Turn], recogniser: Recogniser) -> None:
        self.game = game
        self.memory = Memory()
        self.stillness = Stillness()
        self.advice: str | None = None
        """What would have helped with the last frame."""
        self._recogniser = recogniser
        self._letters: Letters | None = None
        self.again_at = math.inf

    def show(self, copy: Grey, frame: Callable[[], Pixels], seconds: float) -> Decision | None:
        """Show it the grey copy of a frame. If it reads that frame, it says what it made of it."""
        unrest = self.stillness.see(copy, seconds)
        if unrest is None and not (self.stillness.at_rest and seconds >= self.again_at):
            return None
        record = Record.of(self.game)
        read = partial(self._recogniser.steps, possible=record.possible, letters=self._letters)
        seen = self._recogniser.networks.run(look(read, frame(), self.memory, seconds, unrest or 0, TABLE_SIZE))
        self._letters, self.advice = self._letters or seen.reading.letters, seen.advice
        decision = decide(record, seen.memory, seen.sight)
        self.memory, self.stillness.area = decision.memory, area(decision.memory)
        self.again_at = math.inf if decision.again is None else seconds + decision.again
        for deal in decision.deals:
            for entry in deal.entries():
                self.game = self.game.add(entry)
        return decision
