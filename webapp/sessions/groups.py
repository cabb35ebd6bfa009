"""A group's standings by game and by period, and merging its spellings."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Final

from threesomes.rules.errors import IllegalError, UnreadableError
from threesomes.rules.game import read_name
from threesomes.rules.games import rules_of
from threesomes.rules.words import quoted
from threesomes.webapp.storage import group_store, result_store
from threesomes.webapp.storage.results import Selection
from threesomes.webapp.table.clock import moment
from threesomes.webapp.table.standings import Record, group_record

PERIOD_PATTERN: Final = r"([12][0-9]{3})(?:-(0[1-9]|1[0-2]))?"

_MONTHS_OFFERED: Final = 12
_YEARS_OFFERED: Final = 30


def read_selection(query: Mapping[str, str]) -> Selection:
    """`kind` is a game, and `period` a year or a month. Either may be empty."""
    kind, period = query.get("kind"), query.get("period")
    return Selection(rules_of(kind).kind if kind else None, _read_period(period) if period else None)


def periods_of(record: Record) -> dict[str, str]:
    """The years, and the last twelve months, from a group's latest game back to its first; each with its label."""
    if not record.tallies:
        return {}
    first, last = moment(record.started_at), moment(max(tally.last_at for tally in record.tallies))
    years = {str(year): str(year) for year in range(last.year, first.year - 1, -1)[:_YEARS_OFFERED]}
    counts = range(12 * last.year + last.month - 1, 12 * first.year + first.month - 2, -1)[:_MONTHS_OFFERED]
    return years | {f"{month:%Y-%m}": f"{month:%B %Y}" for month in map(_month_start, counts)}


def merge(group_id: str, spelling: object, person: object) -> None:
    """Count the games of whoever `spelling` stands for as `person`'s."""
    record = group_record(group_id, Selection())
    merged, kept = _person(record, spelling), _person(record, person)
    if merged == kept:
        if read_name(spelling) == read_name(person):
            raise IllegalError("Choose two different names.")
    elif result_store().met_in_group(group_id, record.spellings_of(merged), record.spellings_of(kept)):
        raise IllegalError(f"{merged} and {kept} have played in the same game, so they are two people.")
    name = read_name(person)
    spellings = {*record.spellings_of(merged), *record.spellings_of(kept)} - {name}
    group_store().set_spellings(group_id, dict.fromkeys(sorted(spellings), name))


def separate(group_id: str, spelling: object) -> None:
    """Count a spelling as a person of its own, whatever was merged or renamed."""
    _person(group_record(group_id, Selection()), spelling)
    group_store().set_spellings(group_id, {read_name(spelling): read_name(spelling)})


def _person(record: Record, spelling: object) -> str:
    if (person := record.people.get(read_name(spelling))) is None:
        raise IllegalError(f"Nobody called {quoted(spelling)} has played in this group.")
    return person


def _read_period(text: str) -> tuple[float, float]:
    if not (found := re.fullmatch(PERIOD_PATTERN, text)):
        raise UnreadableError(f"The period must be a year or a month, such as 2026 or 2026-03, not {quoted(text)}.")
    first = 12 * int(found[1]) + int(found[2] or 1) - 1
    return _month_start(first).timestamp(), _month_start(first + (1 if found[2] else 12)).timestamp()


def _month_start(months_since_year_zero: int) -> datetime:
    year, month = divmod(months_since_year_zero, 12)
    return datetime(year, month + 1, 1, tzinfo=UTC)
