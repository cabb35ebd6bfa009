"""Who is ahead, in one game, over a session and over a group; and which spellings of a name are one person."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Final

from threesomes.rules.game import name_key
from threesomes.webapp.storage import group_store, merges, result_store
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
    """A session follows its group's merged spellings as well as its own, whichever were decided last."""
    store = result_store()
    tallies = store.session_tallies([session.id for session in sessions])
    decided = group_store().merges([holder for session in sessions for holder in (session.id, session.group_id or "")])
    return [
        record_of(
            tallies[session.id],
            merges.people(merges.latest(decided[session.group_id or ""], decided[session.id])),
            partial(store.met_in_session, session.id),
        )
        for session in sessions
    ]


def session_record(session: Session) -> Record:
    return session_records([session])[0]


def group_record(group_id: str, selection: Selection) -> Record:
    tallies, merged = result_store().group_tallies(group_id, selection), group_store().merges([group_id])
    return record_of(tallies, merges.people(merged[group_id]), partial(result_store().met_in_group, group_id))


def record_of(tallies: Sequence[Tally], merged: Mapping[str, str], have_met: HaveMet) -> Record:
    """Work out who is who.

    Spellings are one person if they were `merged`. So are those that differ only in form, unless they have sat at one
    table, or one is kept apart by being merged with itself.
    """
    # A person goes by the name that a merge chose, or else by the form that they have used most.
    chosen = set(merged.values())
    usual_first = sorted(tallies, key=lambda tally: (-tally.games, tally.name.islower(), tally.first_at))
    persons = {tally.name: merged.get(tally.name, tally.name) for tally in usual_first}
    circles = {person: {person} for person in persons.values()}
    for spelling, person in persons.items():
        circles[person].add(spelling)
        circles[spelling] = circles[person]

    first_of_form: dict[str, str] = {}
    not_apart = [name for name in circles if merged.get(name) != name]
    same_forms = [
        (name, first) for name in not_apart if (first := first_of_form.setdefault(name_key(name), name)) != name
    ]
    for one, other in same_forms[:_MOST_GUESSES]:
        if circles[one] is not circles[other] and not have_met(circles[one], circles[other]):
            joined = circles[one] | circles[other]
            circles |= dict.fromkeys(joined, joined)

    people: dict[str, str] = {}
    for name in sorted(persons.values(), key=lambda name: name not in chosen):
        if name not in people:
            people |= dict.fromkeys(sorted(circles[name]), name)
    return Record(tallies, people)


def distinct_names(names: Iterable[str]) -> list[str]:
    """The first of each set of names that differ only in form."""
    first_of_form: dict[str, str] = {}
    for name in names:
        first_of_form.setdefault(name_key(name), name)
    return list(first_of_form.values())
