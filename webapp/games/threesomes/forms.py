"""What the Threesomes forms mean."""

from collections.abc import Collection, Mapping
from itertools import count
from typing import Any

from werkzeug.datastructures import MultiDict

from threesomes.rules.cards import Card
from threesomes.rules.errors import IllegalError
from threesomes.rules.game import Position, name_key
from threesomes.rules.messages import _
from threesomes.rules.options import Options
from threesomes.rules.parsing import codes, parse_cards
from threesomes.rules.threesomes.game import THREESOMES, Table
from threesomes.rules.threesomes.opponents import STRENGTHS, strength_of
from threesomes.rules.threesomes.options import who_spots
from threesomes.rules.threesomes.pack import Pack
from threesomes.rules.threesomes.scoring import SCRAP_SIZE, TABLE_SIZE, after_correction
from threesomes.webapp.languages import say


def turn_entry(form: MultiDict[str, str]) -> dict[str, object]:
    """A new or edited turn, as the API takes it. Points that are given win over claims."""
    entry: dict[str, object] = {
        name: form[name] for name in ("player", "cards", "points") if form.get(name, "").strip()
    }
    if "cards" in entry:
        # The ticks are on the cards as they were, so they follow a card that has been corrected.
        were, cards = parse_cards(form.get("were", "")), parse_cards(entry["cards"], count=TABLE_SIZE)
        entry["scrap"] = codes(after_correction(parse_cards(form.getlist("scrap")), were, cards))
        if "spotted" in form and "points" not in entry:
            claims = (after_correction(parse_cards(claim), were, cards) for claim in form.getlist("claims"))
            entry["claims"] = [codes(claim) for claim in claims]
    elif "points" not in entry:
        raise IllegalError(_("Enter the points, or the seven cards."))
    return entry | {flag: True for flag in ("reshuffled", "due") if form.get(flag)}


def entry_fields(entry: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The hidden fields that `turn_entry` reads as this turn."""
    fields = [("player", entry["player"]), ("cards", " ".join(entry["cards"]))]
    fields += [("scrap", card) for card in entry.get("scrap", ())]
    fields += [("claims", " ".join(claim)) for claim in entry.get("claims", ())]
    return fields + [(flag, "1") for flag, is_set in (("due", entry["due"]), ("spotted", "claims" in entry)) if is_set]


def dealt_by_hand(pack: Pack, form: MultiDict[str, str]) -> tuple[Card, ...]:
    """The seven cards: all of them as entered, or the last seven with three new ones in the scrap's places."""
    if "new" not in form:
        return parse_cards(form.get("cards", ""), count=TABLE_SIZE)
    scrap = set(parse_cards(form.getlist("scrap")))
    if not scrap <= set(pack.table):
        raise IllegalError(_("Another phone has changed the cards on the table. Check the scrap, and try again."))
    if len(scrap) != SCRAP_SIZE:
        raise IllegalError(_("Tap the three cards that were scrapped."))
    new = list(parse_cards(form["new"], count=SCRAP_SIZE))
    for card in new:
        if card in pack.table and card not in scrap:
            raise IllegalError(
                _("The {card} stayed on the table, so it cannot be a new card. Change it.", card=card.name)
            )
    return tuple(new.pop(0) if card in scrap else card for card in pack.table)


def seats(form: MultiDict[str, str]) -> tuple[list[str], Options]:
    """The New game form's names by row, with a name for each blank row that is the app's; and what the rows choose."""
    names = form.getlist("player")
    if "role" not in form:
        return names, {}
    strengths = {f"app{number}": number for number in STRENGTHS}
    roles, head_starts = dict(enumerate(form.getlist("role"))), dict(enumerate(form.getlist("head_start")))
    for row, name in enumerate(names):
        if roles.get(row) in strengths and not name.strip():
            names[row] = app_name(names)
    rows = [row for row, name in enumerate(names) if name.strip()]
    opponents = [strengths.get(roles.get(row, ""), 0) for row in rows]
    starts = [head_starts.get(row, "0") for row in rows]
    spotters = [player for player, row in enumerate(rows) if roles.get(row) == "spots"]
    people = [player for player, strength in enumerate(opponents) if not strength]
    return names, {
        **who_spots(spotters, people),
        "opponents": opponents if any(opponents) else [],
        "head_starts": starts if set(starts) - {"0"} else [],
    }


def app_name(taken: Collection[str]) -> str:
    """A name for the app that nobody at the table has: App, App 2 and so on."""
    keys = {name_key(name.strip()) for name in taken}
    names = (say(_("App {number}", number=number) if number > 1 else _("App")) for number in count(1))
    return next(name for name in names if name_key(name) not in keys)


def switched(position: Position[Table], form: MultiDict[str, str]) -> Options:
    """Who spots, once the switch that was tapped has taken effect."""
    people = [player for player in position.seated if not strength_of(position.options, player)]
    on, off = form.get("spotter", type=int), form.get("counted", type=int)
    spotting = (player for player in people if THREESOMES.spots(position.options, player) or player + 1 == on)
    return who_spots([player for player in spotting if player + 1 != off], people)
