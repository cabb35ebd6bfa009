"""Lists of sessions, for the home page, a group and the API."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final

from flask import request

from threesomes.webapp.storage.sessions import Listing
from threesomes.webapp.table.standings import Record, session_records

SESSIONS_A_PAGE: Final = 20
LAST_PAGE: Final = 100_000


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


def page_of(fetch: Callable[[int, int], Sequence[Listing]]) -> Page:
    """The page that the address asks for. `fetch` takes how many to give, and how many to skip."""
    number = min(max(1, request.args.get("page", 1, type=int)), LAST_PAGE)
    found = fetch(SESSIONS_A_PAGE + 1, (number - 1) * SESSIONS_A_PAGE)
    return Page(with_records(found[:SESSIONS_A_PAGE]), number + 1 if len(found) > SESSIONS_A_PAGE else None)
