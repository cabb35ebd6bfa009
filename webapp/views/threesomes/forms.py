"""What the Threesomes forms mean."""

from werkzeug.datastructures import MultiDict

from threesomes.rules.cards import Card
from threesomes.rules.errors import IllegalError
from threesomes.rules.parsing import parse_cards
from threesomes.rules.threesomes.pack import Pack
from threesomes.rules.threesomes.scoring import SCRAP_SIZE, TABLE_SIZE


def turn_entry(form: MultiDict[str, str]) -> dict[str, object]:
    """A new or edited turn, as the API takes it. Points that are given win over claims."""
    entry: dict[str, object] = {
        name: form[name] for name in ("player", "cards", "points") if form.get(name, "").strip()
    }
    if "cards" in entry:
        entry["scrap"] = form.getlist("scrap")
        if "spotted" in form and "points" not in entry:
            entry["claims"] = form.getlist("claims")
    elif "points" not in entry:
        raise IllegalError("Enter the points, or the seven cards.")
    return entry


def dealt_by_hand(pack: Pack, form: MultiDict[str, str]) -> tuple[Card, ...]:
    """The seven cards: all of them as entered, or the last seven with three new ones in the scrap's places."""
    if "new" not in form:
        return parse_cards(form.get("cards", ""), count=TABLE_SIZE)
    scrap = set(parse_cards(form.getlist("scrap")))
    if not scrap <= set(pack.table):
        raise IllegalError("Another phone has changed the cards on the table. Check the scrap, and try again.")
    if len(scrap) != SCRAP_SIZE:
        raise IllegalError("Tap the three cards that were scrapped.")
    new = list(parse_cards(form["new"], count=SCRAP_SIZE))
    for card in new:
        if card in pack.table and card not in scrap:
            raise IllegalError(f"The {card.name} stayed on the table, so it cannot be a new card. Change it.")
    return tuple(new.pop(0) if card in scrap else card for card in pack.table)
