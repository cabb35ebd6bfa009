"""A game of Kerala 9's, hand by hand. Who is out follows from the totals, so an edit can bring a player back."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Final

from threesomes.rules.cards import Card
from threesomes.rules.errors import IllegalError, UnreadableError
from threesomes.rules.game import Outcome, PlayerId, Position, Rules, StoredCard
from threesomes.rules.kerala.options import OPTIONS, PRESETS
from threesomes.rules.kerala.scoring import (
    HAND_SIZE,
    Settlement,
    highest_hand,
    jokers_in,
    lowest_hand,
    packs_in,
    settle,
    value_of,
)
from threesomes.rules.messages import _, joined
from threesomes.rules.options import Options
from threesomes.rules.parsing import check_apart, codes, parse_cards
from threesomes.rules.values import fields, whole_number
from threesomes.rules.words import listed

MAX_HAND: Final = 999
YOUR_HAND: Final = _("your hand")

Held = int | tuple[StoredCard, ...]
"""What a player shows: the value of their hand, or its cards."""


@dataclass(frozen=True, slots=True)
class Shown:
    player: PlayerId
    held: Held


@dataclass(frozen=True, slots=True)
class Showdown:
    """The end of a hand: who called, and what everybody held."""

    caller: PlayerId
    hands: tuple[Shown, ...]


State = Settlement | None
"""The last hand, worked out."""


def read_held(value: object, whose: str, options: Options) -> Held:
    """A hand given as a number or as cards, typed or listed. `whose` is "Ana’s hand", say."""
    typed_cards = isinstance(value, str) and not re.fullmatch(r"[-+−\d\s.,]*", value)
    if not typed_cards and not isinstance(value, list | tuple):
        return whole_number(value, whose, 0, MAX_HAND)
    cards = parse_cards(value, jokers=jokers_in(options), packs=packs_in(options), what=whose)
    if not cards:
        raise IllegalError(_("{what!c} has no cards. Give its cards, or what they add up to.", what=whose))
    return cards


def worth(held: Held, options: Options) -> int:
    return held if isinstance(held, int) else value_of(held, options)


def cards_of(held: Held) -> tuple[Card, ...]:
    return () if isinstance(held, int) else held


class Kerala(Rules[State, Showdown]):
    kind = "kerala"
    title = _("Kerala 9's")
    other_names = _("Yaniv, Jhyap or Dhumbal")
    blurb = _("Call with a low hand, and be the last one in.")
    unit = "hand"
    has_starter = False
    low_wins = True
    options = OPTIONS
    presets = PRESETS
    move_type = Showdown

    def start(self, options: Options, players: tuple[PlayerId, ...], starter: PlayerId) -> State:
        return None

    def read(self, position: Position[State], entry: Mapping[str, object]) -> Showdown:
        given, names = fields(entry, "A hand", ["caller", "hands"]), position.names
        if given.get("caller") in (None, ""):
            raise UnreadableError(_("Say who called: a hand needs its caller."))
        caller, shown = self._find_still_in(position, given["caller"]), given.get("hands")
        if not isinstance(shown, Mapping):
            raise UnreadableError('Give every hand by name, like "hands": {"Ana": 7, "Bo": ["KH", "3S"]}.')
        hands: dict[PlayerId, Held] = {}
        for name, value in shown.items():
            if (player := self._find_still_in(position, name)) in hands:
                raise IllegalError(f"{names[player]} has two hands. Give just one.")
            hands[player] = read_held(value, hand_of(names[player]), position.options)
        if lacking := [names[player] for player in self.still_in(position) if player not in hands]:
            raise IllegalError(
                _("There is no hand for {names}. Give one for everybody who is still in.", names=listed(lacking))
            )
        held = {hand_of(names[player]): cards_of(hand) for player, hand in hands.items()}
        check_apart(held, jokers=jokers_in(position.options), packs=packs_in(position.options))
        return Showdown(caller, tuple(Shown(player, hands[player]) for player in self.still_in(position)))

    def write(self, move: Showdown, names: Mapping[PlayerId, str]) -> dict[str, Any]:
        hands = {names[shown.player]: codes(cards_of(shown.held)) or shown.held for shown in move.hands}
        return {"caller": names[move.caller], "hands": hands}

    def play(self, position: Position[State], move: Showdown) -> Outcome[State]:
        still_in, options = self.still_in(position), position.options
        hands = {shown.player: worth(shown.held, options) for shown in move.hands if shown.player in still_in}
        if not hands:
            raise IllegalError(_("Nobody who played this hand was still in by then."))
        settled = settle(hands, move.caller if move.caller in hands else None, position.totals, options)
        return Outcome(
            replace(settled, dealer=self.dealer(position)),
            {player: line.step.after - line.step.before for player, line in settled.lines.items()},
            tuple(_warnings(position, move, still_in)),
            tuple(player for player in still_in if player not in hands),
        )

    def describe(self, move: Showdown, names: Mapping[PlayerId, str]) -> str:
        hands = [
            _(
                "{name} held {hand}",
                name=names[shown.player],
                hand=listed(card.name for card in cards_of(shown.held)) or shown.held,
            )
            for shown in move.hands
        ]
        return _("{name} called: {hands}", name=names[move.caller], hands=joined(hands, "; "))

    def winners(self, position: Position[State]) -> tuple[PlayerId, ...] | None:
        return self.leaders(position) if len(self.still_in(position)) <= 1 else None

    def leaders(self, position: Position[State]) -> tuple[PlayerId, ...]:
        """The lowest total of those still in or, if they all went out together, of those who played the last hand."""
        played = tuple(
            player for player in (position.state.lines if position.state else ()) if player in position.seated
        )
        contenders = self.still_in(position) or played or position.seated
        lowest = min(position.totals[player] for player in contenders)
        return tuple(player for player in contenders if position.totals[player] == lowest)

    def aim(self, position: Position[State]) -> str:
        return _("Out above {total:,}", total=position.options["out_above"])

    def dealer(self, position: Position[State]) -> PlayerId | None:
        """The first player deals the first hand, and the deal passes to the left among those still in."""
        last = position.state.dealer if position.state else None
        seats = list(position.totals)
        first = seats.index(position.starter) if last is None else seats.index(last) + 1
        still_in = self.still_in(position)
        return next((player for player in seats[first:] + seats[:first] if player in still_in), None)

    def is_out(self, position: Position[State], player: PlayerId) -> bool:
        return bool(position.totals[player] > position.options["out_above"])

    def joining_total(self, position: Position[State]) -> int:
        return max((position.totals[player] for player in self.still_in(position)), default=0)

    def still_in(self, position: Position[State]) -> tuple[PlayerId, ...]:
        return tuple(player for player in position.seated if not self.is_out(position, player))

    def _find_still_in(self, position: Position[State], name: object) -> PlayerId:
        player = position.find(name)
        if self.is_out(position, player):
            values = {"name": position.names[player], "total": position.totals[player]}
            raise IllegalError(_("{name} is out, with {total}, and plays no part in this hand.", **values))
        return player


def _warnings(position: Position[State], move: Showdown, still_in: Sequence[PlayerId]) -> Iterator[str]:
    options = position.options
    for shown in move.hands:
        name, value, called = position.names[shown.player], worth(shown.held, options), shown.player == move.caller
        counts = _("It counts; if it is wrong, undo or edit it.")
        if shown.player not in still_in and called:
            yield _("{name} was not in the game by then, so their call no longer counts.", name=name)
        elif shown.player not in still_in:
            yield _("{name} was not in the game by then, so their hand no longer counts.", name=name)
        elif called and value > (limit := options["call_limit"]):
            yield joined([over_the_limit(name, value, limit), _("It counts all the same.")])
        elif value < lowest_hand(options):
            yield joined([_("{name}’s hand is 0, but no card here is worth 0.", name=name), counts])
        elif value > highest_hand(options) or len(cards_of(shown.held)) > HAND_SIZE:
            yield joined([_("{name}’s hand of {value} takes more than five cards.", name=name, value=value), counts])


def over_the_limit(name: str, value: int | str, limit: int) -> str:
    return _("{name} called with {value}, above the limit of {limit}.", name=name, value=value, limit=limit)


def hand_of(name: str) -> str:
    return _("{name}’s hand", name=name)


KERALA: Final = Kerala()
