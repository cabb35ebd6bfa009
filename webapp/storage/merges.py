"""Merged spellings: whom a spelling of a name stands for, in a group or in one session."""

import time
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Final, NamedTuple

from sqlalchemy import Connection, SelectBase, delete, insert, select

from threesomes.rules.errors import IllegalError
from threesomes.rules.messages import _
from threesomes.webapp.storage.tables import merges

MAX_SPELLINGS: Final = 500

_A_MOMENT: Final = 0.001


class Merge(NamedTuple):
    person: str | None
    """The spelling itself if it is kept apart from those like it. None if an earlier merge was withdrawn."""
    decided_at: float


Merges = dict[str, Merge]
"""By spelling."""


def held_by(connection: Connection, holders: Collection[str] | SelectBase) -> defaultdict[str, Merges]:
    """By the id of the group or session."""
    found: defaultdict[str, Merges] = defaultdict(dict)
    for row in connection.execute(select(merges).where(merges.c.holder.in_(holders)).order_by(merges.c.spelling)):
        found[row.holder][row.spelling] = Merge(row.person, row.decided_at)
    return found


def latest(older: Merges, newer: Merges) -> Merges:
    """Each spelling's last decision. Of two made at the same time, the one in `newer`."""
    kept = {name: old for name, old in older.items() if name in newer and old.decided_at > newer[name].decided_at}
    return older | newer | kept


def people(decided: Merges) -> dict[str, str]:
    """The person that each spelling stands for, when one merge leads on to another."""
    found = {}
    for spelling in (name for name, merge in decided.items() if merge.person is not None):
        chain = [spelling]
        while (merge := decided.get(chain[-1])) and merge.person not in (None, chain[-1]):
            if merge.person in chain:  # Two phones merged them in opposite directions.
                chain.append(min(chain[chain.index(merge.person) :]))
                break
            chain.append(str(merge.person))
        found[spelling] = chain[-1]
    return found


def decide(connection: Connection, holder: str, persons: Mapping[str, str | None]) -> None:
    """Say whom these spellings stand for from now on."""
    held = held_by(connection, [holder])[holder]
    now = time_after(max((merge.decided_at for merge in held.values()), default=0))
    replace(connection, holder, held | {spelling: Merge(person, now) for spelling, person in persons.items()})


def replace(connection: Connection, holder: str, decided: Merges) -> None:
    if sum(merge.person is not None for merge in decided.values()) > MAX_SPELLINGS:
        raise IllegalError(
            _("At most {most} spellings can be merged. Rename the player in their games.", most=MAX_SPELLINGS)
        )
    write(connection, holder, decided)


def write(connection: Connection, holder: str, decided: Merges) -> None:
    """As `replace`, however many there are."""
    connection.execute(delete(merges).where(merges.c.holder == holder))
    if decided:
        rows = [{"holder": holder, "spelling": spelling, **merge._asdict()} for spelling, merge in decided.items()]
        connection.execute(insert(merges), rows)


def time_after(earlier: float) -> float:
    """Now; but a decision comes after the one that it replaces, even if that was made by a clock that is fast."""
    return max(time.time(), earlier + _A_MOMENT)
