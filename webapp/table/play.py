"""What any page of a game does: load it, draw it in the frame, and record what a form sent."""

import secrets
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from flask import Response, make_response, redirect, render_template, request, url_for
from werkzeug.datastructures import MultiDict
from werkzeug.wrappers import Response as Redirect

from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError, for_players
from threesomes.rules.game import Move, Rules, State
from threesomes.rules.messages import _
from threesomes.webapp import drafts
from threesomes.webapp.drafts.draft import history
from threesomes.webapp.drafts.forms import discard_forms
from threesomes.webapp.http.navigation import local_url, this_page
from threesomes.webapp.languages import flash
from threesomes.webapp.storage import game_store, session_store
from threesomes.webapp.storage.games import AnyGame, NotFoundError, StaleError
from threesomes.webapp.storage.sessions import Session
from threesomes.webapp.storage.versions import game_stamp
from threesomes.webapp.table import forms
from threesomes.webapp.table.clock import now
from threesomes.webapp.table.view import view_of
from threesomes.webapp.table.writing import (
    ClashError,
    at_version,
    cards_in,
    has_moved_on,
    latest_change,
    store_change,
)

_Game = TypeVar("_Game", bound=AnyGame)


def load(game_id: str, rules: Rules[State, Move]) -> Game[State, Move]:
    """The game, which must be of this kind."""
    game = game_store().get(game_id)
    if game.rules.kind != rules.kind:
        raise NotFoundError("game")
    return game


def session_of(game_id: str) -> Session:
    """A GET fetches it once."""
    key = f"threesomes.session_of.{game_id}"
    if request.method != "GET" or key not in request.environ:
        request.environ[key] = session_store().of_game(game_id)
    session: Session = request.environ[key]
    return session


def page(
    game: AnyGame, template: str, *, error: Exception | str | None = None, apart: bool = False, **context: object
) -> Response:
    """A page in the frame. With an `error` it keeps the posted input; after a clash it asks what to do instead.

    Its drafts are the table's, unless it stands `apart` from the play, as a correction does.
    """
    stale = isinstance(error, StaleError)
    if stale:
        game = game_store().get(game.id)
    if isinstance(error, ClashError):
        template, context = "table/clash.html", _clash_variables(game, error)
    session = session_of(game.id)
    step = request.form.get("step", request.path)
    scope = apart_scope(game) if apart else game.id
    form = forms.drafted(game, scope, step) if request.method == "GET" else request.form
    # A form keeps its key and version until it is recorded, or its player has been told what got in first.
    key, version = (None, None) if stale else (forms.key_of(form), forms.version_of(form))
    if not error and request.method != "GET":
        key = version = None
    here = this_page() if request.method == "GET" else request.script_root + form.get("step", "")
    variables = {
        "game": game,
        "position": game.position,
        "view": view_of(game.rules.kind),
        "session": session,
        "error": for_players(error) if error else None,
        "stale": stale,
        "form": form,
        "form_key": key.form if key else secrets.token_urlsafe(12),
        "form_version": game.version if version is None else version,
        "form_step": step,
        "page_key": secrets.token_urlsafe(12),
        "here": here,
        "scope": scope,
        "has_draft": bool(form),
        "overtaken": request.method == "GET" and not apart and _is_overtaken(game, form),
        "can_redo": bool(game.undone) or can_redo_draft(game, scope),
        **live_variables(game, session),
    }
    status = 409 if stale else 422 if error else 200
    return make_response(render_template(template, **variables | context), status)


def live_variables(game: AnyGame, session: Session) -> dict[str, Any]:
    """What the strip of scores needs, besides the game."""
    left = None if game.finished else game.position.seconds_left(now(game))
    return {"stamp": game_stamp(session, game.version), "seconds_left": None if left is None else max(0, round(left))}


def as_seen(game: _Game) -> _Game:
    """The game as the posted form showed it. That is what the form's input speaks of."""
    version = forms.version_of(request.form)
    seen = game if version is None else at_version(game, version)
    return seen if has_moved_on(game, seen, forms.key_of(request.form)) else game


def record(game: _Game, entry: Mapping[str, object]) -> _Game:
    """Add an entry as the posted form asks: once, and only to the point in the game that the form showed."""
    return record_from(game, lambda _seen: entry)


def record_from(game: _Game, entry_for: Callable[[_Game], Mapping[str, object]]) -> _Game:
    """As `record`, for an entry that is read against the game as the form showed it."""
    repeated = is_repeat(game)
    game = submit(game, lambda seen: seen.add(entry_for(seen), now(seen)))
    if not repeated:  # A late retry must leave the next turn's drafts alone.
        (discard_forms if view_of(game.rules.kind).keeps_drafts else drafts.discard)(game.id)
    return game


def apart_scope(game: AnyGame) -> str:
    """The scope of the drafts of this page, or of the page that sent the form, if it stands apart from the play."""
    return f"{game.id}{request.form.get('step', request.path)}"


def can_redo_draft(game: AnyGame, scope: str) -> bool:
    """Whether the next thing to redo is a step of a draft, and not a change of the record."""
    steps = history(scope)
    return bool(steps.undone) and steps.undone_at == len(game.standing)


def submit(game: _Game, make: Callable[[_Game], _Game]) -> _Game:
    """Store any change under the posted form's key and version."""
    key = forms.key_of(request.form)
    game = store_change(game, make, key=key, version=forms.version_of(request.form))
    if key is not None and not forms.is_recorded(game, request.form):
        flash(_("Another phone had already recorded that. It counts once."), "good")
    return game


def is_repeat(game: AnyGame) -> bool:
    """Whether the posted form has been recorded already: ask this before a step needs anything that is now gone."""
    key = forms.key_of(request.form)
    return key is not None and game_store().has_key_starting(game.id, str(key))


def to_table(game: AnyGame) -> Redirect:
    return redirect(url_for("games.table", game_id=game.id), 303)


def go_back(game: AnyGame) -> Redirect:
    """To the address that the posted form gives as `back`, or else to the table."""
    back = local_url(request.form.get("back"))
    return redirect(back, 303) if back else to_table(game)


def _is_overtaken(game: AnyGame, form: MultiDict[str, str]) -> bool:
    version = forms.version_of(form)
    if version is None or version == game.version:
        return False
    return has_moved_on(game, at_version(game, version), forms.key_of(form))


def _clash_variables(game: AnyGame, clash: ClashError) -> dict[str, object]:
    """Only the choices that the rules would take are offered."""

    def allowed(make: Callable[[], object]) -> bool:
        try:
            make()
        except RuleError:
            return False
        return True

    rival = None if clash.rival is None else game.row(clash.rival.id)
    due = None if game.to_play is None else game.names[game.to_play]
    for_due = {**clash.mine, "player": due}
    return {
        "clash": clash,
        "error": None,
        "rival": rival,
        "my_cards": list(dict.fromkeys(cards_in(clash.row.entry))),
        "rival_cards": list(dict.fromkeys(cards_in(rival and rival.entry))),
        "news": latest_change(game),
        "can_replace": rival is not None and allowed(lambda: game.edit(rival.id, clash.mine)),
        "can_add": allowed(lambda: game.add(clash.mine)),
        "due": due if clash.mine.get("player", due) != due and due and allowed(lambda: game.add(for_due)) else None,
    }
