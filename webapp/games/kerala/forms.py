"""What the form of a Kerala hand means."""

from collections.abc import Mapping

from werkzeug.datastructures import MultiDict

from threesomes.rules.errors import IllegalError
from threesomes.rules.game import PlayerId, Position
from threesomes.rules.kerala.game import Held, State, cards_of, read_held, worth
from threesomes.rules.options import Options
from threesomes.rules.parsing import codes


def showdown_entry(position: Position[State], form: MultiDict[str, str]) -> Mapping[str, object]:
    hands = {position.names[player]: _hand_in(form, position, player) for player in position.seated}
    return {"caller": form.get("caller"), "hands": {name: hand for name, hand in hands.items() if hand != ""}}


def hand_fields(player: PlayerId, held: Held, options: Options) -> dict[str, str]:
    return {f"hand-{player}": str(worth(held, options)), f"cards-{player}": " ".join(codes(cards_of(held)))}


def _hand_in(form: MultiDict[str, str], position: Position[State], player: PlayerId) -> Held | str:
    """A player's cards if they were given, or else whatever stands in the number's field."""
    number, cards = form.get(f"hand-{player}", "").strip(), form.get(f"cards-{player}", "").strip()
    if not cards:
        return number
    name, options = position.names[player], position.options
    held = read_held(cards, f"{name}’s hand", options)
    if number and worth(read_held(number, f"{name}’s hand", options), options) != worth(held, options):
        raise IllegalError(f"{name}’s cards add up to {worth(held, options)}, not {number}. Clear one or the other.")
    return held
