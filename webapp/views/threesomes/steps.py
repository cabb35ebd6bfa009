"""The steps of a turn: the cards, by photo or by hand; the claims, if the players do the spotting; and one tap."""

from dataclasses import replace

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError
from threesomes.rules.parsing import codes, parse_cards
from threesomes.rules.threesomes.game import THREESOMES, Table, Turn
from threesomes.rules.threesomes.scoring import TABLE_SIZE, check_claim, judge_claims
from threesomes.rules.threesomes.turns import Preview, preview
from threesomes.rules.words import plural
from threesomes.vision.photo import PhotoError
from threesomes.webapp import pictures
from threesomes.webapp.games.play import latest_change, load, page, record, to_table
from threesomes.webapp.pictures import photos
from threesomes.webapp.plumbing import unsent
from threesomes.webapp.views.threesomes.forms import dealt_by_hand, turn_entry
from threesomes.webapp.views.threesomes.pending import Pending

blueprint = Blueprint("threesomes", __name__)


def last_advice(game: Game[Table, Turn]) -> Preview | None:
    """The turn whose cards lie on the table, if this game takes advice on the scrap."""
    if not (game.options["advice"] and game.state.pack.table):
        return None
    row, turn = game.moves()[-1]
    return preview(row.before, turn.cards, turn.player)


@blueprint.post("/photo")
def by_photo(game_id: str) -> ResponseReturnValue:
    game = load(game_id, THREESOMES)
    if game.finished:
        return to_table(game)
    try:
        spread = pictures.from_photo(photos.uploaded(), count=TABLE_SIZE, possible=game.state.pack.possible)
    except PhotoError as error:
        return page(game, "threesomes/bad_photo.html", error=error)
    return _to_turn(Pending.begin(game, spread))


@blueprint.route("/cards", methods=["GET", "POST"])
def by_hand(game_id: str) -> ResponseReturnValue:
    """The scrap and three new cards; or all seven, with `?all` or when the last seven are not on record."""
    game = load(game_id, THREESOMES)
    if game.finished:
        return to_table(game)
    pack = game.state.pack
    follows = bool(pack.table) and "all" not in request.args
    draft = f"{game.id}/{len(game.moves())}/{'three' if follows else 'seven'}"
    form, error = unsent.fields(draft), None
    if request.method == "POST":
        try:
            cards = dealt_by_hand(pack, form)
        except RuleError as refusal:
            error = refusal
        else:
            unsent.forget(draft)
            return _to_turn(Pending.begin(game, pictures.from_cards(cards, count=TABLE_SIZE)))
    elif not form:
        form.setlist("scrap", codes(pack.scrap))
        if (pending := Pending.find(game)) and pending.spread.fault:
            form["cards"] = " ".join(codes(pending.spread.cards))
    advice = last_advice(game) if follows else None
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
        game = load(game_id, THREESOMES)
        if not game.finished and (pending := Pending.find(game)):
            return _turn_page(pending, error=error)
        flash(str(error), "warning")
    if pending := Pending.find(game):
        pending.drop()
    return to_table(game)


@blueprint.post("/turn/step")
def step(game_id: str) -> ResponseReturnValue:
    """Change the turn in hand: a claim, the end of the spotting, whose turn it is, or throwing it away."""
    game = load(game_id, THREESOMES)
    pending = Pending.find(game)
    if pending is None:
        return to_table(game)
    if game.finished or "drop" in request.form:
        pending.drop()
        return to_table(game)
    if "player" in request.form:
        pending.keep(replace(pending.progress, player=game.position.find(request.form["player"])))
    elif "reveal" in request.form:
        pending.keep(replace(pending.progress, revealed=True))
    elif not pending.progress.revealed:
        return _claim(pending, request.form.getlist("claim"))
    return _to_turn(pending)


def _claim(pending: Pending, tapped: list[str]) -> ResponseReturnValue:
    claims = pending.progress.claims
    try:
        claim = parse_cards(tapped)
        scored = check_claim(claim, pending.spread.cards, claims, pending.game.options["suited_run_points"])
    except RuleError as refusal:
        return _turn_page(pending, answer=("warning", str(refusal)))
    kinds = " and ".join({"run": "a run", "suit": "one suit", "rank": "three of a rank"}[one.kind] for one in scored)
    claimed = pending.keep(replace(pending.progress, claims=(*claims, claim)))
    return _turn_page(claimed, answer=("good", f"Yes, {kinds}: {plural(len(scored), 'point')}."))


def _turn_page(
    pending: Pending, *, error: RuleError | None = None, answer: tuple[str, str] | None = None
) -> ResponseReturnValue:
    """`answer` is the kind of notice and the sentence for the claim that was just made."""
    game, spread, progress = pending.game, pending.spread, pending.progress
    if spread.fault:
        return page(game, "threesomes/mend.html", error=error, spread=spread)
    seen = preview(game.position, spread.cards, progress.player)
    verdict = None
    if game.options["way"] == "spot":
        verdict = judge_claims(progress.claims, spread.cards, game.options["suited_run_points"])
    template = "threesomes/spotting.html" if verdict and not progress.revealed else "threesomes/turn.html"
    since = latest_change(game) if progress.version != game.version and not error else None
    shown = {"spread": spread, "claims": progress.claims, "seen": seen, "verdict": verdict, "answer": answer}
    return page(game, template, error=error, since=since, **shown)


def _to_turn(pending: Pending) -> ResponseReturnValue:
    return redirect(url_for("threesomes.turn", game_id=pending.game.id), 303)
