"""Starting a game: the New game form, which is drawn from the game's options, and the rematch."""

import secrets
import time
from typing import Any, Final

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from threesomes.rules.engine import Game
from threesomes.rules.errors import IllegalError, RuleError, UnreadableError, for_players
from threesomes.rules.game import Rules
from threesomes.rules.games import GAMES
from threesomes.rules.messages import _
from threesomes.rules.options import Choice, Number, Option, Options, Switch, Text
from threesomes.webapp.drafts import FormDraft
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.http.navigation import local_url, this_page
from threesomes.webapp.languages import flash
from threesomes.webapp.storage import game_store, group_store, result_store, session_store
from threesomes.webapp.storage.games import AnyGame, NotFoundError, new_id
from threesomes.webapp.storage.sessions import Session
from threesomes.webapp.table.forms import digest
from threesomes.webapp.table.play import to_table
from threesomes.webapp.table.view import view_of

_SAME_SESSION_SECONDS: Final = 6 * 3600

blueprint = Blueprint("new_game", __name__)


@blueprint.get("/new/<kind>")
def form(kind: str) -> str:
    """The names are this phone's last table's. A session that is asked for, or was played lately, is carried on."""
    rules = _rules(kind)
    fields: MultiDict[str, str] = MultiDict()
    if last := _last_session():
        fields.setlist("player", _seated_names(game_store().get(session_store().last_game(last, browser_id()))))
        if request.args.get("session") or time.time() - last.changed_at < _SAME_SESSION_SECONDS:
            fields.update({"session": last.id, "carry_on": "yes"})
    fields["group"] = request.args.get("group") or (last and last.group_id) or ""
    # A link may preset a house rule, as the page of an art set does.
    fields.update({option.name: request.args[option.name] for option in rules.options if option.name in request.args})
    return _form(rules, _draft(kind, this_page()).saved() or fields)


@blueprint.post("/new/<kind>")
def start(kind: str) -> ResponseReturnValue:
    rules, sent = _rules(kind), request.form
    if "more" in sent:
        return _form(rules, sent)
    names, seat_options = view_of(kind).seated(sent)
    seats = {str(seat): name for seat, name in enumerate(names) if name.strip()}
    by_lot = rules.has_starter and sent.get("starter", "") not in seats
    starter = secrets.choice([*seats.values()]) if by_lot and seats else seats.get(sent.get("starter", ""))
    key = digest(browser_id(), kind, sorted(sent.items(multi=True))) if sent.get("key") else None
    try:
        if by_lot and rules.starter_hint:
            raise IllegalError(_("Choose who starts."))
        options = {**_options(rules, sent), **seat_options}
        game = Game.new(rules, [*seats.values()], options, starter=starter, at=time.time(), id=new_id())
        session_id = sent.get("session") if sent.get("carry_on") else None
        group = group_store().get(sent["group"]) if sent.get("group") and not session_id else None
        game = game_store().create([game], session_id=session_id, browser=browser_id(), key=key)
        if group:
            group_store().keep(session_store().of_game(game.id).id, group.id)
    except (RuleError, NotFoundError) as error:
        return _form(rules, sent, for_players(error)), 422
    _draft(kind, sent.get("page", "")).discard()
    if by_lot:
        flash(_("{name} was drawn to start.", name=game.names[game.setup.starter]))
    return to_table(game)


@blueprint.post("/games/<game_id>/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    """The same table and house rules, with the next player starting. Two phones that ask at once get one game."""
    last, session = game_store().get(game_id), session_store().of_game(game_id)
    players = set(_seated_names(last))
    others = result_store().of_session(session.id)
    latest = next((it for it in reversed(others) if (it.kind, set(it.players)) == (last.rules.kind, players)), None)
    if latest and latest.game_id != game_id and not latest.finished:
        return redirect(url_for("games.table", game_id=latest.game_id), 303)
    starter = last.names[last.position.after(last.setup.starter)] if last.rules.has_starter else None
    options = last.rules.rematch_options(last.position)
    game = Game.new(last.rules, _seated_names(last), options, starter=starter, at=time.time(), id=new_id())
    key = digest("rematch", latest.game_id if latest else game_id)
    return to_table(game_store().create([game], session_id=session.id, browser=browser_id(), key=key))


def _last_session() -> Session | None:
    """The one that is asked for, or else the last played by the group that is asked for, or by this browser."""
    store = session_store()
    if asked := request.args.get("session"):
        return store.get(asked)
    group = request.args.get("group")
    listed = store.listed_in(group_store().get(group).id, 1) if group else store.listed_for(browser_id(), 1)
    return store.get(listed[0].id) if listed else None


def _draft(kind: str, page: str) -> FormDraft:
    """A link that presets something has a draft of its own."""
    return FormDraft(f"new/{kind}", digest(page))


def _rules(kind: str) -> Rules[Any, Any]:
    return GAMES.get(kind) or abort(404)


def _seated_names(game: AnyGame) -> list[str]:
    return [game.names[player] for player in game.position.seated]


def _goals(rules: Rules[Any, Any]) -> list[Option]:
    """The ways to end the game, if there is a choice of them."""
    return [option for goal in rules.goals for option in rules.options if option.name == goal and len(rules.goals) > 1]


def _texts(rules: Rules[Any, Any], preset: str | None) -> dict[str, str]:
    """What each field holds before it is touched."""
    values: Options = {option.name: option.default for option in rules.options} | {
        **rules.presets.get(preset or "", {})
    }
    texts = {option.name: option.text(values[option.name]) for option in rules.options}
    for goal in _goals(rules):
        if isinstance(goal, Number) and not texts[goal.name]:
            texts[goal.name] = goal.text(goal.suggested)
    return texts


def _options(rules: Rules[Any, Any], sent: MultiDict[str, str]) -> dict[str, str | None]:
    """The house rules that the form gives. A checkbox follows a hidden "no", so the last value counts."""
    given: dict[str, str | None] = {opt.name: sent.getlist(opt.name)[-1] for opt in rules.options if opt.name in sent}
    for option in rules.options:
        if isinstance(option, Text) and given.get(option.name) == "":
            del given[option.name]
    if given.get("preset") != sent.get("shown_preset", given.get("preset")):
        # Without JavaScript the fields still show the last preset: the untouched ones follow the new one.
        shown = _texts(rules, sent["shown_preset"])
        given = {name: text for name, text in given.items() if name == "preset" or text != shown[name]}
    if "goal" in sent:
        for goal in _goals(rules):
            if goal.name != sent["goal"]:
                given[goal.name] = None
            elif given.get(goal.name) == "":
                raise UnreadableError(_("Fill in “{rule}”, or choose another way to end the game.", rule=goal.label))
    return given


def _form(rules: Rules[Any, Any], fields: MultiDict[str, str], error: str | None = None) -> str:
    view, goals = view_of(rules.kind), _goals(rules)
    preset = next((option for option in rules.options if option.name == "preset"), None)
    shown_preset = fields.get("shown_preset", fields.get("preset", preset.default)) if preset else None
    untouched = _texts(rules, shown_preset)
    texts = untouched | {name: fields.getlist(name)[-1] for name in untouched if name in fields}
    drawn = [option for option in rules.options if option not in goals and option.name not in view.own_options]
    folded = [option for option in drawn if not option.prominent]
    page = local_url(fields.get("page")) or this_page()
    names = fields.getlist("player")
    rows = min(max(len(names) + ("more" in fields or "page" not in fields), rules.min_players), rules.max_players)
    return render_template(
        "table/new.html",
        rules=rules,
        view=view,
        form=fields,
        page=page,
        draft=_draft(rules.kind, page),
        error=error,
        key=secrets.token_urlsafe(12),
        names=names + [""] * (rows - len(names)),
        goals=goals,
        goal=fields.get("goal", next((goal.name for goal in goals if goal.default is not None), "")),
        prominent=[option for option in drawn if option.prominent],
        folded=folded,
        unfold=any(texts[option.name] != untouched[option.name] for option in folded),
        texts=texts,
        shown_preset=shown_preset,
        presets=_preset_texts(rules, preset),
    )


def _preset_texts(rules: Rules[Any, Any], preset: Option | None) -> dict[str, dict[str, str]]:
    """For the page's script: under each preset, the text of every field that any preset sets."""
    set_by_presets = {name for values in rules.presets.values() for name in values}
    return {
        choice: {name: text for name, text in _texts(rules, choice).items() if name in set_by_presets}
        for choice in (preset.choices if isinstance(preset, Choice) else ())
    }


@blueprint.app_template_filter()
def widget(option: Option) -> str:
    """The kind of field that an option is drawn as."""
    kinds = {Switch: "switch", Choice: "choice", Number: "number", Text: "words"}
    return next((name for kind, name in kinds.items() if isinstance(option, kind)), "text")
