"""A table that is watched with made-up readings: no pixels, and no networks."""

from threesomes.rules.engine import Game
from threesomes.rules.parsing import parse_card, parse_cards
from threesomes.rules.threesomes.game import THREESOMES
from threesomes.vision.threesomes.deciding import decide
from threesomes.vision.threesomes.memory import Memory
from threesomes.vision.threesomes.record import Record
from threesomes.vision.watching.sight import Glimpse, Sight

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

    def __init__(self, players=("Ann", "Bo", "Cy"), **options):
        self.game = Game.new(THREESOMES, list(players), {"target": None} | options)
        self.memory, self.seconds, self.decision = Memory(), 0.0, None

    @property
    def turns(self):
        return [frozenset(turn.cards) for _, turn in self.game.moves()]

    @property
    def players(self):
        return [self.game.names[turn.player] for _, turn in self.game.moves()]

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
            self.take(decide(Record.of(self.game), self.memory, Sight(self.seconds, tuple(seen), bare, unrest)))
            self.looks, unrest = self.looks + 1, 0
            if self.decision.again is None or self.seconds + max(LOOK, self.decision.again) > until:
                break
            self.seconds += max(LOOK, self.decision.again)
        self.seconds = until
        return self

    def take(self, decision):
        self.decision, self.memory = decision, Memory.from_json(decision.memory.to_json())
        assert self.memory == decision.memory
        for deal in decision.deals:
            self.game = self.game.add(deal.entry(self.game))

    def _slot(self, place, knock):
        return max(0, round((place.at[0] - knock) / 100))
