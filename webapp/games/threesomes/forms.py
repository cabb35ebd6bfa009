"""What the Threesomes forms mean."""

from werkzeug.datastructures import MultiDict

from threesomes.rules.cards import Card
from threesomes.rules.errors import IllegalError
from threesomes.rules.parsing import codes, parse_cards
from threesomes.rules.threesomes.pack import Pack
from threesomes.rules.threesomes.scoring import SCRAP_SIZE, TABLE_SIZE, after_correction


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
        raise IllegalError("Enter the points, or the seven cards.")
    return entry | {flag: True for flag in ("reshuffled", "due") if form.get(flag)}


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
