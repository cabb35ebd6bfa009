"""Lists of sessions, for the home page, a group and the API."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final

from threesomes.webapp.storage.sessions import Listing
from threesomes.webapp.table.standings import Record, session_records

SESSIONS_A_PAGE: Final = 20


@dataclass(frozen=True, slots=True)
class Listed:
    session: Listing
    record: Record


@dataclass(frozen=True, slots=True)
class Page:
    sessions: list[Listed]
    next: int | None


def with_records(listings: Sequence[Listing]) -> list[Listed]:
    return [Listed(*pair) for pair in zip(listings, session_records(listings), strict=True)]


def page_of(fetch: Callable[[int, int], Sequence[Listing]], asked: str) -> Page:
    """The page of the number that was `asked` for, or the first. `fetch` takes how many to give, and to skip."""
    number = int(asked) if re.fullmatch("[1-9][0-9]{0,4}", asked) else 1
    found = fetch(SESSIONS_A_PAGE + 1, (number - 1) * SESSIONS_A_PAGE)
    return Page(with_records(found[:SESSIONS_A_PAGE]), number + 1 if len(found) > SESSIONS_A_PAGE else None)
