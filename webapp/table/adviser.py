"""A page that answers a question about one player's hand, tapped or photographed. Its address holds all the input."""

import hashlib
from collections.abc import Callable, Collection, Mapping
from urllib.parse import urlencode

from flask import redirect, request
from flask.typing import ResponseReturnValue

from threesomes.rules.errors import RuleError
from threesomes.rules.options import PACKS
from threesomes.rules.parsing import codes
from threesomes.vision.photo import PhotoError
from threesomes.webapp import photos
from threesomes.webapp.drafts import FormDraft, discard
from threesomes.webapp.photos import jobs
from threesomes.webapp.storage.games import AnyGame
from threesomes.webapp.table.play import page


def adviser_page(
    game: AnyGame,
    template: str,
    advise: Callable[[str], object],
    *,
    fields: Collection[str],
    jokers: int = 0,
    **context: object,
) -> ResponseReturnValue:
    """Serve a template that extends `adviser/page.html`, on GET and POST.

    `advise` turns the hand, as text, into the template's `answer`, or raises `RuleError`. It finds the page's other
    `fields` in `request.args`.
    """
    given = {name: value for name in ("tab", "hand", "spread", *fields) if (value := request.values.get(name))}
    spread = photos.load(given.get("spread", ""))
    hand = " ".join(codes(spread.cards)) if spread else given.get("hand", "")
    draft = FormDraft(f"{game.id}/adviser", hashlib.sha256(_address(given).encode()).hexdigest())
    form = draft.saved() if request.method == "GET" and draft.saved() else request.values
    answer, error = None, None
    try:
        if request.method == "POST":
            asked = _with_photo(game, given, jokers) if _photo_was_sent() else given
            discard(draft.scope)
            return redirect(_address(asked), 303)
        if hand and not (spread and spread.fault):
            answer = advise(hand)
    except (PhotoError, RuleError) as refusal:
        error = refusal
    return page(
        game,
        template,
        error=error,
        apart=False,
        form=form,
        draft=draft,
        typed=form.get("hand", hand),
        answer=answer,
        spread=spread,
        hand=hand,
        jokers=jokers,
        # Sending the first tab with no hand yet moves on to the hand.
        tab=draft.saved().get("tab") or ("hand" if given and not hand else given.get("tab", "table")),
        here=_address(given),
        by_hand=_address({**given, "tab": "hand", "hand": hand, "spread": ""}),
        **context,
    )


def _photo_was_sent() -> bool:
    return any(upload.filename for upload in request.files.getlist("photo"))


def _with_photo(game: AnyGame, given: Mapping[str, str], jokers: int) -> dict[str, str]:
    spread = photos.from_photo(
        jobs.uploaded(), count=None, jokers=jokers, packs=game.options[PACKS.name], game_id=game.id
    )
    photos.discard(given.get("spread", ""))
    return {**given, "tab": "table", "hand": "", "spread": spread.id}


def _address(given: Mapping[str, str]) -> str:
    return f"{request.script_root}{request.path}?{urlencode({name: text for name, text in given.items() if text})}"
