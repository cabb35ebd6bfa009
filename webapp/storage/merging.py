"""Merging what a file holds into a browser's holdings, in memory. `importing` then stores the difference.

Every rule here picks the greater of two values, so the order of imports does not matter and a repeat changes nothing:

- a log that continues another replaces it. Of two that part ways one counts, and the other is set aside in the bin;
- a game or group is deleted if it has been deleted more often than restored;
- a session's group, and a spelling's person, are those that were chosen last;
- a name is the one that has been changed most often.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import count

from threesomes.webapp.storage import merges
from threesomes.webapp.storage.deletions import Deletion
from threesomes.webapp.storage.games import Packed, check_game_count
from threesomes.webapp.storage.holdings import HeldGame, HeldGroup, HeldSession, Holdings, Named
from threesomes.webapp.storage.merges import Merges

_TICK_SECONDS = 1e-6


@dataclass(frozen=True, slots=True)
class IncomingGame:
    uid: str
    packed: Packed
    restores: int = 0
    choices: int = 0
    utc_offset: int = 0


@dataclass(frozen=True, slots=True)
class IncomingSession:
    uid: str
    games: list[IncomingGame]
    name: str | None
    renames: int
    merges: Merges
    group_uid: str | None = None
    moved_at: float = 0


@dataclass(frozen=True, slots=True)
class IncomingGroup:
    uid: str
    name: str
    renames: int
    merges: Merges
    created_at: float
    restores: int


@dataclass(frozen=True, slots=True)
class Incoming:
    groups: list[IncomingGroup]
    sessions: list[IncomingSession]
    deletions: dict[str, int] = field(default_factory=dict)
    """How often each game or group has been deleted, by its uid."""


@dataclass
class Changes:
    """What a merge has done. Each set holds uids, so that a thing of which there are two copies counts once."""

    session_ids: list[str] = field(default_factory=list)
    """Where each incoming session now is."""
    sessions: set[str] = field(default_factory=set)
    groups: set[str] = field(default_factory=set)
    games: set[str] = field(default_factory=set)
    continued: set[str] = field(default_factory=set)
    forked: set[str] = field(default_factory=set)
    deleted: set[str] = field(default_factory=set)
    restored: set[str] = field(default_factory=set)
    moved: set[str] = field(default_factory=set)
    renamed: set[str] = field(default_factory=set)
    spellings: set[str] = field(default_factory=set)
    refused: set[str] = field(default_factory=set)
    """Sessions that the file would change, and the importer may not."""
    withheld: dict[str, HeldGame | HeldGroup] = field(default_factory=dict)
    """What the file holds, but was deleted here and so is in the bin."""


class Merger:
    """`stored_log` gives a stored game by its id. With `restore`, what was deleted here comes back."""

    def __init__(self, holdings: Holdings, stored_log: Callable[[str], Packed], *, restore: bool = False) -> None:
        self.holdings, self.changes = holdings, Changes()
        self.new_deletions: dict[str, Deletion] = {}
        self.to_list: list[HeldSession] = []
        self._stored_log, self._restore, self._now = stored_log, restore, time.time()
        self._moments = count(self._now, _TICK_SECONDS)
        """When each newcomer counts as stored, so that they keep the file's order."""
        self._by_uid: defaultdict[str, list[HeldSession]] = defaultdict(list)
        """The sessions that have a uid, or hold a game of that uid."""
        for session in holdings.sessions:
            self._index(session, [session.uid, *(game.uid for game in session.games)])

    def merge(self, incoming: Incoming) -> Changes:
        self._delete(incoming.deletions)
        groups = {group.uid: self._merge_group(group) for group in incoming.groups}
        for session in incoming.sessions:
            self._merge_session(session, groups.get(session.group_uid or ""))
        for held in self.holdings.sessions:
            live = held.live_games
            held.deleted_at = None if live else held.deleted_at or self._now
            check_game_count(len(live))
        return self.changes

    def _delete(self, deleted: dict[str, int]) -> None:
        known = self.holdings.deletions
        for uid, times in deleted.items():
            if uid not in known or times > known[uid].times:
                known[uid] = self.new_deletions[uid] = Deletion(times, made_here=False)
            for session in self._by_uid.get(uid, ()):
                if (game := session.game(uid)) and game.restores < times:
                    if session.may_manage:
                        self._put_in_bin(game, times)
                    elif game.is_live:
                        self.changes.refused.add(session.uid)
        for group in self.holdings.groups:
            if group.restores < deleted.get(group.uid, 0):
                self._put_in_bin(group, deleted[group.uid])

    def _put_in_bin(self, held: HeldGame | HeldGroup, times: int) -> None:
        held.restores = times - 1
        if held.is_live:
            held.deleted_at = self._now
            self.changes.deleted.add(held.uid)

    def _bring_in(self, held: HeldGame | HeldGroup, restores: int, added: set[str]) -> None:
        """Take something that the file holds out of the bin, unless that needs the importer's word."""
        deletion = self.holdings.deletions.get(held.uid)
        if deletion is None or self._restore or (restores >= deletion.times and not deletion.made_here):
            held.deleted_at, held.restores = None, max(restores, deletion.times if deletion else 0)
            (self.changes.restored if held.stored else added).add(held.uid)
        else:
            held.restores = deletion.times - 1
            self.changes.withheld[held.uid] = held

    def _merge_group(self, incoming: IncomingGroup) -> HeldGroup:
        copies = [group for group in self.holdings.groups if group.uid == incoming.uid]
        group = min(copies, key=lambda copy: (not copy.is_live, copy.stored_at), default=None)
        if group is None:
            group = HeldGroup(uid=incoming.uid, created_at=incoming.created_at, stored_at=next(self._moments))
            group.deleted_at = self._now
            self.holdings.groups.append(group)
        if group.is_live:
            group.restores = max(group.restores, incoming.restores)
        else:
            self._bring_in(group, incoming.restores, self.changes.groups)
        self._merge_names(group, incoming)
        return group

    def _merge_names(self, held: Named, incoming: IncomingGroup | IncomingSession) -> None:
        """Its own name, and who is who in it."""
        if incoming.renames > held.renames or (held.name is None and not held.renames):
            if held.stored and held.name != incoming.name:
                self.changes.renamed.add(held.uid)
            held.name, held.renames = incoming.name, incoming.renames
        decided = merges.latest(incoming.merges, held.merges)
        if held.stored:
            before, after = merges.people(held.merges), merges.people(decided)
            self.changes.spellings.update(name for name in before | after if before.get(name) != after.get(name))
        held.merges, held.has_new_merges = decided, held.has_new_merges or decided != held.merges

    def _merge_session(self, incoming: IncomingSession, group: HeldGroup | None) -> None:
        uids = [incoming.uid, *(game.uid for game in incoming.games)]
        copies = list(dict.fromkeys(session for uid in uids for session in self._by_uid.get(uid, ())))
        copies = [one for one in copies if one.live_games] or [one for one in copies if one.may_manage]
        copies = copies or [self._new_session(incoming)]
        if (own_copy := self._move(incoming, copies, group)) is not None:
            copies.append(own_copy)
        for session in copies:
            if session.may_change:
                self._merge_names(session, incoming)
            beside = [other for other in copies if other is not session and other.group_id == session.group_id]
            for game in incoming.games:
                if session.game(game.uid) or not any(other.game(game.uid) for other in beside):
                    self._merge_game(session, game, copies)
            self._index(session, uids)
        shown = next((session for session in copies if session.is_listed), copies[0])
        # One that is in none of the importer's groups would be out of sight, and imported again.
        if not shown.is_listed and (not shown.stored or all(one.id != shown.group_id for one in self.holdings.groups)):
            shown.is_listed = True
            self.to_list.append(shown)
        if shown.live_games:
            self.changes.session_ids.append(shown.id)
            if not any(session.stored for session in copies):
                self.changes.sessions.add(shown.uid)

    def _new_session(self, incoming: IncomingSession) -> HeldSession:
        self.holdings.sessions.append(session := HeldSession(uid=incoming.uid, stored_at=next(self._moments)))
        return session

    def _move(
        self, incoming: IncomingSession, copies: list[HeldSession], group: HeldGroup | None
    ) -> HeldSession | None:
        """Put one copy in the file's group. If none of them is the importer's to move, gives a new one that is."""
        moved_at = incoming.moved_at
        if group and (left_at := self.holdings.departures.get((incoming.uid, group.id), -1)) >= moved_at:
            group, moved_at = None, left_at
        if any(session.moved_at > moved_at for session in copies):
            return None
        if group is None:
            for session in copies:
                if session.moved_at < moved_at:
                    self._set_group(session, None, moved_at)
            return None
        copies_of_group = {one.id for one in self.holdings.groups if one.uid == group.uid}
        movable = [
            session
            for session in sorted(copies, key=lambda session: not session.may_manage)
            if session.moved_at < moved_at or session.group_id is None or session.group_id in copies_of_group
        ]
        chosen = next((session for session in copies if session.group_id == group.id), next(iter(movable), None))
        if chosen and chosen.may_manage:
            self._set_group(chosen, group.id, moved_at)
        elif not any(session.may_manage for session in copies):
            self._set_group(own_copy := self._new_session(incoming), group.id, moved_at)
            return own_copy
        return None

    def _set_group(self, session: HeldSession, group_id: str | None, moved_at: float) -> None:
        if not session.may_manage:
            return
        if session.group_id != group_id:
            session.group_id, session.left_group_id = group_id, session.group_id
            if session.stored:
                self.changes.moved.add(session.uid)
        session.moved_at = moved_at

    def _merge_game(self, session: HeldSession, incoming: IncomingGame, copies: list[HeldSession]) -> None:
        game = session.game(incoming.uid)
        is_live_elsewhere = any((twin := other.game(incoming.uid)) and twin.is_live for other in copies)
        was_deleted = not is_live_elsewhere and incoming.uid in self.holdings.deletions
        if was_deleted and not session.may_manage:
            return
        if game is None:
            if not session.may_change:
                self.changes.refused.add(session.uid)
                return
            game = self._new_game(session, incoming, incoming.packed)
            if is_live_elsewhere:
                game.deleted_at, game.restores = None, incoming.restores
        else:
            self._merge_logs(session, game, incoming)
        if not game.is_live and (session.may_manage or not game.stored):
            self._bring_in(game, incoming.restores, self.changes.games)
        elif game.is_live and session.may_change:
            game.restores = max(game.restores, incoming.restores)

    def _merge_logs(self, session: HeldSession, game: HeldGame, incoming: IncomingGame) -> None:
        mine, theirs = self._packed(game), incoming.packed
        shared = _shared_changes(mine, theirs)
        is_fork = shared < min(len(mine.log), len(theirs.log))
        if shared < len(theirs.log) and not session.may_change:
            self.changes.refused.add(session.uid)
        elif is_fork and _rank(incoming.choices, theirs, shared) < _rank(game.choices, mine, shared):
            self._set_aside(session, incoming, theirs)
        elif is_fork:
            self._set_aside(session, incoming, mine)
            self.changes.forked.add(game.uid)
            _replace_log(game, theirs, shared)
        elif shared < len(theirs.log):
            if game.stored and game.is_live:
                self.changes.continued.add(game.uid)
            _replace_log(game, theirs, shared)
        if session.may_change:
            game.choices = max(game.choices, incoming.choices)

    def _set_aside(self, session: HeldSession, incoming: IncomingGame, version: Packed) -> None:
        for aside in (game for game in session.games if game.uid == incoming.uid and game.set_aside):
            held = self._packed(aside)
            if (shared := _shared_changes(held, version)) == len(version.log):
                return
            if shared == len(held.log):
                _replace_log(aside, version, shared)
                break
        else:
            self._new_game(session, incoming, version).set_aside = True
        self.changes.forked.add(incoming.uid)

    def _new_game(self, session: HeldSession, incoming: IncomingGame, packed: Packed) -> HeldGame:
        """In the bin, to begin with."""
        versions = [game.place for game in session.games if game.uid == incoming.uid]
        place = versions[0] if versions else max((game.place for game in session.games), default=0) + 1
        game = HeldGame(uid=incoming.uid, place=place, incoming=packed, deleted_at=self._now)
        game.choices, game.utc_offset = incoming.choices, incoming.utc_offset
        session.games.append(game)
        return game

    def _packed(self, game: HeldGame) -> Packed:
        return game.incoming or self._stored_log(game.id)

    def _index(self, session: HeldSession, uids: Iterable[str]) -> None:
        for uid in uids:
            if session not in self._by_uid[uid]:
                self._by_uid[uid].append(session)


def _shared_changes(one: Packed, other: Packed) -> int:
    """How many changes two logs begin with alike."""
    pairs = enumerate(zip(one.log, other.log, strict=False))
    return next((count for count, (mine, theirs) in pairs if mine != theirs), min(len(one.log), len(other.log)))


def _rank(choices: int, version: Packed, shared: int) -> tuple[int, int, str]:
    """Which of two versions counts: the one that somebody chose, else the longer, else the same one on every phone."""
    return choices, len(version.log), version.log[shared]


def _replace_log(game: HeldGame, packed: Packed, shared: int) -> None:
    game.kept_changes = min(shared, game.kept_changes) if game.incoming else shared
    game.incoming = packed
