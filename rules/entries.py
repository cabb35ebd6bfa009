"""The entries that every game has besides its own moves: adjust, join, leave and end."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Final

from threesomes.rules.errors import IllegalError, UnreadableError
from threesomes.rules.game import PlayerId, Position, Rules, State, name_key, read_name
from threesomes.rules.values import clean_text, fields, whole_number
from threesomes.rules.words import plural

MAX_ADJUSTMENT: Final = 10_000
MAX_REASON_LENGTH: Final = 80


@dataclass(frozen=True, slots=True)
class Adjust:
    player: PlayerId
    points: int
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Join:
    """A newcomer sits down after the last player; one who left takes their old seat and total."""

    player: PlayerId
    name: str


@dataclass(frozen=True, slots=True)
class Leave:
    player: PlayerId


@dataclass(frozen=True, slots=True)
class End:
    pass


Common = Adjust | Join | Leave | End
COMMON_TYPES: Final[Mapping[str, type[Common]]] = {"adjust": Adjust, "join": Join, "leave": Leave, "end": End}


def read_common(position: Position[Any], entry: Mapping[str, object]) -> Common | None:
    """The common entry that this is, or None if it is a move of the game's own."""
    kind = next((kind for kind in COMMON_TYPES if kind in entry), None)
    if kind is None:
        return None
    value = fields(entry, "This entry", [kind])[kind]
    match kind:
        case "adjust":
            given = fields(value, "An adjustment", ["player", "points", "reason"])
            points = whole_number(given.get("points"), "The adjustment", -MAX_ADJUSTMENT, MAX_ADJUSTMENT)
            if not points:
                raise IllegalError("An adjustment of 0 changes nothing. Give the points to add or take away.")
            reason = given.get("reason")
            blank = reason is None or (isinstance(reason, str) and not reason.strip())
            reason = "" if blank else clean_text(reason, "The reason", MAX_REASON_LENGTH)
            return Adjust(position.find(given.get("player")), points, reason)
        case "join":
            name = read_name(value)
            known = (player for player, other in position.names.items() if name_key(other) == name_key(name))
            return Join(next(known, max(position.names) + 1), name)
        case "leave":
            return Leave(position.find(value))
    if value is not True:
        raise UnreadableError('To end the game now, send {"end": true}.')
    return End()


def write_common(entry: Common, names: Mapping[PlayerId, str]) -> dict[str, Any]:
    match entry:
        case Adjust(player, points, reason):
            return {"adjust": {"player": names[player], "points": points, "reason": reason}}
        case Join(player):
            return {"join": names[player]}
        case Leave(player):
            return {"leave": names[player]}
        case End():
            return {"end": True}


def describe_common(entry: Common, names: Mapping[PlayerId, str]) -> str:
    match entry:
        case Adjust(player, points, reason):
            change = f"{plural(abs(points), 'point')} {'added for' if points > 0 else 'taken from'} {names[player]}"
            return f"{change}: {reason}" if reason else change
        case Join(player):
            return f"{names[player]} joined"
        case Leave(player):
            return f"{names[player]} left"
        case End():
            return "The game was ended early"


def play_common(rules: Rules[State, Any], position: Position[State], entry: Common) -> Position[State]:
    """The position after a common entry. Raises `IllegalError` if it cannot count here."""
    if isinstance(entry, End):
        return position
    if rules.fixed_seats and not isinstance(entry, Adjust):
        raise IllegalError(f"Nobody can join or leave a game of {rules.title}. End it and start another.")
    if isinstance(entry, Join):
        return _seat(rules, position, entry)
    if entry.player not in position.seated:
        raise IllegalError(f"{position.names[entry.player]} is not in the game at this point.")
    if isinstance(entry, Adjust):
        return replace(position, totals={**position.totals, entry.player: position.totals[entry.player] + entry.points})
    if len(position.seated) <= rules.min_players:
        raise IllegalError(f"{rules.title} needs at least {rules.min_players} players. End the game instead.")
    return replace(position, seated=tuple(player for player in position.seated if player != entry.player))


def _seat(rules: Rules[State, Any], position: Position[State], entry: Join) -> Position[State]:
    if entry.player in position.seated:
        raise IllegalError(f"{position.names[entry.player]} is already playing. Give the newcomer another name.")
    if len(position.seated) >= rules.max_players:
        raise IllegalError(f"{rules.title} is for at most {rules.max_players} players.")
    totals = dict(position.totals)
    totals.setdefault(entry.player, rules.joining_total(position))
    seated = tuple(player for player in totals if player in position.seated or player == entry.player)
    return replace(position, seated=seated, totals=totals)
