"""Who is ahead, in one game, over a session and over a group; and which spellings of a name are one person."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Final

from threesomes.rules.game import name_key
from threesomes.webapp.storage import group_store, result_store
from threesomes.webapp.storage.results import Selection, Tally
from threesomes.webapp.storage.sessions import Listing, Session

# Each guess that two spellings are one person costs a query.
_MOST_GUESSES: Final = 200

HaveMet = Callable[[Collection[str], Collection[str]], bool]
"""Whether one of some spellings and one of some others ever sat at the same table."""


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    name: str
    won: int
    played: int

    @property
    def share(self) -> float:
        """The part of their games that they won."""
        return self.won / self.played if self.played else 0.0


@dataclass(frozen=True, slots=True)
class Record:
    """The games of a session or of a group, counted by spelling."""

    tallies: Sequence[Tally]
    people: Mapping[str, str]
    """The person that each spelling stands for."""

    @property
    def standings(self) -> list[Standing]:
        """Games won, most first. A shared win counts for each; equals share a place."""
        won: Counter[str] = Counter()
        played: Counter[str] = Counter()
        for tally in self.tallies:
            won[self.people[tally.name]] += tally.won
            played[self.people[tally.name]] += tally.played
        standings: list[Standing] = []
        for rank, (name, wins) in enumerate(won.most_common(), 1):
            is_tied = standings and standings[-1].won == wins
            standings.append(Standing(standings[-1].place if is_tied else rank, name, wins, played[name]))
        return standings

    @property
    def started_at(self) -> float:
        return min((tally.first_at for tally in self.tallies), default=0.0)

    @property
    def other_spellings(self) -> dict[str, str]:
        """Those that stand for somebody of another name."""
        return {spelling: person for spelling, person in self.people.items() if spelling != person}

    def spellings_of(self, person: str) -> list[str]:
        return [spelling for spelling, stands_for in self.people.items() if stands_for == person]


def session_records(sessions: Sequence[Session | Listing]) -> list[Record]:
    """A session that is kept in a group follows the group's merged spellings."""
    store = result_store()
    tallies = store.session_tallies([session.id for session in sessions])
    merged = group_store().spellings({session.group_id for session in sessions if session.group_id})
    return [
        record_of(
            tallies[session.id], merged.get(session.group_id or "", {}), partial(store.met_in_session, session.id)
        )
        for session in sessions
    ]


def session_record(session: Session) -> Record:
    return session_records([session])[0]


def group_record(group_id: str, selection: Selection) -> Record:
    tallies, merged = result_store().group_tallies(group_id, selection), group_store().spellings([group_id])
    return record_of(tallies, merged[group_id], partial(result_store().met_in_group, group_id))


def record_of(tallies: Sequence[Tally], merged: Mapping[str, str], have_met: HaveMet) -> Record:
    """Work out who is who.

    Spellings are one person if they were `merged`. They are taken to be if they differ only in form, or one was renamed
    to the other in some game; but not if they have sat at one table, or one is kept apart by being merged with itself.
    """
    newest_first = sorted(tallies, key=lambda tally: -tally.last_at)
    renames = [(former, tally.name) for tally in newest_first for former in tally.former_names]
    persons = {name: merged.get(name, name) for name in (tally.name for tally in newest_first)}
    circles = {person: {person} for person in persons.values()}
    for spelling, person in persons.items():
        circles[person].add(spelling)
        circles[spelling] = circles[person]

    first_of_form: dict[str, str] = {}
    same_forms = [(name, first_of_form.setdefault(name_key(name), name)) for name in circles]
    renamed = [(first_of_form[name_key(old)], new) for old, new in renames if name_key(old) in first_of_form]
    apart = {spelling for spelling, person in merged.items() if spelling == person}
    guesses = [pair for pair in dict.fromkeys(same_forms + renamed) if pair[0] != pair[1] and apart.isdisjoint(pair)]
    for one, other in guesses[:_MOST_GUESSES]:
        if circles[one] is not circles[other] and not have_met(circles[one], circles[other]):
            joined = circles[one] | circles[other]
            circles |= dict.fromkeys(joined, joined)

    # A person goes by the name that a merge chose, else by one that no rename left behind, else by the latest.
    chosen, left_behind = set(merged.values()), {former for former, _ in renames}
    people: dict[str, str] = {}
    for name in sorted(persons.values(), key=lambda name: (name not in chosen, name in left_behind)):
        if name not in people:
            people |= dict.fromkeys(sorted(circles[name]), name)
    return Record(tallies, people)


def distinct_names(names: Iterable[str]) -> list[str]:
    """The first of each set of names that differ only in form."""
    first_of_form: dict[str, str] = {}
    for name in names:
        first_of_form.setdefault(name_key(name), name)
    return list(first_of_form.values())
