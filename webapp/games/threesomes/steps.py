"""The steps of a turn: the cards, by photo or by hand; the claims, if the player does the spotting; and one tap."""

from dataclasses import replace
from typing import Any, Final

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from threesomes.rules.engine import Game
from threesomes.rules.errors import IllegalError, RuleError, for_players
from threesomes.rules.messages import _, ngettext
from threesomes.rules.parsing import codes
from threesomes.rules.threesomes.game import THREESOMES, Table, Turn
from threesomes.rules.threesomes.gaps import GAP, missed_before
from threesomes.rules.threesomes.scoring import TABLE_SIZE
from threesomes.rules.threesomes.turns import Preview, preview
from threesomes.vision.photo import PhotoError
from threesomes.webapp import photos
from threesomes.webapp.drafts import FormDraft
from threesomes.webapp.games.threesomes.draft import Pending
from threesomes.webapp.games.threesomes.forms import dealt_by_hand, entry_fields, switched, turn_entry
from threesomes.webapp.games.threesomes.spotting import Answer, sort_by
from threesomes.webapp.languages import flash
from threesomes.webapp.photos import jobs
from threesomes.webapp.storage.games import StaleError
from threesomes.webapp.table.clock import now
from threesomes.webapp.table.play import as_seen, load, page, record, submit, to_table
from threesomes.webapp.table.writing import latest_change, record_entry

_TEMPLATES: Final = {"mend": "mend.html", "missed": "missed.html", "spot": "spotting.html", "score": "turn.html"}

blueprint = Blueprint("threesomes", __name__)


def last_advice(game: Game[Table, Turn]) -> Preview | None:
    """The turn whose cards lie on the table, if this game takes advice on the scrap."""
    if not (game.position.options["advice"] and game.state.pack.table):
        return None
    row, turn = game.moves()[-1]
    return preview(replace(row.before, options=game.position.options), turn.cards, turn.player, row.points[turn.player])


@blueprint.post("/photo")
def by_photo(game_id: str) -> ResponseReturnValue:
    game = load(game_id, THREESOMES)
    if not _takes_cards(game):
        return to_table(game)
    try:
        spread = photos.from_photo(
            jobs.uploaded(), count=TABLE_SIZE, possible=game.state.pack.possible, game_id=game.id, scope=game.id
        )
    except PhotoError as error:
        return page(game, "threesomes/bad_photo.html", error=error)
    if (earlier := Pending.find(game)) and earlier.is_followed_by(spread):
        game = _score_unasked(earlier)
    if game.finished:
        photos.discard(spread.id)
        return to_table(game)
    return _begin(game, spread)


@blueprint.route("/cards", methods=["GET", "POST"])
def by_hand(game_id: str) -> ResponseReturnValue:
    """The scrap and three new cards; or all seven, with `?all` or when the last seven are not on record."""
    game = load(game_id, THREESOMES)
    if not _takes_cards(game):
        return to_table(game)
    game = as_seen(game)  # The cards are for the turn that the form showed, whatever has been recorded since.
    pack = game.state.pack
    follows = bool(pack.table) and "all" not in request.args
    draft = FormDraft(game.id, f"cards/{len(game.moves())}/{'three' if follows else 'seven'}")
    form, error = draft.fields(), None
    if request.method == "POST":
        try:
            cards = dealt_by_hand(pack, form)
        except RuleError as refusal:
            error = refusal
        else:
            draft.discard()
            return _begin(game, photos.from_cards(cards, count=TABLE_SIZE, scope=game.id))
    elif not form:
        form.setlist("scrap", codes(pack.scrap))
        if (pending := Pending.find(game)) and pending.spread.fault:
            form["cards"] = " ".join(codes(pending.spread.cards))
    advice = last_advice(game) if follows and not pack.scrap else None
    return page(game, "threesomes/by_hand.html", error=error, form=form, follows=follows, draft=draft, advice=advice)


@blueprint.get("/turn")
def turn(game_id: str) -> ResponseReturnValue:
    game = load(game_id, THREESOMES)
    pending = Pending.find(game)
    return _turn_page(pending) if pending and not game.finished else to_table(game)


@blueprint.post("/turn")
def confirm(game_id: str) -> ResponseReturnValue:
    """The form holds the whole turn, so a retry after the draft has gone still counts once."""
    game = load(game_id, THREESOMES)
    try:
        game = record(game, turn_entry(request.form))
    except RuleError as error:
        return _refused(game_id, error)
    # A late retry must leave the next turn's cards alone.
    if (pending := Pending.find(game)) and not pending.caught_up():
        pending.drop()
    return to_table(game)


@blueprint.post("/turn/step")
def step(game_id: str) -> ResponseReturnValue:
    game = load(game_id, THREESOMES)
    pending = Pending.find(game)
    if pending is None or game.finished:
        return to_table(game)
    try:
        answer = take_step(pending, request.form)
    except RuleError as error:
        return _turn_page(pending, error=error)
    return _turn_page(Pending.find(game) or pending, answer=answer) if answer else _to_turn(game)


def take_step(pending: Pending, form: MultiDict[str, str]) -> Answer | None:
    """A claim, which gets an answer; a hint; sorting; the end of the spotting; another player; or throwing it away."""
    if "drop" in form:
        pending.throw_away()
    elif "player" in form:
        pending.given_to(pending.game.position.find(form["player"]))
    elif "nothing_missed" in form:
        pending.keep(replace(pending.progress, nothing_missed=True))
    elif "reveal" in form:
        pending.reveal()
    elif "hint" in form:
        pending.keep(replace(pending.progress, hints=pending.progress.hints + 1))
    elif "sort" in form:
        sort_by(form["sort"])
    elif pending.step == "spot":
        return pending.claim(form.getlist("claim"))[1]
    return None


@blueprint.post("/missed")
def missed(game_id: str) -> ResponseReturnValue:
    """The players say whose the cards in hand are. Each turn that was missed before them is recorded as a gap."""
    game = load(game_id, THREESOMES)
    if (pending := Pending.find(game)) is None or not pending.seems_to_skip:
        return _to_turn(game)
    try:
        player = game.position.find(request.form.get("player"))
        for _gap in range(missed_before(game.position, pending.spread.cards, player)):
            game = record_entry(game, GAP, key=None, version=game.version)
    except RuleError as error:
        return _refused(game_id, error)
    replace(pending, game=game, progress=replace(pending.progress, nothing_missed=True)).given_to(None)
    return _to_turn(game)


@blueprint.post("/reshuffle")
def reshuffle(game_id: str) -> ResponseReturnValue:
    """The players say that the pack ran out after the last turn on record."""
    game = load(game_id, THREESOMES)
    try:
        game = submit(game, _with_pack_used_up)
    except RuleError as error:
        return _refused(game_id, error)
    return _to_turn(game)


@blueprint.post("/spotters")
def spotters(game_id: str) -> ResponseReturnValue:
    """One switch: `spotter` gives the number of a player who is to spot, or `counted` of one who is not."""
    game = load(game_id, THREESOMES)
    try:
        submit(game, lambda seen: seen.add({"options": switched(seen.position, request.form)}, now(seen)))
    except RuleError as error:
        flash(for_players(error), "warning")
    return to_table(game)


def turn_context(pending: Pending) -> dict[str, object]:
    """What `board.html` and the pages of a turn show of it."""
    return {
        "pending": pending,
        "spread": pending.spread,
        "board": pending.board,
        "spotter": pending.game.names[pending.player],
        "answer": None,
        "step_url": url_for("threesomes.step", game_id=pending.game.id),
    }


def _takes_cards(game: Game[Table, Turn]) -> bool:
    return not game.finished and game.options["deal"] == "pack"


def _begin(game: Game[Table, Turn], spread: photos.Spread) -> ResponseReturnValue:
    earlier = Pending.find(game)
    earlier = earlier and earlier.caught_up()
    Pending.begin(game, spread)
    if earlier and not earlier.spread.fault and not earlier.is_seen_again_in(spread):
        flash(_("These cards replace others that were not scored. Undo brings those back."), "warning")
    return _to_turn(game)


def _score_unasked(earlier: Pending) -> Game[Table, Turn]:
    """The next turn has been dealt, so this one is over, though nobody tapped Next player."""
    game = record_entry(earlier.game, earlier.entry(), key=None, version=earlier.version)
    earlier.drop_alone()
    scored = ngettext(
        "Three cards have changed, so {name}’s turn was scored first: {count} point.",
        "Three cards have changed, so {name}’s turn was scored first: {count} points.",
        earlier.points,
        name=game.names[earlier.player],
    )
    flash(scored, "good")
    return game


def _with_pack_used_up(game: Game[Table, Turn]) -> Game[Table, Turn]:
    if not game.moves():
        raise IllegalError(_("No turn has been played yet, so the pack is still whole."))
    row, turn = game.moves()[-1]
    return game.edit(row.id, game.write(replace(turn, reshuffled=True)))


def _refused(game_id: str, error: RuleError) -> ResponseReturnValue:
    game = load(game_id, THREESOMES)
    if (pending := Pending.find(game)) and (isinstance(error, StaleError) or not game.finished):
        return _turn_page(pending, error=error)
    flash(for_players(error), "warning")
    return to_table(game)


def _turn_page(
    pending: Pending, *, error: RuleError | None = None, answer: Answer | None = None
) -> ResponseReturnValue:
    game = pending.game
    shown: dict[str, Any] = turn_context(pending) | {
        "answer": answer,
        "here": url_for("threesomes.turn", game_id=game.id),
    }
    stage = "mend" if "change" in request.args else pending.step
    if stage != "mend":
        since = latest_change(game) if pending.overtaken and not error else None
        shown |= {"seen": pending.preview, "is_last": pending.is_last(now(game)), "since": since}
        shown |= {"entry_fields": entry_fields(pending.entry())}
    return page(game, f"threesomes/{_TEMPLATES[stage]}", error=error, **shown)


def _to_turn(game: Game[Table, Turn]) -> ResponseReturnValue:
    """The turn in hand, which leads on to the table if there is none."""
    return redirect(url_for("threesomes.turn", game_id=game.id), 303)
