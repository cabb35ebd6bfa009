"""A trick is one photo: it is recorded at once, unless something must be asked first."""

from dataclasses import replace

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError, for_players
from threesomes.rules.messages import _
from threesomes.rules.threed.game import THREED
from threesomes.rules.threed.moves import Move
from threesomes.rules.threed.state import State
from threesomes.rules.threed.stories import Story, explain
from threesomes.rules.threed.tricks import RANKS
from threesomes.rules.values import whole_number
from threesomes.vision.photo import PhotoError
from threesomes.webapp.drafts.forms import discard_forms
from threesomes.webapp.games.threed import grids, sightings
from threesomes.webapp.games.threed.sightings import Sighting
from threesomes.webapp.games.threed.stories import OTHER_DESIGN, record_story, told
from threesomes.webapp.languages import flash
from threesomes.webapp.table.forms import key_of
from threesomes.webapp.table.play import load, page, to_table

blueprint = Blueprint("photos", __name__)


@blueprint.post("/table")
def take(game_id: str) -> ResponseReturnValue:
    game = load(game_id, THREED)
    if game.finished or game.state.grid is None:
        return to_table(game)
    try:
        sighting, album = sightings.from_photo(game.state.art_set)
    except PhotoError as error:
        flash(error.message, "error")
        return to_table(game)
    game = load(game_id, THREED)  # Reading took a while.
    sighting = replace(sighting.settled_by(game.state), version=game.version)
    if sighting.is_sure and (story := explain(game.state, sighting.sight(game.state)).certain):
        return _record(game, sighting, story)
    return redirect(url_for(".check", game_id=game.id, reading=sightings.keep(sighting, album)), 303)


@blueprint.route("/check/<reading>", methods=["GET", "POST"])
def check(game_id: str, reading: str) -> ResponseReturnValue:
    """One question at a time: the grid's unsure places, each unsure trick card, and then which story is true."""
    game, draft = load(game_id, THREED), sightings.draft(reading)
    if (sighting := draft.get()) is None or sighting.version != game.version:
        flash(_("The game has moved on since that photo."))
        return to_table(game)
    error = None
    if request.method == "POST":
        try:
            sighting = _answered(sighting, request.form, game.state)
        except RuleError as refusal:
            error = for_players(refusal)
    found = explain(game.state, sighting.sight(game.state)) if sighting.is_sure else None
    if request.method == "POST" and not error:
        chosen = dict(enumerate(found.stories)).get(request.form.get("story", -1, type=int)) if found else None
        if story := chosen or (found and found.certain):
            draft.discard()
            return _record(game, sighting, story)
        draft.put(sighting)
        return redirect(url_for(".check", game_id=game.id, reading=reading), 303)
    stories = [told(game, story) for story in found.stories] if found else []
    variables = {"reading": reading, "sighting": sighting, "problem": found and found.problem, "stories": stories}
    return page(game, "threed/check.html", error=error, apart=True, **variables)


def _answered(sighting: Sighting, form: MultiDict[str, str], state: State) -> Sighting:
    if "place" in form:
        return replace(sighting, codes=grids.codes_of(grids.entered(form)), answers={})
    if sighting.unsure_laid and form.get("about") == str(len(sighting.unsure_laid)):
        names = {str(card): card for card in sighting.unsure_laid[0][1]}
        return sighting.with_answer(names.get(form.get("card", "")))
    if "winner" in form:
        winner = whole_number(form["winner"], _("The winner"), 0, state.players - 1)
        return replace(sighting, judged=(winner, whole_number(form.get("rank"), _("The winning rank"), 1, RANKS[-1])))
    return replace(sighting, insist=sighting.insist or "insist" in form)


def _record(game: Game[State, Move], sighting: Sighting, story: Story) -> ResponseReturnValue:
    record_story(game, story, key_of(request.form))
    discard_forms(game.id)
    # The table itself says who has won a trick.
    if story.state.step != "slide" or not story.moves:
        flash(told(game, story), "good" if story.moves else "message")
    if sighting.other_design and not sighting.laid and game.state.refereed:
        flash(OTHER_DESIGN, "warning")
    return to_table(game)
