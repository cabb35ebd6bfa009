"""The slide adviser with no game set up. It asks one thing a page, and carries the answers in the address."""

import hashlib
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Final
from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from threesomes.rules.errors import RuleError, UnreadableError, for_players
from threesomes.rules.messages import _
from threesomes.rules.options import read_options
from threesomes.rules.threed.adviser import Plan, advise
from threesomes.rules.threed.art import ART_CARDS, HOLE_CODE, PLACES, ArtCard, Grid
from threesomes.rules.threed.options import OPTIONS, SLIDE_OPTIONS, slide_rules
from threesomes.rules.threed.slides import Position, SlideRules, play
from threesomes.rules.threed.tricks import (
    HAND_SIZES,
    RANKS,
    TRICK_CARDS,
    crossings,
    possible_winners,
    trick_at,
)
from threesomes.rules.values import whole_number
from threesomes.vision.photo import PhotoError
from threesomes.webapp.drafts import FormDraft
from threesomes.webapp.games.threed import grids, sightings, viewfinder
from threesomes.webapp.games.threed.artsets.last_used import last_set
from threesomes.webapp.games.threed.sightings import Sighting
from threesomes.webapp.languages import flash

_Answers = Mapping[str, str]

_HOLDINGS: Final = ("own", "partner", "opponent1", "opponent2")
_HOUSE_RULES: Final = tuple(option.name for option in SLIDE_OPTIONS)
_TRICK_FIELDS: Final = ("take", "rank", "allowed", *_HOUSE_RULES)
_CARD_FIELDS: Final = ("pile_top", "taken", "players", *_HOLDINGS)
_FIELDS: Final = ("set", "reading", "grid", "won_with", *_TRICK_FIELDS, *_CARD_FIELDS)

blueprint = Blueprint("threed", __name__, url_prefix="/threed")
blueprint.get("/readings/<reading>/<name>.jpg")(sightings.send_crop)
blueprint.post("/viewfinder")(viewfinder.marks)


@blueprint.route("/adviser", methods=["GET", "POST"])
def adviser() -> ResponseReturnValue:
    def accept(form: MultiDict[str, str]) -> _Answers:
        reading = grids.begin(form)
        answers = {"set": form.get("art_set", ""), "reading": reading, "won_with": ""}
        if (seen := sightings.draft(reading).get()) and not seen.answers:
            sightings.draft(reading).discard()
            answers |= {"reading": "", "grid": str(seen.grid), **_trick_in(seen)}
        return answers

    left = _grid(request.args) if request.args.get("grid") else None
    return _ask("start", accept, _after_photo, left=left, chosen_set=last_set())


@blueprint.route("/adviser/grid", methods=["GET", "POST"])
def grid() -> ResponseReturnValue:
    reading = request.args.get("reading", "")

    def accept(form: MultiDict[str, str]) -> _Answers:
        entered, seen = grids.entered(form), sightings.draft(reading).get()
        sightings.draft(reading).discard()
        return {"grid": str(entered), "reading": "", "won_with": "", **(_trick_in(seen) if seen else {})}

    known = _grid(request.args) if request.args.get("grid") else None
    return _ask("grid", accept, _after_photo, known=known)


@blueprint.route("/adviser/trick", methods=["GET", "POST"])
def trick() -> ResponseReturnValue:
    grid = _grid(request.args)

    def accept(form: MultiDict[str, str]) -> _Answers:
        _holed(grid, form)
        _moves(form, _rules(form))
        return {name: form.get(name, "") for name in _TRICK_FIELDS} | {"won_with": ""}

    return _ask(
        "trick", accept, lambda _answers: "cards", grid=grid, rules=_rules(request.args), house_rules=SLIDE_OPTIONS
    )


@blueprint.route("/adviser/cards", methods=["GET", "POST"])
def cards() -> ResponseReturnValue:
    grid = _grid(request.args)

    def accept(form: MultiDict[str, str]) -> _Answers:
        given = {name: form.get(name, "") for name in _CARD_FIELDS}
        _position(request.args.to_dict() | given)
        return given

    elsewhere = [str(card) for card in ART_CARDS if card not in grid.cards]
    return _ask("cards", accept, lambda _answers: "plan", elsewhere=elsewhere, asks_taken=grid.hole is not None)


@blueprint.get("/adviser/plan")
def plan() -> str:
    position = _position(request.args)
    plans = [(plan, plan.reason) for plan in advise(position)]
    chosen = chosen_plan(plans, request.args)
    following = _link("adviser", **_next_trick(position, chosen[0]))
    won_with = next((card for card in TRICK_CARDS if str(card) == request.args.get("won_with")), None)
    return _render("plan", slide=position, plans=plans, plan=chosen, following=following, won_with=won_with)


@blueprint.errorhandler(RuleError)
def _start_again(error: RuleError) -> ResponseReturnValue:
    """An address that was cut short or mistyped."""
    flash(for_players(error), "warning")
    return redirect(url_for("threed.adviser"), 303)


def chosen_plan(plans: list[tuple[Plan, str]], asked: MultiDict[str, str]) -> tuple[Plan, str]:
    """The best, with its reason, unless the address asks for another."""
    number = asked.get("plan", 0, type=int)
    return plans[number if 0 <= number < len(plans) else 0]


def _trick_in(seen: Sighting) -> dict[str, str]:
    """The answers that a photo gives, if it shows one finished trick. A lone card beside the grid is the pile's top."""
    players = len({laid.side for laid in seen.laid})
    places = crossings(seen.laid, players) if players in HAND_SIZES and not seen.unsure_laid else ()
    if len(places) != 1:
        return {}
    answers = {"take": str(places[0].number), "players": str(players), "rank": "", "allowed": ""}
    if len(winners := possible_winners(trick_at(seen.laid, places[0]))) == 1:
        answers |= {"rank": str(winners[0].card.rank), "won_with": str(winners[0].card)}
    return answers | {"pile_top": next(iter(seen.beside)) if len(seen.beside) == 1 and seen.grid.hole is None else ""}


def _after_photo(answers: _Answers) -> str:
    """The first page whose question is still open."""
    if "grid" not in answers:
        return "grid"
    if not answers["won_with"]:
        return "trick"
    return "plan" if answers["pile_top"] else "cards"


def _ask(
    page: str,
    accept: Callable[[MultiDict[str, str]], _Answers],
    following: Callable[[_Answers], str],
    **context: object,
) -> ResponseReturnValue:
    """Show a page's form, or take its answers on to the following page."""
    form, error = FormDraft(_page_name()).fields() or request.args, None
    if request.method == "POST":
        try:
            answers = accept(form)
        except (RuleError, PhotoError) as refusal:
            error = for_players(refusal)
        else:
            FormDraft(_page_name()).discard()
            return redirect(_link(following(answers), **answers), 303)
    return _render(page, form=form, error=error, name=_page_name(), **context), 422 if error else 200


def _render(page: str, **context: object) -> str:
    return render_template(f"threed/adviser/{page}.html", art_set=request.args.get("set"), link=_link, **context)


def _page_name() -> str:
    return "threed/" + hashlib.sha256(f"{request.path} {sorted(request.args.items())}".encode()).hexdigest()


def _link(page: str, **changes: str) -> str:
    answers = {name: request.args[name] for name in _FIELDS if name in request.args} | changes
    given = {name: value for name, value in answers.items() if value or name == "set"}
    return f"{url_for(f'threed.{page}')}?{urlencode(given)}"


def _grid(answers: _Answers) -> Grid:
    if not answers.get("grid"):
        raise UnreadableError(_("The adviser needs the grid first."))
    return Grid.parse(answers["grid"])


def _holed(grid: Grid, answers: _Answers) -> tuple[Grid, ArtCard | None]:
    """The grid without the card just won, and that card if it is known."""
    if grid.hole is not None:
        return grid, ArtCard.parse(answers["taken"]) if answers.get("taken") else None
    if not answers.get("take"):
        raise UnreadableError(_("Tap the art card that you won."))
    place = PLACES[whole_number(answers["take"], _("The place of the card won"), 0, len(PLACES) - 1)]
    return grid.put(place, None), grid[place]


def _rules(answers: _Answers) -> SlideRules:
    return slide_rules(read_options(OPTIONS, {name: answers[name] for name in _HOUSE_RULES if answers.get(name)}))


def _moves(answers: _Answers, rules: SlideRules) -> int:
    if answers.get("allowed"):
        return whole_number(answers["allowed"], _("The moves"), 0, rules.most_moves)
    if not answers.get("rank"):
        raise UnreadableError(_("Tap the rank of the card that won the trick."))
    return rules.moves_for(whole_number(answers["rank"], _("The winning rank"), RANKS[0], RANKS[-1]))


def _position(answers: _Answers) -> Position:
    (grid, taken), rules = _holed(_grid(answers), answers), _rules(answers)
    top, teams = answers.get("pile_top", "").strip(), answers.get("players") == "4"
    if not top:
        raise UnreadableError(_("Tap the card on top of the pile, or “Empty”."))
    own, partner, *opponents = (
        tuple(map(ArtCard.parse, re.findall(r"[^\s,]+", answers.get(name, "")))) for name in _HOLDINGS
    )
    return Position(
        grid=grid,
        moves=_moves(answers, rules),
        pile_top=None if top == HOLE_CODE else ArtCard.parse(top),
        taken=taken,
        own=own,
        opponents=tuple(opponents),
        partner=partner if teams else None,
        rules=rules if teams else replace(rules, pooled=False),
    )


def _next_trick(position: Position, plan: Plan) -> dict[str, str]:
    """The answers that change once this plan has been followed."""
    holdings = {"own": (*position.own, position.taken), "partner": position.partner or ()}
    return {
        **dict.fromkeys(("take", "rank", "allowed", "taken", "won_with"), ""),
        **{
            name: " ".join(str(card) for card in cards if card and card != plan.refill)
            for name, cards in holdings.items()
        },
        "grid": str(play(position, plan.slides, plan.refill)[0]),
        "pile_top": "" if plan.refill == position.pile_top else request.args["pile_top"],
    }
