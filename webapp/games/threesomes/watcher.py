"""Threesomes, watched: what a frame means, and what the Watching page shows. `vision.threesomes` does the deciding."""

import base64
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Final, cast

from flask import Flask, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from threesomes.rules.cards import Card
from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError, for_players
from threesomes.rules.messages import _
from threesomes.rules.parsing import parse_card, parse_cards
from threesomes.rules.threesomes.game import THREESOMES, Table, Turn
from threesomes.rules.threesomes.scoring import TABLE_SIZE
from threesomes.rules.values import whole_number
from threesomes.vision.reading import Letters
from threesomes.vision.threesomes import words
from threesomes.vision.threesomes.deciding import Decision, Doubt, decide, insist
from threesomes.vision.threesomes.memory import Memory
from threesomes.vision.watching.looking import Look, Read, area, look
from threesomes.webapp import photos, watching
from threesomes.webapp.games.threesomes import steps
from threesomes.webapp.games.threesomes import watcher_recording as recording
from threesomes.webapp.games.threesomes import watcher_speech as speech
from threesomes.webapp.languages import flash
from threesomes.webapp.photos import jobs
from threesomes.webapp.photos.letters import language_where
from threesomes.webapp.photos.viewfinder import Marker
from threesomes.webapp.storage.games import StaleError
from threesomes.webapp.table.play import load
from threesomes.webapp.watching import Announcement, Frame, Marks, Question, Result, Watcher

_LONG_SIDE: Final = 1280
"""A larger frame may be decoded at a half or a quarter, as far as keeps this."""
_MOST_MISSED: Final = 50


def install(app: Flask) -> None:
    watching.register(app, ThreesomesWatcher())
    app.add_url_rule("/games/<game_id>/threesomes/watch/step", "threesomes.watching.step", _step, methods=["POST"])


class ThreesomesWatcher(Watcher[Table, Turn]):
    rules = THREESOMES

    def read(self, game: Game[Table, Turn], frame: Frame, memory: str) -> Result:
        letters = cast(Letters | None, photos.letters_of(game.id))
        read = partial(jobs.recogniser().steps, possible=recording.record_of(game).possible, letters=letters)
        seen, crops = jobs.run(_looking(frame, Memory.from_json(memory), read), frame=True)
        if letters is None:
            photos.learn_letters(game.id, seen.reading.letters)

        # Reading took a while, so go by the game as it is now.
        try:
            game = recording.with_claims_kept(load(game.id, THREESOMES))
            decision = decide(recording.record_of(game), seen.memory, seen.sight)
            recording.take(game, decision.deals)
        except StaleError:
            decision = Decision(seen.memory, again=0)
        question = _question(decision.doubt, seen, crops)
        return Result(decision.memory.to_json(), decision.again, area(decision.memory), _marks(seen), question)

    def answer(self, game: Game[Table, Turn], fields: MultiDict[str, str], seconds: float, memory: str) -> Result:
        """Take one of the answers that watch.html and watch_choices.html offer."""
        known = Memory.from_json(memory)
        if "waiting" in fields:
            _settle_waiting(game, fields)
        elif "cards" in fields:
            cards = parse_cards(fields["cards"], count=TABLE_SIZE)
            decision = insist(recording.record_of(game), known, cards, seconds)
            recording.take(game, decision.deals)
            known = decision.memory
        else:
            card = parse_card(fields.get("card", ""))
            photos.learn_letters(game.id, language_where(fields.get("printed", ""), card.rank))
            known = known.told(parse_card(fields.get("read_as", "")), card)
        return Result(known.to_json(), 0, area(known))

    def announcements(self, game: Game[Table, Turn]) -> Sequence[Announcement]:
        return speech.announcements(game)

    def context(self, game: Game[Table, Turn]) -> Mapping[str, object]:
        pending, waiting, moves = recording.in_hand(game), recording.waiting(game), game.moves()
        shown: dict[str, object] = {"pending": None}
        if pending:
            step_url = url_for("threesomes.watching.step", game_id=game.id, cards=pending.spread.id)
            shown = steps.turn_context(pending) | {"step_url": step_url}
        return shown | {
            "last": moves[-1] if moves else None,
            "waiting": waiting,
            "whose": speech.whose(waiting),
            "doubled": speech.doubled(game),
            "advice": speech.scrap_advice(game),
            "reshuffle": speech.reshuffle(game),
            "outcome": speech.outcome(game),
        }

    def stamp(self, game: Game[Table, Turn]) -> str:
        pending = recording.in_hand(game)
        return f"{game.version} {pending.spread.id if pending else ''} {len(recording.waiting(game).deals)}"


def _settle_waiting(game: Game[Table, Turn], fields: MultiDict[str, str]) -> None:
    """So many turns were `missed` before the cards that are `waiting`; with no number, they are not to count."""
    waiting = recording.waiting(game)
    if not waiting.deals or waiting.deals[0].cards != parse_cards(fields["waiting"], count=TABLE_SIZE):
        return  # It has been answered already.
    if "missed" in fields:
        missed = whole_number(fields.get("missed", type=int), _("The missed turns"), 0, _MOST_MISSED)
        recording.record_ready(game, waiting.answered(missed))
    else:
        recording.record_ready(game, waiting.without_first())


def _step(game_id: str) -> ResponseReturnValue:
    """A claim, a hint or sorting; or the end of the turn, for when no deal is to follow it."""
    game = load(game_id, THREESOMES)
    pending = recording.in_hand(game)
    try:
        if pending is None or request.args.get("cards") != pending.spread.id:
            flash(_("That turn has ended, so nothing was changed."), "warning")
        elif "done" in request.form:
            recording.end_turn(pending)
        elif answer := steps.take_step(pending, request.form):
            return watching.page(game, answer=answer)
    except RuleError as error:
        flash(for_players(error), "warning")
    return redirect(watching.page_url(game), 303)


def _looking(frame: Frame, memory: Memory, read: Read) -> jobs.Job[tuple[Look[Memory], dict[Card, bytes]]]:
    """The look at a frame; and the corner of each unsure card, for a question about it."""
    photo = yield from jobs.decoded(frame.jpeg, _LONG_SIDE)
    seen = yield from look(read, photo.pixels, memory, frame.seconds, frame.unrest, TABLE_SIZE)
    crops = {}
    for card in seen.reading.cards:
        if not card.sure:
            crops[card.card] = yield from jobs.corner(seen.picture, card)
    return seen, crops


def _marks(seen: Look[Memory]) -> Marks:
    markers = [Marker(*each.at, each.sure, each.card) for each in seen.sight.glimpses]
    count = len(markers)
    if count > TABLE_SIZE:
        return Marks(seen.size, markers, _("{count} cards in view", count=count))
    return Marks(seen.size, markers, _("{count} of 7 cards in view", count=count))


def _question(doubt: Doubt | None, seen: Look[Memory], crops: dict[Card, bytes]) -> Question | None:
    if not (doubt and doubt.pressing):
        return None
    unsure = doubt.place.card if doubt.place else None
    choices = render_template(
        "threesomes/watch_choices.html",
        doubt=doubt,
        crop=base64.b64encode(crops[unsure]).decode() if unsure in crops else None,
        printed=next((card.printed for card in seen.reading.cards if card.card == unsure), ""),
    )
    return Question(words.of_doubt(doubt, seen.advice), choices, doubt.grace, doubt.topic)
