"""Narrowing a group's standings to one game, and to a year or a month of the players' own calendar."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Final

from threesomes.rules.errors import UnreadableError
from threesomes.rules.games import rules_of
from threesomes.rules.messages import _
from threesomes.rules.words import quoted
from threesomes.webapp.storage.results import Selection
from threesomes.webapp.table.clock import moment
from threesomes.webapp.table.standings import Record

PERIOD_PATTERN: Final = r"([12][0-9]{3})(?:-(0[1-9]|1[0-2]))?"

_MONTHS_OFFERED: Final = 12
_YEARS_OFFERED: Final = 30


def read_selection(query: Mapping[str, str]) -> Selection:
    """`kind` is a game, and `period` a year or a month. Either may be empty."""
    kind, period = query.get("kind"), query.get("period")
    return Selection(rules_of(kind).kind if kind else None, _read_period(period) if period else None)


def periods_of(record: Record) -> tuple[list[int], list[datetime]]:
    """The years, and the last twelve months, from a group's latest game back to its first."""
    if not record.tallies:
        return [], []
    first, last = moment(max(0, record.started_at)), moment(max(0, *(tally.last_at for tally in record.tallies)))
    months = range(12 * last.year + last.month - 1, 12 * first.year + first.month - 2, -1)[:_MONTHS_OFFERED]
    return list(range(last.year, first.year - 1, -1)[:_YEARS_OFFERED]), list(map(_month_start, months))


def _read_period(text: str) -> tuple[float, float]:
    if not (found := re.fullmatch(PERIOD_PATTERN, text)):
        raise UnreadableError(
            _("The period must be a year or a month, such as 2026 or 2026-03, not {text}.", text=quoted(text))
        )
    first = 12 * int(found[1]) + int(found[2] or 1) - 1
    return _month_start(first).timestamp(), _month_start(first + (1 if found[2] else 12)).timestamp()


def _month_start(months_since_year_zero: int) -> datetime:
    year, month = divmod(months_since_year_zero, 12)
    return datetime(year, month + 1, 1, tzinfo=UTC)
