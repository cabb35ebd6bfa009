"""Threed, watched: each frame is a sighting, and a story is recorded once two frames have shown it."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Final

from flask import render_template
from pydantic import TypeAdapter, ValidationError
from werkzeug.datastructures import MultiDict

from threesomes.rules.changes import Add
from threesomes.rules.engine import Game
from threesomes.rules.messages import _, joined
from threesomes.rules.threed.game import THREED
from threesomes.rules.threed.moves import Move, Slide
from threesomes.rules.threed.state import State
from threesomes.rules.threed.stories import Explanation, Story, explain
from threesomes.rules.threed.tricks import RANKS
from threesomes.vision.photo import PhotoError
from threesomes.webapp.games.threed.artsets.reading import reading
from threesomes.webapp.games.threed.sightings import Sighting
from threesomes.webapp.games.threed.stories import OTHER_DESIGN, record_story, told, trick_won
from threesomes.webapp.games.threed.viewfinder import markers
from threesomes.webapp.photos import jobs
from threesomes.webapp.storage.games import StaleError
from threesomes.webapp.table.forms import this_phone
from threesomes.webapp.table.play import load
from threesomes.webapp.table.writing import Key
from threesomes.webapp.watching import Announcement, Frame, Marks, Question, Result, Watcher

# In seconds.
_SECOND_LOOK: Final = 0.3
_LOOK_AGAIN: Final = 2.0
_PATIENCE: Final = 6.0
"""A hand may rest on the table, or a card lie half slid, for so long before anything is said."""
_STEPS_SAID: Final = 6


@dataclass(frozen=True, slots=True)
class Memory:
    """The last frame's sighting, if it was sure, and the steps that it showed."""

    sighting: Sighting | None = None
    steps: str = ""

    @property
    def text(self) -> str:
        return _MEMORY.dump_json(self).decode()


_MEMORY: Final = TypeAdapter(Memory)


class ThreedWatcher(Watcher[State, Move]):
    rules = THREED

    def read(self, game: Game[State, Move], frame: Frame, memory: str) -> Result:
        if game.finished or game.state.grid is None:
            return Result("")
        try:
            photo, table = jobs.run(reading(frame.jpeg, game.state.art_set), frame=True)
        except PhotoError as error:
            return Result("", _LOOK_AGAIN, question=Question(error.message, wait=_PATIENCE, topic="view"))
        result = follow(load(game.id, THREED), Sighting.of(table), memory)
        return result._replace(marks=Marks((photo.width, photo.height), markers(photo, table), ""))

    def answer(self, game: Game[State, Move], fields: MultiDict[str, str], seconds: float, memory: str) -> Result:
        """Take one of the answers that watch_choices.html offers, about the last frame."""
        sighting = _remembered(memory).sighting
        if sighting is None or sighting.version != game.version:
            return Result("", 0)
        winner, rank = fields.get("winner", -1, type=int), fields.get("rank", -1, type=int)
        judged = (winner, rank) if winner in game.state.seats and rank in RANKS else None
        found = explain(game.state, replace(sighting, judged=judged, insist="insist" in fields).sight(game.state))
        if story := dict(enumerate(found.stories)).get(fields.get("story", 0, type=int)):
            _record(game, story)
        return Result("", 0)

    def announcements(self, game: Game[State, Move]) -> Sequence[Announcement]:
        said: list[Announcement] = []
        for row, move in game.moves()[-_STEPS_SAID:]:
            words = [*row.notes]
            if won := trick_won(game, row):
                words.append(won)
            if threed := row.after.state.threed:
                maker = game.names[row.after.state.trick.winner] if row.after.state.trick else ""
                words.append(_("{name} has made a Threed: the {picture}.", name=maker, picture=threed.name))
            elif isinstance(move, Slide):
                words.append(_("{name} plays next.", name=game.names[row.after.state.to_play]))
            if words:
                said = [*(each._replace(repeated="") for each in said), Announcement(f"step {row.id}", joined(words))]
        return said

    def context(self, game: Game[State, Move]) -> Mapping[str, object]:
        return {"last_said": [each.text for each in self.announcements(game)[-1:]]}


def follow(game: Game[State, Move], sighting: Sighting, memory: str) -> Result:
    """Record what a frame shows, if the frame before showed the same; or else say what to ask."""
    sighting = replace(sighting.settled_by(game.state), version=game.version)
    if game.finished:
        return Result("")
    if not sighting.is_sure:
        unsure = _("Some cards cannot be made out. Straighten them, or move the phone closer.")
        return Result("", _LOOK_AGAIN, question=Question(unsure, wait=_PATIENCE, topic="view"))
    if sighting.other_design and not sighting.laid and game.state.refereed:
        return Result("", _LOOK_AGAIN, question=Question(OTHER_DESIGN, wait=_PATIENCE))
    found = explain(game.state, sighting.sight(game.state))
    story, now = found.certain, Memory(sighting, repr(found.certain and found.certain.moves))
    if story is None or _was_undone(game, story):
        return Result(now.text, _LOOK_AGAIN, question=_question(game, found))
    if story.moves and _remembered(memory).steps != now.steps:
        return Result(now.text, _SECOND_LOOK)
    _record(game, story)
    return Result("")


def _remembered(memory: str) -> Memory:
    try:
        return _MEMORY.validate_json(memory)
    except ValidationError:
        return Memory()


def _was_undone(game: Game[State, Move], story: Story) -> bool:
    return any(isinstance(change, Add) and change.entry in story.moves for change in game.undone)


def _record(game: Game[State, Move], story: Story) -> None:
    """If another phone has got in first, the next frame is judged afresh."""
    with suppress(StaleError):
        record_story(game, story, Key(secrets.token_urlsafe(12), phone=this_phone()))


def _question(game: Game[State, Move], found: Explanation) -> Question:
    stories = [told(game, story) for story in found.stories]
    choices = render_template("threed/watch_choices.html", game=game, problem=found.problem, stories=stories)
    if found.problem is None:
        return Question(_("What has happened?"), choices, _LOOK_AGAIN)
    is_plain = found.problem.trouble in ("winner_needed", "too_many_moves", "wrong_refill")
    return Question(found.problem.message, choices, _LOOK_AGAIN if is_plain else _PATIENCE)
