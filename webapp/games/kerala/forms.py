"""What the forms of Kerala 9's mean."""

from collections.abc import Mapping

from werkzeug.datastructures import MultiDict

from threesomes.rules.cards import JOKER, RANKS, SUITS, Card
from threesomes.rules.errors import IllegalError
from threesomes.rules.game import PlayerId, Position
from threesomes.rules.kerala.game import YOUR_HAND, Held, State, cards_of, hand_of, read_held, worth
from threesomes.rules.messages import _
from threesomes.rules.options import Options
from threesomes.rules.parsing import codes


def showdown_entry(position: Position[State], form: MultiDict[str, str]) -> Mapping[str, object]:
    hands = {position.names[player]: _hand_in(form, position, player) for player in position.seated}
    return {"caller": form.get("caller"), "hands": {name: hand for name, hand in hands.items() if hand != ""}}


def hand_fields(player: PlayerId, held: Held, options: Options) -> dict[str, str]:
    return {f"hand-{player}": str(worth(held, options)), f"cards-{player}": " ".join(codes(cards_of(held)))}


def own_hand(typed: str, options: Options) -> Held:
    """A hand given by its ranks alone, as "A 2 K"; or else as cards, or as a number. Suits count for nothing here."""
    ranks = typed.upper().replace(",", " ").split()
    if not all(rank in (*RANKS, JOKER.rank) for rank in ranks):
        return read_held(typed, YOUR_HAND, options)
    suits = (SUITS[ranks[:place].count(rank) % len(SUITS)] for place, rank in enumerate(ranks))
    cards = [JOKER if rank == JOKER.rank else Card(rank, suit) for rank, suit in zip(ranks, suits, strict=True)]
    return read_held(cards, YOUR_HAND, options)


def _hand_in(form: MultiDict[str, str], position: Position[State], player: PlayerId) -> Held | str:
    """A player's cards if they were given, or else whatever stands in the number's field."""
    number, cards = form.get(f"hand-{player}", "").strip(), form.get(f"cards-{player}", "").strip()
    if not cards:
        return number
    name, options = position.names[player], position.options
    held = read_held(cards, hand_of(name), options)
    if number and worth(read_held(number, hand_of(name), options), options) != worth(held, options):
        values = {"name": name, "total": worth(held, options), "given": number}
        raise IllegalError(_("{name}’s cards add up to {total}, not {given}. Clear one or the other.", **values))
    return held
