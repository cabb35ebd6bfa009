"""The game's record, the memory and one sight in; nothing new, a turn or a doubt out. `decide` is pure.

A turn is seven known cards, three of them new, with the three that left seen to be gone. Whatever else could be a turn
is *held*: it counts once it has lain for a while, or once the next turn follows from it.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Final, Literal

from threesomes.rules.cards import Card
from threesomes.rules.threesomes.scoring import SCRAP_SIZE, TABLE_SIZE
from threesomes.vision.watching import places
from threesomes.vision.watching.memory import MOST_HELD, Held, Memory
from threesomes.vision.watching.places import Place
from threesomes.vision.watching.record import Deal, Record, turns_to_change
from threesomes.vision.watching.sight import Sight

PATIENCE: Final = 2.5
"""Seconds that held cards must lie: longer than the usual pause between two cards of a deal."""
JUMP_PATIENCE: Final = 4.0
"""The same, when a turn has surely been missed, so that nothing else shows whether the deal is finished."""
LONG_PATIENCE: Final = 8.0
"""The same, while a scrap may yet be lying there: under an arm, or face up on the pile."""
MOST_LOOKS: Final = 4
"""At a table at rest. A card that is still in doubt then is asked about."""

_LOOKS_FOR_A_MISSING_CARD: Final = 2
_LONGEST_HIDDEN: Final = 6.0
"""Seconds for which a card that is out of sight still counts as lying there."""
_LONGEST_UNSEEN: Final = 5.0
"""Seconds in which a whole turn, and the start of the next, can go by."""
_ROUNDING: Final = 0.01
_KEPT: Final = TABLE_SIZE - SCRAP_SIZE

Kind = Literal["few", "many", "unsure", "covered", "untidy", "unfinished", "counted", "uncertain", "rematch"]

_USUAL_GRACE: Final = 3.0
_GRACE: Final[dict[Kind, float]] = {"unsure": 0, "rematch": 0, "uncertain": 0, "unfinished": 8.0}


@dataclass(frozen=True)
class Doubt:
    """Why no turn was recorded, where the players may be waiting for one.

    few         under seven cards are in view
    many        over seven are
    unsure      the card at `place` cannot be read
    covered     something hides the place of a scrap, which may still be there
    untidy      over three cards have changed, and one that lies apart may be a scrap
    unfinished  only one or two cards have changed
    counted     these cards were recorded earlier, or undone
    uncertain   these cards may be a turn that was entered as points alone
    rematch     the game is over, and cards have been dealt afresh
    """

    kind: Kind
    cards: tuple[Card, ...] = ()
    """The seven to record if the players say that they are a turn."""
    place: Place | None = None
    in_view: int = TABLE_SIZE
    pressing: bool = True
    """Worth saying aloud if it lasts. A table with its scraps gone and the new cards to come is not."""

    @property
    def grace(self) -> float:
        """Seconds for which to keep quiet about it, since the players may simply not have finished dealing."""
        return _GRACE.get(self.kind, _USUAL_GRACE)


@dataclass(frozen=True)
class Decision:
    memory: Memory
    deals: tuple[Deal, ...] = ()
    """The turns to record, in order."""
    doubt: Doubt | None = None
    again: float | None = None
    """Seconds after which to look again even if nothing moves."""


def decide(record: Record, memory: Memory, sight: Sight) -> Decision:
    memory = _after(sight, _caught_up(memory, record))
    table = _Table(record, memory, sight)
    if len(table.known) != TABLE_SIZE:
        return _incomplete(table)
    if (held := table.shown_to_be_a_turn()) is None:
        return _complete(table)
    first = Deal(held.cards, held.since, table.missed(held.cards))
    record = replace(record, turns=record.turns + 1, last=held.cards, unseen=0, reshuffle_due=False)
    later = memory.held[memory.held.index(held) + 1 :]
    memory = replace(memory, settled=held.cards, settled_turns=record.turns, held=later, cleared=False)
    second = _complete(_Table(record, memory, sight))
    return replace(second, deals=(first, *second.deals))


def insist(record: Record, memory: Memory, cards: tuple[Card, ...], seconds: float) -> Decision:
    """The players say that these seven are a turn. If they are the last turn on record, it is not doubled."""
    if record.finished or set(cards) == set(record.last):
        return Decision(memory)
    table = _Table(record, _caught_up(memory, record), Sight(seconds, ()))
    return Decision(table.settle(cards, record.turns + 1), (Deal(cards, seconds, table.missed(cards)),))


@dataclass(frozen=True)
class _Table:
    """The places, set against the seven that last settled."""

    record: Record
    memory: Memory
    sight: Sight

    @property
    def seconds(self) -> float:
        return self.sight.seconds

    @property
    def is_tidy(self) -> bool:
        """Whether each card in view lies where one of the settled seven did, and so none is on its way out."""
        layout = self.memory.layout
        return not layout or all(any(map(seen.covers, layout)) for seen in self.sight.glimpses if seen.sure)

    @property
    def in_view(self) -> list[Place]:
        """Among too many cards, one that was scrapped in an earlier turn is lying about, and is no part of them."""
        seen = [place for place in self.memory.places if place.seen_at == self.seconds]
        return [place for place in seen if len(seen) <= TABLE_SIZE or place.card not in self.record.out]

    @property
    def hidden(self) -> list[Place]:
        return [place for place in self.memory.places if place.seen_at != self.seconds]

    @property
    def known(self) -> tuple[Card, ...]:
        """The known cards in view; and, to make up seven, those that have come into view during this turn."""
        cards = [place.card for place in self.in_view if self.knows(place)]
        if len(self.in_view) < TABLE_SIZE:
            cards += [place.card for place in self.hidden if self.knows(place) and self._is_recent(place)]
        return tuple(cards)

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

    def knows(self, place: Place) -> bool:
        """A card that lay there last turn needs less evidence than a new one."""
        return place.known or (place.card in self.memory.settled and place.evidence >= places.KNOWN / 2)

    def new(self, cards: Collection[Card]) -> set[Card]:
        return set(cards) - set(self.memory.settled)

    def missed(self, cards: Collection[Card]) -> int:
        if not (self.memory.settled and self.record.turns):
            return 0
        return max(0, turns_to_change(len(self.new(cards))) - self.unrecorded - 1)

    @property
    def lying_since(self) -> float:
        """When the known seven were first known."""
        held = self.memory.held
        return held[-1].since if held and set(held[-1].cards) == set(self.known) else self.seconds

    def shown_to_be_a_turn(self) -> Held | None:
        """The held cards, if any, by way of which the table has come from the settled seven to the known seven."""
        cards, counted = frozenset(self.known), self.record.counted
        if self.record.finished or cards in counted or not self.missed(cards):
            return None
        earlier = [held for held in self.memory.held if frozenset(held.cards) not in {cards, *counted}]
        changes = [(held, len(cards - set(held.cards))) for held in reversed(earlier)]
        # While cards are replaced one at a time, any seven are three on from some earlier ones.
        piecemeal = bool(changes) and changes[0][1] < SCRAP_SIZE
        has_lain = self.seconds - self.lying_since >= JUMP_PATIENCE - _ROUNDING and not self.partly_hidden
        for held, changed in changes:
            if (changed == SCRAP_SIZE and (has_lain or not piecemeal)) or (held.whole and changed <= SCRAP_SIZE):
                return held
        return None

    def settle(self, cards: tuple[Card, ...], turns: int) -> Memory:
        lying = tuple(replace(place, moved=False) for place in self.memory.places if place.card in cards)
        layout = tuple(place.at for place in lying) if len(lying) == TABLE_SIZE else ()
        return Memory(self.memory.view, lying, cards, turns, layout, self.seconds, looks=self.memory.looks)

    def _is_recent(self, place: Place) -> bool:
        lately = self.memory.unchanged_at < place.seen_at and self.seconds - place.seen_at <= _LONGEST_HIDDEN
        on_its_way_out = place.moved and place.card in self.memory.settled
        return (lately and not on_its_way_out) or place.read_as is not None


def _caught_up(memory: Memory, record: Record) -> Memory:
    """The memory after whatever has been entered, edited or undone since the last sight."""
    turns = record.turns - record.unseen
    wrong, right = set(memory.settled) - set(record.last), set(record.last) - set(memory.settled)
    if memory.settled and memory.settled_turns == turns and len(wrong) == len(right) == 1:
        # A player has corrected one card of the turn that lies there, so the camera will go on misreading it.
        return replace(memory.told(*wrong, *right), settled=record.last)
    if record.last and (not memory.settled or memory.settled_turns < turns):
        return replace(memory, settled=record.last, settled_turns=turns, held=(), cleared=False)
    return memory


def _after(sight: Sight, memory: Memory) -> Memory:
    now, knock = places.after(memory.places, sight), places.knock(memory.places, sight.glimpses)
    lying, settled = {place.card for place in now if place.evidence >= places.KNOWN / 2}, set(memory.settled)
    came_and_went = {place.card for place in memory.places if place.known} - lying - settled
    unseen_since = sight.seconds - sight.unrest if memory.blind_since is None else memory.blind_since
    return replace(
        memory,
        places=now,
        layout=tuple(places.shifted(point, knock) for point in memory.layout),
        unchanged_at=sight.seconds if lying == settled else memory.unchanged_at,
        cleared=memory.cleared or (len(lying) == _KEPT and lying < settled),
        passers=memory.passers or bool(came_and_went),
        blind_since=unseen_since if len(sight.glimpses) < _KEPT else None,
        was_blind=memory.was_blind or sight.seconds - unseen_since > _LONGEST_UNSEEN,
        looks=1 if sight.unrest else memory.looks + 1,
    )


def _complete(table: _Table) -> Decision:
    """Seven cards are known."""
    record, memory, cards = table.record, table.memory, table.known
    new = table.new(cards)
    if not new:
        all_in_view = len(table.in_view) >= TABLE_SIZE
        memory = table.settle(memory.settled, memory.settled_turns) if all_in_view else replace(memory, held=())
        return Decision(memory, doubt=_counted(record, cards))
    if frozenset(cards) in record.counted:
        return Decision(table.settle(cards, _turn_of(record, cards)), doubt=_counted(record, cards))
    if record.finished:
        return Decision(memory, doubt=Doubt("rematch") if len(new) >= SCRAP_SIZE else None)
    if len(new) < SCRAP_SIZE and not record.reshuffle_due:
        return Decision(replace(memory, held=()), doubt=Doubt("unfinished", cards))
    if len(new) <= SCRAP_SIZE * table.unrecorded or (record.turns and not memory.settled):
        certain = bool(memory.settled) and table.unrecorded == 1
        return Decision(table.settle(cards, record.turns), doubt=None if certain else Doubt("uncertain", cards))

    return _turn_or_held(table)


def _turn_or_held(table: _Table) -> Decision:
    memory, cards, since = table.memory, table.known, table.lying_since
    patience, whole = _patience(table)
    wait = since + patience - table.seconds
    # What may be half a deal proves itself only in full view.
    out_of_view = table.partly_hidden and not whole
    if wait <= _ROUNDING and not out_of_view:
        deal = Deal(cards, table.seconds if whole else since, table.missed(cards))
        return Decision(table.settle(cards, table.record.turns + 1), (deal,))
    others = [held for held in memory.held if set(held.cards) != set(cards)]
    memory = replace(memory, held=(*others, Held(cards, since, whole))[-MOST_HELD:])
    if out_of_view:
        return Decision(memory, doubt=Doubt("few", cards, in_view=len(table.in_view)))
    kind: Kind = "covered" if table.scrap_is_covered else "untidy"
    return Decision(memory, doubt=Doubt(kind, cards) if patience == LONG_PATIENCE else None, again=wait)


def _turn_of(record: Record, counted: tuple[Card, ...]) -> int:
    """Which turn these are: the last seven on record, perhaps corrected; points entered for them; or one undone."""
    if len(set(counted) - set(record.last)) <= 1:
        return record.turns - record.unseen
    return record.turns if record.unseen else record.turns + 1


def _counted(record: Record, cards: tuple[Card, ...]) -> Doubt | None:
    """A doubt if these are the cards of some other turn than the last on record."""
    taken_back = frozenset(cards) in record.counted and set(cards) != set(record.last)
    return Doubt("counted", cards) if taken_back and not record.finished and not record.unseen else None


def _patience(table: _Table) -> tuple[float, bool]:
    """How long the known seven must lie before they count, and whether they are surely no deal half done."""
    memory, new, jumped = table.memory, table.new(table.known), table.missed(table.known) > 0
    if table.scrap_is_covered or (jumped and not table.is_tidy):
        return LONG_PATIENCE, False
    if jumped:
        return JUMP_PATIENCE, False
    # The count of new cards proves nothing after a turn that may have gone unseen, or when scraps can come back.
    # And if they lie in new places, only the table's colour says that the scraps are gone: skin may be of that colour.
    may_have_missed = bool(memory.settled) and (memory.was_blind or memory.passers)
    if may_have_missed or (not memory.cleared and (len(new) < SCRAP_SIZE or not table.is_tidy)):
        return PATIENCE, False
    return (PATIENCE if table.partly_hidden or new & table.record.out else 0), True


def _incomplete(table: _Table) -> Decision:
    """Under or over seven cards are known. Look again only if that could make a turn of them."""
    memory, record, in_view = table.memory, table.record, table.in_view
    unknown = sorted((place for place in in_view if not table.knows(place)), key=lambda place: -place.evidence)
    if len(table.known) > TABLE_SIZE:
        return Decision(memory, doubt=Doubt("many", in_view=len(in_view)))
    cards = (*table.known, *(place.card for place in unknown))
    enough_new = len(table.new(cards)) >= (1 if record.reshuffle_due else SCRAP_SIZE)
    if len(cards) < TABLE_SIZE:
        # A card may have been overlooked, or a new one be about to go under an arm.
        overlooked = len(cards) == TABLE_SIZE - 1 and len(table.new(cards)) >= SCRAP_SIZE - 1
        wanted = overlooked or not memory.view or (bool(unknown) and bool(table.hidden))
        again = 0.0 if wanted and memory.looks < _LOOKS_FOR_A_MISSING_CARD else None
        lying = tuple(place.card for place in memory.places if table.knows(place))
        likely = lying if len(lying) == TABLE_SIZE and len(table.new(lying)) == SCRAP_SIZE else ()
        pressing = not (memory.settled and in_view) or len(table.new(cards)) >= SCRAP_SIZE - 1
        doubt = Doubt("few", likely, in_view=len(in_view), pressing=pressing and not record.finished)
        return Decision(memory, doubt=doubt, again=again)
    if not enough_new:
        return Decision(memory)
    if sum(place.evidence >= 1 for place in in_view) > TABLE_SIZE:
        return Decision(memory, doubt=Doubt("many", in_view=len(in_view)))
    if memory.looks < MOST_LOOKS:
        return Decision(memory, again=0.0)
    return Decision(memory, doubt=None if record.finished else Doubt("unsure", place=unknown[0]))
