"""The entries that every game has besides its own moves: the score, the players, the rules and the clock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Final

from threesomes.rules.errors import IllegalError, UnreadableError
from threesomes.rules.game import Clock, PlayerId, Position, Rules, State, called, read_name
from threesomes.rules.messages import _, joined, ngettext
from threesomes.rules.options import TIME_LIMIT, Option
from threesomes.rules.values import clean_text, fields, whole_number
from threesomes.rules.words import listed, quoted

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


@dataclass(frozen=True, slots=True)
class Seats:
    """The playing order from here on."""

    order: tuple[PlayerId, ...]


@dataclass(frozen=True, slots=True)
class HouseRules:
    """New values for some options, from here on."""

    options: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Pause:
    pass


@dataclass(frozen=True, slots=True)
class Resume:
    pass


Common = Adjust | Join | Leave | End | Seats | HouseRules | Pause | Resume
COMMON_TYPES: Final[Mapping[str, type[Common]]] = {
    "adjust": Adjust,
    "join": Join,
    "leave": Leave,
    "end": End,
    "seats": Seats,
    "options": HouseRules,
    "pause": Pause,
    "resume": Resume,
}

_SIGNALS: Final[Mapping[str, tuple[Common, str]]] = {
    "end": (End(), "end the game now"),
    "pause": (Pause(), "pause the clock"),
    "resume": (Resume(), "start the clock again"),
}


def read_common(
    position: Position[Any], entry: Mapping[str, object], rules: Rules[Any, Any] | None = None
) -> Common | None:
    """The common entry that this is, or None if it is a move of the game's own. House rules need the `rules`."""
    kind = next((kind for kind in COMMON_TYPES if kind in entry), None)
    if kind is None:
        return None
    value = fields(entry, "This entry", [kind])[kind]
    match kind:
        case "adjust":
            given = fields(value, "An adjustment", ["player", "points", "reason"])
            points = whole_number(given.get("points"), _("The adjustment"), -MAX_ADJUSTMENT, MAX_ADJUSTMENT)
            if not points:
                raise IllegalError(_("An adjustment of 0 changes nothing. Give the points to add or take away."))
            reason = given.get("reason")
            blank = reason is None or (isinstance(reason, str) and not reason.strip())
            reason = "" if blank else clean_text(reason, _("The reason"), MAX_REASON_LENGTH)
            return Adjust(position.find(given.get("player")), points, reason)
        case "join":
            name = read_name(value)
            known = called(name, position.names, position.names)
            return Join(max(position.names) + 1 if known is None else known, name)
        case "leave":
            return Leave(position.find(value))
        case "seats":
            return _read_seats(position, value)
        case "options":
            return _read_house_rules(rules.options if rules else (), position, value)
    signal, purpose = _SIGNALS[kind]
    if value is not True:
        raise UnreadableError(f'To {purpose}, send {{"{kind}": true}}.')
    return signal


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
        case Seats(order):
            return {"seats": [names[player] for player in order]}
        case HouseRules(options):
            return {"options": dict(options)}
        case Pause():
            return {"pause": True}
        case Resume():
            return {"resume": True}


def describe_common(entry: Common, names: Mapping[PlayerId, str], rules: Rules[Any, Any] | None = None) -> str:
    match entry:
        case Adjust(player, points, reason):
            name = names[player]
            added = ngettext("{count} point added for {name}", "{count} points added for {name}", points, name=name)
            taken = ngettext("{count} point taken from {name}", "{count} points taken from {name}", -points, name=name)
            change = added if points > 0 else taken
            return _("{change}: {reason}", change=change, reason=reason) if reason else change
        case Join(player):
            return _("{name} joined", name=names[player])
        case Leave(player):
            return _("{name} left", name=names[player])
        case End():
            return _("The game was ended early")
        case Seats(order):
            return _("The order of play became {names}", names=", ".join(names[player] for player in order))
        case HouseRules(options):
            if rules and (own_words := rules.describe_options(options, names)):
                return own_words
            changed = [option for option in (rules.options if rules else ()) if option.name in options]
            said = [_("{rule}: {value}", rule=one.label, value=one.said(options[one.name])) for one in changed]
            return _("New house rules. {rules}", rules=joined(said, "; "))
        case Pause():
            return _("The clock was paused")
        case Resume():
            return _("The clock was started again")


def play_common(rules: Rules[State, Any], position: Position[State], entry: Common, at: float = 0.0) -> Position[State]:
    """The position after a common entry made at this time. Raises `RuleError` if it cannot count here."""
    match entry:
        case End():
            return position
        case HouseRules(options):
            changed = replace(position, options=rules.read_options({**position.options, **options}))
            return replace(changed, state=rules.adapt(changed))
        case Pause():
            return _pause(position, at)
        case Resume():
            return _resume(position, at)
        case Seats(order):
            return _reseat(rules, position, order)
    if rules.fixed_seats and not isinstance(entry, Adjust):
        raise IllegalError(_("Nobody can join or leave a game of {game}. End it and start another.", game=rules.title))
    if isinstance(entry, Join):
        return _seat(rules, position, entry)
    if entry.player not in position.seated:
        raise IllegalError(_("{name} is not in the game at this point.", name=position.names[entry.player]))
    if isinstance(entry, Adjust):
        return replace(position, totals={**position.totals, entry.player: position.totals[entry.player] + entry.points})
    if len(position.seated) <= rules.min_players:
        raise IllegalError(
            _(
                "{game} needs at least {fewest} players. End the game instead.",
                game=rules.title,
                fewest=rules.min_players,
            )
        )
    return replace(position, seated=tuple(player for player in position.seated if player != entry.player))


def _seat(rules: Rules[State, Any], position: Position[State], entry: Join) -> Position[State]:
    if entry.player in position.seated:
        raise IllegalError(
            _("{name} is already playing. Give the newcomer another name.", name=position.names[entry.player])
        )
    if len(position.seated) >= rules.max_players:
        raise IllegalError(_("{game} is for at most {most} players.", game=rules.title, most=rules.max_players))
    totals = dict(position.totals)
    totals.setdefault(entry.player, rules.joining_total(position))
    seated = tuple(player for player in totals if player in position.seated or player == entry.player)
    return replace(position, seated=seated, totals=totals)


def _read_seats(position: Position[Any], value: object) -> Seats:
    if not isinstance(value, list | tuple):
        raise UnreadableError('Give the "seats" as a list of names, in playing order.')
    if len(value) != len(position.seated) or set(order := tuple(map(position.find, value))) != set(position.seated):
        raise IllegalError(
            _("Give {names} one seat each.", names=listed(position.names[player] for player in position.seated))
        )
    if order == position.seated:
        raise IllegalError(_("That is the order of play already."))
    return Seats(order)


def _reseat(rules: Rules[State, Any], position: Position[State], order: Sequence[PlayerId]) -> Position[State]:
    """Those named share out their seats anew. Anybody else keeps theirs, even if they have left it."""
    if rules.fixed_seats:
        raise IllegalError(
            _("Nobody can change seats in a game of {game}. End it and start another.", game=rules.title)
        )
    movers = (player for player in order if player in position.totals)
    seats = [next(movers) if player in order else player for player in position.totals]
    seated = tuple(player for player in seats if player in position.seated)
    return replace(position, seated=seated, totals={player: position.totals[player] for player in seats})


def _read_house_rules(declared: Sequence[Option], position: Position[Any], value: object) -> HouseRules:
    """Only the values that differ are kept."""
    if not isinstance(value, Mapping):
        raise UnreadableError('The options must be an object of names and values, such as {"target": 40}.')
    by_name, changed = {option.name: option for option in declared}, {}
    for name, given in value.items():
        if (option := by_name.get(name)) is None:
            may_change = listed(option.name for option in declared if option.changeable)
            raise UnreadableError(f"There is no option {quoted(name)}. Those that may change are {may_change}.")
        if (read := option.checked(given)) != position.options[name]:
            if not option.changeable:
                raise IllegalError(
                    _("“{rule}” cannot change during a game. End it and start another.", rule=option.label)
                )
            # As JSON holds it, so that the entry is the same once it has been stored.
            changed[name] = list(read) if isinstance(read, tuple) else read
    if not changed:
        raise IllegalError(_("Those are the house rules already."))
    return HouseRules(changed)


def _pause(position: Position[State], at: float) -> Position[State]:
    if position.options.get(TIME_LIMIT.name) is None:
        raise IllegalError(_("This game has no time limit, so there is no clock to pause."))
    if position.clock.paused_at is not None:
        raise IllegalError(_("The clock is paused already."))
    return replace(position, clock=Clock(position.clock.zero, at))


def _resume(position: Position[State], at: float) -> Position[State]:
    if (paused_at := position.clock.paused_at) is None:
        raise IllegalError(_("The clock is not paused."))
    return replace(position, clock=Clock(position.clock.zero + at - paused_at))
