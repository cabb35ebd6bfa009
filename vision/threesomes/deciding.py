"""The game's record, the memory and one sight in; nothing new, a turn or a doubt out. `decide` is pure.

A turn is seven known cards, three of them new, with the three that left seen to be gone. Whatever else could be a turn
is *held*: it counts once it has lain for a while, or once the next turn follows from it.
"""

from dataclasses import dataclass, replace
from typing import Final, Literal

from threesomes.rules.cards import Card
from threesomes.rules.threesomes.scoring import SCRAP_SIZE, TABLE_SIZE
from threesomes.vision.threesomes.memory import MOST_HELD, Held, Memory
from threesomes.vision.threesomes.record import Deal, Record
from threesomes.vision.threesomes.scene import JUMP_PATIENCE, LONG_PATIENCE, PATIENCE, Scene
from threesomes.vision.threesomes.updating import caught_up, with_sight
from threesomes.vision.watching.places import Place
from threesomes.vision.watching.sight import Sight

MOST_LOOKS: Final = 4
"""At a table at rest."""

Kind = Literal["few", "many", "unsure", "covered", "untidy", "unfinished", "counted", "uncertain", "rematch"]

_USUAL_GRACE: Final = 3.0
_GRACE: Final[dict[Kind, float]] = {"unsure": 1.5, "rematch": 0, "uncertain": 0, "unfinished": 8.0}


@dataclass(frozen=True)
class Doubt:
    """Why no turn was recorded, where the players may be waiting for one.

    few         under seven cards are in view
    many        over seven are
    unsure      so many cards are `unread`, among them the one at `place`
    covered     something hides the place of a scrap, which may still be there
    untidy      some cards lie apart from where the last seven did, so the deal may not be finished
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
    unread: int = 0
    pressing: bool = True
    """Worth saying aloud if it lasts. A table with its scraps gone and the new cards to come is not."""

    @property
    def topic(self) -> str:
        """Doubts of one topic are one trouble, though its words change from frame to frame."""
        return "unsure" if self.kind == "few" else self.kind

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
    memory = with_sight(caught_up(memory, record), sight)
    scene = Scene(record, memory, sight)
    if len(scene.known) != TABLE_SIZE or scene.is_crowded:
        return _incomplete(scene)
    deals: list[Deal] = []
    for held in scene.shown_to_be_turns():
        deals.append(scene.deal(held.cards, held.since))
        scene = scene.after(held)
    last = _complete(scene)
    return replace(last, deals=(*deals, *last.deals))


def insist(record: Record, memory: Memory, cards: tuple[Card, ...], seconds: float) -> Decision:
    """The players say that these seven are a turn. If they are the last turn on record, it is not doubled."""
    if record.finished or set(cards) == set(record.last):
        return Decision(memory)
    scene = Scene(record, caught_up(memory, record), Sight(seconds, ()))
    deal = scene.deal(cards, seconds)
    # In place of a turn that was undone, they are that turn, and not one that may follow it.
    if not deal.missed and len(scene.new(cards)) < SCRAP_SIZE:
        deal = replace(deal, certain=True)
    return Decision(scene.settle(cards, record.after(deal).turns), (deal,))


def _complete(scene: Scene) -> Decision:
    """Seven cards are known."""
    record, memory, cards = scene.record, scene.memory, scene.known
    new = scene.new(cards)
    if not new:
        all_in_view = len(scene.in_view) >= TABLE_SIZE
        memory = scene.settle(memory.settled, memory.settled_turns) if all_in_view else replace(memory, held=())
        return Decision(memory, doubt=_counted(record, cards))
    if frozenset(cards) in record.counted:
        return Decision(scene.settle(cards, _turn_of(record, cards)), doubt=_counted(record, cards))
    if record.finished:
        return Decision(memory, doubt=Doubt("rematch") if len(new) >= SCRAP_SIZE else None)
    if len(new) < scene.fewest_new(cards):
        return Decision(replace(memory, held=()), doubt=Doubt("unfinished", cards))
    if len(new) <= SCRAP_SIZE * scene.unrecorded or (record.turns and not memory.settled):
        certain = bool(memory.settled) and scene.unrecorded == 1
        return Decision(scene.settle(cards, record.turns), doubt=None if certain else Doubt("uncertain", cards))

    return _turn_or_held(scene)


def _turn_or_held(scene: Scene) -> Decision:
    memory, cards, since = scene.memory, scene.known, scene.lying_since
    patience, whole = _patience(scene)
    wait = scene.wait(patience)
    # What may be half a deal proves itself only in full view.
    out_of_view = scene.partly_hidden and not whole
    if not wait and not out_of_view:
        deal = scene.deal(cards, since)
        return Decision(scene.settle(cards, scene.record.after(deal).turns), (deal,))
    others = [held for held in memory.held if set(held.cards) != set(cards)]
    memory = replace(memory, held=(*others, Held(cards, since, whole, scene.scrap_is_covered))[-MOST_HELD:])
    if out_of_view:
        return Decision(memory, doubt=Doubt("few", cards, in_view=len(scene.in_view)))
    kind: Kind = "covered" if scene.scrap_is_covered else "untidy"
    return Decision(memory, doubt=Doubt(kind, cards) if patience == LONG_PATIENCE else None, again=wait)


def _turn_of(record: Record, counted: tuple[Card, ...]) -> int:
    """Which turn these are: the last seven on record, perhaps corrected; points entered for them; or one undone."""
    if len(set(counted) - set(record.last)) <= 1:
        return record.turns - record.unseen
    return record.turns if record.ends_in_points or set(counted) == record.left_over else record.turns + 1


def _counted(record: Record, cards: tuple[Card, ...]) -> Doubt | None:
    """A doubt if these are the cards of some other turn than the last on record."""
    taken_back = frozenset(cards) in record.counted and set(cards) != set(record.last)
    return Doubt("counted", cards) if taken_back and not record.finished and not record.ends_in_points else None


def _patience(scene: Scene) -> tuple[float, bool]:
    """How long the known seven must lie before they count, and whether they are surely no deal half done."""
    memory, new, jumped = scene.memory, scene.new(scene.known), scene.missed(scene.known) > 0
    if scene.scrap_is_covered or ((jumped or memory.crowded or len(new) < SCRAP_SIZE) and not scene.is_tidy):
        return LONG_PATIENCE, False
    may_have_missed = bool(memory.settled) and (memory.was_blind or memory.passers)
    if jumped or (may_have_missed and not scene.is_tidy):
        return JUMP_PATIENCE, False
    # The count of new cards proves nothing after a turn that may have gone unseen, or when scraps can come back.
    # And if they lie in new places, only the table's colour says that the scraps are gone: skin may be of that colour.
    if may_have_missed or (not memory.cleared and (len(new) < SCRAP_SIZE or not scene.is_tidy)):
        return PATIENCE, False
    return (PATIENCE if scene.partly_hidden or new & scene.record.out else 0), True


def _incomplete(scene: Scene) -> Decision:
    """Under or over seven cards are known. Look again only if that could make a turn of them."""
    memory, record, in_view = scene.memory, scene.record, scene.in_view
    unknown = sorted((place for place in in_view if not scene.knows(place)), key=lambda place: -place.evidence)
    if len(scene.known) > TABLE_SIZE:
        return Decision(memory, doubt=Doubt("many", in_view=len(in_view)))
    cards = (*scene.known, *(place.card for place in unknown))
    if len(cards) < TABLE_SIZE:
        return _too_few(scene, cards)
    if len(scene.new(cards)) < scene.fewest_new(cards):
        return Decision(memory)
    if scene.is_crowded:
        # The eighth card may be a misreading.
        return Decision(memory, doubt=Doubt("many", in_view=len(in_view)), again=0.0 if memory.looks == 1 else None)
    looks_again = memory.looks < MOST_LOOKS
    # A card that has just been read surely is not hard to read: it only awaits its second look.
    awaiting = {seen.card for seen in scene.sight.glimpses if seen.sure and looks_again}
    hard = [place for place in unknown if place.card not in awaiting]
    unread = min(len(hard), TABLE_SIZE - len(scene.known))
    doubt = Doubt("unsure", place=hard[0], unread=unread, pressing=not record.finished) if hard else None
    return Decision(memory, doubt=doubt, again=0.0 if looks_again else None)


def _too_few(scene: Scene, cards: tuple[Card, ...]) -> Decision:
    """A card may have been overlooked, unless the table shows bare where the missing ones lay."""
    memory, new = scene.memory, scene.new(cards)
    nearly_dealt = len(new) >= SCRAP_SIZE - 1
    looks = MOST_LOOKS - 1 if nearly_dealt else 1 if scene.sight.bare and not new else 2
    lying = tuple(place.card for place in memory.places if scene.knows(place))
    likely = lying if len(lying) == TABLE_SIZE and len(scene.new(lying)) == SCRAP_SIZE else ()
    pressing = (nearly_dealt or not (memory.settled and scene.in_view)) and not scene.record.finished
    doubt = Doubt("few", likely, in_view=len(scene.in_view), pressing=pressing)
    return Decision(memory, doubt=doubt, again=0.0 if memory.looks < looks else None)
