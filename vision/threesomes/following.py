"""Follow a whole game from a run of frames, with nobody to ask: the command's way, and the benchmarks'."""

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
    def __init__(self, game: Game[Table, Turn], recogniser: Recogniser) -> None:
        self.game = game
        self.memory = Memory()
        self.stillness = Stillness()
        self._recogniser = recogniser
        self._letters: Letters | None = None

    def show(self, copy: Grey, frame: Callable[[], Pixels], seconds: float) -> Decision | None:
        """Show it the grey copy of a frame. If it reads that frame, it says what it made of it."""
        if not self.stillness.wants(copy, seconds):
            return None
        record = Record.of(self.game)
        read = partial(self._recogniser.steps, possible=record.possible, letters=self._letters)
        seen = self._recogniser.networks.run(
            look(read, frame(), self.memory, seconds, self.stillness.unrest, TABLE_SIZE)
        )
        self._letters = self._letters or seen.reading.letters
        decision = decide(record, seen.memory, seen.sight)
        self.accept(decision)
        self.stillness.was_read(decision.again, area(self.memory))
        return decision

    def accept(self, decision: Decision) -> None:
        self.memory = decision.memory
        for deal in decision.deals:
            self.game = self.game.add(deal.entry(self.game))
