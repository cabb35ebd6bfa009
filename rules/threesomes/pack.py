"""Following the pack from turn to turn. Where the table disagrees with the record, the table is right."""

from dataclasses import dataclass, replace
from typing import Final, Self

from threesomes.rules.cards import PACK, Card
from threesomes.rules.messages import _, ngettext
from threesomes.rules.parsing import in_order, named
from threesomes.rules.threesomes.advice import FULL_PACK
from threesomes.rules.threesomes.scoring import SCRAP_SIZE, TABLE_SIZE

TURNS_A_PACK: Final = 1 + FULL_PACK // SCRAP_SIZE


@dataclass(frozen=True, slots=True)
class Pack:
    """What is known of the 52 cards between two turns. A scrap that was never seen counts as still in the pack."""

    turns: int = 0
    """The turns dealt since the last shuffle."""
    scrapped: frozenset[Card] = frozenset()
    """The cards known to have been scrapped since the last shuffle, before `seen` was dealt."""
    seen: tuple[Card, ...] = ()
    """The last seven cards on record."""
    scrap: tuple[Card, ...] = ()
    """The scrap that was recorded with them, if one was."""
    unseen_turns: int = 0
    """The turns since then, which were recorded as points alone."""
    last_scrap: tuple[Card, ...] = ()
    """The scrap of the turn before the latest, where the latest cards show what it was."""

    @property
    def left(self) -> int:
        return FULL_PACK - SCRAP_SIZE * (self.turns - 1) if self.turns else len(PACK)

    @property
    def reshuffle_due(self) -> bool:
        return self.turns == TURNS_A_PACK

    @property
    def table(self) -> tuple[Card, ...]:
        """The seven cards of the latest turn, if they were recorded."""
        return () if self.unseen_turns else self.seen

    @property
    def kept(self) -> tuple[Card, ...]:
        """The four cards that stay for the next turn, if they are known."""
        return tuple(card for card in self.table if card not in self.scrap) if self.scrap else ()

    @property
    def out(self) -> frozenset[Card]:
        """The cards that cannot be on the table next turn."""
        return frozenset() if self._shuffled_since_seen else self.scrapped.union(self.scrap)

    @property
    def possible(self) -> frozenset[Card]:
        return frozenset(PACK) - self.out

    def after_unseen_turn(self) -> Self:
        """The pack after a turn whose cards were not recorded."""
        return replace(self, turns=self._next_turn, unseen_turns=self.unseen_turns + 1, last_scrap=())

    def used_up(self) -> Self:
        """The pack when the players have found it empty, whatever the count of turns says."""
        return replace(self, turns=TURNS_A_PACK)

    def after(self, cards: tuple[Card, ...], scrap: tuple[Card, ...] = ()) -> "Pack":
        """The pack after a turn with these seven cards on the table."""
        left_table = self._left_table(cards)
        scrapped = self.out.union(left_table if self._follows(cards) and not self._shuffled_since_seen else ())
        shown = left_table if self.table and len(left_table) == SCRAP_SIZE else ()
        return Pack(self._next_turn, scrapped.difference(cards), cards, scrap, last_scrap=shown)

    def has_skipped(self, cards: tuple[Card, ...]) -> bool:
        """Whether more cards have changed than the turns on record explain."""
        return not self._follows(cards) and len(self._left_table(cards)) > SCRAP_SIZE

    def come_back(self, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        """Those of these cards that were scrapped, with no reshuffle on record since."""
        return () if self._shuffled_since_seen else in_order(self.scrapped.intersection(cards))

    def disagreements(self, cards: tuple[Card, ...]) -> tuple[str, ...]:
        """What is odd about these seven cards coming next, as sentences."""
        warnings = [self._odd_change(cards)]
        if back := self.come_back(cards):
            warnings.append(
                ngettext(
                    "{cards!c} was scrapped earlier, and no reshuffle was due. Check it, or carry on.",
                    "{cards!c} were scrapped earlier, and no reshuffle was due. Check them, or carry on.",
                    len(back),
                    cards=named(back),
                )
            )
        return tuple(filter(None, warnings))

    @property
    def _next_turn(self) -> int:
        return self.turns % TURNS_A_PACK + 1

    @property
    def _shuffled_since_seen(self) -> bool:
        """Whether a reshuffle falls between `seen` and the next turn."""
        return self._next_turn <= self.unseen_turns + 1

    def _left_table(self, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(card for card in self.seen if card not in cards)

    def _follows(self, cards: tuple[Card, ...]) -> bool:
        """Whether the turns since `seen` can have led to these cards."""
        fewest = 0 if self._shuffled_since_seen else SCRAP_SIZE
        return not self.seen or fewest <= len(self._left_table(cards)) <= SCRAP_SIZE * (self.unseen_turns + 1)

    def _odd_change(self, cards: tuple[Card, ...]) -> str | None:
        if set(cards) == set(self.seen):
            return _("These seven cards have been scored already. Is it the same photo twice? If not, carry on.")
        stayed = TABLE_SIZE - len(self._left_table(cards))
        if not self._follows(cards):
            if stayed > TABLE_SIZE - SCRAP_SIZE:
                return _("{number} cards have stayed, but three should have gone. Check, or carry on.", number=stayed)
            if not stayed:
                return _("None of the last cards stayed: a turn may not have been recorded, or a card is wrong.")
            return _(
                "Only {number} of the last cards stayed: a turn may not have been recorded, or a card is wrong.",
                number=stayed,
            )
        still_there = [card for card in self.scrap if card in cards]
        # After a reshuffle a scrapped card may be drawn again, but the other four must have stayed.
        if still_there and (not self._shuffled_since_seen or not set(self.kept) <= set(cards)):
            return _(
                "The scrap on record has {cards}, still on the table. The record will follow the table.",
                cards=named(still_there),
            )
        return None
