"""A frame from the camera, or a player's answer, and what the watcher makes of it.

The watcher's memory travels with each request and its reply, so any worker can take the next, and no frame is stored.
"""

import base64
import math
from dataclasses import replace
from functools import partial
from typing import Final, cast

from flask import Blueprint, abort, render_template, request

from threesomes.rules.cards import Card
from threesomes.rules.engine import Game
from threesomes.rules.parsing import parse_card, parse_cards
from threesomes.rules.threesomes.game import THREESOMES, Table, Turn
from threesomes.rules.threesomes.scoring import TABLE_SIZE
from threesomes.rules.words import plural
from threesomes.vision.reading import Letters
from threesomes.vision.watching import words
from threesomes.vision.watching.deciding import MOST_LOOKS, Decision, Doubt, decide, insist
from threesomes.vision.watching.looking import Look, Read, area, look
from threesomes.vision.watching.memory import Memory
from threesomes.webapp import photos
from threesomes.webapp.games.threesomes.watching import keeping
from threesomes.webapp.games.threesomes.watching.pages import shows
from threesomes.webapp.http import limits
from threesomes.webapp.photos import jobs, viewfinder
from threesomes.webapp.photos.letters import language_where
from threesomes.webapp.storage.games import StaleError
from threesomes.webapp.table.play import load

_LONGEST_MEMORY: Final = 8_000
"""Characters of JSON. The fullest memory takes about half."""
_LONG_SIDE: Final = 1280
"""A larger frame may be decoded at a half or a quarter, as far as keeps this."""
_LONGEST_WATCH: Final = 10**8
"""Seconds."""

Reply = dict[str, object]

blueprint = Blueprint("camera", __name__)


@blueprint.post("/frame")
@limits.allow(text=_LONGEST_MEMORY)
def frame(game_id: str) -> Reply:
    game, letters = load(game_id, THREESOMES), cast(Letters | None, photos.letters_of(game_id))
    memory, seconds, unrest = _memory(), _seconds("seconds"), _seconds("unrest")
    read = partial(jobs.recogniser().steps, possible=keeping.record_of(game).possible, letters=letters)
    seen, crops = jobs.run(_looking(jobs.uploaded(), memory, seconds, unrest, read), frame=True)
    if letters is None:
        photos.learn_letters(game_id, seen.reading.letters)

    # Reading took a while, so go by the game as it is now.
    game = load(game_id, THREESOMES)
    try:
        game = keeping.with_claims_kept(game)
        decision = decide(keeping.record_of(game), seen.memory, seen.sight)
        game = keeping.take(game, decision.deals)
    except StaleError:
        game, decision = load(game_id, THREESOMES), Decision(seen.memory, again=0)
    return _reply(game, decision) | _shown(game, decision.doubt, seen, crops)


@blueprint.post("/answer")
@limits.allow(text=_LONGEST_MEMORY)
def answer(game_id: str) -> Reply:
    """Either `card` names the one that was `read_as` another, or the seven in `cards` are to count as a turn."""
    game, form = load(game_id, THREESOMES), request.form
    if "cards" in form:
        cards = parse_cards(form["cards"], count=TABLE_SIZE)
        decision = insist(keeping.record_of(game), _memory(), cards, _seconds("seconds"))
        game = keeping.take(game, decision.deals)
    else:
        card = parse_card(form.get("card", ""))
        photos.learn_letters(game_id, language_where(form.get("printed", ""), card.rank))
        decision = Decision(_memory().told(parse_card(form.get("read_as", "")), card))
    return _reply(game, replace(decision, again=0))


def _looking(
    data: bytes, memory: Memory, seconds: float, unrest: float, read: Read
) -> jobs.Job[tuple[Look, dict[Card, bytes]]]:
    """The look at a frame; and if a question may follow, the corners of the cards that it may be about."""
    photo = yield from jobs.decoded(data, _LONG_SIDE)
    seen = yield from look(read, photo.pixels, memory, seconds, unrest)
    crops = {}
    if not unrest and memory.looks + 1 >= MOST_LOOKS:
        known = {place.card for place in memory.places if place.known}
        for card in seen.reading.cards:
            if card.card not in known:
                crops[card.card] = yield from jobs.corner(seen.picture, card)
    return seen, crops


def _reply(game: Game[Table, Turn], decision: Decision) -> Reply:
    memory = decision.memory
    return {"memory": memory.to_json(), "again": decision.again, "area": area(memory), "shows": shows(game)}


def _shown(game: Game[Table, Turn], doubt: Doubt | None, seen: Look, crops: dict[Card, bytes]) -> Reply:
    """The marks to draw over the camera, a line on what it sees, and the question if there is one."""
    glimpses = seen.sight.glimpses
    markers = [viewfinder.Marker(*each.at, each.sure, each.card) for each in glimpses]
    count = len(glimpses)
    status = f"{count} of {TABLE_SIZE} cards in view" if count <= TABLE_SIZE else f"{plural(count, 'card')} in view"
    shown: Reply = {"marks": viewfinder.sight(seen.size, markers, status, None), "status": status, "doubt": None}
    if doubt and doubt.pressing:
        aim = words.of_aim(seen.memory.view, seen.reading.problems) if doubt.kind in ("few", "unsure") else None
        text = " ".join(filter(None, [words.of_doubt(doubt), aim]))
        unsure = doubt.place.card if doubt.place else None
        question = render_template(
            "watching/doubt.html",
            game=game,
            doubt=doubt,
            text=text,
            crop=base64.b64encode(crops[unsure]).decode() if unsure in crops else None,
            printed=next((card.printed for card in seen.reading.cards if card.card == unsure), ""),
        )
        shown["doubt"] = {"text": text, "html": question, "wait": doubt.grace}
    return shown


def _memory() -> Memory:
    return Memory.from_json(request.form.get("memory", ""))


def _seconds(name: str) -> float:
    """A time by the page's own clock."""
    seconds = request.form.get(name, math.nan, type=float)
    if not 0 <= seconds < _LONGEST_WATCH:
        abort(400, f'That needs a number of seconds as "{name}". Reload the page, and watch again.')
    return seconds
