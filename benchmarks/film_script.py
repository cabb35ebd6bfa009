"""What happens at the table in a made-up game of Threesomes, moment by moment. `film_camera` draws it.

Lengths are in centimetres from the middle of the cards: x to the camera's right, y towards it.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Final

from threesomes.rules.cards import PACK, Card
from threesomes.rules.threesomes.pack import TURNS_A_PACK
from threesomes.training.chance import Chance

RATE: Final = 6
"""Frames a second."""

Spot = tuple[float, float]

SLOTS: Final = [(-11.7, -5.2), (-3.9, -5.2), (3.9, -5.2), (11.7, -5.2), (-7.8, 5.2), (0, 5.2), (7.8, 5.2)]
_BEHIND: Final = [(-7.8, -15.4), (0, -15.4), (7.8, -15.4)]
_PACK_AT, _SCRAPS_AT = (-21.0, -6.0), (21.0, -6.0)
_HAND_SPEED: Final = 12
"""Centimetres a frame."""
_OUT_OF_SIGHT: Final = 36


@dataclass(frozen=True)
class Lying:
    card: Card | None
    """None is face down."""
    at: Spot
    turn: float = 0


@dataclass(frozen=True, eq=False)
class Moment:
    """One frame. While the table is at rest, the same moment is repeated."""

    cards: tuple[Lying, ...] = (Lying(None, _PACK_AT, 0.1), Lying(None, _SCRAPS_AT, -0.2))
    hand: Spot | None = None
    shoulder: float = 0
    """The direction from which the arm comes, in radians."""
    knocked: tuple[float, float, float] = (0, 0, 0)
    """How far the camera has been tilted, rolled and swung, in radians."""
    light: float = 1
    glare: Spot | None = None


@dataclass(frozen=True)
class Dealt:
    cards: frozenset[Card]
    seconds: float
    in_view: bool = True
    """Every card came into view at some time during the turn."""


class Script:
    """A game of so many turns. Unless it is `gentle`, every kind of event happens in it, most of them twice."""

    def __init__(self, seed: int, turns: int, *, gentle: bool = False, pause: float = 2.5) -> None:
        self.moments: list[Moment] = []
        self.turns: list[Dealt] = []
        self.events: Counter[str] = Counter()
        self._chance = chance = Chance(seed)
        self._now = Moment()
        self._pause = pause
        self._pack, self._scrapped = self._shuffled(PACK), list[Card]()
        self._slots: dict[Card, Spot] = {}

        ways = [self._face_shown, self._new_first, self._one_at_a_time] * 3
        views = [self._arms_over_several, self._glare, self._quick] * 2 + [self._unseen]
        asides = [self._hand_rests, self._swap, self._pick_up, self._knock, self._light] * 2
        plans = [self._spread([] if gentle else events, turns - 1) for events in (ways, views, asides)]
        self._rest(1)
        for slot in SLOTS:
            self._deal(slot)
        self._score()
        for number, (way, view, aside) in enumerate(zip(*plans, strict=True), start=1):
            if aside:
                aside()
            scrap = self._some(3)
            if number % TURNS_A_PACK == 0:
                self._reshuffle(scrap, comes_back=not gentle and chance.happens(0.8))
            else:
                (way or self._plain)(scrap)
            (view or self._score)()
        self._rest(3)

    # Ways of scrapping three cards and dealing three.

    def _plain(self, scrap: list[Card]) -> None:
        slots = [self._scrap(card) for card in scrap]
        if self._chance.happens(0.5):
            self._withdraw(0.5, 2)
        for slot in slots:
            self._deal(slot)

    def _face_shown(self, scrap: list[Card]) -> None:
        """The last scrap waits face up on the pile, with none, some or all of the new cards down."""
        self.events["a scrap shows its face on the way out"] += 1
        slots = [self._scrap(card, face_up=card == scrap[-1]) for card in scrap]
        early = self._chance.whole(0, 3)
        for slot in slots[:early]:
            self._deal(slot)
        self._withdraw(0.5, 3)
        self._carry(scrap[-1], _SCRAPS_AT, stays=False)
        for slot in slots[early:]:
            self._deal(slot)

    def _new_first(self, scrap: list[Card]) -> None:
        """Ten cards lie there, and an arm may hide three of them, so that what is left looks like a turn."""
        self.events["the new cards come before the scraps have gone"] += 1
        new = [self._deal(spot) for spot in _BEHIND]
        if self._chance.happens(0.5):
            self._reach((self._chance.pick([-9, 9]), 4.5), across=True)
            self._rest(self._chance.between(1, 4))
        slots = []
        for card in scrap:
            if self._chance.happens(0.5):
                self._withdraw(0.5, 1.7)
            slots.append(self._scrap(card))
        for card, slot in zip(new, slots, strict=True):
            self._carry(card, slot)

    def _one_at_a_time(self, scrap: list[Card]) -> None:
        self.events["the scraps are replaced one at a time"] += 1
        for card in scrap:
            self._deal(self._scrap(card))
            if card != scrap[-1]:
                self._withdraw(0.7, 1.9)

    def _reshuffle(self, scrap: list[Card], comes_back: bool) -> None:
        slots = [self._scrap(card) for card in scrap]
        self._withdraw(2, 4)
        self._pack, self._scrapped = self._shuffled([card for card in self._scrapped if card not in scrap]), []
        back = self._chance.pick([1, 1, 2]) if comes_back else 0
        self.events["a card just scrapped comes straight back"] += comes_back
        self._pack = scrap[back:] + self._pack + scrap[:back]
        for slot in slots:
            self._deal(slot)

    # How the camera gets to see a turn.

    def _score(self, seconds: float | None = None, *, in_view: bool = True) -> None:
        self._withdraw(0, 0)
        self._note_turn(in_view)
        self._rest(self._chance.between(self._pause, self._pause + 1.5) if seconds is None else seconds)

    def _quick(self) -> None:
        self.events["quick players"] += 1
        self._score(self._chance.between(0.6, 1))

    def _unseen(self) -> None:
        """The player points from card to card while looking for threesomes, so that the table never rests."""
        self.events["a missed turn"] += 1
        self._note_turn(in_view=False)
        until = len(self.moments) + self._chance.between(2, 5) * RATE
        while len(self.moments) < until:
            self._reach(self._chance.pick([slot for slot in SLOTS if slot != self._now.hand]))

    def _arms_over_several(self) -> None:
        """An arm lies over one row and then the other. Half the time, the seven are never all in view at once."""
        self.events["arms over several cards"] += 1
        self._note_turn(in_view=True)
        for row in (7, -7):
            self._reach((self._chance.between(-5, 5), row), across=True)
            self._rest(self._chance.between(1, 3))
        if self._chance.happens(0.5):
            self._withdraw(1, 3)

    def _glare(self) -> None:
        """A lamp's reflection lies on one card. If it blots out the whole card, a player nudges that in the end."""
        self.events["glare on one card"] += 1
        card = self._some(1)[0]
        x, y = self._slots[card]
        whole = self._chance.happens(0.4)
        self._now = replace(self._now, glare=(x, y) if whole else (x - 1.5, y - 4))
        self._score()
        self._now = replace(self._now, glare=None)
        if whole:
            self._carry(card, (x, y))
            self._withdraw(1.5, 3)

    # What happens between two turns, and is no turn.

    def _hand_rests(self) -> None:
        self.events["a hand rests on the cards"] += 1
        self._reach(self._slots[self._some(1)[0]])
        self._rest(self._chance.between(1, 4))
        self._withdraw(0, 2)

    def _swap(self) -> None:
        self.events["two cards change places"] += 1
        one, other = self._some(2)
        first, second = self._slots[one], self._slots[other]
        self._carry(one, second)
        self._carry(other, first)
        self._withdraw(0, 2)

    def _pick_up(self) -> None:
        self.events["a card is picked up and put back"] += 1
        card = self._some(1)[0]
        slot = self._slots[card]
        self._carry(card, self._away(), stays=False)
        self._withdraw(1, 3)
        self._carry(card, slot)
        self._withdraw(0, 2)

    def _knock(self) -> None:
        self.events["the phone is knocked"] += 1
        tilt, roll, swing = (self._chance.between(-most, most) for most in (0.05, 0.07, 0.05))
        self._now = replace(self._now, knocked=(tilt, roll, swing))
        self._rest(self._chance.between(0.5, 2))

    def _light(self) -> None:
        self.events["the light changes"] += 1
        self._now = replace(self._now, light=self._chance.between(0.45, 1.1))
        self._rest(self._chance.between(0.5, 2))

    # Movements.

    def _deal(self, slot: Spot) -> Card:
        card = self._pack.pop()
        self._reach(_PACK_AT)
        self._carry(card, slot)
        return card

    def _scrap(self, card: Card, *, face_up: bool = False) -> Spot:
        slot = self._slots[card]
        self._carry(card, _SCRAPS_AT, stays=face_up)
        self._scrapped.append(card)
        return slot

    def _carry(self, card: Card, to: Spot, *, stays: bool = True) -> None:
        """Fetch a card, if it is on the table, and take it somewhere. Unless it `stays`, it is then out of sight."""
        if card in self._slots:
            self._reach(self._slots.pop(card))
        others = tuple(lying for lying in self._now.cards if lying.card != card)
        turn = self._chance.about(0.07) + self._chance.pick([0, math.pi])
        self._reach(to, lambda hand: (*others, Lying(card, hand, turn)))
        laid = Lying(card, (to[0] + self._chance.about(0.25), to[1] + self._chance.about(0.25)), turn)
        self._now = replace(self._now, cards=(*others, laid) if stays else others)
        if stays:
            self._slots[card] = to

    def _reach(self, to: Spot, cards: Callable[[Spot], tuple[Lying, ...]] | None = None, across: bool = False) -> None:
        """Move the hand. An arm that is to lie `across` the cards comes in afresh from one side."""
        if across:
            self._withdraw(0, 0)
        if self._now.hand is None:
            side = 0 if to[0] < 0 else math.pi
            shoulder = side if across else self._chance.pick([0.3, -0.5, -1.2, -2, -2.6, 2.9])
            self._now = replace(self._now, shoulder=shoulder)
        x, y = self._now.hand or self._away()
        steps = max(1, round(math.dist((x, y), to) / _HAND_SPEED))
        for step in range(1, steps + 1):
            hand = (x + (to[0] - x) * step / steps, y + (to[1] - y) * step / steps)
            self._now = replace(self._now, hand=hand, cards=cards(hand) if cards else self._now.cards)
            self.moments.append(self._now)

    def _withdraw(self, shortest: float, longest: float) -> None:
        """Take the hand away, and leave the table alone for a while."""
        if self._now.hand is not None:
            self._reach(self._away())
            self._now = replace(self._now, hand=None)
        self._rest(self._chance.between(shortest, longest))

    def _away(self) -> Spot:
        return _OUT_OF_SIGHT * math.cos(self._now.shoulder), _OUT_OF_SIGHT * math.sin(self._now.shoulder)

    def _rest(self, seconds: float) -> None:
        self.moments += [self._now] * round(seconds * RATE)

    def _note_turn(self, in_view: bool) -> None:
        self.turns.append(Dealt(frozenset(self._slots), len(self.moments) / RATE, in_view))

    def _some(self, count: int) -> list[Card]:
        return self._shuffled(list(self._slots))[:count]

    def _shuffled(self, cards: Sequence[Card]) -> list[Card]:
        return [cards[place] for place in self._chance.rng.permutation(len(cards))]

    def _spread(self, events: Sequence[Callable[..., None]], turns: int) -> list[Callable[..., None] | None]:
        """For each turn, one of these events or none."""
        padded = [*events, *[None] * (turns - len(events))]
        return [padded[place] for place in self._chance.rng.permutation(len(padded))[:turns]]
