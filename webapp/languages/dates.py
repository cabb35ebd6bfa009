"""Dates, in the words and the order of each language."""

from datetime import date
from typing import Final

from threesomes.rules.messages import _, pgettext

_WEEKDAYS: Final = (
    pgettext("a weekday", "Mon"),
    pgettext("a weekday", "Tue"),
    pgettext("a weekday", "Wed"),
    pgettext("a weekday", "Thu"),
    pgettext("a weekday", "Fri"),
    pgettext("a weekday", "Sat"),
    pgettext("a weekday", "Sun"),
)
_MONTHS: Final = (
    pgettext("a month", "January"),
    pgettext("a month", "February"),
    pgettext("a month", "March"),
    pgettext("a month", "April"),
    pgettext("a month", "May"),
    pgettext("a month", "June"),
    pgettext("a month", "July"),
    pgettext("a month", "August"),
    pgettext("a month", "September"),
    pgettext("a month", "October"),
    pgettext("a month", "November"),
    pgettext("a month", "December"),
)


def day(when: date) -> str:
    """Such as "Tue 3 March 2026"."""
    weekday, name = _WEEKDAYS[when.weekday()], _MONTHS[when.month - 1]
    return _("{weekday} {day} {month} {year}", weekday=weekday, day=when.day, month=name, year=when.year)


def month(when: date) -> str:
    """Such as "March 2026"."""
    return _("{month} {year}", month=_MONTHS[when.month - 1], year=when.year)
