"""Undo and redo of what this phone has not recorded yet: a half-filled form first, and then the turn in hand."""

from typing import TypedDict

from threesomes.webapp.drafts import store as drafts
from threesomes.webapp.drafts import unsent
from threesomes.webapp.storage.games import AnyGame
from threesomes.webapp.table import forms
from threesomes.webapp.table.view import Stepped, view_of


class _Mark(TypedDict):
    """The last such step that was undone or redone."""

    standing: int
    """How many changes stood in the game. Whatever was undone in the log after it must be redone before it."""
    draft: str
    """The form that was last stepped back, and its page."""
    url: str
    key: str
    led_to: str


def undo(game: AnyGame, *, draft: str, step: str, url: str, key: str) -> Stepped | None:
    """Take back the last thing done on the page at `url`. None if all that was done there has been recorded."""
    mark = _mark(game)
    is_filled_in = forms.half_entered(game, step) if draft == game.id else unsent.saved(draft)
    if is_filled_in and unsent.undo(draft):
        stepped: Stepped | None = Stepped("The last thing that you entered", url)
    else:
        stepped = view_of(game.rules.kind).undo_in_hand(game)
        draft, url = (mark["draft"], mark["url"]) if mark else (draft, url)
    if stepped:
        drafts.put(_name(game), _Mark(standing=len(game.standing), draft=draft, url=url, key=key, led_to=stepped.url))
    return stepped


def redo(game: AnyGame, *, key: str) -> Stepped | None:
    if (mark := _mark_here(game)) is None:
        return None
    stepped = view_of(game.rules.kind).redo_in_hand(game)
    if stepped is None and unsent.redo(mark["draft"]):
        stepped = Stepped("The last thing that you entered", mark["url"])
    if stepped:
        drafts.put(_name(game), mark | {"key": key, "led_to": stepped.url})
    return stepped


def can_redo(game: AnyGame) -> bool:
    """In the log or on this phone."""
    if game.undone:
        return True
    mark = _mark_here(game)
    return mark is not None and (unsent.can_redo(mark["draft"]) or view_of(game.rules.kind).can_redo_in_hand(game))


def repeated(game: AnyGame, key: str) -> str | None:
    """Where the first try led, if an undo or redo with this key has been made already."""
    mark = _mark(game)
    return mark["led_to"] if mark and key and mark["key"] == key else None


def _mark_here(game: AnyGame) -> _Mark | None:
    mark = _mark(game)
    return mark if mark and mark["standing"] == len(game.standing) else None


def _mark(game: AnyGame) -> _Mark | None:
    mark: _Mark | None = drafts.get(_name(game))
    return mark


def _name(game: AnyGame) -> str:
    return f"retraced/{game.id}"
