"""Release 1.1 took a rename in one game to mean that two spellings are one person, in all of a session or group.

For its databases and files, this makes the same guesses once and gives them as merges, which can be seen and separated.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final, NamedTuple

from threesomes.rules.changes import Rename
from threesomes.rules.engine import Game
from threesomes.rules.entries import Join
from threesomes.rules.game import name_key
from threesomes.webapp.storage.merges import Merge, Merges

_MOST_FORMER_NAMES: Final = 5
_MOST_GUESSES: Final = 200


class Seating(NamedTuple):
    """Who sat at one game."""

    started_at: float
    former_names: Mapping[str, tuple[str, ...]]
    """By each player's last name, those that they had before it."""


def seating_of(game: Game[Any, Any]) -> Seating:
    former = defaultdict(list)
    if renames := [(change.player, change.name) for change in game.standing if isinstance(change, Rename)]:
        joins = [(row.entry.player, row.entry.name) for row in game.rows if isinstance(row.entry, Join)]
        for player, name in dict.fromkeys([*enumerate(game.setup.players), *joins, *renames]):
            if name != game.names.get(player):
                former[player].append(name)
    names = {game.names[player]: tuple(former[player][:_MOST_FORMER_NAMES]) for player in game.position.totals}
    return Seating(game.setup.started_at, names)


def guessed(games: Sequence[Seating], merged: Mapping[str, str], overruled: Iterable[str] = ()) -> Merges:
    """The merges to add to those that were `merged` by hand, so that these games' standings stay as they were.

    A session did not follow its group's guesses: `overruled` are the spellings that those are about.
    """
    plain = [Seating(game.started_at, dict.fromkeys(game.former_names, ())) for game in games]
    overruled = set(overruled)
    if plain == games and not overruled:
        return {}
    people, unguessed = _people(games, merged), _people(plain, merged)
    affected = {person for name, person in people.items() if unguessed[name] != person or name in overruled}
    return {
        name: Merge(person, 0)
        for name, person in people.items()
        if person in affected and (name != person or name in overruled)
    }


def spellings_in(merges: Merges) -> set[str]:
    return {*merges, *(merge.person for merge in merges.values() if merge.person)}


def _people(games: Sequence[Seating], merged: Mapping[str, str]) -> dict[str, str]:
    """The person that each spelling stood for in 1.1."""
    last_seen: dict[tuple[str, tuple[str, ...]], float] = {}
    tables = defaultdict(set)
    for number, game in enumerate(games):
        for name, former in game.former_names.items():
            last_seen[name, former] = max(game.started_at, last_seen.get((name, former), 0))
            tables[name].add(number)
    newest_first = sorted(last_seen, key=lambda seat: (-last_seen[seat], seat))
    renames = [(old, name) for name, former in newest_first for old in former]
    persons = {name: merged.get(name, name) for name, _former in newest_first}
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
        if all(tables[mine].isdisjoint(tables[theirs]) for mine in circles[one] for theirs in circles[other]):
            joined = circles[one] | circles[other]
            circles |= dict.fromkeys(joined, joined)

    chosen, left_behind = set(merged.values()), {old for old, _new in renames}
    people: dict[str, str] = {}
    for name in sorted(persons.values(), key=lambda name: (name not in chosen, name in left_behind)):
        if name not in people:
            people |= dict.fromkeys(sorted(circles[name]), name)
    return people
