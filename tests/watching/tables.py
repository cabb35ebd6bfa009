"""A table that is watched with made-up readings: no pixels, and no networks."""

from dataclasses import replace

from threesomes.rules.engine import Game
from threesomes.rules.parsing import parse_card, parse_cards
from threesomes.rules.threesomes.game import THREESOMES
from threesomes.vision.threesomes.deciding import decide
from threesomes.vision.threesomes.memory import Memory
from threesomes.vision.threesomes.record import Record
from threesomes.vision.threesomes.waiting import Waiting
from threesomes.vision.watching.sight import Glimpse, Sight

FIRST = "AS 2S 3S 4S 5S 6S 7S"
SECOND = "AS 2S 3S 4S AH 2H 3H"
THIRD = "AD 2D 3D 4S AH 2H 3H"
FOURTH = "AD 2D 3D AC 2C 3C 3H"
LOOK = 0.2
"""Seconds between two looks."""


def cards(text):
    return frozenset(parse_cards(text))


def glimpse(card, slot, knock=0, **fields):
    return Glimpse(card, (100 * slot + knock, 300), (40, 25), **fields)


def unsure(card, slot, confidence, *alternatives, corners=2):
    others = tuple(map(parse_card, alternatives))
    return glimpse(parse_card(card), slot, confidence=confidence, sure=False, alternatives=others, corners=corners)


class Watched:
    """A game, and a phone that watches it. Its memory goes through JSON after each sight, as a page's does."""

    def __init__(self, players=("Ann", "Bo", "Cy"), *, through_json=True, **options):
        self.game = Game.new(THREESOMES, list(players), {"target": None} | options)
        self.memory, self.seconds, self.decision = Memory(), 0.0, None
        self.waiting, self.left_over, self.through_json = Waiting(), (), through_json

    @property
    def record(self):
        self.waiting = self.waiting.caught_up(self.game)
        return self.waiting.added_to(Record.of(self.game, self.left_over))

    @property
    def turns(self):
        return [frozenset(turn.cards) for _, turn in self.game.moves() if not turn.missed]

    @property
    def players(self):
        return [self.game.names[turn.player] for _, turn in self.game.moves() if not turn.missed]

    @property
    def doubt(self):
        return self.decision.doubt and self.decision.doubt.kind

    def see(self, row, seconds=1.0, *, also=(), unrest=1.0, knock=0):
        """The table rests like this for a while: a card for each slot, "-" where it is bare, "#" under an arm."""
        slots = row.split() if isinstance(row, str) else [str(slot) for slot in row]
        seen = [glimpse(parse_card(code), slot, knock) for slot, code in enumerate(slots) if code not in "-#"]
        seen += also
        self.seconds += unrest
        until, self.looks = self.seconds + seconds, 0
        while True:
            covered = {place.card for place in self.memory.places if slots[self._slot(place, knock) :][:1] == ["#"]}
            bare = frozenset(place.card for place in self.memory.places) - covered - {each.card for each in seen}
            self.take(decide(self.record, self.memory, Sight(self.seconds, tuple(seen), bare, unrest)))
            self.looks, unrest = self.looks + 1, 0
            if self.decision.again is None or self.seconds + max(LOOK, self.decision.again) > until:
                break
            self.seconds += max(LOOK, self.decision.again)
        self.seconds = until
        return self

    def take(self, decision):
        self.decision, self.memory = decision, decision.memory
        if self.through_json:
            assert Memory.from_json(self.memory.to_json()) == self.memory
        self._record(self.waiting.followed_by(decision.deals, self.game))

    def answer(self, missed):
        """The players say how many turns were missed before the first deal that waits."""
        self._record(self.waiting.answered(missed))
        return self

    def _record(self, waiting):
        ready, waiting = waiting.split()
        for deal in ready:
            for entry in deal.entries():
                self.game = self.game.add(entry)
        self.waiting = replace(waiting, version=self.game.version)

    def _slot(self, place, knock):
        return max(0, round((place.at[0] - knock) / 100))
