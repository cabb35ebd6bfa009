"""`Draft[State]`: a value that this browser has entered and not yet recorded, such as a form or a photo's cards.

Drafts of one *scope* share a history, and so one undo and redo. The scope of a game's table is the game's id. All that
one request puts in a scope is one step. A GET changes no draft.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Final, Generic, TypeVar

from flask import request
from pydantic import TypeAdapter, ValidationError

from threesomes.webapp.drafts.history import History, Step
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.storage import draft_store

_LONGEST_HISTORY_BYTES: Final = 40_000

State = TypeVar("State")


@dataclass(frozen=True)
class Draft(Generic[State]):
    scope: str
    name: str
    state_type: type[State]
    """Anything that pydantic can store, such as a frozen dataclass."""

    def get(self) -> State | None:
        """None if there is no such draft, or an earlier release left it in another shape."""
        try:
            state: State = _adapter(self.state_type).validate_python(history(self.scope).states.get(self.name))
        except ValidationError:
            return None
        return state

    def put(self, state: State | None, *, page: str | None = None, photo: bytes | None = None) -> None:
        """Take a step that can be undone. None puts the draft away. Undo and redo lead to the step's `page`."""
        stored = None if state is None else _adapter(self.state_type).dump_python(state, mode="json")
        if photo is not None:
            draft_store().put(browser_id(), _photo_row(self.scope, self.name), None, photo)
        if stored != history(self.scope).states.get(self.name):
            step, begun = (
                Step({self.name: stored}, page, time.time()),
                request.environ.setdefault("drafts.steps", set()),
            )
            change(self.scope, lambda so_far: so_far.then(step, joins_last=self.scope in begun))
            begun.add(self.scope)

    def photo(self) -> bytes | None:
        """The last one that was put. Photos are kept for a shorter time than drafts."""
        return draft_store().photo(browser_id(), _photo_row(self.scope, self.name))

    def has_photo(self) -> bool:
        return draft_store().has_photo(browser_id(), _photo_row(self.scope, self.name))

    def discard(self) -> None:
        discard(self.scope, self.name)


def discard(scope: str, prefix: str = "") -> None:
    """Forget for good a scope's drafts whose names start with `prefix`, with their steps and photos."""
    if history(scope).without(prefix) != history(scope):
        change(scope, lambda so_far: so_far.without(prefix))


def history(scope: str) -> History:
    """It is fetched once a request."""
    if scope not in (fetched := _fetched()):
        fetched[scope] = _read(draft_store().get(browser_id(), scope))
    return fetched[scope]


def change(scope: str, make: Callable[[History], History]) -> None:
    """Replace a scope's history in one transaction, and delete the photos that no step leads back to."""

    def changed(stored: Any) -> tuple[object, list[str]]:
        before = _read(stored)
        after = make(before)
        while len(after.done) > 1 and len(_adapter(History).dump_json(after)) > _LONGEST_HISTORY_BYTES:
            after = after.shortened()
        _fetched()[scope] = after
        kept = _adapter(History).dump_python(after, mode="json") if after.done or after.undone else None
        return kept, [_photo_row(scope, name) for name in before.names - after.names]

    draft_store().change(browser_id(), scope, changed)


def _fetched() -> dict[str, History]:
    fetched: dict[str, History] = request.environ.setdefault("drafts.histories", {})
    return fetched


def _read(stored: Any) -> History:
    try:
        read: History = _adapter(History).validate_python(stored or {})
    except ValidationError:
        return History()
    return read


def _photo_row(scope: str, name: str) -> str:
    return f"photo/{scope}/{name}"


_adapter: Final[Callable[[type], TypeAdapter[Any]]] = cache(TypeAdapter)
