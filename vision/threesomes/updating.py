"""Bring the memory up to date: with the game's record, and then with a sight."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Final

from threesomes.rules.cards import Card
from threesomes.rules.threesomes.scoring import SCRAP_SIZE, TABLE_SIZE
from threesomes.vision.threesomes.memory import Memory
from threesomes.vision.threesomes.record import Record
from threesomes.vision.threesomes.scene import LONGEST_HIDDEN
from threesomes.vision.watching import places
from threesomes.vision.watching.places import Place
from threesomes.vision.watching.sight import Sight

_A_SCRAP, _A_DEAL_AND_MORE = 2.0, 5.0
"""The least seconds that it takes to scrap; and to deal, score and begin on the next turn."""
_LONGEST_UNREAD: Final = 10.0
"""Seconds of change with no frame read. Even a table that never rests is read sooner: the camera must have been off."""
_LONGEST_BLIND: Final = 20.0
"""Seconds with most of the cards out of sight."""
_KEPT: Final = TABLE_SIZE - SCRAP_SIZE


def caught_up(memory: Memory, record: Record) -> Memory:
    """The memory after whatever has been entered, edited or undone since the last sight."""
    turns = record.turns - record.unseen
    wrong, right = set(memory.settled) - set(record.last), set(record.last) - set(memory.settled)
    if memory.settled and not wrong:
        return replace(memory, settled_turns=turns)  # Turns may have been put in or taken out before it.
    if memory.settled and memory.settled_turns == turns and len(wrong) == len(right) == 1:
        # A player has corrected one card of the turn that lies there, so the camera will go on misreading it.
        return replace(memory.told(*wrong, *right), settled=record.last)
    if record.last and (not memory.settled or memory.settled_turns < turns):
        return replace(memory, settled=record.last, settled_turns=turns, held=(), cleared=False)
    return memory


def with_sight(memory: Memory, sight: Sight) -> Memory:
    knock = places.knock(memory.places, sight.glimpses)
    now = tuple(place for place in places.after(memory.places, sight) if not _is_stale(place, memory, sight.seconds))
    lying, settled = _lying(now), set(memory.settled)
    came_and_went = _lying(memory.places) - lying - settled
    unseen_since = sight.seconds - sight.unrest if memory.blind_since is None else memory.blind_since
    unseen = memory.unseen + sight.seconds - unseen_since - (_A_SCRAP if _lying(memory.places) == settled else 0)
    # With under seven in view in mid-deal, a whole turn may be lying under a hand.
    mid_deal = _KEPT <= len(sight.glimpses) < TABLE_SIZE and bool(lying - settled)
    held = memory.held
    if held and len(lying) == _KEPT and lying < set(held[-1].cards):
        # Three of them have been scrapped together, as only follows a whole turn.
        held = (*held[:-1], replace(held[-1], whole=True))
    return replace(
        memory,
        seconds=sight.seconds,
        lost_at=sight.seconds if _has_lost_track(memory, sight) else memory.lost_at,
        quiet_at=_quiet_at(memory, sight, now),
        held=held,
        places=now,
        layout=tuple(places.shifted(point, knock) for point in memory.layout),
        unchanged_at=sight.seconds if lying == settled else memory.unchanged_at,
        cleared=memory.cleared or (len(lying) == _KEPT and lying < settled),
        crowded=memory.crowded or len(sight.glimpses) > TABLE_SIZE + 1,
        passers=memory.passers or bool(came_and_went),
        passed_over=memory.passed_over or (bool(came_and_went) and _is_dealt_over(memory, sight)),
        blind_since=unseen_since if len(sight.glimpses) < _KEPT else None,
        was_blind=memory.was_blind or unseen > _A_DEAL_AND_MORE,
        unseen=max(unseen, 0) if mid_deal else 0,
        looks=1 if sight.unrest else memory.looks + 1,
    )


def _is_dealt_over(memory: Memory, sight: Sight) -> bool:
    """Whether the last sight showed what looked like a turn, which was not held, and there has been time to scrap."""
    shown = [place.card for place in memory.places if place.seen_at == memory.seconds]
    is_turn = len(shown) >= TABLE_SIZE - 1 and len(set(shown) - set(memory.settled)) >= len(shown) - _KEPT
    return is_turn and not memory.held and sight.unrest >= _A_SCRAP


def _has_lost_track(memory: Memory, sight: Sight) -> bool:
    if memory.seconds is None:
        return True
    blind = 0 if memory.blind_since is None else sight.seconds - memory.blind_since
    return min(sight.unrest, sight.seconds - memory.seconds) > _LONGEST_UNREAD or blind > _LONGEST_BLIND


def _quiet_at(memory: Memory, sight: Sight, now: Sequence[Place]) -> float:
    """A table is quiet while it holds only settled cards, none of them hidden, and stays so until something moves."""
    if len(now) >= _KEPT and all(place.card in memory.settled and place.seen_at == sight.seconds for place in now):
        return sight.seconds
    was_quiet = memory.quiet_at == memory.seconds
    return max(memory.quiet_at, sight.seconds - sight.unrest) if was_quiet else memory.quiet_at


def _is_stale(place: Place, memory: Memory, seconds: float) -> bool:
    """A card that was last seen on the move, and long ago, has most likely been turned face down on the pile."""
    is_held = bool(memory.held) and place.card in memory.held[-1].cards
    return place.moved and not is_held and seconds - place.seen_at > LONGEST_HIDDEN


def _lying(some: Iterable[Place]) -> set[Card]:
    return {place.card for place in some if place.evidence >= places.ONE_READING}
