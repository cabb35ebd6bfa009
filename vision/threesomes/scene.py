"""The table as it is now believed to be, set against the seven cards that last settled."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final

from threesomes.rules.cards import Card
from threesomes.rules.threesomes.scoring import SCRAP_SIZE, TABLE_SIZE
from threesomes.vision.threesomes.memory import Held, Memory
from threesomes.vision.threesomes.record import Deal, Record, turns_to_change
from threesomes.vision.watching import places
from threesomes.vision.watching.places import Place
from threesomes.vision.watching.sight import Sight

PATIENCE: Final = 2.5
"""Seconds that held cards must lie: longer than the usual pause between two cards of a deal."""
JUMP_PATIENCE: Final = 4.0
"""The same, when a turn has surely been missed, so that nothing else shows whether the deal is finished."""
LONG_PATIENCE: Final = 8.0
"""The same, while a scrap may yet be lying there: under an arm, or face up on the pile."""
LONGEST_HIDDEN: Final = 6.0
"""Seconds for which a card that is out of sight can be part of a turn."""
THREE_DEALS: Final = 20.0
"""The least seconds in which quick players deal three turns. In less, only one can have been missed."""


@dataclass(frozen=True)
class Scene:
    record: Record
    memory: Memory
    sight: Sight

    @property
    def seconds(self) -> float:
        return self.sight.seconds

    @property
    def is_tidy(self) -> bool:
        """Whether each card in view lies where one of the settled seven did, and so none is on its way out."""
        layout, known = self.memory.layout, self.known
        return not layout or all(any(map(seen.covers, layout)) for seen in self.sight.glimpses if seen.card in known)

    @cached_property
    def in_view(self) -> list[Place]:
        """Among too many cards, one that was scrapped in an earlier turn is lying about, and is no part of them."""
        seen = [place for place in self.memory.places if place.seen_at == self.seconds]
        return [place for place in seen if len(seen) <= TABLE_SIZE or place.card not in self.record.out]

    @cached_property
    def hidden(self) -> list[Place]:
        return [place for place in self.memory.places if place.seen_at != self.seconds]

    @cached_property
    def known(self) -> tuple[Card, ...]:
        """The known cards in view; and, to make up seven, those that have come into view during this turn."""
        cards = [place.card for place in self.in_view if self.knows(place)]
        if len(self.in_view) < TABLE_SIZE:
            cards += [place.card for place in self.hidden if self.knows(place) and self._is_recent(place)]
        return tuple(cards)

    @property
    def is_crowded(self) -> bool:
        """Whether over seven cards are in view, known or only likely."""
        return sum(place.evidence >= places.LIKELY for place in self.in_view) > TABLE_SIZE

    @property
    def partly_hidden(self) -> bool:
        """Whether any of the known cards is out of sight, other than one that a player has vouched for."""
        return any(place.card in self.known and place.read_as is None for place in self.hidden)

    @property
    def scrap_is_covered(self) -> bool:
        """Whether a card that would have to be gone may only be hidden."""
        gone = set(self.memory.settled) - set(self.known)
        return any(place.card in gone and not place.moved for place in self.hidden)

    @property
    def unrecorded(self) -> int:
        """The turns that were entered as points alone since the last seven settled."""
        return max(0, self.record.turns - self.memory.settled_turns)

    def fewest_new(self, cards: Collection[Card]) -> int:
        """How many of these must be new for a turn. After a reshuffle, which the cards may show, a scrap can return."""
        shows_reshuffle = self.memory.cleared and self.new(cards) & self.record.out
        return 1 if self.record.reshuffle_due or shows_reshuffle else SCRAP_SIZE

    def wait(self, patience: float) -> float:
        """The seconds until the known seven will have lain for so long: 0 once they have."""
        return max(0, round(self.lying_since + patience - self.seconds, 2))

    def knows(self, place: Place) -> bool:
        """One sure reading will do to find the last seven still there, however they have been pushed about."""
        new, is_old = self.new([each.card for each in self.in_view]), place.card in self.memory.settled
        if is_old and len(new) > SCRAP_SIZE and self._is_only_assumed(place):
            return False  # A turn went unseen, in which a card that looks much the same may have taken its place.
        return place.known or (is_old and not new and place.evidence >= places.ONE_READING)

    def new(self, cards: Collection[Card]) -> set[Card]:
        return set(cards) - set(self.memory.settled)

    def missed(self, cards: Collection[Card]) -> int:
        """The fewest turns between the settled seven and these."""
        if not (self.memory.settled and self.record.turns):
            return 0
        return max(0, turns_to_change(len(self.new(cards))) - self.unrecorded - 1)

    def deal(self, cards: tuple[Card, ...], since: float) -> Deal:
        """These cards, which have lain there since that time, as the next turn."""
        record, memory, jumped = self.record, self.memory, self.missed(cards)
        missed = max(jumped, record.missed_before(cards))
        undone = memory.settled_turns > record.turns
        lost = memory.lost_at is not None and record.turns > 0
        only_one = missed == jumped == 1 and since - memory.quiet_at < THREE_DEALS
        is_counted = only_one or not (missed or memory.passed_over)
        return Deal(cards, since, missed, certain=is_counted and not (undone or lost))

    @property
    def lying_since(self) -> float:
        """When the known seven were first known."""
        held = self.memory.held
        return held[-1].since if held and set(held[-1].cards) == set(self.known) else self.seconds

    def shown_to_be_turns(self) -> list[Held]:
        """The held cards by way of which the table has come from the settled seven to the known seven, in order."""
        cards, counted = frozenset(self.known), self.record.counted
        if self.record.finished or cards in counted:
            return []
        earlier = [
            held for held in self.memory.held if not held.covered and frozenset(held.cards) not in {cards, *counted}
        ]
        # While cards are replaced one at a time, any seven are three on from some earlier ones.
        piecemeal = bool(earlier) and len(cards - set(earlier[-1].cards)) < SCRAP_SIZE
        has_lain = not self.wait(JUMP_PATIENCE) and not self.partly_hidden
        is_turn, turns = has_lain or not piecemeal, list[Held]()
        for held in reversed(earlier):
            changed = len(cards - set(held.cards))
            if self.missed(cards) and ((is_turn and changed == SCRAP_SIZE) or (held.whole and changed <= SCRAP_SIZE)):
                cards, is_turn, turns = frozenset(held.cards), True, [held, *turns]
        return turns

    def after(self, held: Held) -> "Scene":
        """The same table, once these held cards have been recorded."""
        record = self.record.after(self.deal(held.cards, held.since))
        # One of them that is far from where cards lie has been scrapped since, and its place is the pile.
        lying = [each if self._is_astray(each, held) else replace(each, moved=False) for each in self.memory.places]
        memory = replace(
            self.memory,
            places=tuple(lying),
            settled=held.cards,
            settled_turns=record.turns,
            held=self.memory.held[self.memory.held.index(held) + 1 :],
            cleared=False,
            passers=False,
            passed_over=False,
            was_blind=False,
            lost_at=self.memory.lost_at if (self.memory.lost_at or 0) > held.since else None,
            quiet_at=held.since,
        )
        return Scene(record, memory, self.sight)

    def settle(self, cards: tuple[Card, ...], turns: int) -> Memory:
        """The memory once these seven have been dealt with, as the turn of that number."""
        lying = tuple(place.settled() for place in self.memory.places if place.card in cards)
        layout = tuple(place.at for place in lying) if len(lying) == TABLE_SIZE else ()
        return Memory(
            view=self.memory.view,
            places=lying,
            settled=cards,
            looks=self.memory.looks,
            settled_turns=turns,
            layout=layout,
            unchanged_at=self.seconds,
            quiet_at=self.seconds,
            seconds=self.seconds,
        )

    def _is_only_assumed(self, place: Place) -> bool:
        """Whether it is in view, but known only for lying where that card did."""
        is_sure = any(seen.sure and seen.card == place.card for seen in self.sight.glimpses)
        return place.seen_at == self.seconds and not (is_sure or place.just_told)

    def _is_astray(self, place: Place, held: Held) -> bool:
        cards_there = (replace(seen, at=place.at) for seen in self.sight.glimpses)
        in_layout = any(card.covers(point) for card in cards_there for point in self.memory.layout or [place.at])
        return place.card not in held.cards or not in_layout

    def _is_recent(self, place: Place) -> bool:
        lately = self.memory.unchanged_at < place.seen_at and self.seconds - place.seen_at <= LONGEST_HIDDEN
        on_its_way_out = place.moved and place.card in self.memory.settled
        return (lately and not on_its_way_out) or place.read_as is not None
