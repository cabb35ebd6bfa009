"""Saying which spellings of a name are one person: in a group, in a session, or on renaming a player."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from threesomes.rules.errors import IllegalError
from threesomes.rules.game import called, read_name
from threesomes.rules.messages import _
from threesomes.rules.words import quoted
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.storage import group_store, result_store, session_store
from threesomes.webapp.storage.games import AnyGame
from threesomes.webapp.storage.results import Selection
from threesomes.webapp.storage.sessions import Session
from threesomes.webapp.table.standings import HaveMet, Record, group_record, session_record


@dataclass(frozen=True, slots=True)
class Spellings:
    """Those of one group or one session."""

    record: Record
    have_met: HaveMet
    store: Callable[[Mapping[str, str | None]], None]

    def merge(self, spelling: object, person: object) -> None:
        """Count the games of whoever `spelling` stands for as `person`'s, under that name."""
        merged, kept = self._known(spelling), self._known(person)
        if merged == kept:
            raise IllegalError(_("Choose two different names."))
        self.store(self.as_one(merged, kept))

    def separate(self, spelling: object) -> None:
        """Count a spelling as a person of its own."""
        name = self._known(spelling)
        self.store({name: name})

    def as_one(self, spelling: str, person: str) -> dict[str, str | None]:
        """What to store for two names to be one person's. Raises if they cannot be."""
        some, others = self._all_spellings(spelling), self._all_spellings(person)
        if some != others and self.have_met(some, others):
            raise IllegalError(
                _(
                    "{one} and {other} have played in the same game, so they are two people.",
                    one=spelling,
                    other=person,
                ),
                code="two_people",
            )
        return {name: None if name == person else person for name in sorted({*some, *others})}

    def _all_spellings(self, name: str) -> list[str]:
        return self.record.spellings_of(self.record.people[name]) if name in self.record.people else [name]

    def _known(self, spelling: object) -> str:
        if (name := read_name(spelling)) not in self.record.people:
            raise IllegalError(_("Nobody called {name} has played here.", name=quoted(spelling)))
        return name


def of_group(group_id: str) -> Spellings:
    record = group_record(group_store().get(group_id).id, Selection())
    return Spellings(record, partial(result_store().met_in_group, group_id), partial(group_store().merge, group_id))


def of_session(session: Session) -> Spellings:
    have_met = partial(result_store().met_in_session, session.id)
    return Spellings(session_record(session), have_met, partial(session_store().merge, session))


def rename_everywhere(game: AnyGame, player: object, name: object, rename: Callable[[], AnyGame]) -> AnyGame:
    """Call `rename`, and count the player's old name and new name as one person.

    That holds in the session's whole group if the caller organises it, and otherwise in the session.
    """
    renamed = called(read_name(player), game.names, game.position.totals)
    if renamed is None:  # `rename` refuses this, unless it is a repeat.
        return rename()
    session = session_store().of_game(game.id)
    is_organiser = session.group_id and group_store().may_merge(session.group_id, browser_id())
    spellings = of_group(str(session.group_id)) if is_organiser else of_session(session)
    persons = spellings.as_one(game.names[renamed], read_name(name))
    game = rename()
    spellings.store(persons)
    return game
